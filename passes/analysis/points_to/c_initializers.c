/* C's initializer lists, stored member by member, so that the pointers of a structure stay apart.
 */
#include "builder.h"

#include <suif/c_classes.h>
#include <suif/types.h>

static bool is_padding(const zot_object *field)
{
    return !suif_is_field(field) || (!*pyg_sto_name(field) && suif_field_bit_width(field) >= 0);
}

static const zot_object *value_of(const zot_object *item)
{
    return suif_c_is_designation(item) ? suif_c_designation_value(item) : item;
}

static void fill_group(pt_builder *b, pt_node address, const zot_object *list,
                       const zot_object *type)
{
    const zot_object *field = pyg_table_symbols(suif_group_type_members(type));
    ZOT_EACH_IN_LIST (item, suif_c_initializer_list_items(list)) {
        if (suif_c_is_designation(item))
            field = suif_c_designation_field(item);
        while (field && is_padding(field))
            field = zot_next(field);
        pt_node member =
            field ? pt_field_address(b, address, field) : pt_shifted(b, address, PT_ANYWHERE);
        pt_initialize(b, member, value_of(item));
        field = field ? zot_next(field) : NULL;
    }
}

static void fill_array(pt_builder *b, pt_node address, const zot_object *list,
                       const zot_object *type)
{
    int64_t bits = suif_type_size(type);
    bool is_member = pyg_is_value_block(zot_owner(list)) && bits > 0 && bits / 8 < PT_ENDLESS;
    int64_t slack = (bits - suif_type_size(suif_type_element(type))) / 8;
    pt_node element =
        is_member ? pt_shifted(b, address, (pt_shift){.slack = slack}) : pt_moved(b, address, type);
    ZOT_EACH_IN_LIST (item, suif_c_initializer_list_items(list))
        pt_initialize(b, element, value_of(item));
}

bool pt_c_initialize(pt_builder *b, pt_node address, const zot_object *block)
{
    const zot_object *type = suif_bare_type(pyg_value_block_type(block));
    if (zot_id(block) != SUIF_C_INITIALIZER_LIST)
        return false;
    if (suif_is_group_type(type))
        fill_group(b, address, block, type);
    else if (suif_is_array_type(type))
        fill_array(b, address, block, type);
    return suif_is_group_type(type) || suif_is_array_type(type);
}
