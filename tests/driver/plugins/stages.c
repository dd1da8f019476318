/* Passes for the tests of the driver. Each leaves a comment with its name on every procedure.
 *
 *     wash -> washed -> dry -> dried -> iron -> ironed -> wear        soil destroys all three */
#include <passes/plugin.h>
#include <passes/remark.h>
#include <suif/classes.h>

static bool leave(suif_run *run, zot_object *procedure, const char *text)
{
    return pyg_azot_append_annotes(procedure, pyg_new_comment(suif_run_context(run), text));
}

#define STAGE(name)                                        \
    static bool name(suif_run *run, zot_object *procedure) \
    {                                                      \
        return leave(run, procedure, "did " #name);        \
    }
STAGE(dry)
STAGE(iron)
STAGE(wear)
STAGE(soil)

static bool wash(suif_run *run, zot_object *procedure)
{
    const char *soap = suif_option_string(run, "soap");
    suif_remark_with(run, procedure, "washed",
                     SUIF_DETAILS({"degrees", .number = suif_option_integer(run, "degrees")},
                                  {"with", .texts = (const char *const[]){soap, "water", NULL}},
                                  {"pass", .text = "another"}),
                     "with %s", soap);
    return leave(run, procedure, "did wash");
}

static bool has_comment(const zot_object *procedure, const char *text)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(procedure))
        if (pyg_is_comment(annote) && strcmp(pyg_comment_text(annote), text) == 0)
            return true;
    return false;
}

static bool is_unwashed(const suif_property *property, const zot_object *object)
{
    (void)property;
    return pyg_is_procedure(object) && !has_comment(object, "did wash");
}

static bool do_nothing(suif_run *run, zot_object *procedure)
{
    return run && procedure;
}

static bool jump_nowhere(suif_run *run, zot_object *procedure)
{
    zot_context *context = suif_run_context(run);
    zot_object *label = pyg_new_label(context, NULL), *statement = suif_new_eval(context);
    return pyg_table_append_symbols(pyg_procedure_symbols(procedure), label) &&
           suif_eval_append_instructions(statement, suif_new_jump(context, NULL, label)) &&
           pyg_statement_list_append_statements(pyg_procedure_body(procedure), statement);
}

static bool add_list(suif_run *run, zot_object *procedure)
{
    zot_context *context = suif_run_context(run);
    return pyg_statement_list_append_statements(
        pyg_procedure_body(procedure),
        suif_new_scope(context, pyg_new_table(context), pyg_new_instruction_list(context)));
}

static const suif_option options[] = {
    {.name = "soap", .type = SUIF_OPTION_STRING, .default_value = "soap", .help = ""},
    {.name = "degrees", .type = SUIF_OPTION_INTEGER, .default_value = "40", .help = ""},
    {0},
};

static const suif_property properties[] = {
    {.name = "washed", .is_broken_by = is_unwashed},
    {.name = "dried"},
    {.name = "ironed"},
    {.name = "egg"},
    {.name = "hen"},
};

static bool write_nothing(suif_run *run, zot_object *file_set, sty_ion *out)
{
    sty_put(out, "shelved\n");
    return run && file_set;
}

#define PASS(word, function, ...)                                              \
    {                                                                          \
        .name = (word), .procedure = (function), .preserves = "*", __VA_ARGS__ \
    }

static const suif_pass passes[] = {
    PASS("wash", wash, .generates = "washed", .destroys = "dried ironed", .options = options),
    PASS("dry", dry, .needs = "washed", .generates = "dried"),
    PASS("iron", iron, .needs = "dried", .generates = "ironed"),
    PASS("wear", wear, .needs = "ironed"),
    PASS("soil", soil, .destroys = "dried ironed"),
    PASS("sort", do_nothing, .needs = "dried washed"),
    PASS("lay", do_nothing, .needs = "hen", .generates = "egg"),
    PASS("hatch", do_nothing, .needs = "egg", .generates = "hen"),
    PASS("pretend", do_nothing, .generates = "single_return"),
    PASS("wreck", jump_nowhere, .help = "Breaks the IR."),
    PASS("smuggle", add_list, .help = "Breaks a property that it claims to preserve."),
    {.name = "shelve",
     .kind = SUIF_BACK_END,
     .format = "shelf",
     .needs = "ironed",
     .write = write_nothing},
};

static bool register_all(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(properties); i++)
        if (!suif_add_property(session, &properties[i]))
            return false;
    for (size_t i = 0; i < STY_COUNT(passes); i++)
        if (!suif_add_pass(session, &passes[i]))
            return false;
    return true;
}

SUIF_PLUGIN(register_all)
