/* Small passes on Fortran, one for each of the tasks that the Nestor paper shows. */
#include <inttypes.h>
#include <passes/dependence.h>
#include <passes/plugin.h>
#include <passes/rewrite.h>
#include <stdio.h>
#include <suif/fortran.h>
#include <zot/walk.h>

static bool count_parallel(suif_run *run, zot_object *file_set)
{
    (void)run;
    unsigned count = 0;
    ZOT_EACH (loop, file_set, &suif_f_do_class)
        count += pyg_find_annote(loop, &suif_f_independent_class) != NULL;
    return printf("%u parallel loops\n", count) > 0;
}

static void show_tree(const zot_object *object, int depth)
{
    printf("%*s%s\n", depth, "", zot_class_of(object)->name);
    ZOT_EACH_CHILD (child, object)
        show_tree(child, depth + 1);
}

static bool show_classes(suif_run *run, zot_object *file_set)
{
    (void)run;
    ZOT_EACH (loop, file_set, &suif_f_do_class)
        if (!zot_enclosing(zot_owner(loop), &suif_loop_class))
            show_tree(loop, 0);
    return true;
}

static void show_code(suif_run *run, const char *before, const zot_object *code, const char *after)
{
    char *text = suif_source_text(run, code, 0);
    printf("%s%s%s", before, text, after);
    sty_free(text);
}

static bool show_ifs(suif_run *run, zot_object *file_set)
{
    ZOT_EACH (choice, file_set, &suif_if_class) {
        show_code(run, "when ", suif_if_condition(choice), "\n");
        ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(suif_if_then_part(choice)))
            show_code(run, "  ", statement, "\n");
        if (!suif_if_else_part(choice))
            continue;
        puts("otherwise");
        ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(suif_if_else_part(choice)))
            show_code(run, "  ", statement, "\n");
    }
    return true;
}

static void show_dependence(suif_run *run, const suif_dependence *edge)
{
    static const char *const kinds[] = {"flow ", "anti ", "output "};
    static const char *const signs[] = {"", "+", "0", "0+", "-", "+-", "0-", "*"};
    show_code(run, kinds[edge->kind], edge->source->code, " -> ");
    show_code(run, "", edge->sink->code, "");
    printf(", level %" PRIu32 ", vector", edge->level);
    for (uint32_t i = 0; i < edge->vector_length; i++)
        if (edge->vector[i].has_distance)
            printf(" %" PRId64, edge->vector[i].distance);
        else
            printf(" %s", signs[edge->vector[i].directions]);
    putchar('\n');
}

/* The model's loop for a DO, or NULL. */
static const suif_part *part_of(suif_study *study, const zot_object *loop)
{
    return suif_part_of(suif_model_of(study, zot_enclosing(loop, &pyg_procedure_class)), loop);
}

static bool show_dependences(suif_run *run, zot_object *file_set)
{
    suif_study *study = suif_study_new(run);
    ZOT_EACH (loop, file_set, &suif_f_do_class) {
        const suif_part *part = part_of(study, loop);
        const suif_dependence_graph *graph = part && !part->loop ? suif_dependences_of(part) : NULL;
        for (uint32_t i = 0; graph && i < graph->edge_count; i++)
            if (graph->edges[i].level > 0 && graph->edges[i].source->reference.dimension_count > 0)
                show_dependence(run, &graph->edges[i]);
    }
    suif_study_free(study);
    return true;
}

static bool show_units(suif_run *run, zot_object *file_set)
{
    (void)run;
    ZOT_EACH (unit, file_set, NULL)
        if (pyg_is_procedure(unit))
            puts(pyg_sto_name(pyg_definition_symbol(unit)));
        else if (suif_f_is_module(unit))
            puts(pyg_sto_name(suif_f_module_symbol(unit)));
    return true;
}

/* Code refers to symbols, so each name changes in one place. Keywords of calls name dummy
 * arguments, input names the members of a namelist, and a result may have its function's name. */
static bool rename_variables(suif_run *run, zot_object *procedure)
{
    (void)run;
    const zot_object *unit = suif_f_unit_of(procedure);
    if (!unit || zot_walk_first(procedure, &suif_f_namelist_class))
        return true;
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(pyg_procedure_symbols(procedure)))
        if (pyg_is_variable(symbol) && !pyg_is_parameter(symbol) && *pyg_sto_name(symbol) &&
            symbol != suif_f_unit_result(unit))
            pyg_sto_set_name(symbol, suif_fresh_name(procedure, "v"));
    return true;
}

/* A parallelizer from Fortran to HPF: a loop is independent if it carries no dependence. */
static bool is_independent(const suif_part *loop)
{
    if (!loop || loop->as_loop.why_uncounted || loop->as_loop.early_exit)
        return false;
    const suif_dependence_graph *graph = suif_dependences_of(loop);
    for (uint32_t i = 0; i < graph->edge_count; i++)
        if (graph->edges[i].level == 1)
            return false;
    return graph->is_complete;
}

static bool mark_independent(suif_run *run, zot_object *file_set)
{
    suif_study *study = suif_study_new(run);
    ZOT_EACH (loop, file_set, &suif_f_do_class)
        if (!pyg_find_annote(loop, &suif_f_independent_class) &&
            is_independent(part_of(study, loop)))
            pyg_azot_append_annotes(loop, suif_f_new_independent(suif_run_context(run)));
    suif_study_free(study);
    return true;
}

static const suif_pass passes[] = {
    {.name = "count-parallel", .help = "Counts INDEPENDENT loops.", .program = count_parallel},
    {.name = "show-classes", .help = "Shows the objects of each nest.", .program = show_classes},
    {.name = "show-ifs", .help = "Shows each IF in a syntax of its own.", .program = show_ifs},
    {.name = "show-dependences",
     .help = "Shows what the loops of each nest carry through arrays.",
     .program = show_dependences},
    {.name = "show-units", .help = "Names the program units.", .program = show_units},
    {.name = "rename-variables", .help = "Renames local variables.", .procedure = rename_variables},
    {.name = "mark-independent", .help = "Marks parallel loops.", .program = mark_independent},
};

static bool add_passes(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(passes); i++)
        if (!suif_add_pass(session, &passes[i]))
            return false;
    return true;
}
SUIF_PLUGIN(add_passes)
