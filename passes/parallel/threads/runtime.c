/* The runtime that a lowered program carries, whose text is in runtime/c/, and the functions of
 * OpenMP's library that it stands in for. Those get new names, so that a library that is linked
 * with a real OpenMP runtime still finds that one. */
#include "threads.h"

static const struct {
    const char *language, *name, *text;
} parts[] = {
#include "runtime.inc"
};

static const struct {
    const char *name, *counterpart; /* NULL for the same name */
} functions[] = {
    {.name = "get_thread_num"},    {.name = "get_num_threads"},   {.name = "get_max_threads"},
    {.name = "set_num_threads"},   {.name = "get_num_procs"},     {.name = "in_parallel"},
    {.name = "get_level"},         {.name = "get_active_level"},  {.name = "set_dynamic"},
    {.name = "get_dynamic"},       {.name = "get_wtime"},         {.name = "get_wtick"},
    {.name = "init_lock"},         {"destroy_lock", "init_lock"}, {.name = "set_lock"},
    {.name = "unset_lock"},        {.name = "test_lock"},         {.name = "init_nest_lock"},
    {.name = "destroy_nest_lock"}, {.name = "set_nest_lock"},     {.name = "unset_nest_lock"},
    {.name = "test_nest_lock"},
};

static const char prefix[] = "omp_";

const char *threads_counterpart(const zot_object *function)
{
    const char *name = pyg_sto_name(function) + strlen(prefix);
    for (size_t i = 0; i < STY_COUNT(functions); i++)
        if (strcmp(name, functions[i].name) == 0)
            return functions[i].counterpart ? functions[i].counterpart : name;
    return NULL;
}

const zot_object *threads_function_named_by(const zot_object *object)
{
    const zot_object *symbol = NULL;
    if (suif_is_load_address(object))
        symbol = suif_load_address_symbol(object);
    else if (suif_c_is_function_designator(object))
        symbol = suif_c_function_designator_symbol(object);
    if (!pyg_is_procedure_symbol(symbol) ||
        strncmp(pyg_sto_name(symbol), prefix, strlen(prefix)) != 0)
        return NULL;
    /* A program may have functions of its own with such names. */
    return pyg_procedure_symbol_definition(symbol) && !threads_counterpart(symbol) ? NULL : symbol;
}

bool threads_redirect(suif_run *run, zot_object *use)
{
    const char *name = threads_counterpart(threads_function_named_by(use));
    zot_object *old = use, *hole = pyg_instruction_type(use), *owner = zot_owner(use);
    char *text = NULL;
    if (suif_is_call(owner) && suif_call_callee(owner) == use) {
        old = owner;
        hole = suif_call_arguments(owner);
        text = sty_format("__suif_omp_%s(%s)", name, hole ? "$1" : "");
    } else {
        text = sty_format(suif_is_load_address(use) ? "($1)__suif_omp_%s" : "*($1 *)__suif_omp_%s",
                          name);
    }
    bool is_replaced = suif_replace(run, old, text, SUIF_HOLES(hole));
    sty_free(text);
    return is_replaced;
}

/* The assembler would bind the runtime's calls to a definition in the same file. */
static bool check_library_names(suif_run *run, const zot_object *file)
{
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file))) {
        if (!pyg_is_definition(item) || pyg_definition_is_system(item))
            continue;
        const zot_object *symbol = pyg_definition_symbol(item);
        if (pyg_is_procedure(item) && pyg_is_external(symbol))
            continue;
        char *label = sty_format("__asm__(\"%s\")", pyg_sto_name(symbol));
        bool is_needed = strstr(parts[0].text, label);
        sty_free(label);
        STY_NEED(suif_run_therapist(run), !is_needed, zot_position(item),
                 "omp-to-threads needs the C library's '%s', which this definition hides",
                 pyg_sto_name(symbol));
    }
    return true;
}

bool threads_add_runtime(suif_run *run, zot_object *file)
{
    if (pyg_lookup(file, "__suif_omp_team", &pyg_variable_class))
        return true;
    if (!check_library_names(run, file))
        return false;
    /* Ahead of every pragma, such as `pack` and `GCC target`. */
    zot_object *first = pyg_definition_block_items(pyg_file_block_definitions(file));
    for (size_t i = 0; i < STY_COUNT(parts); i++)
        if (!suif_insert_before(run, first, parts[i].text, NULL))
            return false;
    return true;
}
