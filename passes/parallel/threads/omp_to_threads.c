/* omp-to-threads: OpenMP becomes calls of a small runtime over POSIX threads, which the program
 * carries. In each procedure the constructs are lowered in place, inner ones first, and only then
 * do the parallel regions move out. So a region sees the private copies of those around it. */
#include "threads.h"

#include <passes/builtin.h>

static bool is_from_header(const zot_object *item)
{
    return (pyg_is_definition(item) && pyg_definition_is_system(item)) ||
           (suif_c_is_declaration(item) && suif_c_declaration_is_system(item)) ||
           pyg_find_annote(item, &suif_c_from_header_class);
}

static bool uses_openmp(const zot_object *item)
{
    ZOT_EACH (part, item, NULL)
        if (suif_omp_is_directive(part) || threads_function_named_by(part))
            return true;
    return false;
}

/* Of several directives on one statement, the last is the innermost. */
static void list_directives(const zot_object *item, zot_objects *into)
{
    ZOT_EACH_UPWARD (carrier, item, &pyg_azot_class)
        for (zot_object *annote = zot_last(pyg_azot_annotes(carrier)); annote;
             annote = zot_previous(annote))
            if (suif_omp_is_directive(annote))
                STY_PUSH(into, annote);
}

static bool redirect_functions(suif_run *run, zot_object *item)
{
    zot_objects uses = {0};
    ZOT_EACH (part, item, &pyg_instruction_class)
        if (threads_function_named_by(part))
            STY_PUSH(&uses, part);
    bool succeeded = true;
    /* Arguments go before their calls, which are made anew. */
    while (succeeded && uses.count > 0)
        succeeded = threads_redirect(run, STY_POP(&uses));
    STY_RELEASE(&uses);
    return succeeded;
}

static bool lower_item(suif_run *run, zot_object *item)
{
    zot_objects directives = {0};
    threads_regions regions = {0};
    bool succeeded = threads_add_runtime(run, zot_enclosing(item, &pyg_file_block_class)) &&
                     redirect_functions(run, item);
    list_directives(item, &directives);
    for (size_t i = 0; succeeded && i < directives.count; i++)
        succeeded = threads_lower(run, directives.items[i], &regions);
    succeeded = succeeded && (regions.count == 0 || threads_outline(run, item, &regions));
    STY_RELEASE(&directives);
    STY_RELEASE(&regions);
    return succeeded;
}

static bool lower_program(suif_run *run, zot_object *file_set)
{
    zot_objects items = {0};
    bool succeeded = true;
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file))) {
            if (is_from_header(item))
                continue;
            succeeded &= threads_check(run, item);
            if (uses_openmp(item))
                STY_PUSH(&items, item);
        }
    for (size_t i = 0; succeeded && i < items.count; i++)
        succeeded = lower_item(run, items.items[i]);
    STY_RELEASE(&items);
    return succeeded;
}

static const suif_pass pass = {
    .name = "omp-to-threads",
    .help = "Lowers OpenMP to POSIX threads, so that the output builds without -fopenmp.",
    .needs = "no_fortran",
    .preserves = "no_cfg no_instruction_lists no_phi",
    .generates = "no_openmp",
    .destroys = "all_cfg no_statements no_expression_trees no_c standard_suif no_unused_symbols",
    .preprocessor_argument = "-fopenmp",
    .program = lower_program,
};

bool suif_register_omp_to_threads(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
