/* The text of one object, on one line. It is printed out of its context, so every name is the
 * entity's own, nothing is declared for it, and a class that Fortran lacks shows as `<class>`. */
#include "printer.h"

static void print_symbol(fp_printer *p, const zot_object *symbol)
{
    const zot_object *type = pyg_symbol_type(symbol);
    bool is_data = suif_f_category_of(type) != SUIF_F_NO_CATEGORY && !suif_f_is_common(symbol);
    if (is_data) {
        fp_print_type(p, type, symbol);
        fp_put(p, " :: ");
    }
    fp_put_name(p, symbol, symbol);
    if (is_data)
        fp_print_shape(p, type);
}

static bool stands_alone(const zot_object *e)
{
    const zot_object *type = suif_bare_type(pyg_instruction_type(e));
    return pyg_instruction_destinations_count(e) > 0 ||
           ((!type || pyg_is_void_type(type)) && !suif_f_is_triplet(e) &&
            !suif_f_is_implied_do(e) && !suif_f_is_label_argument(e));
}

static void print_part(fp_printer *p, const zot_object *object)
{
    if (pyg_is_instruction(object) && !stands_alone(object)) {
        fp_print_expression(p, object, FP_ANYTHING);
    } else if (pyg_is_instruction(object)) {
        fp_print_instruction(p, object);
    } else if (pyg_is_statement(object)) {
        fp_print_statement(p, object);
    } else if (pyg_is_cfo(object)) {
        fp_print_contents(p, object);
    } else if (pyg_is_procedure(object) && suif_f_is_statement_function(zot_owner(object))) {
        fp_print_statement_function(p, object);
    } else if (pyg_is_procedure(object) || suif_f_is_module(object) ||
               suif_f_is_interface_body(object)) {
        fp_print_unit(p, object);
    } else if (pyg_is_type(object)) {
        fp_print_type(p, object, object);
        fp_put(p, suif_f_rank_of(object) > 0 ? ", dimension" : "");
        fp_print_shape(p, object);
    } else if (pyg_is_symbol(object)) {
        print_symbol(p, object);
    } else if (pyg_is_definition(object)) {
        print_symbol(p, pyg_definition_symbol(object));
    } else if (suif_f_is_declarator(object)) {
        print_part(p, suif_f_declarator_subject(object));
    } else if (suif_omp_is_directive(object)) {
        fp_print_openmp(p, object);
    } else if (pyg_is_annote(object) && zot_owner(object)) {
        fp_print_directive(p, object);
    } else {
        fp_refuse_class(p, object);
    }
}

void fp_print_excerpt(const zot_object *object, size_t limit, sty_ion *out)
{
    const zot_object *file = suif_file_of(object), *seen = file ? file : object;
    /* Code that has no owner yet still has types that do. */
    if (!pyg_is_file_set(zot_root(seen)))
        ZOT_EACH (part, object, &pyg_instruction_class)
            seen = pyg_instruction_type(part) ? pyg_instruction_type(part) : seen;
    fp_plan plan = {0};
    sty_ion text = {0};
    fp_printer p = fp_start(zot_root(seen), file, &plan, &text);
    p.excerpt_limit = limit > 0 ? limit : 1;
    print_part(&p, object);
    if (p.line.size > 0)
        fp_end_line(&p);
    fp_flush_label(&p);
    for (const char *line = sty_ion_text(&text); *line;) {
        size_t size = strcspn(line, "\n");
        sty_put(out, line == text.bytes ? "" : "; ");
        sty_put_bytes(out, line, size);
        line += size + 1;
    }
    sty_ion_release(&text);
    fp_release(&p);
    fp_release_plan(&plan);
}
