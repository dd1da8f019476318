/* Input and output, formats, the other statements that are a keyword and lists, and branches. */
#include "printer.h"

#define KIND(name) SUIF_F_ACTION_KIND_##name

/* A label among specifiers has no star. */
static void print_operand(fp_printer *p, const zot_object *e)
{
    if (suif_f_is_label_argument(e))
        fp_put_label(p, suif_f_label_argument_label(e));
    else
        fp_print_expression(p, e, FP_ANYTHING);
}

static void print_specifiers(fp_printer *p, const zot_object *first)
{
    for (const zot_object *specifier = first; specifier; specifier = zot_next(specifier)) {
        fp_put(p, specifier == first ? "" : ", ");
        if (!suif_f_specifier_is_positional(specifier) &&
            !suif_f_action_is_short(zot_owner(first))) {
            fp_put(p, suif_f_specifier_keyword(specifier));
            fp_put(p, "=");
        }
        if (suif_f_specifier_group(specifier))
            fp_put_name(p, suif_f_specifier_group(specifier), zot_owner(first));
        else if (suif_f_specifier_value(specifier))
            print_operand(p, suif_f_specifier_value(specifier));
        else
            fp_put(p, "*");
    }
}

static void print_transfer(fp_printer *p, const zot_object *action)
{
    const zot_object *specifiers = suif_f_action_specifiers(action);
    const zot_object *items = suif_f_action_items(action);
    bool is_short = suif_f_action_is_short(action) || suif_f_action_kind(action) == KIND(PRINT);
    fp_put(p, is_short ? " " : " (");
    print_specifiers(p, specifiers);
    fp_put(p, is_short ? (items ? ", " : "") : items ? ") " : ")");
    fp_print_list(p, items);
}

void fp_print_action(fp_printer *p, const zot_object *statement)
{
    const zot_object *specifiers = suif_f_action_specifiers(statement);
    const zot_object *items = suif_f_action_items(statement);
    fp_print_prelude(p, statement);
    fp_put_choice(p, statement, SUIF_F_ACTION_KIND_FIELD, suif_f_action_kind(statement));
    switch (suif_f_action_kind(statement)) {
    case KIND(ALLOCATE):
    case KIND(DEALLOCATE):
    case KIND(NULLIFY):
        fp_put(p, " (");
        fp_print_list(p, items);
        fp_put(p, specifiers ? ", " : "");
        print_specifiers(p, specifiers);
        fp_put(p, ")");
        break;
    case KIND(STOP):
    case KIND(PAUSE):
    case KIND(RETURN):
        fp_put(p, items ? " " : "");
        fp_print_list(p, items);
        break;
    case KIND(ASSIGN):
        for (const zot_object *item = items; item; item = zot_next(item)) {
            fp_put(p, item == items ? " " : " to ");
            print_operand(p, item);
        }
        break;
    default: print_transfer(p, statement);
    }
    fp_end_line(p);
}

static void print_labels(fp_printer *p, const zot_object *branch)
{
    for (size_t i = 0; i < suif_f_branch_labels_count(branch); i++) {
        fp_put(p, i > 0 ? ", " : "");
        fp_put_label(p, suif_f_branch_labels_at(branch, i));
    }
}

void fp_print_branch(fp_printer *p, const zot_object *statement)
{
    const zot_object *value = suif_f_branch_value(statement);
    bool has_labels = suif_f_branch_labels_count(statement) > 0;
    fp_print_prelude(p, statement);
    switch (suif_f_branch_kind(statement)) {
    case SUIF_F_BRANCH_KIND_ARITHMETIC:
        fp_put(p, "if (");
        fp_print_expression(p, value, FP_ANYTHING);
        fp_put(p, ") ");
        print_labels(p, statement);
        break;
    case SUIF_F_BRANCH_KIND_COMPUTED:
        fp_put(p, "go to (");
        print_labels(p, statement);
        fp_put(p, "), ");
        fp_print_expression(p, value, FP_ANYTHING);
        break;
    default:
        fp_put(p, "go to ");
        fp_print_expression(p, value, FP_ANYTHING);
        fp_put(p, has_labels ? ", (" : "");
        print_labels(p, statement);
        fp_put(p, has_labels ? ")" : "");
    }
    fp_end_line(p);
}

static void print_part(fp_printer *p, const char *before, int64_t number)
{
    if (number < 0)
        return;
    fp_put(p, before);
    fp_put_number(p, number);
}

static void print_edits(fp_printer *p, const zot_object *first, const zot_object *format)
{
    fp_put(p, "(");
    for (const zot_object *edit = first; edit; edit = zot_next(edit)) {
        const char *letters = suif_f_edit_letters(edit), *text = suif_f_edit_text(edit);
        fp_put(p, edit == first ? "" : ", ");
        if (text) {
            fp_print_string(p, text,
                            *letters == 'h'   ? SUIF_F_STRING_FORM_HOLLERITH
                            : *letters == '"' ? SUIF_F_STRING_FORM_QUOTES
                                              : SUIF_F_STRING_FORM_APOSTROPHES,
                            FP_PRIMARY, format);
            continue;
        }
        if (suif_f_edit_has_count(edit))
            fp_put_number(p, suif_f_edit_count(edit));
        if (*letters == '(')
            print_edits(p, suif_f_edit_items(edit), format);
        else
            fp_put(p, letters);
        print_part(p, "", suif_f_edit_width(edit));
        print_part(p, ".", suif_f_edit_digits(edit));
        print_part(p, "e", suif_f_edit_exponent(edit));
    }
    fp_put(p, ")");
}

void fp_print_format(fp_printer *p, const zot_object *statement)
{
    p->label = fp_label_number(p, suif_f_format_label(statement));
    fp_put(p, "format ");
    p->wants_literals = true;
    print_edits(p, suif_f_format_items(statement), statement);
    p->wants_literals = false;
}
