/* What can be told of a callee from the call alone. */
#include "dialect.h"

#include <suif/c_classes.h>
#include <suif/types.h>

zot_object *analysis_named_procedure(const zot_object *address)
{
    for (;;) {
        switch (zot_id(address)) {
        case SUIF_LOAD_ADDRESS: {
            zot_object *symbol = suif_load_address_symbol(address);
            return pyg_is_procedure_symbol(symbol) ? symbol : NULL;
        }
        case SUIF_C_FUNCTION_DESIGNATOR: return suif_c_function_designator_symbol(address);
        case SUIF_CONVERT: address = suif_unary_operand(address); break;
        case SUIF_C_DECAY: address = suif_c_decay_operand(address); break;
        case SUIF_C_ADDRESS_OF: address = suif_c_address_of_operand(address); break;
        case SUIF_LOAD:
            if (!pyg_is_procedure_type(suif_bare_type(pyg_instruction_type(address))))
                return NULL;
            address = suif_load_address(address);
            break;
        default: return NULL;
        }
    }
}

bool analysis_returns_twice(const zot_object *symbol)
{
    static const char *const names[] = {"setjmp",  "sigsetjmp",  "builtin_setjmp", "qsetjmp",
                                        "savectx", "getcontext", "vfork"};
    const char *name = pyg_sto_name(symbol);
    while (*name == '_')
        name++;
    for (size_t i = 0; i < STY_COUNT(names); i++)
        if (*name == *names[i] && strcmp(name, names[i]) == 0)
            return true;
    return analysis_c_has_attribute(symbol, "returns_twice");
}
