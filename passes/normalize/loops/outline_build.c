/* Making the procedure that a plan describes, and the call that takes the loop's place.
 *
 *     static int f_loop(int n, int *sum_out)            {
 *     {                                                     int way_out = f_loop(n, &sum);
 *         int way_out = 0, sum = *sum_out;                  if (way_out == 1)
 *         for (...) { ... goto found; ... }                     goto found;
 *         goto done;                                    }
 *     found: way_out = 1;
 *     done: *sum_out = sum;
 *         return way_out;
 *     }
 *
 * A `return` in the loop is one more way out. What is made is Standard SUIF, so lowered code stays
 * lowered. */
#include "../editor.h"
#include "outline.h"

#include <pyg/program.h>
#include <pyg/scope.h>
#include <suif/build.h>
#include <suif/c_classes.h>
#include <zot/clone.h>
#include <zot/walk.h>

typedef struct builder {
    const outline_plan *plan;
    zot_context *context;
    zot_object *file_set, *number_type;
    zot_object *procedure, *table; /* the new ones */
    zot_object *site;              /* the block that replaces the loop */
    zot_objects argument_types, arguments, endings;
    sty_map counterparts; /* of the old procedure's variables, labels and varying types */
    sty_map pointers;     /* to the variables that are used in place */
} builder;

static void append(const zot_object *holder, zot_object *statement)
{
    pyg_statement_list_append_statements(
        pyg_is_procedure(holder) ? pyg_procedure_body(holder) : suif_scope_body(holder), statement);
}

static zot_object *enter(zot_object *table, zot_object *symbol, const char *stem,
                         const char *suffix)
{
    char *name = sty_format("%s%s", stem, suffix);
    pyg_sto_set_name(symbol, name);
    sty_free(name);
    return pyg_enter(table, symbol);
}

static zot_object *add_variable(builder *job, zot_object *type, const char *stem,
                                const char *suffix)
{
    return enter(job->table, pyg_new_variable(job->context, type), stem, suffix);
}

static zot_object *counterpart(const builder *job, zot_object *object)
{
    zot_object *other = sty_map_get(&job->counterparts, object);
    return other ? other : object;
}

/* Takes the argument, and returns the variable that holds it in the new procedure. A pointer to an
 * array of variable size travels as `void *`, so that the procedure's type names no parameter. */
static zot_object *pass(builder *job, zot_object *argument, zot_object *type, const char *stem,
                        const char *suffix)
{
    bool is_varying = suif_type_is_variably_modified(type);
    zot_object *passed = suif_unrestricted(job->file_set, type);
    if (is_varying)
        passed = suif_pointer_to(job->file_set, suif_c_type(job->file_set, SUIF_TYPE_VOID));
    zot_object *parameter = enter(job->table, pyg_new_parameter(job->context, passed), stem,
                                  is_varying ? "_in" : suffix);
    pyg_procedure_append_parameters(job->procedure, parameter);
    STY_PUSH(&job->argument_types, suif_unqualified(passed));
    STY_PUSH(&job->arguments, suif_make_convert(passed, argument));
    if (!is_varying)
        return parameter;
    zot_object *local = add_variable(job, suif_unqualified(type), stem, suffix);
    append(job->procedure, suif_make_assign(local, suif_make_read(parameter)));
    return local;
}

/* A typedef may be all that can tell the size of a type. */
static zot_object *by_name(const builder *job, zot_object *type)
{
    const zot_objects *types = &job->plan->varying_types;
    for (size_t i = 0; i < types->count; i++)
        if (suif_is_named_type(types->items[i]) && *pyg_sto_name(types->items[i]) &&
            suif_named_type_base(types->items[i]) == type)
            return types->items[i];
    return type;
}

/* The bound of an array is not evaluated again, but worked out from its size. */
static zot_object *pass_count(builder *job, zot_object *array)
{
    zot_object *size = suif_c_type(job->file_set, SUIF_TYPE_SIZE);
    zot_object *count = suif_new_divide(
        job->context, size, suif_new_size_of(job->context, size, by_name(job, array)),
        suif_new_size_of(job->context, size, by_name(job, suif_array_type_element(array))));
    return suif_make_read(pass(job, count, size, "count", ""));
}

static void copy_varying_type(builder *job, zot_object *type)
{
    zot_object *copy = zot_clone_shallow(type);
    zot_redirect(copy, &job->counterparts);
    bool has_bound = suif_is_array_type(type) && suif_array_type_count_expression(type) &&
                     suif_array_type_count(type) < 0;
    if (has_bound)
        suif_array_type_set_count_expression(copy, pass_count(job, type));
    sty_map_put(&job->counterparts, type,
                has_bound || suif_is_named_type(type) ? pyg_enter(job->table, copy)
                                                      : suif_intern_type(job->file_set, copy));
}

static zot_object *pass_address(builder *job, zot_object *variable, const char *suffix)
{
    zot_object *type = pyg_symbol_type(variable);
    zot_object *address =
        suif_new_load_address(job->context, suif_pointer_to(job->file_set, type), variable);
    return pass(job, address, suif_pointer_to(job->file_set, counterpart(job, type)),
                pyg_sto_name(variable), suffix);
}

static zot_object *make_load(const builder *job, zot_object *type, zot_object *pointer)
{
    return suif_new_load(job->context, type, suif_make_read(pointer));
}

static zot_object *make_store(const builder *job, zot_object *pointer, zot_object *value)
{
    return suif_new_store(job->context, NULL, suif_make_read(pointer), value);
}

static void capture(builder *job, zot_object *variable, outline_passing passing)
{
    zot_object *type = counterpart(job, pyg_symbol_type(variable));
    const char *name = pyg_sto_name(variable);
    if (passing == OUTLINE_SHARED) {
        sty_map_put(&job->pointers, variable, pass_address(job, variable, "_at"));
        return;
    }
    zot_object *local = passing == OUTLINE_INPUT
                            ? pass(job, suif_make_read(variable), type, name, "")
                            : add_variable(job, suif_unqualified(type), name, "");
    sty_map_put(&job->counterparts, variable, local);
    if (passing == OUTLINE_OUTPUT) {
        zot_object *pointer = pass_address(job, variable, "_out");
        append(job->procedure,
               suif_make_assign(local, make_load(job, suif_unqualified(type), pointer)));
        STY_PUSH(&job->endings, suif_make_eval(make_store(job, pointer, suif_make_read(local))));
    }
}

static zot_object *pointer_for_destination(const builder *job, const zot_object *instruction)
{
    return pyg_instruction_destinations_count(instruction) == 1
               ? sty_map_get(&job->pointers, pyg_instruction_destinations_at(instruction, 0))
               : NULL;
}

/* Returns the instruction, or what stands for it if it names a variable that is used in place. */
static zot_object *read_in_place(const builder *job, zot_object *old)
{
    zot_object *pointer = NULL, *type = pyg_instruction_type(old);
    if (suif_is_load_variable(old))
        pointer = sty_map_get(&job->pointers, suif_load_variable_symbol(old));
    else if (suif_is_load_address(old))
        pointer = sty_map_get(&job->pointers, suif_load_address_symbol(old));
    if (!pointer)
        return old;
    zot_object *fresh = suif_is_load_variable(old)
                            ? make_load(job, type, pointer)
                            : suif_make_convert(counterpart(job, type), suif_make_read(pointer));
    if (pyg_instruction_destinations_count(old) == 1)
        pyg_instruction_append_destinations(fresh, pyg_instruction_destinations_at(old, 0));
    pyg_set_position(fresh, zot_position(old));
    normalize_replace(old, fresh);
    zot_discard(old);
    return fresh;
}

static void use_pointers(const builder *job)
{
    ZOT_EACH_UPWARD (part, job->plan->statement, &pyg_instruction_class) {
        zot_object *value = read_in_place(job, part);
        zot_object *pointer = pointer_for_destination(job, value), *statement = zot_owner(value);
        if (!pointer)
            continue;
        zot_remove(value, PYG_INSTRUCTION_DESTINATIONS_FIELD, 0);
        suif_eval_append_instructions(statement, make_store(job, pointer, zot_detach(value)));
    }
}

static zot_object *add_label(builder *job, const char *name)
{
    return enter(job->table, pyg_new_label(job->context, NULL), name, "");
}

static zot_object *make_jump(const builder *job, zot_object *label)
{
    return suif_make_eval(suif_new_jump(job->context, NULL, label));
}

/* Turns the returns into jumps to `label`, and gives the return that the caller must make. */
static zot_object *divert_returns(builder *job, zot_object *label)
{
    const outline_plan *plan = job->plan;
    zot_object *type = suif_type_result(pyg_symbol_type(pyg_definition_symbol(plan->procedure)));
    zot_object *result = type ? suif_add_local(job->site, "result", suif_unqualified(type)) : NULL;
    zot_object *pointer = result ? pass_address(job, result, "_out") : NULL;
    for (size_t i = 0; i < plan->returns.count; i++) {
        zot_object *old = plan->returns.items[i], *value = zot_detach(suif_return_values(old));
        if (value)
            zot_insert_before(zot_owner(old),
                              suif_make_eval(pointer ? make_store(job, pointer, value) : value));
        zot_replace(old, suif_new_jump(job->context, NULL, label));
        zot_discard(old);
    }
    return suif_make_return(plan->procedure, suif_make_read(result));
}

/* Ends the new procedure, and appends to `jumps` what the caller does for each way out. */
static void add_ways_out(builder *job, zot_objects *jumps)
{
    const outline_plan *plan = job->plan;
    size_t count = plan->exits.count + (plan->returns.count > 0);
    zot_object *way = count ? add_variable(job, job->number_type, "way_out", "") : NULL;
    zot_object *done = count ? add_label(job, "done") : NULL;
    if (way)
        append(job->procedure, suif_make_assign(way, suif_make_integer(job->number_type, 0)));
    for (size_t i = 0; i < count; i++) {
        zot_object *old = i < plan->exits.count ? plan->exits.items[i] : NULL;
        zot_object *label = add_label(job, old ? pyg_sto_name(old) : "returned");
        if (old)
            sty_map_put(&job->counterparts, old, label);
        zot_object *jump = old ? make_jump(job, old) : divert_returns(job, label);
        STY_PUSH(jumps, jump);
        append(job->procedure, make_jump(job, done));
        append(job->procedure, suif_make_eval(suif_new_label_location(job->context, NULL, label)));
        append(job->procedure,
               suif_make_assign(way, suif_make_integer(job->number_type, (int64_t)i + 1)));
    }
    if (done)
        append(job->procedure, suif_make_eval(suif_new_label_location(job->context, NULL, done)));
    for (size_t i = 0; i < job->endings.count; i++)
        append(job->procedure, job->endings.items[i]);
    if (way) {
        zot_object *last = suif_new_return(job->context, NULL);
        suif_return_append_values(last, suif_make_read(way));
        append(job->procedure, suif_make_eval(last));
    }
}

static zot_object *add_call(builder *job, zot_object *symbol, const zot_objects *jumps)
{
    zot_object *call =
        suif_make_call(job->file_set, symbol, job->arguments.items, job->arguments.count);
    zot_object *way = jumps->count ? suif_add_local(job->site, "way_out", job->number_type) : NULL;
    append(job->site, way ? suif_make_assign(way, call) : suif_make_eval(call));
    for (size_t i = 0; i < jumps->count; i++) {
        zot_object *test = suif_make_binary(job->file_set, &suif_equal_class, suif_make_read(way),
                                            suif_make_integer(job->number_type, (int64_t)i + 1));
        append(job->site, suif_make_if(test, jumps->items[i], NULL));
    }
    if (way)
        return call;
    zot_object *statement = zot_detach(pyg_statement_list_statements(suif_scope_body(job->site)));
    pyg_set_position(statement, zot_position(job->site));
    zot_replace(job->site, statement);
    zot_discard(job->site);
    return call;
}

static void move_belongings(builder *job)
{
    const outline_plan *plan = job->plan;
    for (size_t i = 0; i < plan->labels.count; i++)
        pyg_enter(job->table, zot_detach(plan->labels.items[i]));
    if (plan->statics.count > 0)
        pyg_procedure_set_definitions(job->procedure, pyg_new_definition_block(job->context));
    for (size_t i = 0; i < plan->statics.count; i++)
        pyg_definition_block_append_items(pyg_procedure_definitions(job->procedure),
                                          zot_detach(plan->statics.items[i]));
}

/* The symbol gets its type once the parameters are known. */
static zot_object *start_procedure(builder *job, const char *name)
{
    const outline_plan *plan = job->plan;
    zot_object *file = zot_enclosing(plan->procedure, &pyg_file_block_class);
    zot_object *symbol =
        enter(pyg_file_block_symbols(file), pyg_new_procedure_symbol(job->context, NULL), name, "");
    job->table = pyg_new_table(job->context);
    job->procedure =
        pyg_new_procedure(job->context, symbol, job->table, pyg_new_statement_list(job->context));
    job->site = suif_new_scope(job->context, pyg_new_table(job->context),
                               pyg_new_statement_list(job->context));
    pyg_procedure_symbol_set_definition(symbol, job->procedure);
    pyg_set_position(symbol, zot_position(plan->statement));
    pyg_set_position(job->procedure, zot_position(plan->statement));
    pyg_set_position(job->site, zot_position(plan->statement));
    zot_insert_before(plan->procedure, job->procedure);
    zot_replace(plan->statement, job->site);
    return symbol;
}

zot_object *outline_build(const outline_plan *plan, const char *name)
{
    builder job = {.plan = plan,
                   .context = zot_context_of(plan->statement),
                   .file_set = zot_root(plan->procedure)};
    job.number_type = suif_c_type(job.file_set, SUIF_TYPE_INT);
    zot_object *symbol = start_procedure(&job, name);
    for (size_t i = 0; i < plan->varying_types.count; i++)
        copy_varying_type(&job, plan->varying_types.items[i]);
    for (size_t i = 0; i < plan->captures.count; i++)
        capture(&job, plan->captures.items[i].variable, plan->captures.items[i].passing);
    append(job.procedure, plan->statement);
    use_pointers(&job);
    zot_objects jumps = {0};
    add_ways_out(&job, &jumps);
    move_belongings(&job);
    bool is_built =
        zot_redirect(plan->statement, &job.counterparts) &&
        pyg_symbol_set_type(
            symbol, suif_procedure_of(job.file_set, jumps.count ? job.number_type : NULL,
                                      job.argument_types.items, job.argument_types.count, false));
    zot_object *call = add_call(&job, symbol, &jumps);
    STY_RELEASE(&jumps);
    STY_RELEASE(&job.argument_types);
    STY_RELEASE(&job.arguments);
    STY_RELEASE(&job.endings);
    sty_map_release(&job.counterparts);
    sty_map_release(&job.pointers);
    return is_built ? call : NULL;
}
