/* Finding what cannot be lowered, before anything is changed. */
#include "threads.h"

zot_object *threads_directive(const zot_object *carrier, suif_omp_directive_kind_kind kind)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(carrier))
        if (suif_omp_is_directive(annote) && suif_omp_directive_kind(annote) == kind)
            return annote;
    return NULL;
}

const zot_object *threads_jump_owner(const zot_object *jump)
{
    const zot_object *at = jump;
    while (at && !(suif_is_loop(at) && !suif_c_is_case(jump)) &&
           !(suif_c_is_switch(at) && !suif_c_is_continue(jump)))
        at = zot_owner(at);
    return at;
}

static bool stands_alone(const zot_object *directive)
{
    suif_omp_directive_kind_kind kind = suif_omp_directive_kind(directive);
    return kind == SUIF_OMP_DIRECTIVE_KIND_BARRIER || kind == SUIF_OMP_DIRECTIVE_KIND_FLUSH ||
           kind == SUIF_OMP_DIRECTIVE_KIND_THREADPRIVATE;
}

/* The innermost statement under a directive that is or holds the object, or NULL. */
static const zot_object *construct_at(const zot_object *object)
{
    for (; object; object = zot_owner(object))
        if (pyg_is_statement(object))
            ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object))
                if (suif_omp_is_directive(annote) && !stands_alone(annote))
                    return object;
    return NULL;
}

/* Whether control stays in its construct. `places` has the location of each label. */
static bool is_structured(const zot_object *part, const sty_map *places)
{
    switch (zot_id(part)) {
    case SUIF_RETURN: {
        const zot_object *construct = construct_at(part);
        return !construct || zot_enclosing(construct, &pyg_procedure_class) !=
                                 zot_enclosing(part, &pyg_procedure_class);
    }
    case SUIF_C_BREAK:
    case SUIF_C_CONTINUE:
    case SUIF_C_CASE: return construct_at(part) == construct_at(threads_jump_owner(part));
    case SUIF_JUMP: {
        const zot_object *place = sty_map_get(places, suif_jump_target(part));
        return !place || construct_at(part) == construct_at(place);
    }
    default: return true;
    }
}

static const char *check_directive(const zot_object *directive)
{
    const zot_object *carrier = zot_owner(directive);
    const zot_object *sharing = suif_omp_find_clause(directive, SUIF_OMP_CLAUSE_KIND_DEFAULT);
    if (sharing && suif_omp_clause_choice(sharing) == SUIF_OMP_CLAUSE_CHOICE_PRIVATE)
        return "omp-to-threads does not support the clause 'default(private)'";
    if (suif_omp_directive_kind(directive) == SUIF_OMP_DIRECTIVE_KIND_THREADPRIVATE)
        return NULL;
    if (!pyg_is_statement(carrier) || !zot_enclosing(carrier, &pyg_procedure_class) ||
        (suif_c_is_declaration(carrier) && !stands_alone(directive)))
        return "this OpenMP directive needs a statement to apply to";
    if (suif_omp_directive_kind(directive) != SUIF_OMP_DIRECTIVE_KIND_SECTION)
        return NULL;
    const zot_object *block = zot_owner(zot_owner(carrier));
    return threads_directive(block, SUIF_OMP_DIRECTIVE_KIND_SECTIONS) ||
                   threads_directive(block, SUIF_OMP_DIRECTIVE_KIND_PARALLEL_SECTIONS)
               ? NULL
               : "'omp section' must stand directly in the block of 'omp sections'";
}

static bool check_part(sty_therapist *doc, const zot_object *part, const sty_map *places)
{
    const zot_object *function = threads_function_named_by(part);
    if (function) {
        STY_NEED(doc, threads_counterpart(function), zot_position(part),
                 "omp-to-threads does not support the function '%s'", pyg_sto_name(function));
        STY_NEED(doc, !pyg_procedure_symbol_definition(function), zot_position(part),
                 "the program defines its own '%s'; if that is for want of _OPENMP, read it with "
                 "-fopenmp",
                 pyg_sto_name(function));
    }
    STY_NEED(doc, !pyg_is_pragma(part) || !suif_is_openmp(part), zot_position(part),
             "omp-to-threads does not support '#pragma %s'", pyg_pragma_text(part));
    const char *obstacle = suif_omp_is_directive(part) ? check_directive(part) : NULL;
    STY_NEED(doc, !obstacle, zot_position(part), "%s", obstacle);
    return STY_WANT(doc, is_structured(part, places), zot_position(part),
                    "control may not jump into or out of an OpenMP construct");
}

bool threads_check(suif_run *run, const zot_object *item)
{
    sty_map places = {0};
    ZOT_EACH (place, item, &suif_label_location_class)
        sty_map_put(&places, suif_label_location_label(place), place);
    bool is_sound = true;
    ZOT_EACH (part, item, NULL)
        is_sound &= check_part(suif_run_therapist(run), part, &places);
    sty_map_release(&places);
    return is_sound;
}
