/* `asm` statements. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "statements.h"
#include "text.h"

static void print_operands(cp_printer *p, const zot_object *first)
{
    cp_put(p, " :");
    for (const zot_object *operand = first; operand; operand = zot_next(operand)) {
        const char *name = suif_c_asm_operand_name(operand);
        cp_put(p, operand == first ? " " : ", ");
        if (name)
            sty_print(p->out, "[%s] ", name);
        cp_print_quoted(p, suif_c_asm_operand_constraint(operand));
        cp_char(p, '(');
        cp_print_expression(p, suif_c_asm_operand_value(operand), CP_ANYTHING);
        cp_char(p, ')');
    }
}

static void print_labels(cp_printer *p, const zot_object *statement)
{
    cp_put(p, " :");
    for (size_t i = 0; i < suif_c_asm_labels_count(statement); i++) {
        const zot_object *label = suif_c_asm_labels_at(statement, i);
        const char *name = cp_use_label(p, label);
        if (name != pyg_sto_name(label) && strstr(suif_c_asm_text(statement), "%l["))
            cp_refuse(p, statement, "its text names a label that had to be renamed");
        cp_put(p, i == 0 ? " " : ", ");
        cp_put(p, name);
    }
}

/* How many colons it needs. */
static unsigned count_sections(const zot_object *statement)
{
    if (suif_c_asm_is_goto(statement) || suif_c_asm_labels_count(statement) > 0)
        return 4;
    if (suif_c_asm_clobbers_count(statement) > 0)
        return 3;
    if (suif_c_asm_inputs(statement))
        return 2;
    return suif_c_asm_outputs(statement) || suif_c_asm_is_extended(statement);
}

void cp_print_asm(cp_printer *p, const zot_object *statement)
{
    unsigned sections = count_sections(statement);
    cp_start_line(p);
    cp_put(p, "__asm__");
    if (suif_c_asm_is_volatile(statement))
        cp_word(p, "volatile");
    cp_print_function_specifiers(p, suif_c_asm_is_inline(statement), false);
    cp_put(p, sections == 4 ? " goto(" : "(");
    cp_print_quoted(p, suif_c_asm_text(statement));
    if (sections >= 1)
        print_operands(p, suif_c_asm_outputs(statement));
    if (sections >= 2)
        print_operands(p, suif_c_asm_inputs(statement));
    if (sections >= 3)
        cp_put(p, " :");
    for (size_t i = 0; i < suif_c_asm_clobbers_count(statement); i++) {
        cp_put(p, i == 0 ? " " : ", ");
        cp_print_quoted(p, suif_c_asm_clobbers_at(statement, i));
    }
    if (sections == 4)
        print_labels(p, statement);
    cp_put(p, ");");
    cp_end_line(p);
}
