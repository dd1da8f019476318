/* Builds a program with no source text, and writes it in the form that the extension asks for. The
 * program prints the greatest common divisor of 12 and each digit. */
#include <passes/pipeline.h>
#include <passes/property.h>
#include <suif/build.h>

static void append(zot_object *list, zot_object *statement)
{
    pyg_statement_list_append_statements(list, statement);
}

/* int gcd(int a, int b) { while (b != 0) { rest = a % b; a = b; b = rest; } return a; } */
static zot_object *add_gcd(zot_object *file_set, zot_object *file)
{
    zot_object *number = suif_c_type(file_set, SUIF_TYPE_INT);
    zot_object *type =
        suif_procedure_of(file_set, number, (zot_object *[]){number, number}, 2, false);
    zot_object *gcd = suif_add_procedure(file, "gcd", type, SUIF_WORDS("a", "b"));
    zot_object *a = pyg_procedure_parameters_at(gcd, 0), *b = pyg_procedure_parameters_at(gcd, 1);
    zot_object *rest = suif_add_local(gcd, "rest", number);

    zot_object *step = pyg_new_statement_list(zot_context_of(file));
    append(step, suif_make_assign(rest, suif_make_binary(file_set, &suif_remainder_class,
                                                         suif_make_read(a), suif_make_read(b))));
    append(step, suif_make_assign(a, suif_make_read(b)));
    append(step, suif_make_assign(b, suif_make_read(rest)));

    zot_object *more = suif_make_binary(file_set, &suif_not_equal_class, suif_make_read(b),
                                        suif_make_integer(number, 0));
    append(pyg_procedure_body(gcd), suif_make_while(more, step));
    append(pyg_procedure_body(gcd), suif_make_return(gcd, suif_make_read(a)));
    return pyg_definition_symbol(gcd);
}

/* int main(void) { for (i = 1; i < 10; i++) putchar('0' + gcd(12, i)); putchar('\n'); return 0; }
 */
static void add_main(zot_object *file_set, zot_object *file, zot_object *gcd)
{
    zot_object *number = suif_c_type(file_set, SUIF_TYPE_INT);
    zot_object *put = suif_add_declaration(file_set, "putchar",
                                           suif_procedure_of(file_set, number, &number, 1, false));
    zot_object *entry =
        suif_add_procedure(file, "main", suif_procedure_of(file_set, number, NULL, 0, false), NULL);
    zot_object *body = pyg_procedure_body(entry), *i = suif_add_local(entry, "i", number);

    zot_object *pair[] = {suif_make_integer(number, 12), suif_make_read(i)};
    zot_object *digit = suif_make_binary(file_set, &suif_add_class, suif_make_integer(number, '0'),
                                         suif_make_call(file_set, gcd, pair, 2));
    append(body, suif_make_for(i, suif_make_integer(number, 1), suif_make_integer(number, 10),
                               suif_make_eval(suif_make_call(file_set, put, &digit, 1))));

    zot_object *newline = suif_make_integer(number, '\n');
    append(body, suif_make_eval(suif_make_call(file_set, put, &newline, 1)));
    append(body, suif_make_return(entry, suif_make_integer(number, 0)));
}

static bool build(suif_session *session, const char *output)
{
    zot_object *file_set = suif_make_file_set(suif_session_context(session), NULL, NULL);
    zot_object *file = pyg_add_file(file_set, "gcds.c", "c");
    add_main(file_set, file, add_gcd(file_set, file));

    suif_pipeline *pipeline = suif_pipeline_new(session, &(suif_plan){.output = output});
    bool done =
        pipeline && suif_verify(session, file_set) && suif_pipeline_write(pipeline, file_set);
    suif_pipeline_free(pipeline);
    return done;
}

int main(int count, char **arguments)
{
    sty_therapist *doc = sty_therapist_new("from-nothing");
    suif_session *session = suif_session_new(doc);
    bool done = session &&
                STY_WANT(doc, count == 2, STY_NOWHERE, "name one output, such as gcds.c") &&
                build(session, arguments[1]);
    suif_session_free(session);
    sty_therapist_free(doc);
    return done ? 0 : 1;
}
