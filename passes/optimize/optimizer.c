/* What every optimizer settles first: which procedures it may touch, and how far it may trust
 * arithmetic on reals. */
#include "optimize.h"

#include <suif/types.h>
#include <zot/walk.h>

static bool is_environment_pragma(const zot_object *annote)
{
    if (!pyg_is_pragma(annote))
        return false;
    const char *text = pyg_pragma_text(annote);
    return strstr(text, "FENV_ROUND") || strstr(text, "rounding-math") ||
           (strstr(text, "FENV_ACCESS") && !strstr(text, "OFF"));
}

static bool file_has_environment_pragma(const zot_object *file)
{
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file)))
        for (const zot_object *carrier = item; carrier;
             carrier = suif_is_eval(carrier) ? suif_eval_instructions(carrier) : NULL)
            ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(carrier))
                if (is_environment_pragma(annote))
                    return true;
    return false;
}

/* Uses lie in bodies that are not loaded, so a declaration counts as one. */
static bool uses_environment(const zot_object *file_set)
{
    static const char *const names[] = {"fesetround",     "fesetenv",     "feupdateenv",
                                        "fesetmode",      "fetestexcept", "fegetexceptflag",
                                        "feenableexcept", "_mm_setcsr",   "__builtin_ia32_ldmxcsr"};
    for (size_t i = 0; i < STY_COUNT(names); i++)
        if (pyg_lookup_in(pyg_file_set_externals(file_set), names[i], &pyg_procedure_symbol_class))
            return true;
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        if (file_has_environment_pragma(file))
            return true;
    return false;
}

bool opt_begin(suif_run *run, zot_object *file_set)
{
    const zot_object *target = pyg_find_information(file_set, &suif_target_class);
    *(opt_program *)suif_run_state(run) = (opt_program){
        .has_excess_precision = target && strcmp(suif_target_name(target), "i386") == 0,
        .uses_environment = uses_environment(file_set),
    };
    return true;
}

bool opt_reals_are_plain(opt_job *job)
{
    if (!job->knows_pragmas) {
        job->knows_pragmas = true;
        const zot_object *outermost = job->procedure;
        for (const zot_object *outer; (outer = zot_enclosing(outermost, &pyg_procedure_class));)
            outermost = outer;
        ZOT_EACH (pragma, outermost, &pyg_pragma_class)
            job->program.uses_environment |= is_environment_pragma(pragma);
    }
    return !job->program.uses_environment && !job->program.has_excess_precision;
}

static bool gives_real(const zot_object *instruction)
{
    const zot_object *type = suif_bare_type(pyg_instruction_type(instruction));
    return type && !suif_type_is_integral(type) && !suif_is_pointer_type(type) &&
           !suif_is_group_type(type) && !suif_is_array_type(type) && !pyg_is_void_type(type);
}

bool opt_is_delicate(opt_job *job, const zot_object *instruction)
{
    if (job->knows_pragmas && opt_reals_are_plain(job))
        return false;
    const zot_object *operand = suif_is_binary(instruction)  ? suif_binary_left(instruction)
                                : suif_is_unary(instruction) ? suif_unary_operand(instruction)
                                : zot_id(instruction) == 0   ? instruction
                                                             : NULL;
    return operand && (gives_real(instruction) || gives_real(operand)) && !opt_reals_are_plain(job);
}

bool opt_optimize(suif_run *run, zot_object *procedure, void (*work)(opt_job *job))
{
    const zot_object *definitions = pyg_procedure_definitions(procedure);
    ZOT_EACH_IN_LIST (item, definitions ? pyg_definition_block_items(definitions) : NULL)
        if (zot_id(item) == PYG_PROCEDURE)
            opt_optimize(run, item, work);
    opt_job job = {.run = run,
                   .file_set = suif_run_file_set(run),
                   .procedure = procedure,
                   .program = *(const opt_program *)suif_run_state(run)};
    work(&job);
    return true;
}
