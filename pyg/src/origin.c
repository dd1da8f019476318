/* Where a symbol is defined, and what an object was read from. */
#include <pyg/origin.h>

#include <string.h>

zot_object *pyg_definition_of(const zot_object *symbol)
{
    if (pyg_is_variable(symbol))
        return pyg_variable_definition(symbol);
    return pyg_is_procedure_symbol(symbol) ? pyg_procedure_symbol_definition(symbol) : NULL;
}

bool pyg_comes_from_c(const zot_object *object)
{
    const zot_object *file = zot_enclosing(object, &pyg_file_block_class);
    return file && strcmp(pyg_file_block_language(file), "c") == 0;
}
