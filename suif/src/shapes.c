/* Shapes of code and of types that several families of passes look for. */
#include <suif/c_classes.h>
#include <suif/shapes.h>

#include <suif/fortran.h>
#include <suif/openmp.h>

zot_object *suif_inner_type(const zot_object *type)
{
    if (suif_is_named_type(type))
        return suif_named_type_base(type);
    if (pyg_is_qualified_type(type))
        return pyg_qualified_type_base(type);
    return pyg_is_procedure_type(type) ? suif_type_result(type) : suif_type_element(type);
}

zot_object *suif_only_instruction(const zot_object *statement)
{
    zot_object *first =
        statement && zot_id(statement) == SUIF_EVAL ? suif_eval_instructions(statement) : NULL;
    return first && !zot_next(first) ? first : NULL;
}

zot_object *suif_initialized_field(zot_object *field)
{
    while (field && !*pyg_sto_name(field) && suif_field_bit_width(field) >= 0)
        field = zot_next(field);
    return field;
}

bool suif_is_comparison(unsigned id)
{
    return id == SUIF_EQUAL || id == SUIF_NOT_EQUAL || id == SUIF_LESS || id == SUIF_LESS_EQUAL ||
           id == SUIF_GREATER || id == SUIF_GREATER_EQUAL;
}

bool suif_gives_truth(const zot_object *instruction)
{
    unsigned id = zot_id(instruction);
    return suif_is_comparison(id) || id == SUIF_LOGICAL_NOT || id == SUIF_SC_AND ||
           id == SUIF_SC_OR;
}

bool suif_is_shared_loop(const zot_object *loop)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(loop))
        if (suif_omp_is_directive(annote) && suif_omp_shares_loop(annote))
            return true;
    return false;
}

bool suif_is_main_program(const zot_object *procedure)
{
    const zot_object *unit = suif_f_unit_of(procedure);
    return unit && suif_f_unit_kind(unit) == SUIF_F_UNIT_KIND_PROGRAM;
}

zot_object *suif_named_callee(const zot_object *call)
{
    const zot_object *address = suif_call_callee(call);
    zot_object *symbol =
        zot_id(address) == SUIF_LOAD_ADDRESS ? suif_load_address_symbol(address) : NULL;
    return pyg_is_procedure_symbol(symbol) ? symbol : NULL;
}

bool suif_is_attribute_named(const zot_object *annote, const char *name)
{
    if (!suif_c_is_attribute(annote))
        return false;
    const char *written = suif_c_attribute_name(annote);
    size_t size = strlen(name);
    return strcmp(written, name) == 0 ||
           (strncmp(written, "__", 2) == 0 && strncmp(written + 2, name, size) == 0 &&
            strcmp(written + 2 + size, "__") == 0);
}

bool suif_has_attribute(const zot_object *object, const char *name)
{
    ZOT_EACH_IN_LIST (annote, pyg_is_azot(object) ? pyg_azot_annotes(object) : NULL)
        if (suif_is_attribute_named(annote, name))
            return true;
    return false;
}
