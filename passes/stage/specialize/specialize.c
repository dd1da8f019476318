/* The pass `specialize`: its options, its refusals and its remarks. */
#include "engine.h"
#include "members.h"
#include "tidy.h"

#include <passes/builtin.h>
#include <passes/remark.h>
#include <sty/spelling.h>
#include <suif/c_types.h>

enum { MAX_BUDGET = 1 << 20 };

static zot_object *find_subject(const sp_engine *e)
{
    sty_therapist *doc = suif_run_therapist(e->run);
    const char *name = suif_option_string(e->run, "function");
    if (!name) {
        sty_error(doc, STY_NOWHERE, "'specialize' needs --set specialize.function=NAME");
        return NULL;
    }
    zot_objects definitions = {0};
    zot_object *found = NULL, *second = NULL;
    sty_guess guess = {.wanted = name};
    pyg_collect_definitions(e->file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++) {
        zot_object *definition = definitions.items[i];
        const char *candidate = pyg_sto_name(pyg_definition_symbol(definition));
        if (pyg_is_procedure(definition) && strcmp(candidate, name) == 0)
            *(found ? &second : &found) = definition;
        else if (pyg_is_procedure(definition) && !pyg_definition_is_system(definition))
            sty_guess_consider(&guess, candidate);
    }
    STY_RELEASE(&definitions);
    if (!found)
        sty_error(doc, STY_NOWHERE, "the program defines no function '%s'%s", name,
                  sty_guess_hint(&guess));
    if (second)
        sty_error(doc, zot_position(second), "more than one function is named '%s'", name);
    return second ? NULL : found;
}

static bool is_identifier(const char *name)
{
    static const char keywords[] =
        " auto break case char const continue default do double else enum extern float for goto if"
        " inline int long register restrict return short signed sizeof static struct switch"
        " typedef union unsigned void volatile while ";
    size_t size = strlen(name);
    for (const char *at = keywords; size && (at = strstr(at, name)); at++)
        if (at[-1] == ' ' && at[size] == ' ')
            return false;
    for (const char *at = name; *at; at++)
        if (*at != '_' && (unsigned char)*at < 0x80 && (unsigned)((*at | 0x20) - 'a') >= 26 &&
            (at == name || *at < '0' || *at > '9'))
            return false;
    return size > 0;
}

/* The program may declare the product, and call it already. */
static bool choose_name(sp_engine *e, const zot_object *subject)
{
    sty_therapist *doc = suif_run_therapist(e->run);
    const char *name = suif_option_string(e->run, "as");
    e->name = name ? sp_text(e, "%s", name)
                   : sp_text(e, "%s_specialized", pyg_sto_name(pyg_definition_symbol(subject)));
    STY_NEED(doc, !name || (!strchr(name, ' ') && is_identifier(name)), STY_NOWHERE,
             "option 'specialize.as' takes a name for a function, not '%s'", name);
    zot_object *taken = pyg_lookup(e->file, e->name, &pyg_symbol_class);
    if (!taken)
        taken = pyg_lookup(e->file, e->name, &suif_named_type_class);
    STY_NEED(doc,
             !taken || (pyg_is_procedure_symbol(taken) && !pyg_procedure_symbol_definition(taken) &&
                        pyg_sto_origin(taken) != PYG_STO_ORIGIN_SYSTEM),
             zot_position(taken),
             "the name '%s' is taken; give another with --set specialize.as=NAME", e->name);
    e->declared = taken;
    return true;
}

static bool check_signature(sp_engine *e)
{
    sty_therapist *doc = suif_run_therapist(e->run);
    zot_object *type = sp_residual_type(e, e->subject, e->given.items);
    STY_NEED(
        doc,
        !suif_basic_procedure_type_has_varargs(type) ||
            suif_basic_procedure_type_arguments_count(type) > 0,
        zot_position(e->subject->original),
        "cannot specialize '%s': C needs a named parameter before '...', and none would be left",
        e->subject->name);
    if (!e->declared)
        return true;
    STY_NEED(doc, suif_c_compatible(pyg_symbol_type(e->declared), type), zot_position(e->declared),
             "'%s' is declared with another type than the specialized function has", e->name);
    if (!suif_basic_procedure_type_arguments_known(suif_bare_type(pyg_symbol_type(e->declared))))
        pyg_symbol_set_type(e->declared, type);
    return true;
}

static void explain_variable(const sp_engine *e, const sp_variable *variable)
{
    if (!variable->objects.count)
        return;
    for (size_t i = 0; i < variable->parts.count; i++) {
        const sp_part *part = &variable->parts.items[i];
        const suif_detail *details = SUIF_DETAILS({"variable", .text = part->name},
                                                  {"function", .text = variable->function->name});
        bool is_temporary = !pyg_sto_line(variable->symbol);
        const zot_object *where = is_temporary ? variable->function->original : variable->symbol;
        if (part->is_over_budget)
            suif_remark_with(e->run, where, "generalized", details,
                             "'%s' is made dynamic at the budget of %zu: %s", part->name, e->budget,
                             part->reason);
        else if (part->reason && !is_temporary)
            suif_remark_with(e->run, where, "dynamic", details, "'%s' is dynamic: %s", part->name,
                             part->reason);
    }
}

static void explain_parameters(sp_engine *e)
{
    for (size_t i = 0; i < e->given.count; i++) {
        sp_variable *parameter = sp_parameter(e, e->subject, i);
        sp_value value = e->given.items[i];
        for (size_t k = 0; k < parameter->parts.count && !sp_is_static(value); k++)
            parameter->parts.items[k].reason = "it is a parameter with no value";
        if (value.kind == SP_POINTER && value.object->is_written)
            sty_warning(suif_run_therapist(e->run), zot_position(parameter->symbol),
                        "the string for '%s' may be written, so it is not constant: it becomes "
                        "one array that all calls of '%s' share",
                        pyg_sto_name(parameter->symbol), e->name);
    }
}

static void explain(sp_engine *e)
{
    suif_remark_with(e->run, e->subject->original, "specialized",
                     SUIF_DETAILS({"name", .text = e->name},
                                  {"helpers", .number = (int64_t)e->attempt.residuals.count - 1}),
                     "'%s' becomes '%s'", e->subject->name, e->name);
    if (e->is_generic)
        suif_remark(e->run, e->subject->original, "generalized",
                    "all of '%s' is made dynamic at the budget of %zu", e->subject->name,
                    e->budget);
    explain_parameters(e);
    for (size_t i = 0; i < e->functions.count; i++) {
        const sp_function *function = e->functions.items[i];
        if (function->was_kept)
            suif_remark(e->run, function->original, "kept", "calls of '%s' stay: %s",
                        function->name, function->obstacle);
        if (function->is_over_budget || function->is_shared)
            suif_remark(e->run, function->original, "generalized",
                        "calls of '%s' are not unfolded at the budget of %zu", function->name,
                        e->budget);
        for (size_t k = 0; k < function->variables.count; k++)
            explain_variable(e, function->variables.items[k]);
    }
}

static bool prepare(sp_engine *e)
{
    sty_therapist *doc = suif_run_therapist(e->run);
    int64_t budget = suif_option_integer(e->run, "budget");
    STY_NEED(doc, budget >= 1 && budget <= MAX_BUDGET, STY_NOWHERE,
             "option 'specialize.budget' takes a number from 1 to %d, not %s", MAX_BUDGET,
             suif_option_string(e->run, "budget"));
    e->budget = (size_t)budget;
    const zot_object *subject = find_subject(e);
    if (!subject)
        return false;
    e->file = zot_enclosing(subject, &pyg_file_block_class);
    if (!choose_name(e, subject))
        return false;
    sp_survey(e);
    sp_function_of(e, pyg_definition_symbol(subject));
    STY_NEED(doc, !e->subject->obstacle, e->subject->obstacle_at, "cannot specialize '%s': %s",
             e->subject->name, e->subject->obstacle);
    return sp_read_given(e) && check_signature(e);
}

static void release(sp_engine *e)
{
    sp_release_attempt(e);
    sp_release_flows(e);
    sp_release_functions(e);
    STY_RELEASE(&e->given);
    sty_map *maps[] = {&e->facts,       &e->function_of,  &e->variable_of, &e->object_of,
                       &e->original_of, &e->shared_calls, &e->blocks};
    for (size_t i = 0; i < STY_COUNT(maps); i++)
        sty_map_release(maps[i]);
    sty_pool_release(&e->pool);
}

static bool specialize(suif_run *run, zot_object *file_set)
{
    sp_engine e = {.run = run, .context = suif_run_context(run), .file_set = file_set};
    const zot_object *target = pyg_find_information(file_set, &suif_target_class);
    e.is_big_endian = target && suif_target_is_big_endian(target);
    zot_objects product = {0};
    sp_members members = {0};
    sp_note_members(file_set, &members);
    bool is_fine = prepare(&e);
    if (is_fine) {
        sp_specialize(&e);
        explain(&e);
        sp_adopt(&e);
        for (size_t i = 0; i < e.attempt.residuals.count; i++)
            STY_PUSH(&product, e.attempt.residuals.items[i].definition);
    }
    release(&e);
    is_fine &= !e.has_failed;
    for (size_t i = 0; is_fine && i < product.count; i++)
        is_fine = sp_tidy(run, product.items[i]);
    sp_restore_members(run, &members, &product);
    STY_RELEASE(&members);
    STY_RELEASE(&product);
    return is_fine;
}

static const suif_option options[] = {
    {.name = "function",
     .type = SUIF_OPTION_STRING,
     .help = "The function. Any other key gives its parameter of that name a number, a string or "
             "@FILE."},
    {.name = "as",
     .type = SUIF_OPTION_STRING,
     .help = "The name of the new function, if not FUNCTION_specialized."},
    {.name = "budget",
     .type = SUIF_OPTION_INTEGER,
     .default_value = "256",
     .help = "How often a loop may be unrolled. The other limits grow with it."},
    {0},
};

static const suif_pass pass = {
    .name = "specialize",
    .help = "Adds a version of a function for known values of some of its parameters.",
    .options = options,
    .takes_any_option = true,
    .needs = "no_fortran no_phi",
    .preserves = "no_phi no_cfg no_instruction_lists no_generic_objects",
    .program = specialize,
};

bool suif_register_specialize(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
