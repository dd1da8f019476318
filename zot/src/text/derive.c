/* Follows the rules and templates of `syntax`. The reader applies rules to children before their
 * owners, and to members before other fields. So a path may read a field that has a rule only in
 * what the object owns, or if it is the object's own member; any other path leads nowhere. */
#include "names.h"

enum { MAX_SEEN_THROUGH = 64 };

/* How a field leads on to an object. */
enum { TO_CHILD, TO_TARGET, TO_FIRST_TARGET, TO_NOTHING, TO_OWNER };
/* A path may read a field whose secrecy is no higher than the right that it has. */
enum { OPEN, OF_MEMBERS, OF_OWNERS, CLOSED };

/* A field of an object; or, with no field, the object. */
typedef struct place {
    const zot_object *object;
    const text_field *field;
    uint16_t offset;
    uint8_t way;
    bool is_owned; /* by the object that the path started at */
} place;

static inline const zot_object *follow(text_names *names, const zot_object *target)
{
    return target && (target->flags & ZOT_FLAG_FORWARDER) ? names->view->follow(names, target)
                                                          : target;
}

/* Moves on to the first object that the field holds. */
TEXT_INLINE bool enter(text_names *names, place *at, bool from_start)
{
    if (!at->field)
        return true;
    if (at->way == TO_NOTHING)
        return false;
    if (at->way == TO_FIRST_TARGET) {
        const zot_array *array = ZOT_FIELD(zot_array *, at->object, at->offset);
        at->object = array && array->count > 0 ? array->items[0].object : NULL;
    } else {
        at->object = ZOT_FIELD(zot_object *, at->object, at->offset);
    }
    at->is_owned = (at->is_owned | from_start) & (at->way == TO_CHILD);
    at->field = NULL;
    at->object = follow(names, at->object);
    return at->object != NULL;
}

static text_hop work_out_hop(text_styles *styles, const zot_object *object, const char *step)
{
    text_hop hop = {.shape = object->shape, .step = step, .way = TO_NOTHING};
    if (step && *step == '^') {
        hop.way = TO_OWNER;
        return hop;
    }
    const text_style *style = text_style_of(styles, object);
    const text_field *named = step ? text_find_field(style, step) : NULL;
    hop.is_named = named != NULL;
    hop.field = named ? named : style->through;
    if (!hop.field)
        return hop;
    const zot_field *about = &hop.field->about;
    hop.offset = about->offset;
    if (about->kind == ZOT_OWN)
        hop.way = TO_CHILD;
    else if (about->kind == ZOT_REF)
        hop.way = about->is_list ? TO_FIRST_TARGET : TO_TARGET;
    if (about->is_deferred)
        hop.secrecy = CLOSED;
    else if (hop.field->rule)
        hop.secrecy = named && hop.field->rule->is_member ? OF_MEMBERS : OF_OWNERS;
    return hop;
}

/* Finds the field `step` in the object or in one that it lets be seen through it. With no step,
 * finds the last of those objects. The step `^` goes to the owner. */
TEXT_INLINE bool take_step(text_names *names, place *at, const char *step, bool may_read_member)
{
    for (unsigned seen = 0; seen < MAX_SEEN_THROUGH; seen++) {
        uintptr_t key = (uintptr_t)at->object->shape + 3 * (uintptr_t)step;
        text_hop *hop = &names->hops[text_hash(key, TEXT_HOP_BITS)];
        if (hop->shape != at->object->shape || hop->step != step)
            *hop = work_out_hop(&names->styles, at->object, step);
        if (hop->way == TO_OWNER) {
            *at = (place){.object = at->object->owner};
            return at->object != NULL;
        }
        *at = (place){at->object, hop->field, hop->offset, hop->way, at->is_owned};
        if (!at->field)
            return !step;
        if (hop->secrecy > (at->is_owned ? OF_OWNERS : may_read_member ? OF_MEMBERS : OPEN))
            return false;
        if (hop->is_named)
            return true;
        if (!enter(names, at, false))
            return false;
        may_read_member = false;
    }
    return false;
}

TEXT_INLINE bool walk(text_names *names, const zot_object *start, const text_path *path,
                      bool may_read_member, place *at)
{
    *at = (place){.object = start};
    for (unsigned i = 0; i < path->count; i++) {
        bool from_start = i == 1 && at->object == start;
        if (!enter(names, at, from_start) ||
            !take_step(names, at, path->steps[i], may_read_member && i == 0))
            return false;
    }
    return true;
}

static bool put_label(text_names *names, const zot_object *object, sty_ion *out)
{
    const char *label = object ? names->view->label_of(names, object) : NULL;
    if (label)
        text_put_word(out, label);
    else
        sty_put_char(out, '?');
    return label != NULL;
}

/* False if it needs a label that is not known. */
static inline bool put_piece(text_names *names, const text_piece *piece, const place *at,
                             sty_ion *out)
{
    if (!at->field)
        return put_label(names, at->object, out);
    const zot_field *field = &at->field->about;
    if (field->kind == ZOT_OWN)
        return put_label(names, text_child(at->object, at->field), out);
    zot_brick only;
    size_t count;
    const zot_brick *bricks = text_bricks(at->object, field, &only, &count);
    bool is_number = field->kind <= ZOT_INTEGER, is_known = true;
    if (piece->kind == TEXT_IF_SET) {
        if (count > 0 && (!is_number || bricks[0].integer.word != 0))
            sty_put(out, piece->text);
        return true;
    }
    if (count == 0 || (is_number && sty_int_to_i64(bricks[0].integer) < 0)) {
        sty_put(out, piece->text);
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        sty_put(out, i > 0 ? ", " : "");
        if (is_number)
            text_put_scalar(out, names->styles.words, field, bricks[i]);
        else if (field->kind == ZOT_REF)
            is_known &= put_label(names, follow(names, bricks[i].object), out);
        else if (piece->kind == TEXT_SIZE)
            sty_put_number(out, (int64_t)sty_length(bricks[i].string) + 1);
        else
            sty_put_bytes(out, bricks[i].string, sty_length(bricks[i].string));
    }
    return is_known;
}

text_outcome text_expand(text_names *names, const zot_object *object, const text_piece *pieces,
                         sty_ion *out)
{
    text_outcome outcome = TEXT_LABEL;
    for (const text_piece *piece = pieces; piece; piece = piece->next) {
        place at;
        if (piece->kind == TEXT_LITERAL)
            text_put_word(out, piece->text);
        else if (!walk(names, object, &piece->path, true, &at))
            return TEXT_NOTHING;
        else if (!put_piece(names, piece, &at, out))
            outcome = TEXT_UNSPELT;
    }
    return outcome;
}

TEXT_INLINE bool value_at(text_names *names, place *at, const zot_field *wanted, zot_brick *value)
{
    if (wanted->kind == ZOT_REF) {
        if (!enter(names, at, false) || (wanted->cls && !zot_is(at->object, wanted->cls)))
            return false;
        value->object = (zot_object *)at->object;
        return true;
    }
    if (!at->field || at->field->about.kind > ZOT_INTEGER || at->field->about.is_list)
        return false;
    size_t count;
    text_bricks(at->object, &at->field->about, value, &count);
    return true;
}

static bool agrees(text_names *names, const zot_object *object, const text_rule *rule,
                   const zot_field *field, zot_brick value)
{
    place at;
    zot_brick other;
    return rule->same_as.count == 0 ||
           (walk(names, object, &rule->same_as, true, &at) && value_at(names, &at, field, &other) &&
            (field->kind == ZOT_REF ? value.object == other.object
                                    : sty_int_equal(value.integer, other.integer)));
}

text_outcome text_derive(text_names *names, const zot_object *object, const text_field *field,
                         zot_brick *value)
{
    for (const text_rule *rule = field->rule; rule && !rule->is_member; rule = rule->next) {
        place at;
        if (rule->label) {
            names->scratch.size = 0;
            text_outcome outcome = text_expand(names, object, rule->label, &names->scratch);
            if (outcome != TEXT_NOTHING)
                return outcome;
        } else if (walk(names, object, &rule->path, true, &at) &&
                   value_at(names, &at, &field->about, value) &&
                   agrees(names, object, rule, &field->about, *value)) {
            return TEXT_BRICK;
        }
    }
    return TEXT_NOTHING;
}

const zot_object *text_member_scope(text_names *names, const zot_object *object,
                                    const text_field *field)
{
    for (const text_rule *rule = field->rule; rule && rule->is_member; rule = rule->next) {
        place at;
        if (walk(names, object, &rule->path, false, &at) && enter(names, &at, false) &&
            take_step(names, &at, NULL, false))
            return at.object;
    }
    return NULL;
}
