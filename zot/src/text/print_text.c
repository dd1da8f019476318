/* The text style. An object is planned as a few tasks, some of them for its children. */
#include "agenda.h"
#include "pick.h"
#include "shortcut.h"

/* An object, with what its notation has no place for. */
typedef struct layout {
    const zot_object *object;
    const text_notation *notation;
    const text_name *label; /* if it is written */
    const text_name *type;  /* if it follows a colon */
    unsigned operand_count, clause_count, keyed_count;
    unsigned level, allowed;
    bool drops_in;
    bool may_wrap;          /* after an arrow */
    const zot_object *only; /* of a block: see only_item */
    const text_field *keyed[ZOT_MAX_FIELDS];
} layout;

static inline void plan_object(writer *w, const zot_object *object, const zot_class *slot,
                               unsigned level, unsigned allowed)
{
    plan_task(w, (task){PUT_OBJECT, (uint8_t)level, (uint8_t)allowed, object, .slot = slot});
}

static inline void plan_objects(writer *w, task_kind kind, const zot_object *first,
                                const zot_class *slot)
{
    if (first)
        plan_task(w, (task){.kind = kind, .object = first, .slot = slot});
}

static inline void plan_child(writer *w, const zot_object *object, const text_field *field,
                              unsigned level, unsigned allowed)
{
    plan_object(w, text_child(object, field), field->about.cls, level, allowed);
}

static void plan_lines(writer *w, const zot_object *object, const text_field *field)
{
    plan_text(w, "{");
    if (text_child(object, field)) {
        plan(w, INDENT, NULL, NULL);
        plan_objects(w, PUT_LINES, text_child(object, field), field->about.cls);
        plan(w, OUTDENT, NULL, NULL);
    }
    plan_text(w, "}");
}

static void plan_value(writer *w, const zot_object *object, const text_field *field)
{
    if (field->about.kind != ZOT_OWN) {
        plan(w, PUT_VALUE, object, field);
        return;
    }
    const zot_object *child = text_child(object, field);
    if (field->about.is_list && child && child->next) {
        plan_lines(w, object, field);
    } else if (field->about.is_list) {
        plan_text(w, "[");
        plan_objects(w, PUT_ITEMS, child, field->about.cls);
        plan_text(w, "]");
    } else if (child) {
        plan_child(w, object, field, TEXT_ANY_LEVEL, 0);
    } else {
        plan_text(w, "none");
    }
}

/* The operands from `first` on, and then the keyed fields. A last list of children is spread. */
static void plan_arguments(writer *w, const layout *l, unsigned first)
{
    bool is_first = true;
    for (unsigned i = first; i < l->operand_count + l->keyed_count; i++) {
        bool is_keyed = i >= l->operand_count;
        const text_field *field =
            is_keyed ? l->keyed[i - l->operand_count] : l->notation->operands[i];
        bool is_spread = !is_keyed && i + 1 == l->notation->operand_count &&
                         field->about.kind == ZOT_OWN && field->about.is_list;
        if (is_spread && !text_child(l->object, field))
            continue;
        if (!is_first)
            plan(w, PUT_COMMA, NULL, NULL);
        is_first = false;
        if (is_keyed)
            plan(w, PUT_KEY, NULL, field);
        if (is_spread)
            plan_objects(w, PUT_ITEMS, text_child(l->object, field), field->about.cls);
        else
            plan_value(w, l->object, field);
    }
}

TEXT_INLINE void plan_type(writer *w, const layout *l)
{
    if (l->type) {
        plan_text(w, ":");
        if (l->label)
            plan_text(w, " ");
        plan_word(w, l->type->spelling);
    }
}

static bool is_arrow(writer *w, const zot_object *object, const text_field *field)
{
    return !field->about.is_list &&
           text_pick(w->printer, text_child(object, field), field->about.cls, TEXT_AS_CLAUSE)
                   .notation->shape == TEXT_ARROW;
}

/* `{...} in => ...` is written `{...} => ...`, and no clause can follow that. */
static bool drops_in(writer *w, const layout *l)
{
    return strcmp(l->notation->clauses[1].word, "in") == 0 &&
           !is_arrow(w, l->object, l->notation->clauses[0].field) &&
           is_arrow(w, l->object, l->notation->clauses[1].field);
}

static void plan_clauses(writer *w, const layout *l)
{
    for (unsigned i = 0; i < l->clause_count; i++) {
        const text_field *field = l->notation->clauses[i].field;
        if (i > 0 && !l->drops_in)
            plan_task(w, (task){.kind = PUT_CLAUSE, .text = l->notation->clauses[i].word});
        plan_text(w, " ");
        unsigned allowed = TEXT_AS_CLAUSE;
        if (i + 1 < l->clause_count || (l->drops_in && (l->allowed & TEXT_BEFORE_CLAUSE)))
            allowed |= TEXT_BEFORE_CLAUSE;
        if (field->about.is_list)
            plan_lines(w, l->object, field);
        else
            plan_child(w, l->object, field, TEXT_ANY_LEVEL, allowed);
    }
}

static void plan_form(writer *w, const layout *l)
{
    plan_word(w, l->notation->word);
    if (l->label) {
        plan_text(w, " ");
        plan_word(w, l->label->spelling);
    }
    if (l->operand_count + l->keyed_count > 0 || l->level == TEXT_POSTFIX_LEVEL) {
        if (l->clause_count > 0 && !l->label)
            plan_text(w, " ");
        plan_text(w, "(");
        plan_arguments(w, l, 0);
        plan_text(w, ")");
    }
    plan_type(w, l);
    plan_clauses(w, l);
}

/* The one item of a block that needs no lines of its own, or NULL. */
static const zot_object *only_item(writer *w, const layout *l)
{
    const zot_object *first = text_child(l->object, l->notation->operands[0]);
    if (l->operand_count == 2 && text_child(l->object, l->notation->operands[1])) {
        if (first)
            return NULL;
        first = text_child(l->object, l->notation->operands[1]);
    }
    if (!first || first->next || l->keyed_count > 0)
        return NULL;
    const text_style *style = text_style_of(&w->printer->names.styles, first);
    return text_has_notes(first, style, TEXT_ON_LINE) ? NULL : first;
}

static const zot_class *block_slot(const layout *l)
{
    return l->operand_count == 1 ? l->notation->operands[0]->about.cls : NULL;
}

static unsigned after_arrow(const layout *l)
{
    return TEXT_NO_BLOCK | (l->allowed & TEXT_BEFORE_CLAUSE);
}

static void plan_block(writer *w, const layout *l)
{
    const text_notation *notation = l->notation;
    const zot_class *slot = block_slot(l);
    const zot_object *only = l->only;
    bool is_clause = l->allowed & TEXT_AS_CLAUSE;
    if (notation->shape == TEXT_ARROW) {
        plan_text(w, "=>");
        if (l->may_wrap)
            plan(w, PUT_GAP, NULL, NULL);
        else
            plan_text(w, " ");
        if (only) {
            plan_child(w, l->object, notation->operands[0], TEXT_ANY_LEVEL, after_arrow(l));
            return;
        }
    }
    if (only && !is_clause && !zot_child_from(only, 0)) {
        plan_text(w, "{ ");
        plan_object(w, only, slot, TEXT_ANY_LEVEL, 0);
        plan_text(w, " }");
        return;
    }
    bool is_empty = l->keyed_count == 0;
    for (unsigned i = 0; i < l->operand_count; i++)
        is_empty &= !text_child(l->object, notation->operands[i]);
    if (is_empty) {
        plan_text(w, "{}");
        return;
    }
    plan_text(w, "{");
    plan(w, INDENT, NULL, NULL);
    for (unsigned i = 0; i < l->keyed_count; i++) {
        plan(w, NEW_LINE, NULL, NULL);
        plan(w, PUT_KEY, NULL, l->keyed[i]);
        plan_value(w, l->object, l->keyed[i]);
    }
    for (unsigned i = 0; i < l->operand_count; i++)
        plan_objects(w, PUT_LINES, text_child(l->object, notation->operands[i]), slot);
    plan(w, OUTDENT, NULL, NULL);
    plan_text(w, "}");
}

/* Few people remember how `&`, `|`, `^` and shifts bind, so their operands get parentheses. */
TEXT_INLINE unsigned operand_level(const layout *l, unsigned index)
{
    const text_notation *notation = l->notation;
    unsigned level = notation->level;
    bool is_bitwise =
        (level >= TEXT_OR_LEVEL && level <= TEXT_AND_LEVEL) || level == TEXT_SHIFT_LEVEL;
    if (is_bitwise && text_child(l->object, notation->operands[index])->shape != l->object->shape)
        return TEXT_CAST_LEVEL;
    bool groups_right = level <= TEXT_CHOICE_LEVEL;
    return level + (groups_right == (index == 0));
}

static void plan_operator(writer *w, const layout *l)
{
    const text_notation *notation = l->notation;
    const text_field *const *operands = notation->operands;
    unsigned level = notation->level;
    if (notation->shape == TEXT_PREFIX || notation->shape == TEXT_ADDRESS)
        plan_task(w, (task){.kind = PUT_PREFIX, .text = notation->word});
    if (notation->shape == TEXT_ADDRESS) {
        plan(w, PUT_NAME, l->object, operands[0]);
        return;
    }
    bool takes_address = notation->shape == TEXT_PREFIX && *notation->word == '&';
    plan_child(w, l->object, operands[0], operand_level(l, 0), takes_address ? TEXT_NO_BARE : 0);
    switch (notation->shape) {
    case TEXT_INFIX:
        plan_task(w, (task){.kind = PUT_INFIX, .text = notation->word});
        plan_child(w, l->object, operands[1], operand_level(l, 1), 0);
        break;
    case TEXT_CHOICE:
        plan_text(w, " ? ");
        plan_child(w, l->object, operands[1], level + 1, 0);
        plan_text(w, " : ");
        plan_child(w, l->object, operands[2], level, 0);
        break;
    case TEXT_CAST:
        plan_text(w, " as ");
        plan(w, PUT_VALUE, l->object, operands[1]);
        break;
    case TEXT_MEMBER:
        plan_word(w, notation->word);
        plan_word(w, text_target_name(w->printer, text_child(l->object, operands[1]))->spelling);
        break;
    case TEXT_POSTFIX: plan_word(w, notation->word); break;
    default: break;
    }
}

/* A notation with no brackets of its own, and then its keyed fields in square ones. */
static void plan_expression(writer *w, const layout *l)
{
    const text_notation *notation = l->notation;
    const text_field *last = notation->operands[notation->operand_count - 1];
    bool is_wrapped = (l->keyed_count > 0 || l->type) && notation->level < TEXT_POSTFIX_LEVEL;
    if (is_wrapped)
        plan_text(w, "(");
    switch (notation->shape) {
    case TEXT_BARE: plan(w, PUT_NAME, l->object, last); break;
    case TEXT_SPELT:
    case TEXT_REAL: plan_text(w, ZOT_FIELD(const char *, l->object, last->about.offset)); break;
    case TEXT_NUMBER:
    case TEXT_STRING: plan(w, PUT_VALUE, l->object, last); break;
    default: plan_operator(w, l); break;
    }
    if (is_wrapped)
        plan_text(w, ")");
    if (l->keyed_count > 0) {
        plan_text(w, "[");
        plan_arguments(w, l, l->operand_count);
        plan_text(w, "]");
    }
    plan_type(w, l);
}

static void plan_bracketed(writer *w, const layout *l)
{
    text_shape shape = l->notation->shape;
    if (shape != TEXT_LIST)
        plan_child(w, l->object, l->notation->operands[0], TEXT_POSTFIX_LEVEL, 0);
    plan_text(w, shape == TEXT_CALL ? "(" : "[");
    plan_arguments(w, l, shape != TEXT_LIST);
    plan_text(w, shape == TEXT_CALL ? ")" : "]");
    plan_type(w, l);
}

static bool label_is_implied(text_printer *printer, const zot_object *object,
                             const text_style *style, const char *label)
{
    if (!style->implied)
        return false;
    const text_name *target = text_target_name(printer, text_child(object, style->implied));
    if (!text_is_visible(&printer->names, target))
        return false;
    size_t size = sty_length(target->label);
    const char *suffix = style->label->next->text;
    return sty_length(label) == size + sty_length(suffix) &&
           memcmp(label, target->label, size) == 0 &&
           memcmp(label + size, suffix, sty_length(suffix)) == 0;
}

TEXT_INLINE bool can_leave_out(writer *w, const layout *l, const text_field *field)
{
    const text_style *style = l->notation->style;
    if (field == style->name && l->label) {
        const char *name = ZOT_FIELD(const char *, l->object, field->about.offset);
        return name && sty_length(name) == text_stem_size(l->label->label) &&
               memcmp(name, l->label->label, sty_length(name)) == 0;
    }
    for (unsigned i = 0; i < l->clause_count; i++)
        if (l->notation->clauses[i].field == field)
            return true;
    return (field == style->notes && (l->allowed & TEXT_ON_LINE)) ||
           text_is_implied(w->printer, l->object, field);
}

/* How many of a form's clauses can be written as such. */
static unsigned count_clauses(writer *w, const layout *l)
{
    unsigned count = 0;
    for (unsigned i = 0; i < l->notation->clause_count; i++) {
        const text_field *field = l->notation->clauses[i].field;
        const zot_object *child = text_child(l->object, field);
        if (!field->about.is_list &&
            (!child || !text_pick(w->printer, child, field->about.cls, TEXT_AS_CLAUSE).notation))
            break;
        count = child ? i + 1 : count;
    }
    return count;
}

/* Asks all that depends on the scopes, before a child can leave one of its own open. */
static void lay_out(writer *w, layout *l)
{
    const text_notation *notation = l->notation;
    const text_style *style = notation->style;
    l->label = l->type = NULL;
    l->operand_count = notation->operand_count;
    l->clause_count = l->keyed_count = 0;
    if (notation->shape == TEXT_FORM) {
        l->label = text_own_name(w->printer, l->object, style);
        if (l->label && label_is_implied(w->printer, l->object, style, l->label->label))
            l->label = NULL;
        l->clause_count = count_clauses(w, l);
        while (l->operand_count > 0 && !notation->operands[l->operand_count - 1]->is_essential &&
               can_leave_out(w, l, notation->operands[l->operand_count - 1]))
            l->operand_count--;
    }
    l->drops_in = l->clause_count == 2 && drops_in(w, l);
    bool takes_type = notation->shape != TEXT_BLOCK && notation->shape != TEXT_ARROW;
    for (const text_field *const *field = text_rest_of(l->object, notation); *field; field++) {
        if (text_is_unset(l->object, *field) || can_leave_out(w, l, *field))
            continue;
        if (*field == style->type && takes_type) {
            const text_name *type = text_target_name(w->printer, text_child(l->object, *field));
            if (text_is_visible(&w->printer->names, type) && (l->type = type))
                continue;
        }
        l->keyed[l->keyed_count++] = *field;
    }
    l->only = takes_type ? NULL : only_item(w, l);
    l->may_wrap = l->only && notation->shape == TEXT_ARROW &&
                  text_pick(w->printer, l->only, block_slot(l), after_arrow(l)).wrapper;
}

static bool needs_parentheses(const layout *l)
{
    if (l->clause_count > 0)
        return l->level > TEXT_ANY_LEVEL || ((l->allowed & TEXT_BEFORE_CLAUSE) && !l->drops_in);
    if (l->notation->shape == TEXT_ARROW)
        return l->level > TEXT_ANY_LEVEL;
    return l->notation->level < l->level && l->keyed_count == 0 && !l->type;
}

static void plan_notation(writer *w, const layout *l)
{
    bool is_wrapped = needs_parentheses(l);
    if (is_wrapped)
        plan_text(w, "(");
    switch (l->notation->shape) {
    case TEXT_FORM: plan_form(w, l); break;
    case TEXT_BLOCK:
    case TEXT_ARROW: plan_block(w, l); break;
    case TEXT_CALL:
    case TEXT_INDEX:
    case TEXT_LIST: plan_bracketed(w, l); break;
    default: plan_expression(w, l); break;
    }
    if (is_wrapped)
        plan_text(w, ")");
}

void text_plan_object(writer *w, const zot_object *outer, const zot_class *slot, unsigned level,
                      unsigned allowed)
{
    text_printer *printer = w->printer;
    text_choice choice = text_pick(printer, outer, slot, allowed);
    layout l; /* left uninitialized, as it is large */
    l.object = choice.wrapper ? text_child(outer, choice.wrapper->operands[0]) : outer;
    l.notation = choice.notation;
    l.level = level;
    l.allowed = choice.wrapper ? allowed & ~(unsigned)TEXT_ON_LINE : allowed;
    const text_style *style = choice.notation->style;
    const text_style *outer_style = choice.wrapper ? choice.wrapper->style : style;

    if (style->is_scope)
        text_enter(printer, outer);
    if (style->has_deferred)
        w->page.knows_file = false;
    lay_out(w, &l);
    if (text_has_notes(outer, outer_style, allowed)) {
        plan_objects(w, PUT_NOTES, text_child(outer, outer_style->notes),
                     outer_style->notes->about.cls);
        plan(w, PUT_POSITION, outer, NULL);
        if (choice.wrapper)
            plan(w, PUT_POSITION, l.object, NULL);
    } else {
        text_note_position(&w->page, outer, outer_style);
        if (choice.wrapper)
            text_note_position(&w->page, l.object, style);
    }
    plan_notation(w, &l);
    if (style->is_scope)
        plan(w, LEAVE_SCOPE, outer, NULL);
}

/* What is left of the list becomes one task, once an item has to wait. */
void text_plan_list(writer *w, task_kind kind, const zot_object *item, const zot_class *slot)
{
    do {
        if (kind == PUT_LINES)
            text_new_line(&w->page);
        else if (kind == PUT_NOTES)
            sty_put(&w->page.line, "# ");
        plan_object(w, item, slot, TEXT_ANY_LEVEL, kind == PUT_LINES ? TEXT_ON_LINE : 0);
        item = item->next;
        if (kind == PUT_NOTES)
            plan(w, NEW_LINE, NULL, NULL);
        else if (kind == PUT_ITEMS && item)
            plan(w, PUT_COMMA, NULL, NULL);
    } while (item && is_up_to_date(w));
    plan_objects(w, kind, item, slot);
}
