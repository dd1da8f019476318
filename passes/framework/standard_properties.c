/* The dialect properties that every session knows. Each checker judges one object. */
#include "builtin.h"

#include <passes/property.h>
#include <suif/c_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

/* Whether the object is there to be run. What stands in a type, a symbol, an annotation or a static
 * initializer, or among a file's definitions, is not. */
static bool is_code(const zot_object *object)
{
    while (object && !pyg_is_cfo(object)) {
        if (pyg_is_sto(object) || pyg_is_annote(object) || pyg_is_definition_block(object))
            return false;
        object = zot_owner(object);
    }
    return object;
}

static bool is_phi(const zot_object *object)
{
    return suif_is_phi(object);
}

/* The arguments of attributes, and constants as they were written, only go back into source. */
static bool is_only_spelling(const zot_object *object)
{
    while (object && !pyg_is_cfo(object) && !pyg_is_sto(object) && !pyg_is_annote(object))
        object = zot_owner(object);
    return object && !pyg_is_cfo(object) &&
           !(suif_is_array_type(object) && suif_type_has_variable_size(object));
}

static bool needs_lowering_from_c(const zot_object *object)
{
    const zot_class *cls = zot_class_of(object);
    while (cls && cls->dialect != suif_c_declaration_class.dialect)
        cls = cls->parent;
    switch (cls ? cls->id : 0) {
    case 0:
    case SUIF_C_DECLARATION:
    case SUIF_C_ASM:
    case SUIF_C_ASM_OPERAND:
    case SUIF_C_BUILTIN:
    case SUIF_C_FROM_HEADER:
    case SUIF_C_INCLUDE:
    case PYG_PRAGMA:
    case SUIF_C_PRAGMA_NAME:
    case SUIF_C_TYPE_ARGUMENT: return false;
    case SUIF_C_DECLARATOR: return suif_c_declarator_initializer(object);
    case SUIF_C_STATIC_ASSERT: return is_code(object);
    default:
        return !is_only_spelling(object) && !zot_enclosing(object, &suif_c_static_assert_class);
    }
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
    {DESCRIBE("no_c", "Nothing of the C dialect needs lowering. Its types, symbols, annotations, "
                      "builtins, assembly, and declarations with no initializer may remain."),
     needs_lowering_from_c},
    {DESCRIBE("standard_suif",
              "Every object is of Standard SUIF, but for annotations that do not affect meaning."),
     is_outside_standard},
    {DESCRIBE("laid_out", "Every complete type of constant size has its size, its alignment, and "
                          "the offsets of its fields."),
     has_open_layout},
    {DESCRIBE("no_generic_objects", "The dialect of every object is loaded.", .is_fleeting = true),
     is_generic},
};

bool suif_register_standard_properties(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(properties); i++)
        if (!suif_add_property(session, &properties[i].descriptor))
            return false;
    return true;
}
