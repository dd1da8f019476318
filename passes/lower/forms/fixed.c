/* What must keep its shape, whatever the form of the code around it. */
#include <string.h>
#include <suif/c_types.h>
#include <suif/shapes.h>

#include "forms.h"

bool fm_is_control(const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_LABEL_LOCATION:
    case SUIF_JUMP:
    case SUIF_JUMP_INDIRECT:
    case SUIF_BRANCH:
    case SUIF_MULTI_WAY_BRANCH:
    case SUIF_RETURN: return true;
    default: return false;
    }
}

static bool has_meaningful_note(const zot_object *object)
{
    ZOT_EACH_IN_LIST (note, pyg_azot_annotes(object))
        if (zot_id(note) != PYG_COMMENT &&
            zot_class_has_property(zot_class_of(note), "affects_meaning"))
            return true;
    return false;
}

/* Whether it is a cleanup, or a pragma that holds until the end of its block. */
static bool needs_its_block(const zot_object *note)
{
    if (suif_is_attribute_named(note, "cleanup"))
        return true;
    const char *text = pyg_is_pragma(note) ? pyg_pragma_text(note) : "";
    return strncmp(text, "STDC", 4) == 0 || strncmp(text, "clang fp", 8) == 0;
}

static bool depends_on_scope(const zot_object *element)
{
    if (suif_c_is_declaration(element))
        ZOT_EACH (note, element, &pyg_annote_class)
            if (needs_its_block(note))
                return true;
    ZOT_EACH_IN_LIST (note, pyg_azot_annotes(element))
        if (needs_its_block(note))
            return true;
    return false;
}

static bool is_fixed_scope(const zot_object *scope)
{
    const zot_object *table = suif_scope_symbols(scope);
    ZOT_EACH_IN_LIST (type, pyg_table_types(table))
        if (suif_type_is_variably_modified(type))
            return true;
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        if (suif_type_is_variably_modified(pyg_symbol_type(symbol)))
            return true;
    ZOT_EACH_IN_LIST (element, fm_first(suif_scope_body(scope)))
        if (depends_on_scope(element))
            return true;
    return false;
}

/* The order of a jump and the writes that share its statement cannot be said otherwise. */
static bool mixes_control(const zot_object *eval)
{
    zot_object *first = suif_eval_instructions(eval);
    if (first && zot_next(first))
        ZOT_EACH_IN_LIST (instruction, first)
            if (fm_is_control(instruction))
                return true;
    return false;
}

/* A declaration that says more than the symbol tables do. */
static bool is_telling(const zot_object *declaration)
{
    if (has_meaningful_note(declaration))
        return true;
    ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(declaration)) {
        const zot_object *subject = suif_c_declarator_subject(declarator);
        if (has_meaningful_note(declarator) || suif_c_declarator_asm_name(declarator) ||
            suif_c_declarator_initializer(declarator) ||
            suif_type_is_variably_modified(pyg_is_type(subject) ? subject
                                                                : pyg_symbol_type(subject)))
            return true;
    }
    return suif_type_is_variably_modified(suif_c_declaration_specifier(declaration));
}

bool fm_is_fixed(const zot_object *statement)
{
    if (zot_is_referenced(statement))
        return true;
    switch (zot_id(statement)) {
    case SUIF_EVAL: return mixes_control(statement);
    case SUIF_SCOPE: return is_fixed_scope(statement) || has_meaningful_note(statement);
    case SUIF_IF:
    case SUIF_WHILE:
    case SUIF_DO_WHILE:
    case SUIF_FOR: return has_meaningful_note(statement);
    case SUIF_C_DECLARATION: return is_telling(statement);
    default: return true;
    }
}

bool fm_is_flat_list(const zot_object *list)
{
    bool has_fixed = false;
    ZOT_EACH_IN_LIST (statement, fm_first(list)) {
        if (fm_is_fixed(statement))
            has_fixed = true;
        else if (fm_core(statement) == statement)
            return false;
    }
    return has_fixed;
}

bool fm_is_known_form(const zot_object *cfo)
{
    if (zot_id(cfo) == PYG_CFG)
        ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfo))
            if (!zot_id(node))
                return false;
    return zot_id(cfo) != 0;
}

bool fm_is_leaf(const zot_object *instruction)
{
    unsigned id = zot_id(instruction);
    return (id == SUIF_LOAD_VARIABLE || id == SUIF_CONSTANT || id == SUIF_LOAD_ADDRESS) &&
           pyg_instruction_destinations_count(instruction) == 0;
}

bool fm_short_circuits(const zot_object *instruction)
{
    unsigned id = zot_id(instruction);
    return id == SUIF_SC_AND || id == SUIF_SC_OR || id == SUIF_SC_SELECT;
}

bool fm_is_truth(const zot_object *instruction)
{
    unsigned id = zot_id(instruction);
    return (id >= SUIF_EQUAL && id <= SUIF_GREATER_EQUAL) || id == SUIF_LOGICAL_NOT ||
           id == SUIF_LOGICAL_AND || id == SUIF_LOGICAL_OR || id == SUIF_SC_AND || id == SUIF_SC_OR;
}

/* The address of the whole, if this is that of a part. */
static const zot_object *whole_of(const zot_object *address)
{
    switch (zot_id(address)) {
    case SUIF_FIELD_ACCESS: return suif_field_access_address(address);
    case SUIF_ARRAY_REFERENCE: return suif_array_reference_address(address);
    default: return NULL;
    }
}

static bool is_special_field(const zot_object *field, const zot_object *group)
{
    return suif_field_bit_width(field) >= 0 || suif_field_is_packed(field) ||
           suif_group_type_is_union(group) || suif_group_type_is_packed(group) ||
           suif_group_type_max_field_alignment(group) || suif_c_storage_order(group);
}

/* A compiler's builtin may want a constant, or look at an argument without evaluating it. */
static bool calls_builtin(const zot_object *call)
{
    const zot_object *callee = suif_call_callee(call);
    if (zot_id(callee) != SUIF_LOAD_ADDRESS)
        return false;
    const zot_object *symbol = suif_load_address_symbol(callee);
    return pyg_sto_origin(symbol) == PYG_STO_ORIGIN_BUILTIN &&
           strncmp(pyg_sto_name(symbol), "__", 2) == 0 &&
           strcmp(pyg_sto_name(symbol), "__builtin_expect") != 0;
}

/* It stands for the variable arguments of an inline function, and has no value. */
static bool is_argument_pack(const zot_object *operand)
{
    return zot_id(operand) == SUIF_CALL && calls_builtin(operand) &&
           strcmp(pyg_sto_name(suif_load_address_symbol(suif_call_callee(operand))),
                  "__builtin_va_arg_pack") == 0;
}

bool fm_is_bound_operand(const zot_object *operand)
{
    if (is_argument_pack(operand))
        return true;
    const zot_object *user = zot_owner(operand);
    if (zot_id(user) != SUIF_LOAD && whole_of(user) != operand &&
        !(zot_id(user) == SUIF_STORE && suif_store_address(user) == operand))
        return false;
    if (pyg_instruction_destinations_count(operand) > 0)
        return false;
    for (const zot_object *whole; (whole = whole_of(operand)); operand = whole) {
        const zot_object *type = suif_type_element(pyg_instruction_type(whole));
        if ((suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC)) ||
            (suif_is_field_access(operand) &&
             is_special_field(suif_field_access_field(operand), suif_bare_type(type))))
            return true;
    }
    return false;
}

bool fm_hides_operands(const zot_object *instruction)
{
    unsigned id = zot_id(instruction);
    return id < SUIF_ADD || id > SUIF_MARK || id == SUIF_PHI ||
           (id == SUIF_CALL && calls_builtin(instruction));
}

static bool has_no_value(const zot_object *instruction)
{
    const zot_object *type = suif_bare_type(pyg_instruction_type(instruction));
    return !type || pyg_is_void_type(type);
}

bool fm_is_indivisible(const zot_object *root)
{
    ZOT_EACH (part, root, &pyg_instruction_class) {
        if (fm_is_leaf(part) || (part == root && !fm_short_circuits(root)))
            continue;
        const zot_object *type = suif_bare_type(pyg_instruction_type(part));
        if (has_no_value(part) || suif_is_array_type(type) || pyg_is_procedure_type(type) ||
            suif_type_is_variably_modified(type))
            return true;
    }
    return false;
}
