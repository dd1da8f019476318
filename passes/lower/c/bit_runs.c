/* Bit-fields in a packed group of variable size. Each run of them starts at a byte and has no gaps,
 * so it is reached as a small packed group of its own, at the run's offset. */
#include "lowering.h"

#include <suif/shapes.h>

static bool is_bit_field(const zot_object *field)
{
    return field && suif_field_bit_width(field) >= 0;
}

static bool has_own_layout_rules(const zot_object *group)
{
    return suif_has_attribute(group, "ms_struct") || suif_c_storage_order(group);
}

bool lc_has_loose_bit_field(const zot_object *group)
{
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group)))
        if (is_bit_field(field) &&
            (!suif_group_type_is_packed(group) || suif_field_bit_width(field) == 0 ||
             pyg_variable_min_alignment(field) || has_own_layout_rules(group)))
            return true;
    return false;
}

zot_object *lc_bit_run(lc_state *l, const zot_object *group, const zot_object *first,
                       const zot_object **last)
{
    zot_object *members = suif_new_group_table(l->context);
    zot_object *run = suif_new_group_type(l->context, members);
    pyg_sto_set_name(run, "bits");
    suif_group_type_set_is_union(run, suif_group_type_is_union(group));
    suif_group_type_set_is_packed(run, true);
    suif_group_type_set_is_complete(run, true);
    for (const zot_object *field = first; is_bit_field(field); field = zot_next(field)) {
        zot_object *twin = suif_new_field(l->context, pyg_symbol_type(field));
        pyg_sto_set_name(twin, pyg_sto_name(field));
        suif_field_set_bit_width(twin, suif_field_bit_width(field));
        sty_map_put(&l->bit_fields, field, pyg_enter(members, twin));
        *last = field;
    }
    suif_lay_out(l->file_set, run);
    return pyg_enter(zot_owner(group), run);
}
