/* The pass `layout`. A type is laid out after those that it is made of. */
#include "lowering.h"

#include <pyg/rules.h>

static bool is_open(const zot_object *type)
{
    if (suif_is_group_type(type))
        ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type)))
            if (suif_field_bit_offset(field) < 0)
                return true;
    return pyg_data_type_bit_size(type) < 0 || pyg_data_type_bit_alignment(type) < 0;
}

/* An interned type cannot change while a table holds it. */
static bool fill_in(const zot_object *file_set, zot_object *type)
{
    zot_object *table = zot_owner(type), *next = zot_next(type);
    if (!zot_class_of(type)->is_immutable)
        return suif_lay_out(file_set, type);
    bool fits = suif_lay_out(file_set, zot_detach(type));
    if (next)
        zot_insert_before(next, type);
    else
        pyg_enter(table, type);
    return fits;
}

static bool lay_out(suif_run *run, sty_map *seen, zot_object *type)
{
    bool is_new = false;
    type = suif_bare_type(type);
    if (pyg_is_data_type(type) && is_open(type))
        sty_map_enter(seen, type, &is_new);
    if (!is_new)
        return true;
    zot_object *part = suif_is_enumerated_type(type) ? suif_enumerated_type_underlying(type)
                                                     : suif_type_element(type);
    if (!suif_is_pointer_type(type) && !lay_out(run, seen, part))
        return false;
    if (suif_is_group_type(type))
        ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type)))
            if (!lay_out(run, seen, pyg_symbol_type(field)))
                return false;
    if (!suif_type_is_complete(type) || suif_type_has_variable_size(type))
        return true;
    if (!PYG_RULE(type, fill_in(suif_run_file_set(run), type), "is too large for the target"))
        return false;
    if (is_open(type))
        suif_skip(run, type, "the target does not settle the size of this %s",
                  zot_class_of(type)->name);
    return true;
}

static bool lay_out_under(suif_run *run, const zot_object *root)
{
    zot_objects types = {0};
    sty_map seen = {0};
    zot_collect(root, &pyg_data_type_class, ZOT_DEPTH_FIRST, &types);
    bool fits = true;
    for (size_t i = 0; fits && i < types.count; i++)
        fits = lay_out(run, &seen, types.items[i]);
    sty_map_release(&seen);
    STY_RELEASE(&types);
    return fits;
}

static bool lay_out_globals(suif_run *run, zot_object *file_set)
{
    bool fits = lay_out_under(run, pyg_file_set_symbols(file_set)) &&
                lay_out_under(run, pyg_file_set_externals(file_set));
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        fits = fits && lay_out_under(run, pyg_file_block_symbols(file));
    return fits;
}

static bool lay_out_locals(suif_run *run, zot_object *procedure)
{
    return lay_out_under(run, procedure);
}

const suif_pass lc_layout_pass = {
    .name = "layout",
    .help = "Fills in the sizes, alignments and offsets that are open, as the target has them.",
    .preserves = "*",
    .generates = "laid_out",
    .begin = lay_out_globals,
    .procedure = lay_out_locals,
};
