/* The text of one object, on one line. It is printed out of its context, so every name is spelt as
 * it is, nothing is declared for it, and a class that C lacks shows as `<class>`. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "statements.h"
#include "text.h"

#include <zot/walk.h>

static void print_symbol(cp_printer *p, const zot_object *symbol)
{
    if (pyg_symbol_type(symbol) && !suif_is_enumerator(symbol))
        cp_print_typed(p, pyg_symbol_type(symbol), pyg_sto_name(symbol));
    else
        cp_put(p, pyg_sto_name(symbol));
}

static void print_part(cp_printer *p, const zot_object *object)
{
    if (pyg_is_instruction(object) && cp_is_expression(object)) {
        cp_print_uncast(p, object, CP_ANYTHING);
    } else if (pyg_is_instruction(object) || pyg_is_statement(object)) {
        cp_print_statement(p, object);
    } else if (pyg_is_cfo(object)) {
        cp_print_body(p, object, true);
    } else if (pyg_is_value_block(object)) {
        cp_print_initializer(p, object);
    } else if (pyg_is_procedure(object)) {
        cp_print_procedure(p, object);
    } else if (pyg_is_type(object)) {
        cp_print_type(p, object);
    } else if (pyg_is_symbol(object)) {
        print_symbol(p, object);
    } else if (pyg_is_definition(object)) {
        print_symbol(p, pyg_definition_symbol(object));
    } else if (suif_c_is_declarator(object)) {
        print_part(p, suif_c_declarator_subject(object));
    } else if (pyg_is_pragma(object)) {
        sty_print(p->out, "#pragma %s", pyg_pragma_text(object));
    } else if (suif_omp_is_directive(object)) {
        cp_print_directive_text(p, object);
    } else {
        cp_refuse_class(p, object);
    }
}

void cp_join_lines(const char *text, size_t size, sty_ion *out)
{
    size_t start = out->size;
    bool is_between = false;
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        if (c == '\n' || c == '\r' || (c == ' ' && is_between)) {
            is_between = true;
            continue;
        }
        if (is_between && out->size > start)
            sty_put_char(out, ' ');
        is_between = false;
        sty_put_char(out, c);
    }
}

void cp_print_excerpt(const zot_object *object, size_t limit, sty_ion *out)
{
    const zot_object *file = suif_file_of(object), *seen = file ? file : object;
    /* Code that has no owner yet still has types that do. */
    if (!pyg_is_file_set(zot_root(seen)))
        ZOT_EACH (part, object, &pyg_instruction_class)
            seen = pyg_instruction_type(part) ? pyg_instruction_type(part) : seen;
    cp_plan plan = {0};
    sty_ion text = {0};
    cp_printer p = {.file_set = zot_root(seen),
                    .lexicon = zot_lexicon(zot_context_of(object)),
                    .plan = &plan,
                    .out = &text,
                    .excerpt_limit = limit};
    p.file_scope = cp_open_scope(&p, NULL);
    suif_site site = pyg_is_definition(object) ? (suif_site){0} : suif_site_of(object);
    if (site.procedure) {
        cp_scope *scope = cp_open_scope(&p, pyg_procedure_symbols(site.procedure));
        scope->function = scope;
    }
    if (site.selection)
        p.switch_type = pyg_instruction_type(suif_c_switch_value(site.selection));
    print_part(&p, object);
    cp_join_lines(text.bytes, text.size, out);
    sty_ion_release(&text);
    cp_release(&p);
    cp_release_carriers(&plan);
}
