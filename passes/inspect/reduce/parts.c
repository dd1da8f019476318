/* Sorts what can be removed into kinds, so that a batch holds things that tend to go together. */
#include "edits.h"

#include <zot/references.h>

typedef enum part_kind { KEPT, DEFINITION, CODE, NOTE, VALUE, OTHER } part_kind;

static part_kind kind_of(const zot_object *root, const zot_object *object)
{
    if (!reduce_is_removable(object))
        return KEPT;
    const zot_object *owner = zot_owner(object);
    /* Symbols go once they are unused, and their declarations and definitions with them. */
    if (pyg_is_table(owner) || pyg_is_information(object) || pyg_is_information(owner) ||
        reduce_is_declaration(object) || (reduce_subject_of(object) && !pyg_is_procedure(object)))
        return KEPT;
    if (pyg_is_file_block(object))
        return zot_next(object) || zot_previous(object) ? DEFINITION : KEPT;
    if (pyg_is_annote(object))
        return pyg_has_property(root, object, "affects_meaning") ? OTHER : NOTE;
    if (pyg_is_definition_block(owner))
        return pyg_is_statement(object) ? OTHER : DEFINITION;
    if (pyg_is_cfo(owner))
        return CODE;
    if (pyg_is_value_block(object))
        return VALUE;
    bool is_whole_statement = suif_is_eval(owner) && !zot_next(object) && !zot_previous(object);
    return is_whole_statement ? KEPT : OTHER;
}

/* A part's level is the number of parts of its kind around it. */
static void find_kind(zot_object *root, zot_object *within, part_kind kind, size_t level,
                      reduce_sites *into)
{
    ZOT_EACH_CHILD (child, within) {
        bool is_match = kind_of(root, child) == kind;
        if (is_match && level == 0)
            STY_PUSH(into, (reduce_site){.object = child});
        else
            find_kind(root, child, kind, level - is_match, into);
    }
}

void reduce_find_definitions(zot_object *root, size_t level, reduce_sites *into)
{
    find_kind(root, root, DEFINITION, level, into);
}

void reduce_find_code(zot_object *root, size_t level, reduce_sites *into)
{
    find_kind(root, root, CODE, level, into);
}

void reduce_find_notes(zot_object *root, size_t level, reduce_sites *into)
{
    find_kind(root, root, NOTE, level, into);
}

void reduce_find_values(zot_object *root, size_t level, reduce_sites *into)
{
    find_kind(root, root, VALUE, level, into);
}

void reduce_find_parts(zot_object *root, size_t level, reduce_sites *into)
{
    find_kind(root, root, OTHER, level, into);
}

/* Cutting a procedure's symbol takes the statements that call it too, so the rest still links. */
void reduce_find_procedures(zot_object *root, size_t level, reduce_sites *into)
{
    if (level > 0)
        return;
    ZOT_EACH (procedure, root, &pyg_procedure_class) {
        zot_object *symbol = pyg_definition_symbol(procedure);
        if (zot_reference_count(symbol) > 1)
            STY_PUSH(into, (reduce_site){.object = symbol});
    }
}
