/* Writing the code of a construct. Variables reach snippets through holes, never by name, so no
 * name of the program can be captured. */
#include "threads.h"

#include <stdarg.h>

void threads_refuse(threads_construct *job, const char *why)
{
    if (!job->has_failed)
        sty_error(suif_run_therapist(job->run), zot_position(job->block),
                  "omp-to-threads cannot lower this construct: %s", why);
    job->has_failed = true;
}

zot_object *threads_new_block(const threads_construct *job)
{
    zot_context *context = suif_run_context(job->run);
    return suif_new_scope(context, pyg_new_table(context), pyg_new_statement_list(context));
}

void threads_append(threads_construct *job, zot_object *statement)
{
    pyg_statement_list_append_statements(suif_scope_body(job->block), statement);
}

static zot_object *parse(threads_construct *job, suif_snippet_kind kind, zot_object *const *holes,
                         const char *format, va_list arguments)
{
    if (job->has_failed)
        return NULL;
    sty_ion text = {0};
    sty_vprint(&text, format, arguments);
    zot_object *code =
        suif_parse_snippet(job->run, suif_scope_body(job->block), kind, sty_ion_text(&text), holes);
    sty_ion_release(&text);
    job->has_failed = !code;
    return code;
}

void threads_emit(threads_construct *job, zot_object *const *holes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    zot_object *list = parse(job, SUIF_STATEMENT_SNIPPET, holes, format, arguments);
    va_end(arguments);
    if (!list)
        return;
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(list))
        threads_append(job, zot_detach(statement));
    zot_discard(list);
}

zot_object *threads_expression(threads_construct *job, zot_object *const *holes, const char *format,
                               ...)
{
    va_list arguments;
    va_start(arguments, format);
    zot_object *expression = parse(job, SUIF_EXPRESSION_SNIPPET, holes, format, arguments);
    va_end(arguments);
    return expression;
}

zot_object *threads_declare(threads_construct *job, const char *name, zot_object *type,
                            zot_object *value)
{
    threads_emit(job, SUIF_HOLES(type, value), "$1 __suif_omp_new%s;", value ? " = $2" : "");
    if (job->has_failed)
        return NULL;
    zot_object *variable =
        pyg_lookup_in(suif_scope_symbols(job->block), "__suif_omp_new", &pyg_variable_class);
    pyg_sto_set_name(variable, name);
    return variable;
}

bool threads_mentions(const zot_object *code, const zot_object *variable)
{
    if (!code)
        return false;
    ZOT_EACH (part, code, &pyg_instruction_class)
        if ((suif_is_load_variable(part) && suif_load_variable_symbol(part) == variable) ||
            (suif_is_load_address(part) && suif_load_address_symbol(part) == variable))
            return true;
    return false;
}
