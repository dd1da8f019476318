/* What must hold of pyg's classes in any dialect. */
#include <pyg/origin.h>
#include <pyg/program.h>
#include <pyg/rules.h>

bool pyg_reject(const zot_object *object, const char *fault)
{
    sty_therapist *doc = zot_therapist(zot_context_of(object));
    const zot_object *named = pyg_is_definition(object) ? pyg_definition_symbol(object) : object;
    const char *cls = zot_shown_name(zot_class_of(object));
    if (pyg_is_sto(named) && *pyg_sto_name(named))
        return sty_error(doc, zot_position(object), "%s '%s' %s", cls, pyg_sto_name(named), fault);
    return sty_error(doc, zot_position(object), "%s %s", cls, fault);
}

static bool is_sorted(const zot_object *object, unsigned field)
{
    for (size_t i = 1; i < zot_count(object, field); i++)
        if (strcmp(zot_get(object, field, i - 1).string, zot_get(object, field, i).string) >= 0)
            return false;
    return true;
}

static bool verify_qualified(const zot_object *type, sty_therapist *doc)
{
    (void)doc;
    return PYG_RULE(type, is_sorted(type, PYG_QUALIFIED_TYPE_OTHERS_FIELD),
                    "has qualifiers that are repeated or out of order");
}

static bool verify_dialect_information(const zot_object *block, sty_therapist *doc)
{
    (void)doc;
    return PYG_RULE(block, is_sorted(block, PYG_DIALECT_INFORMATION_PROPERTIES_FIELD),
                    "has properties that are repeated or out of order");
}

static bool verify_definable(const zot_object *symbol, sty_therapist *doc)
{
    (void)doc;
    const zot_object *definition = pyg_definition_of(symbol);
    return PYG_RULE(symbol, pyg_symbol_type(symbol), "has no type") &&
           PYG_RULE(symbol, !definition || pyg_definition_symbol(definition) == symbol,
                    "has the definition of another symbol");
}

static bool verify_definition(const zot_object *definition, sty_therapist *doc)
{
    (void)doc;
    if (!pyg_is_procedure(definition) && !pyg_is_variable_definition(definition))
        return true;
    return PYG_RULE(definition, pyg_definition_of(pyg_definition_symbol(definition)) == definition,
                    "is not the definition of its symbol");
}

static bool verify_procedure(const zot_object *procedure, sty_therapist *doc)
{
    (void)doc;
    const zot_object *table = pyg_procedure_symbols(procedure);
    size_t count = pyg_procedure_parameters_count(procedure);
    for (size_t i = 0; i < count; i++)
        if (zot_owner(pyg_procedure_parameters_at(procedure, i)) != table)
            return pyg_reject(procedure, "has a parameter that is not in its table");
    return true;
}

static bool verify_definition_block(const zot_object *block, sty_therapist *doc)
{
    (void)doc;
    bool is_local = pyg_is_procedure(zot_owner(block));
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(block))
        if (pyg_is_instruction(item) || pyg_is_cfo(item) || pyg_is_cfg_node(item) ||
            pyg_is_value_block(item) || pyg_is_file_block(item) || pyg_is_definition_block(item) ||
            (is_local && pyg_is_statement(item)))
            return pyg_reject(item, "stands among definitions");
    return true;
}

static bool verify_cfg(const zot_object *cfg, sty_therapist *doc)
{
    (void)doc;
    const zot_object *start = pyg_cfg_start(cfg), *last = pyg_cfg_exit(cfg);
    return PYG_RULE(cfg, start ? zot_owner(start) == cfg : !pyg_cfg_nodes(cfg),
                    "does not start at one of its nodes") &&
           PYG_RULE(cfg, !last || zot_owner(last) == cfg, "does not exit at one of its nodes");
}

static bool verify_instruction(const zot_object *instruction, sty_therapist *doc)
{
    (void)doc;
    size_t count = pyg_instruction_destinations_count(instruction);
    for (size_t i = 0; i < count; i++) {
        const zot_object *symbol = pyg_instruction_destinations_at(instruction, i);
        if (!pyg_is_variable(symbol) && !pyg_is_register(symbol))
            return pyg_reject(instruction, "has a destination that is no variable or register");
    }
    return PYG_RULE(instruction, !count || pyg_instruction_type(instruction),
                    "has a destination but no result");
}

static const struct {
    const zot_class *cls;
    zot_hooks hooks;
} rules[] = {
    {&pyg_qualified_type_class, {.verify = verify_qualified}},
    {&pyg_dialect_information_class, {.verify = verify_dialect_information}},
    {&pyg_variable_class, {.verify = verify_definable}},
    {&pyg_procedure_symbol_class, {.verify = verify_definable}},
    {&pyg_definition_class, {.verify = verify_definition}},
    {&pyg_procedure_class, {.verify = verify_procedure}},
    {&pyg_definition_block_class, {.verify = verify_definition_block}},
    {&pyg_cfg_class, {.verify = verify_cfg}},
    {&pyg_instruction_class, {.verify = verify_instruction}},
};

bool pyg_register(zot_context *context)
{
    if (!zot_add_dialect(context, &pyg_dialect))
        return false;
    for (size_t i = 0; i < STY_COUNT(rules); i++)
        zot_add_hooks(context, rules[i].cls, &rules[i].hooks);
    return true;
}
