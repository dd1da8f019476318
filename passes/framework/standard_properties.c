/* The dialect properties that every session knows. Each checker judges one object. */
#include "rewriting.h"

#include <passes/builtin.h>
#include <passes/property.h>
#include <suif/c_classes.h>
#include <suif/openmp.h>
#include <suif/types.h>
#include <zot/walk.h>

static bool is_phi(const zot_object *object)
{
    return suif_is_phi(object);
}

static bool is_mere_annotation(const zot_object *object)
{
    for (; object; object = zot_owner(object))
        if (pyg_is_annote(object) && !pyg_has_property(zot_root(object), object, "affects_meaning"))
            return true;
    return false;
}

static bool is_outside_standard(const zot_object *object)
{
    const zot_dialect *dialect = zot_class_of(object)->dialect;
    return dialect != pyg_azot_class.dialect && dialect != suif_add_class.dialect &&
           !is_mere_annotation(object);
}

static bool has_open_layout(const zot_object *object)
{
    if (!pyg_is_data_type(object) || !suif_type_is_complete(object) ||
        suif_type_has_variable_size(object))
        return false;
    if (suif_is_group_type(object))
        ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(object)))
            if (suif_is_field(field) && suif_field_bit_offset(field) < 0)
                return true;
    return suif_type_size(object) < 0 || suif_type_alignment(object) < 0;
}

static bool is_generic(const zot_object *object)
{
    return zot_class_of(object)->is_generic;
}

static bool is_fortran_file(const zot_object *object)
{
    return pyg_is_file_block(object) && suif_is_in_fortran(object);
}

typedef struct standard_property {
    suif_property descriptor;
    bool (*is_breach)(const zot_object *object);
} standard_property;

static bool is_broken_by(const suif_property *property, const zot_object *object)
{
    return ((const standard_property *)property)->is_breach(object);
}

#define DESCRIBE(word, ...)                                               \
    {                                                                     \
        .name = (word), .is_broken_by = is_broken_by, .help = __VA_ARGS__ \
    }

static const standard_property properties[] = {
    {DESCRIBE("no_phi", "There is no ssa_phi_instruction."), is_phi},
    {DESCRIBE("no_openmp", "There is no OpenMP directive, in the dialect or as a pragma.",
              .is_fleeting = true),
     suif_is_openmp},
    {DESCRIBE("standard_suif",
              "Every object is of Standard SUIF, but for annotations that do not affect meaning."),
     is_outside_standard},
    {DESCRIBE("laid_out", "Every complete type of constant size has its size, its alignment, and "
                          "the offsets of its fields."),
     has_open_layout},
    {DESCRIBE("no_generic_objects", "The dialect of every object is loaded.", .is_fleeting = true),
     is_generic},
    {DESCRIBE("no_fortran", "No file is in Fortran.", .is_fleeting = true, .is_of_files = true,
              .explanation = "it is in Fortran"),
     is_fortran_file},
};

bool suif_register_standard_properties(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(properties); i++)
        if (!suif_add_property(session, &properties[i].descriptor))
            return false;
    return true;
}
