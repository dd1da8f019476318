/* What the normalizers promise. Each checker judges one object. */
#include "normalize.h"
#include "operands.h"

#include <zot/walk.h>

static bool has_several_returns(const suif_property *property, const zot_object *object)
{
    (void)property;
    if (!pyg_is_procedure(object))
        return false;
    size_t count = 0;
    for (const zot_object *part = zot_walk_next(object, NULL, object); part && count < 2;) {
        count += suif_is_return(part);
        part = (pyg_is_procedure(part) ? zot_walk_skip : zot_walk_next)(object, NULL, part);
    }
    return count > 1;
}

static size_t count_parts(const zot_object *object, bool (*counts)(const zot_object *part))
{
    if (!normalize_is_step(object) || pyg_is_definition_block(zot_owner(object)))
        return 0;
    zot_objects parts = {0};
    normalize_parts(object, &parts);
    size_t count = 0;
    for (size_t i = 0; i < parts.count; i++)
        count += counts(parts.items[i]);
    STY_RELEASE(&parts);
    return count;
}

static bool has_several_calls(const suif_property *property, const zot_object *object)
{
    (void)property;
    return count_parts(object, normalize_is_call) > 1;
}

static bool has_extra_assignment(const suif_property *property, const zot_object *object)
{
    (void)property;
    return count_parts(object, normalize_is_extra_assignment) > 0;
}

static bool has_several_declarators(const suif_property *property, const zot_object *object)
{
    (void)property;
    if (suif_c_is_field(object))
        return suif_c_field_shares_specifier(object) &&
               pyg_sto_origin(object) == PYG_STO_ORIGIN_USER;
    const zot_object *first = suif_c_is_declaration(object) && !suif_c_declaration_is_system(object)
                                  ? suif_c_declaration_declarators(object)
                                  : NULL;
    return first && zot_next(first);
}

const suif_property normalize_single_return = {
    .name = "single_return",
    .help = "No procedure has more than one return_instruction.",
    .is_broken_by = has_several_returns,
};

const suif_property normalize_single_call = {
    .name = "single_call",
    .help = "No statement or expression tree makes more than one call.",
    .is_broken_by = has_several_calls,
};

const suif_property normalize_single_assignment = {
    .name = "single_assignment",
    .help = "An assignment is a whole statement, or the whole step of a `for`.",
    .is_broken_by = has_extra_assignment,
};

const suif_property normalize_single_declarator = {
    .name = "single_declarator",
    .help = "No declaration declares more than one name.",
    .is_broken_by = has_several_declarators,
};
