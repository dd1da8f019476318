/* Matching terms against objects, over descriptors. A choice may turn out wrong only much later, as
 * when a hole comes again, so each step is given what is left to do and succeeds only if that does.
 */
#include "rewriting.h"

#include <stdlib.h>
#include <suif/types.h>
#include <zot/clone.h>

/* What is left of one term: its parts from `part` on. */
typedef struct goal {
    const suif_term *term;
    size_t part;
    zot_brick subject;
    unsigned field;    /* for a field's term, with the next of its bricks: */
    size_t index;      /* by number, */
    zot_object *child; /* and itself, in a list of children */
    const struct goal *next;
} goal;

static bool match(suif_pattern *p, const suif_term *term, zot_brick subject, const goal *next);
static bool resume(suif_pattern *p, const goal *now);

bool framework_is_implicit(const zot_object *object)
{
    if (!object || !zot_id(object))
        return false;
    return (suif_c_is_decay(object) ||
            (suif_is_convert(object) && suif_convert_is_implicit(object))) &&
           pyg_instruction_destinations_count(object) == 0;
}

zot_object *framework_with_conversions(zot_object *object)
{
    while (framework_is_implicit(zot_owner(object)))
        object = zot_owner(object);
    return object;
}

static zot_object *as_written(zot_object *object)
{
    while (framework_is_implicit(object))
        object =
            suif_c_is_decay(object) ? suif_c_decay_operand(object) : suif_unary_operand(object);
    return object;
}

static bool same_code(zot_object *a, zot_object *b);

static bool is_layout(const zot_field *field)
{
    return field->is_position || field->cls == &pyg_annote_class ||
           strcmp(field->name, "spelling") == 0 || strcmp(field->name, "is_braced") == 0;
}

static bool same_field(const zot_object *a, const zot_object *b, unsigned index)
{
    const zot_field *field = zot_field_at(a, index);
    size_t count = zot_count(a, index);
    if (count != zot_count(b, index))
        return false;
    zot_brick x = zot_get(a, index, 0), y = zot_get(b, index, 0);
    for (size_t i = 1; i <= count; i++) {
        bool is_same = field->kind >= ZOT_REF       ? same_code(x.object, y.object)
                       : field->kind <= ZOT_INTEGER ? sty_int_equal(x.integer, y.integer)
                                                    : x.string == y.string;
        if (!is_same)
            return false;
        x = field->kind == ZOT_OWN ? (zot_brick){.object = zot_next(x.object)}
                                   : zot_get(a, index, i);
        y = field->kind == ZOT_OWN ? (zot_brick){.object = zot_next(y.object)}
                                   : zot_get(b, index, i);
    }
    return true;
}

/* The symbol of an expression that is only a name. Any other object stands for itself. */
static zot_object *named_by(zot_object *object)
{
    if (zot_id(object) == SUIF_LOAD_VARIABLE)
        return suif_load_variable_symbol(object);
    if (zot_id(object) == SUIF_LOAD_ADDRESS &&
        pyg_is_procedure_symbol(suif_load_address_symbol(object)))
        return suif_load_address_symbol(object);
    return object;
}

/* Symbols are the same only as themselves and their names; zot_equal serves code that declares its
 * own. */
static bool same_code(zot_object *a, zot_object *b)
{
    a = as_written(a);
    b = as_written(b);
    if (a == b || !a || !b)
        return a == b;
    if (pyg_is_symbol(a) || pyg_is_symbol(b))
        return named_by(a) == named_by(b);
    if (pyg_is_type(a) && pyg_is_type(b))
        return suif_same_type(a, b);
    if (pyg_is_sto(a) || pyg_is_cfg_node(a) || zot_class_of(a) != zot_class_of(b) ||
        zot_field_count(a) != zot_field_count(b))
        return false;
    for (unsigned i = 0; i < zot_field_count(a); i++)
        if (!is_layout(zot_field_at(a, i)) && !same_field(a, b, i))
            return false;
    return true;
}

static bool match_hole(suif_pattern *p, unsigned hole, zot_object *object, const goal *next)
{
    struct framework_binding *binding = &p->holes[hole];
    if (hole == 0)
        return resume(p, next);
    if (binding->is_bound)
        return (same_code(binding->object, object) ||
                (object && binding->object && !pyg_is_sto(object) &&
                 zot_equal(binding->object, object))) &&
               resume(p, next);
    *binding = (struct framework_binding){object, true};
    if (resume(p, next))
        return true;
    *binding = (struct framework_binding){0};
    return false;
}

/* Gives the next brick of the field and steps past it. False at the end. */
static bool take_brick(goal *now, zot_brick *brick)
{
    const zot_object *object = now->subject.object;
    const zot_field *field = zot_field_at(object, now->field);
    if (field->kind == ZOT_OWN && field->is_list) {
        brick->object = as_written(now->child);
        now->child = now->child ? zot_next(now->child) : NULL;
        return brick->object;
    }
    if (now->index >= zot_count(object, now->field))
        return false;
    *brick = zot_get(object, now->field, now->index++);
    if (field->kind == ZOT_OWN)
        brick->object = as_written(brick->object);
    return true;
}

/* `$...` takes as few as it can. */
static bool match_rest(suif_pattern *p, goal after)
{
    bool is_first = p->rest_terms++ == 0;
    for (zot_brick brick = {0}; !resume(p, &after);) {
        if (!take_brick(&after, &brick)) {
            p->rest_terms--;
            p->rest.count = is_first ? 0 : p->rest.count;
            return false;
        }
        if (is_first)
            STY_PUSH(&p->rest, brick.object);
    }
    return true;
}

static bool match_bricks(suif_pattern *p, goal now)
{
    zot_brick brick = {0};
    if (now.part == now.term->count)
        return !take_brick(&now, &brick) && resume(p, now.next);
    const suif_term *part = now.term->parts[now.part++];
    if (part->kind == SUIF_TERM_REST)
        return match_rest(p, now);
    /* A single object that is absent is still tested, so that a hole can stand for its lack. */
    const zot_field *field = zot_field_at(now.subject.object, now.field);
    return (take_brick(&now, &brick) || (!field->is_list && field->kind >= ZOT_REF)) &&
           match(p, part, brick, &now);
}

static bool resume(suif_pattern *p, const goal *now)
{
    if (!now)
        return true;
    if (now->term->kind == SUIF_TERM_FIELD)
        return match_bricks(p, *now);
    if (now->part == now->term->count)
        return resume(p, now->next);
    goal after = *now;
    return match(p, now->term->parts[after.part++], now->subject, &after);
}

static bool match_field(suif_pattern *p, const suif_term *term, zot_object *object,
                        const goal *next)
{
    int index = object ? zot_find_field(object, term->field) : -1;
    if (index < 0)
        return false;
    goal start = {.term = term, .subject.object = object, .field = (unsigned)index, .next = next};
    if (zot_field_at(object, start.field)->kind == ZOT_OWN)
        start.child = zot_get(object, start.field, 0).object;
    return match_bricks(p, start);
}

static bool has_meaning_of(const zot_object *object, const zot_class *cls)
{
    return zot_is(object, cls) &&
           (cls->is_abstract || zot_id(object) || zot_class_of(object) == cls);
}

static bool match(suif_pattern *p, const suif_term *term, zot_brick subject, const goal *next)
{
    switch (term->kind) {
    case SUIF_TERM_ALL: return resume(p, &(goal){.term = term, .subject = subject, .next = next});
    case SUIF_TERM_ANY:
        for (size_t i = 0; i < term->count; i++)
            if (match(p, term->parts[i], subject, next))
                return true;
        return false;
    case SUIF_TERM_NOT: return !match(p, term->parts[0], subject, NULL) && resume(p, next);
    case SUIF_TERM_CLASS: return has_meaning_of(subject.object, term->cls) && resume(p, next);
    case SUIF_TERM_FIELD: return match_field(p, term, subject.object, next);
    case SUIF_TERM_VALUE:
        return subject.integer.word == term->value.integer.word && resume(p, next);
    case SUIF_TERM_REAL:
        return strtold(subject.string, NULL) == strtold(term->value.string, NULL) &&
               resume(p, next);
    case SUIF_TERM_HOLE: return match_hole(p, term->hole, subject.object, next);
    case SUIF_TERM_REST: break;
    }
    return false;
}

bool suif_match(suif_pattern *pattern, zot_object *object)
{
    if (pattern->has_matched) {
        memset(pattern->holes, 0, sizeof pattern->holes);
        pattern->rest_terms = pattern->rest.count = 0;
    }
    /* A hole alone would match tables and files too. */
    bool is_code = pyg_is_instruction(object) || pyg_is_statement(object);
    pattern->has_matched = object && !framework_is_implicit(object) &&
                           (is_code || pattern->term->kind != SUIF_TERM_HOLE) &&
                           match(pattern, pattern->term, (zot_brick){.object = object}, NULL);
    return pattern->has_matched;
}

zot_object *suif_matched(const suif_pattern *pattern, unsigned hole)
{
    return hole <= SUIF_LAST_HOLE ? pattern->holes[hole].object : NULL;
}

zot_object *suif_matched_rest(const suif_pattern *pattern, size_t index)
{
    return index < pattern->rest.count ? pattern->rest.items[index] : NULL;
}

suif_pattern *framework_new_pattern(const suif_session *session, const zot_object *where,
                                    const char *text)
{
    zot_object *file_set = zot_root(where);
    suif_language language = framework_language_at(session, where);
    if (!STY_WANT(session->doc, language.parse_pattern, STY_NOWHERE,
                  "there are no patterns for the language '%s'", language.name) ||
        !STY_WANT(session->doc,
                  pyg_is_file_set(file_set) &&
                      pyg_find_information(file_set, &suif_c_information_class),
                  STY_NOWHERE, "a pattern needs a program with a c_information_block"))
        return NULL;
    suif_pattern *pattern = sty_alloc_zeroed(1, sizeof *pattern);
    pattern->term = language.parse_pattern(file_set, text, &pattern->pool);
    if (pattern->term)
        return pattern;
    suif_pattern_free(pattern);
    return NULL;
}

suif_pattern *suif_pattern_new(const suif_run *run, const zot_object *where, const char *text)
{
    return framework_new_pattern(suif_run_session(run), where, text);
}

void suif_pattern_free(suif_pattern *pattern)
{
    if (!pattern)
        return;
    sty_pool_release(&pattern->pool);
    STY_RELEASE(&pattern->rest);
    sty_free(pattern);
}
