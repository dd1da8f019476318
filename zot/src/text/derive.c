/* Follows the rules and templates of `syntax`. The reader applies rules to children before their
 * owners, and to members before other fields. So a path may read a field that has a rule only in
 * what the object owns, or if it is the object's own member; any other path leads nowhere. */
#include "names.h"

enum { MAX_SEEN_THROUGH = 64 };

/* A field of an object; or, with no field, the object. */
typedef struct place {
    const zot_object *object;
    const text_field *field;
    bool is_owned; /* by the object that the path started at */
} place;

static const zot_object *follow(text_names *names, const zot_object *target)
{
    return target && (target->flags & ZOT_FLAG_FORWARDER) ? names->view->follow(names, target)
                                                          : target;
}

/* Moves on to the first object that the field holds. */
static inline bool enter(text_names *names, place *at, bool from_start)
{
    if (!at->field)
        return true;
    const zot_field *field = &at->field->about;
    if (field->kind == ZOT_OWN) {
        at->object = text_child(at->object, at->field);
        at->is_owned |= from_start;
    } else if (field->kind == ZOT_REF) {
        size_t count;
        const zot_brick *targets = zot_raw_references(at->object, field, &count);
        at->object = count > 0 ? follow(names, targets[0].object) : NULL;
        at->is_owned = false;
    } else {
        return false;
    }
    at->field = NULL;
    return at->object != NULL;
}

static bool is_readable(const place *at, bool may_read_member)
{
    const text_rule *rule = at->field->rule;
    return !at->field->about.is_deferred &&
           (!rule || at->is_owned || (may_read_member && rule->is_member));
}

static void index_by_serial(text_styles *styles, text_style *style)
{
    for (unsigned i = 0; i < style->field_count; i++)
        if (sty_serial(style->fields[i].name) >= style->serial_count)
            style->serial_count = sty_serial(style->fields[i].name) + 1;
    style->by_serial = (const text_field **)sty_pool_alloc_zeroed(
        &styles->pool, (style->serial_count + 1) * sizeof(text_field *));
    for (unsigned i = 0; i < style->field_count; i++)
        style->by_serial[sty_serial(style->fields[i].name)] = &style->fields[i];
}

static inline const text_field *field_named(text_styles *styles, text_style *style,
                                            const char *name)
{
    if (!style->by_serial)
        index_by_serial(styles, style);
    return sty_serial(name) < style->serial_count ? style->by_serial[sty_serial(name)] : NULL;
}

/* Finds the field `step` in the object or in one that it lets be seen through it. With no step,
 * finds the last of those objects. The step `^` goes to the owner. */
static inline bool take_step(text_names *names, place *at, const char *step, bool may_read_member)
{
    if (step && *step == '^') {
        *at = (place){at->object->owner, NULL, false};
        return at->object != NULL;
    }
    for (unsigned seen = 0; seen < MAX_SEEN_THROUGH; seen++) {
        text_style *style = text_style_of(&names->styles, at->object);
        at->field = step ? field_named(&names->styles, style, step) : NULL;
        if (at->field)
            return is_readable(at, may_read_member && seen == 0);
        at->field = style->through;
        if (!at->field)
            return !step;
        if (!is_readable(at, false) || !enter(names, at, false))
            return false;
    }
    return false;
}

static bool walk(text_names *names, const zot_object *start, const text_path *path,
                 bool may_read_member, place *at)
{
    *at = (place){start, NULL, false};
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
        sty_put_bytes(out, label, sty_length(label));
    else
        sty_put_char(out, '?');
    return label != NULL;
}

/* False if it needs a label that is not known. */
static bool put_piece(text_names *names, const text_piece *piece, const place *at, sty_ion *out)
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
            sty_put_bytes(out, piece->text, sty_length(piece->text));
        else if (!walk(names, object, &piece->path, true, &at))
            return TEXT_NOTHING;
        else if (!put_piece(names, piece, &at, out))
            outcome = TEXT_UNSPELT;
    }
    return outcome;
}

static inline bool value_at(text_names *names, place *at, const zot_field *wanted, zot_brick *value)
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
