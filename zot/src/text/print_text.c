/* The text style. An object is turned into a few tasks, some of them for its children, on a stack
 * that stands in for recursion. Tasks are planned in the order of the text, and then reversed. */
#include "page.h"
#include "pick.h"

enum { WRAP_COLUMN = 96, ARROW_COLUMN = 56 };

typedef enum task_kind {
    PUT_TEXT,
    PUT_INFIX,
    PUT_PREFIX, /* an operator that must not join the one before it */
    PUT_CLAUSE, /* the word before one */
    PUT_GAP,    /* a space, or a line break if the line is long */
    PUT_KEY,
    PUT_VALUE, /* of a field that owns nothing */
    PUT_NAME,  /* of a field's target, where a class word could stand too */
    PUT_OBJECT,
    PUT_ITEMS, /* an object and those after it, between commas */
    PUT_LINES, /* the same, a line each */
    PUT_NOTES,
    PUT_COMMA,
    PUT_POSITION,
    NEW_LINE,
    INDENT,
    OUTDENT,
    LEAVE_SCOPE
} task_kind;

typedef struct task {
    uint8_t kind;
    uint8_t level;   /* the loosest that may stand here without parentheses */
    uint8_t allowed; /* see text_pick */
    const zot_object *object;
    union {
        const char *text;
        const text_field *field;
        const zot_class *slot;
    };
} task;

typedef struct writer {
    text_printer *printer;
    text_page page;
    STY_VECTOR(task) tasks;
    size_t first_planned; /* where the tasks that the current one adds start */
} writer;

/* An object, with what its notation has no place for. */
typedef struct layout {
    const zot_object *object;
    const text_notation *notation;
    const text_name *label; /* if it is written */
    const text_name *type;  /* if it follows a colon */
    unsigned operand_count, clause_count, keyed_count;
    unsigned level, allowed;
    bool drops_in;
    const text_field *keyed[ZOT_MAX_FIELDS];
} layout;

static void plan(writer *w, task_kind kind, const zot_object *object, const text_field *field)
{
    STY_PUSH(&w->tasks, (task){.kind = kind, .object = object, .field = field});
}

/* Text that nothing precedes is written at once. */
static inline void plan_text(writer *w, const char *text)
{
    if (w->tasks.count == w->first_planned)
        sty_put(&w->page.line, text);
    else
        STY_PUSH(&w->tasks, (task){.kind = PUT_TEXT, .text = text});
}

static void plan_objects(writer *w, task_kind kind, const zot_object *first, const zot_class *slot)
{
    if (first)
        STY_PUSH(&w->tasks, (task){.kind = kind, .object = first, .slot = slot});
}

static void plan_child(writer *w, const zot_object *object, const text_field *field, unsigned level,
                       unsigned allowed)
{
    STY_PUSH(&w->tasks, (task){PUT_OBJECT, (uint8_t)level, (uint8_t)allowed,
                               text_child(object, field), .slot = field->about.cls});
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

static void plan_type(writer *w, const layout *l)
{
    if (l->type) {
        plan_text(w, l->label ? ": " : ":");
        plan_text(w, l->type->spelling);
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
            STY_PUSH(&w->tasks, (task){.kind = PUT_CLAUSE, .text = l->notation->clauses[i].word});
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
    plan_text(w, l->notation->word);
    if (l->label) {
        plan_text(w, " ");
        plan_text(w, l->label->spelling);
    }
    if (l->operand_count + l->keyed_count > 0 || l->level == TEXT_POSTFIX_LEVEL) {
        plan_text(w, l->clause_count > 0 && !l->label ? " (" : "(");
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

static void plan_block(writer *w, const layout *l)
{
    const text_notation *notation = l->notation;
    const zot_class *slot = l->operand_count == 1 ? notation->operands[0]->about.cls : NULL;
    const zot_object *only = only_item(w, l);
    bool is_clause = l->allowed & TEXT_AS_CLAUSE;
    if (notation->shape == TEXT_ARROW) {
        plan_text(w, "=>");
        unsigned allowed = TEXT_NO_BLOCK | (l->allowed & TEXT_BEFORE_CLAUSE);
        if (only && text_pick(w->printer, only, slot, allowed).wrapper)
            plan(w, PUT_GAP, NULL, NULL);
        else
            plan_text(w, " ");
        if (only) {
            plan_child(w, l->object, notation->operands[0], TEXT_ANY_LEVEL, allowed);
            return;
        }
    }
    if (only && !is_clause && !zot_child_from(only, 0)) {
        plan_text(w, "{ ");
        plan_objects(w, PUT_OBJECT, only, slot);
        plan_text(w, " }");
        return;
    }
    plan_text(w, "{");
    size_t start = w->tasks.count;
    plan(w, INDENT, NULL, NULL);
    for (unsigned i = 0; i < l->keyed_count; i++) {
        plan(w, NEW_LINE, NULL, NULL);
        plan(w, PUT_KEY, NULL, l->keyed[i]);
        plan_value(w, l->object, l->keyed[i]);
    }
    for (unsigned i = 0; i < l->operand_count; i++)
        plan_objects(w, PUT_LINES, text_child(l->object, notation->operands[i]), slot);
    if (w->tasks.count == start + 1)
        w->tasks.count = start;
    else
        plan(w, OUTDENT, NULL, NULL);
    plan_text(w, "}");
}

/* Few people remember how `&`, `|`, `^` and shifts bind, so their operands get parentheses. */
static unsigned operand_level(const layout *l, unsigned index)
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
        STY_PUSH(&w->tasks, (task){.kind = PUT_PREFIX, .text = notation->word});
    if (notation->shape == TEXT_ADDRESS) {
        plan(w, PUT_NAME, l->object, operands[0]);
        return;
    }
    bool takes_address = notation->shape == TEXT_PREFIX && *notation->word == '&';
    plan_child(w, l->object, operands[0], operand_level(l, 0), takes_address ? TEXT_NO_BARE : 0);
    switch (notation->shape) {
    case TEXT_INFIX:
        STY_PUSH(&w->tasks, (task){.kind = PUT_INFIX, .text = notation->word});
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
        plan_text(w, notation->word);
        plan_text(w, text_target_name(w->printer, text_child(l->object, operands[1]))->spelling);
        break;
    case TEXT_POSTFIX: plan_text(w, notation->word); break;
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

static bool can_leave_out(writer *w, const layout *l, const text_field *field)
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
        while (l->operand_count > 0 &&
               can_leave_out(w, l, notation->operands[l->operand_count - 1]))
            l->operand_count--;
    }
    l->drops_in = l->clause_count == 2 && drops_in(w, l);
    bool takes_type = notation->shape != TEXT_BLOCK && notation->shape != TEXT_ARROW;
    for (const text_field *const *field = notation->rest; *field; field++) {
        if (text_is_unset(l->object, *field) || can_leave_out(w, l, *field))
            continue;
        if (*field == style->type && takes_type) {
            const text_name *type = text_target_name(w->printer, text_child(l->object, *field));
            if (text_is_visible(&w->printer->names, type) && (l->type = type))
                continue;
        }
        l->keyed[l->keyed_count++] = *field;
    }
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

static void plan_object(writer *w, const task *job)
{
    text_printer *printer = w->printer;
    const zot_object *outer = job->object;
    text_choice choice = text_pick(printer, outer, job->slot, job->allowed);
    layout l; /* left uninitialized, as it is large */
    l.object = choice.wrapper ? text_child(outer, choice.wrapper->operands[0]) : outer;
    l.notation = choice.notation;
    l.level = job->level;
    l.allowed = choice.wrapper ? job->allowed & ~(unsigned)TEXT_ON_LINE : job->allowed;
    const text_style *style = choice.notation->style;
    const text_style *outer_style = choice.wrapper ? choice.wrapper->style : style;

    if (style->is_scope)
        text_enter(printer, outer);
    if (style->has_deferred)
        w->page.knows_file = false;
    if (text_has_notes(outer, outer_style, job->allowed)) {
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
    lay_out(w, &l);
    plan_notation(w, &l);
    if (style->is_scope)
        plan(w, LEAVE_SCOPE, outer, NULL);
}

static void plan_list_item(writer *w, const task *job)
{
    task item = *job;
    item.kind = PUT_OBJECT;
    if (job->kind == PUT_LINES) {
        text_new_line(&w->page);
        item.allowed = TEXT_ON_LINE;
    } else if (job->kind == PUT_NOTES) {
        sty_put(&w->page.line, "# ");
    }
    STY_PUSH(&w->tasks, item);
    if (job->kind == PUT_NOTES)
        plan(w, NEW_LINE, NULL, NULL);
    else if (job->kind == PUT_ITEMS && job->object->next)
        plan(w, PUT_COMMA, NULL, NULL);
    plan_objects(w, job->kind, job->object->next, job->slot);
}

static void put_gap(text_page *page, size_t limit)
{
    if (page->line.size < limit) {
        sty_put_char(&page->line, ' ');
        return;
    }
    text_new_line(page);
    sty_put_spaces(&page->line, 4);
}

static void put_clause(text_page *page, const char *word)
{
    if (strcmp(word, "else") == 0 && page->line.bytes[page->line.size - 1] != '}')
        text_new_line(page);
    else
        sty_put_char(&page->line, ' ');
    sty_put(&page->line, word);
}

static void put_bare_name(writer *w, const task *job)
{
    const text_name *name = text_target_name(w->printer, text_child(job->object, job->field));
    if (name->is_class_word)
        text_put_quoted(&w->page.line, name->label, sty_length(name->label), '\'');
    else
        sty_put_bytes(&w->page.line, name->spelling, sty_length(name->spelling));
}

static void put_prefix(sty_ion *line, const char *operator)
{
    if (line->size > 0 && line->bytes[line->size - 1] == *operator&& strchr("+-&", *operator))
        sty_put_char(line, ' ');
    sty_put(line, operator);
}

static void perform(writer *w, const task *job)
{
    text_page *page = &w->page;
    switch ((task_kind)job->kind) {
    case PUT_TEXT: sty_put(&page->line, job->text); break;
    case PUT_INFIX:
        sty_put_char(&page->line, ' ');
        sty_put_bytes(&page->line, job->text, sty_length(job->text));
        sty_put_char(&page->line, ' ');
        break;
    case PUT_PREFIX: put_prefix(&page->line, job->text); break;
    case PUT_KEY:
        text_put_name(&page->line, job->field->name);
        sty_put(&page->line, ": ");
        break;
    case PUT_VALUE: text_put_field(w->printer, job->object, job->field); break;
    case PUT_NAME: put_bare_name(w, job); break;
    case PUT_OBJECT: plan_object(w, job); break;
    case PUT_ITEMS:
    case PUT_LINES:
    case PUT_NOTES: plan_list_item(w, job); break;
    case PUT_COMMA:
        sty_put_char(&page->line, ',');
        put_gap(page, WRAP_COLUMN);
        break;
    case PUT_GAP: put_gap(page, ARROW_COLUMN); break;
    case PUT_CLAUSE: put_clause(page, job->text); break;
    case PUT_POSITION:
        text_note_position(page, job->object,
                           text_style_of(&w->printer->names.styles, job->object));
        break;
    case INDENT: page->depth++; break;
    case OUTDENT: page->depth--; /* falls through */
    case NEW_LINE: text_new_line(page); break;
    case LEAVE_SCOPE:
        page->knows_file &= job->object != w->printer->head;
        text_leave(w->printer, job->object);
        break;
    }
}

void text_print_text(text_printer *printer)
{
    writer w = {.printer = printer, .page = {.out = printer->out}};
    printer->out = &w.page.line;
    plan(&w, NEW_LINE, NULL, NULL);
    plan_objects(&w, PUT_OBJECT, printer->root, NULL);
    STY_LAST(&w.tasks).allowed = printer->root->owner ? TEXT_ON_LINE : 0;
    while (w.tasks.count > 0 && !printer->has_failed) {
        task job = STY_POP(&w.tasks);
        size_t first = w.first_planned = w.tasks.count;
        perform(&w, &job);
        for (size_t last = w.tasks.count; first + 1 < last; first++, last--) {
            job = w.tasks.items[first];
            w.tasks.items[first] = w.tasks.items[last - 1];
            w.tasks.items[last - 1] = job;
        }
    }
    printer->out = w.page.out;
    text_page_release(&w.page);
    STY_RELEASE(&w.tasks);
}
