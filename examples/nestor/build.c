/* Builds a Fortran program with no source text. It prints the sum of i*5 + j*4 for j from 1 to
 * 4, where i is 3. */
#include <passes/pipeline.h>
#include <passes/property.h>
#include <suif/build.h>
#include <suif/fortran.h>

static zot_object *times(zot_object *file_set, zot_object *variable, int factor)
{
    return suif_make_binary(file_set, &suif_multiply_class, suif_make_read(variable),
                            suif_make_integer(pyg_symbol_type(variable), factor));
}

/* integer function weigh(i, j); weigh = i*5 + j*4; end */
static zot_object *add_weigh(zot_object *file_set, zot_object *file, zot_object *integer)
{
    zot_object *type =
        suif_procedure_of(file_set, integer, (zot_object *[]){integer, integer}, 2, false);
    zot_object *weigh = suif_add_procedure(file, "weigh", type, SUIF_WORDS("i", "j"));
    zot_object *sum = suif_make_binary(file_set, &suif_add_class,
                                       times(file_set, pyg_procedure_parameters_at(weigh, 0), 5),
                                       times(file_set, pyg_procedure_parameters_at(weigh, 1), 4));
    pyg_statement_list_append_statements(pyg_procedure_body(weigh), suif_make_return(weigh, sum));
    return pyg_definition_symbol(weigh);
}

static void add_main(zot_object *file_set, zot_object *file)
{
    zot_object *integer = suif_f_type(file_set, SUIF_F_INTEGER, 0);
    zot_object *weigh = add_weigh(file_set, file, integer);
    zot_object *program = suif_add_program(file, "trial");
    zot_object *i = suif_add_local(program, "i", integer),
               *j = suif_add_local(program, "j", integer);
    zot_object *total = suif_add_local(program, "total", integer);

    zot_object *pair[] = {suif_make_read(i), suif_make_read(j)};
    zot_object *more = suif_make_binary(file_set, &suif_add_class, suif_make_read(total),
                                        suif_make_call(file_set, weigh, pair, 2));
    zot_object *print = suif_f_new_action(zot_context_of(file), SUIF_F_ACTION_KIND_PRINT);
    zot_object *format = suif_f_new_specifier(zot_context_of(file), "fmt");
    suif_f_specifier_set_is_positional(format, true);
    suif_f_action_set_is_short(print, true);
    suif_f_action_append_specifiers(print, format);
    suif_f_action_append_items(print, suif_make_read(total));

    zot_object *statements[] = {
        suif_make_assign(i, suif_make_integer(integer, 3)),
        suif_make_assign(total, suif_make_integer(integer, 0)),
        suif_make_for(j, suif_make_integer(integer, 1), suif_make_integer(integer, 5),
                      suif_make_assign(total, more)),
        print,
    };
    for (size_t k = 0; k < STY_COUNT(statements); k++)
        pyg_statement_list_append_statements(pyg_procedure_body(program), statements[k]);
}

static bool build(suif_session *session, const char *output)
{
    zot_object *file_set = suif_make_file_set(suif_session_context(session), NULL, NULL);
    add_main(file_set, pyg_add_file(file_set, "trial.f90", "fortran"));

    suif_pipeline *pipeline = suif_pipeline_new(session, &(suif_plan){.output = output});
    bool done =
        pipeline && suif_verify(session, file_set) && suif_pipeline_write(pipeline, file_set);
    suif_pipeline_free(pipeline);
    return done;
}

int main(int count, char **arguments)
{
    sty_therapist *doc = sty_therapist_new("nestor-build");
    suif_session *session = suif_session_new(doc);
    bool done = session &&
                STY_WANT(doc, count == 2, STY_NOWHERE, "name one output, such as trial.f90") &&
                build(session, arguments[1]);
    suif_session_free(session);
    sty_therapist_free(doc);
    return done ? 0 : 1;
}
