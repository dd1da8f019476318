/* A region becomes a procedure. Its arguments travel in a structure, and a second procedure, of the
 * type that the runtime calls, unpacks them. Outer regions go first, so an inner one finds what the
 * outer team shares behind pointers already. */
#include "threads.h"

#include <passes/outline.h>

static bool holds(const zot_object *outer, const zot_object *inner)
{
    while (inner && inner != outer)
        inner = zot_owner(inner);
    return inner;
}

/* Each region is listed just after those that it holds. */
static void find_outermost(const threads_regions *all, threads_regions *found)
{
    for (size_t i = 0; i < all->count; i++) {
        while (found->count > 0 &&
               holds(all->items[i].statement, found->items[found->count - 1].statement))
            found->count--;
        STY_PUSH(found, all->items[i]);
    }
}

static bool add_entry(suif_run *run, const suif_outlined *region)
{
    const char *name = region->name;
    size_t count = pyg_procedure_parameters_count(region->procedure);
    zot_objects holes = {0};
    sty_ion fields = {0}, arguments = {0};
    STY_PUSH(&holes, pyg_definition_symbol(region->procedure));
    for (size_t i = 0; i < count; i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(region->procedure, i);
        STY_PUSH(&holes, suif_unqualified(pyg_symbol_type(parameter)));
        sty_print(&fields, "$%zu %s_%zu;", i + 2, pyg_sto_name(parameter), i + 1);
        sty_print(&arguments, "%sshared->%s_%zu", i ? ", " : "", pyg_sto_name(parameter), i + 1);
    }
    STY_PUSH(&holes, NULL);
    char *text =
        count == 0 ? sty_format("static void __suif_%s(void *data) { (void)data; $1(); }", name)
                   : sty_format("struct __suif_%s { %s }; static void __suif_%s(void *data) {"
                                "    struct __suif_%s *shared = data; $1(%s); }",
                                name, sty_ion_text(&fields), name, name, sty_ion_text(&arguments));
    bool is_added = suif_insert_after(run, region->procedure, text, holes.items);
    sty_free(text);
    sty_ion_release(&fields);
    sty_ion_release(&arguments);
    STY_RELEASE(&holes);
    return is_added;
}

static bool start_team(suif_run *run, const suif_outlined *region, zot_object *size)
{
    zot_objects holes = {0};
    sty_ion text = {0};
    STY_PUSH(&holes, size ? size : suif_int(run, 0));
    if (suif_call_arguments(region->call)) {
        sty_print(&text, "{ struct __suif_%s shared = {", region->name);
        ZOT_EACH_IN_LIST (argument, suif_call_arguments(region->call)) {
            STY_PUSH(&holes, argument);
            sty_print(&text, "$%zu,", holes.count);
        }
        sty_print(&text, "}; __suif_omp_parallel(__suif_%s, &shared, $1); }", region->name);
    } else {
        sty_print(&text, "__suif_omp_parallel(__suif_%s, 0, $1);", region->name);
    }
    STY_PUSH(&holes, NULL);
    bool is_started = suif_replace(run, zot_owner(region->call), sty_ion_text(&text), holes.items);
    sty_ion_release(&text);
    STY_RELEASE(&holes);
    return is_started;
}

static const char *name_region(const zot_object *procedure, size_t serial)
{
    char *stem = sty_format("%s_region%zu", pyg_sto_name(pyg_definition_symbol(procedure)), serial);
    const char *name = pyg_fresh_name(zot_owner(procedure), stem);
    sty_free(stem);
    return name;
}

bool threads_outline(suif_run *run, zot_object *procedure, const threads_regions *regions)
{
    threads_regions outermost = {0};
    find_outermost(regions, &outermost);
    suif_outlined *items = sty_alloc_zeroed(outermost.count + 1, sizeof *items);
    for (size_t i = 0; i < outermost.count; i++)
        items[i] = (suif_outlined){.statement = outermost.items[i].statement,
                                   .name = name_region(procedure, i + 1)};
    bool succeeded = suif_outline(run, procedure, items, outermost.count);
    for (size_t i = 0; succeeded && i < outermost.count; i++) {
        threads_regions inner = {0};
        for (size_t j = 0; j < regions->count; j++)
            if (holds(items[i].statement, zot_owner(regions->items[j].statement)))
                STY_PUSH(&inner, regions->items[j]);
        succeeded = add_entry(run, &items[i]) &&
                    start_team(run, &items[i], outermost.items[i].size) &&
                    threads_outline(run, items[i].procedure, &inner);
        STY_RELEASE(&inner);
    }
    sty_free(items);
    STY_RELEASE(&outermost);
    return succeeded;
}
