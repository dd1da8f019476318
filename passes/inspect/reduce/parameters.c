/* Removes a parameter from a procedure, its type and its calls. Either the code that uses it goes
 * too, or it stays behind as a local variable. */
#include "edits.h"

#include <pyg/scope.h>
#include <suif/build.h>
#include <zot/clone.h>

/* A site's `other` is the parameter if its uses are to go. */
void reduce_find_parameters(zot_object *root, size_t level, reduce_sites *into)
{
    if (level > 0)
        return;
    ZOT_EACH (procedure, root, &pyg_procedure_class) {
        for (size_t i = pyg_procedure_parameters_count(procedure); i-- > 0;) {
            zot_object *parameter = pyg_procedure_parameters_at(procedure, i);
            STY_PUSH(into, (reduce_site){.object = procedure, .other = parameter, .number = i});
            STY_PUSH(into, (reduce_site){.object = procedure, .number = i});
        }
    }
}

static bool remove_argument(zot_object *holder, size_t index)
{
    int field = zot_find_field(holder, "arguments");
    return field >= 0 && (index >= zot_count(holder, (unsigned)field) ||
                          reduce_remove_row(holder, (unsigned)field, index));
}

/* Declarations that spelt the type in their own way fall back on the symbol's. */
static void forget_written_type(zot_object *object)
{
    int field = zot_find_field(object, "type");
    if (field >= 0 && pyg_is_type(reduce_follow(object, "type")) &&
        zot_field_at(object, (unsigned)field)->is_optional)
        zot_set(object, (unsigned)field, 0, (zot_brick){.object = NULL});
}

static bool mend_users(zot_object *root, zot_object *symbol, size_t index)
{
    zot_object *pointer = suif_pointer_to(root, pyg_symbol_type(symbol));
    ZOT_EACH (object, root, NULL) {
        if (reduce_subject_of(object) == symbol)
            forget_written_type(object);
        if (!suif_is_load_address(object) || suif_load_address_symbol(object) != symbol)
            continue;
        pyg_instruction_set_type(object, pointer);
        zot_object *call = zot_owner(object);
        if (suif_is_call(call) && suif_call_callee(call) == object && !remove_argument(call, index))
            return false;
    }
    return true;
}

static bool make_local(zot_object *procedure, zot_object *parameter)
{
    zot_object *local =
        suif_add_local(procedure, pyg_sto_name(parameter), pyg_symbol_type(parameter));
    if (!local)
        return false;
    pyg_sto_set_name(local, pyg_sto_name(parameter));
    sty_map targets = {0};
    sty_map_put(&targets, parameter, local);
    bool is_done = zot_redirect(procedure, &targets);
    sty_map_release(&targets);
    zot_discard(parameter);
    return is_done;
}

bool reduce_drop_parameter(zot_object *root, const reduce_site *sites, size_t count)
{
    (void)count;
    zot_object *procedure = sites->object, *symbol = pyg_definition_symbol(procedure);
    zot_object *parameter = pyg_procedure_parameters_at(procedure, sites->number);
    zot_object *type = zot_clone_shallow(suif_bare_type(pyg_symbol_type(symbol)));
    if (!type || !remove_argument(type, sites->number))
        return false;
    pyg_symbol_set_type(symbol, suif_intern_type(root, type));
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(procedure))
        forget_written_type(annote);
    return zot_remove(procedure, (unsigned)zot_find_field(procedure, "parameters"),
                      sites->number) &&
           mend_users(root, symbol, sites->number) &&
           (sites->other ? reduce_cut(root, &(reduce_site){.object = parameter}, 1)
                         : make_local(procedure, parameter));
}
