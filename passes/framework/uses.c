/* The uses of a symbol. A unit lists its imports, so a body that has none of it stays in its file.
 */
#include "pipeline.h"
#include "rewriting.h"

#include <zot/file.h>

typedef struct search {
    const zot_object *symbol;
    bool is_found;
} search;

static void compare(void *data, zot_object *target)
{
    search *now = data;
    now->is_found |= target == now->symbol;
}

bool framework_is_declaring(const zot_object *object)
{
    return pyg_is_definition(object) || suif_c_is_declarator(object) ||
           suif_is_label_location(object) || suif_c_is_local_labels(object) ||
           suif_is_enumerated_type(object) || suif_f_is_declarator(object) ||
           suif_f_is_unit(object) || suif_f_is_module(object);
}

static bool collect(suif_run *run, const zot_object *root, const zot_object *symbol,
                    zot_objects *into)
{
    for (zot_object *at = zot_walk_first(root, NULL); at;) {
        search now = {.symbol = symbol};
        if (!zot_is_loaded(at)) {
            if (!zot_each_import(at, compare, &now) ||
                (now.is_found && !framework_admit(run->pipeline, at)))
                return false;
        } else if (!framework_is_declaring(at)) {
            zot_each_reference(at, compare, &now);
            if (now.is_found)
                STY_PUSH(into, at);
        }
        bool enters = zot_is_loaded(at);
        if (!enters && pyg_is_azot(at))
            ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(at))
                collect(run, annote, symbol, into);
        at = (enters ? zot_walk_next : zot_walk_skip)(root, NULL, at);
    }
    return true;
}

bool suif_collect_uses(suif_run *run, const zot_object *symbol, zot_objects *into)
{
    const zot_object *procedure = zot_enclosing(symbol, &pyg_procedure_class);
    return collect(run, procedure ? procedure : zot_root(symbol), symbol, into);
}
