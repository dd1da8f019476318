/* What can be told of a callee from the call alone. */
#include <analysis/dialect.h>
#include <sty/map.h>
#include <suif/c_classes.h>
#include <suif/shapes.h>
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

static void release_set(void *set)
{
    sty_map_release(set);
    sty_free(set);
}

static sty_map *find_twice_returning(const zot_object *definitions)
{
    sty_map *set = sty_alloc_zeroed(1, sizeof *set);
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(definitions))
        ZOT_EACH_IN_LIST (each,
                          suif_c_is_declaration(item) ? suif_c_declaration_declarators(item) : NULL)
            if (suif_has_attribute(item, "returns_twice") ||
                suif_has_attribute(each, "returns_twice"))
                sty_map_enter(set, suif_c_declarator_subject(each), NULL);
    return set;
}

/* A symbol does not lead to its declarations, so the file keeps an index of these. */
static bool is_declared_to_return_twice(const zot_object *caller, const zot_object *symbol)
{
    static const zot_cache_kind kind = {release_set};
    const zot_object *file = zot_enclosing(caller, &pyg_file_block_class);
    if (!file)
        return false;
    const zot_object *definitions = pyg_file_block_definitions(file);
    if (!zot_cache_get(definitions, &kind))
        zot_cache_put(definitions, &kind, find_twice_returning(definitions));
    return sty_map_find(zot_cache_get(definitions, &kind), symbol);
}

bool analysis_returns_twice(const zot_object *caller, const zot_object *symbol)
{
    static const char *const names[] = {"setjmp",  "sigsetjmp",  "builtin_setjmp", "qsetjmp",
                                        "savectx", "getcontext", "vfork"};
    const char *name = pyg_sto_name(symbol);
    while (*name == '_')
        name++;
    for (size_t i = 0; i < STY_COUNT(names); i++)
        if (*name == *names[i] && strcmp(name, names[i]) == 0)
            return true;
    const zot_object *definition = pyg_procedure_symbol_definition(symbol);
    if (definition)
        return suif_has_attribute(definition, "returns_twice");
    return pyg_sto_origin(symbol) == PYG_STO_ORIGIN_USER &&
           is_declared_to_return_twice(caller, symbol);
}
