/* The information blocks of a linked program: one target, the dialect properties that every input
 * has, the semantic properties that any gives, and each other block once. */
#include "linker.h"

#include <passes/property.h>

static bool report_targets(const zot_object *where, const char *name, const char *first)
{
    sty_therapist *doc = zot_therapist(zot_context_of(where));
    sty_error(doc, STY_IN_FILE(name),
              "cannot link: this was read for another target, or with other types of C, than '%s'",
              first ? first : "the first input");
    return false;
}

static const char *name_of(const zot_object *file_set)
{
    const zot_object *file = pyg_file_set_files(file_set);
    return file ? pyg_file_block_name(file) : NULL;
}

/* Vector extensions raise the greatest alignment, and files may differ in those. */
static bool same_target(const zot_object *a, const zot_object *b)
{
    return suif_target_name(a) == suif_target_name(b) &&
           suif_target_is_big_endian(a) == suif_target_is_big_endian(b) &&
           suif_target_byte_size(a) == suif_target_byte_size(b) &&
           suif_target_pointer_size(a) == suif_target_pointer_size(b) &&
           suif_target_pointer_alignment(a) == suif_target_pointer_alignment(b) &&
           suif_target_max_field_alignment(a) == suif_target_max_field_alignment(b) &&
           suif_target_unnamed_bit_fields_align(a) == suif_target_unnamed_bit_fields_align(b);
}

bool link_check_targets(zot_object *const *file_sets, size_t count)
{
    const zot_object *first = pyg_find_information(file_sets[0], &suif_target_class);
    for (size_t i = 1; i < count; i++)
        if (!same_target(first, pyg_find_information(file_sets[i], &suif_target_class)))
            return report_targets(first, name_of(file_sets[i]), name_of(file_sets[0]));
    return true;
}

void link_intersect_properties(zot_object *const *file_sets, size_t count)
{
    zot_object *block = pyg_find_information(file_sets[0], &pyg_dialect_information_class);
    if (!block) {
        block = pyg_new_dialect_information(zot_context_of(file_sets[0]));
        pyg_file_set_append_information(file_sets[0], block);
    }
    for (size_t i = 1; i < count; i++)
        for (size_t k = pyg_dialect_information_properties_count(block); k-- > 0;)
            if (!suif_is_recorded(file_sets[i], pyg_dialect_information_properties_at(block, k)))
                zot_remove(block, PYG_DIALECT_INFORMATION_PROPERTIES_FIELD, k);
}

static void add_property(zot_object *entry, const char *property)
{
    for (size_t i = 0; i < pyg_class_properties_properties_count(entry); i++)
        if (pyg_class_properties_properties_at(entry, i) == property)
            return;
    pyg_class_properties_append_properties(entry, property);
}

static void unite_properties(zot_object *kept, zot_object *lost)
{
    ZOT_EACH_IN_LIST (entry, pyg_property_information_entries(lost)) {
        zot_object *known = pyg_property_information_entries(kept);
        while (known &&
               pyg_class_properties_class_tag(known) != pyg_class_properties_class_tag(entry))
            known = zot_next(known);
        if (!known)
            pyg_property_information_append_entries(kept, zot_detach(entry));
        for (size_t i = 0; known && i < pyg_class_properties_properties_count(entry); i++)
            add_property(known, pyg_class_properties_properties_at(entry, i));
    }
}

static bool same_c_types(const zot_object *a, const zot_object *b)
{
    for (size_t i = 0; i < SUIF_TYPE_COUNT; i++) {
        const zot_object *x = suif_c_information_types_at(a, i);
        const zot_object *y = suif_c_information_types_at(b, i);
        if (!suif_same_type(x, y) || suif_type_size(x) != suif_type_size(y))
            return false;
    }
    return true;
}

static bool is_repeated(const zot_object *block, const zot_object *first)
{
    return suif_is_target(block) || suif_is_c_information(block) ||
           pyg_is_dialect_information(block) || pyg_is_property_information(block) ||
           zot_equal(block, first);
}

bool link_merge_information(zot_object *file_set, const sty_map *sources)
{
    sty_map firsts = {0}, targets = {0};
    zot_objects lost = {0};
    bool agree = true;
    ZOT_EACH_IN_LIST (block, pyg_file_set_information(file_set)) {
        zot_object *first = sty_map_get(&firsts, zot_class_of(block));
        if (!first)
            sty_map_put(&firsts, zot_class_of(block), block);
        if (!first || !is_repeated(block, first))
            continue;
        if (agree && suif_is_c_information(block) && !same_c_types(first, block))
            agree = report_targets(block, sty_map_get(sources, block), sty_map_get(sources, first));
        if (pyg_is_property_information(block))
            unite_properties(first, block);
        link_move_annotes(block, first);
        if (zot_is_referenced(block))
            sty_map_put(&targets, block, first);
        STY_PUSH(&lost, block);
    }
    agree = agree && zot_redirect(file_set, &targets);
    for (size_t i = 0; i < lost.count; i++)
        zot_discard(lost.items[i]);
    STY_RELEASE(&lost);
    sty_map_release(&firsts);
    sty_map_release(&targets);
    return agree;
}
