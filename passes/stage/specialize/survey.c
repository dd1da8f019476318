/* One walk over the program, as it was given, for what no single procedure shows. */
#include "engine.h"

#include <suif/c_types.h>
#include <suif/constant.h>
#include <suif/shapes.h>

static void add_fact(sp_engine *e, const zot_object *subject, unsigned fact)
{
    if (subject && fact)
        sty_map_enter(&e->facts, subject, NULL)->number |= fact;
}

bool sp_has_fact(const sp_engine *e, const zot_object *subject, sp_fact fact)
{
    const sty_map_entry *entry = sty_map_find(&e->facts, subject);
    return entry && (entry->number & fact);
}

void sp_copy_facts(sp_engine *e, const zot_object *original, const sty_map *copies)
{
    ZOT_EACH (entry, original, &pyg_sto_class) {
        const sty_map_entry *facts = sty_map_find(&e->facts, entry);
        if (facts)
            add_fact(e, sty_map_get(copies, entry), (unsigned)facts->number);
    }
}

zot_object *sp_callee(const zot_object *call)
{
    const zot_object *callee = zot_id(call) == SUIF_CALL ? suif_call_callee(call) : NULL;
    return suif_is_load_address(callee) ? suif_load_address_symbol(callee) : NULL;
}

const char *sp_library_name(const zot_object *symbol)
{
    if (!pyg_is_procedure_symbol(symbol))
        return "";
    const zot_object *definition = pyg_procedure_symbol_definition(symbol);
    if (definition && !pyg_definition_is_system(definition))
        return "";
    const char *name = pyg_sto_name(symbol);
    return strncmp(name, "__builtin_", strlen("__builtin_")) ? name : name + strlen("__builtin_");
}

/* What `%s` takes, and `%n`, which writes, does not. */
static bool is_text(const zot_object *where, const zot_object *element)
{
    zot_object *file_set = zot_enclosing(where, &pyg_file_set_class);
    return element && file_set &&
           (suif_bare_type(element) == suif_c_type(file_set, SUIF_TYPE_CHAR) ||
            suif_bare_type(element) == suif_c_type(file_set, SUIF_TYPE_UNSIGNED_CHAR));
}

/* A library procedure is taken at its word, unless it could hand the pointer back. */
static bool is_read_by_call(const zot_object *call, const zot_object *argument)
{
    const zot_object *symbol = sp_callee(call);
    if (!symbol || pyg_sto_origin(symbol) == PYG_STO_ORIGIN_USER || !*sp_library_name(symbol) ||
        suif_is_pointer_type(suif_bare_type(sp_type(call))) ||
        strncmp(pyg_sto_name(symbol), "strto", strlen("strto")) == 0)
        return false;
    const zot_object *type = suif_bare_type(pyg_symbol_type(symbol));
    const zot_object *passed = suif_type_element(sp_type(argument));
    size_t index = 0;
    while ((argument = zot_previous(argument)))
        index++;
    if (index >= suif_basic_procedure_type_arguments_count(type))
        return strstr(pyg_sto_name(symbol), "printf") && is_text(call, passed);
    const zot_object *target =
        suif_type_element(suif_basic_procedure_type_arguments_at(type, index));
    return target && (suif_qualifiers(target) & SUIF_CONST);
}

static bool lvalue_only_reads(const zot_object *lvalue)
{
    const zot_object *user = zot_owner(lvalue);
    switch (zot_id(user)) {
    case SUIF_C_ASSIGN: return suif_c_assign_target(user) != lvalue;
    case SUIF_C_COMPOUND_ASSIGN: return suif_c_compound_assign_target(user) != lvalue;
    case SUIF_C_MEMBER: return suif_c_member_is_arrow(user) || lvalue_only_reads(user);
    case SUIF_C_SUBSCRIPT: return suif_type_is_scalar(sp_type(lvalue));
    case SUIF_C_DECAY:
    case SUIF_C_ADDRESS_OF: return sp_address_only_reads(user);
    case 0:
    case SUIF_C_INCREMENT:
    case SUIF_C_ASM_OPERAND:
    case SUIF_C_ASSOCIATION:
    case SUIF_C_BUILTIN:
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART: return false;
    default: return true;
    }
}

bool sp_address_only_reads(const zot_object *address)
{
    const zot_object *user = zot_owner(address);
    if (pyg_instruction_destinations_count(address))
        return false;
    switch (zot_id(user)) {
    case SUIF_LOAD:
    case SUIF_C_SUBSCRIPT:
    case SUIF_C_MEMBER: return lvalue_only_reads(user);
    case SUIF_FIELD_ACCESS:
    case SUIF_ARRAY_REFERENCE:
    case SUIF_ADD:
    case SUIF_SUBTRACT:
    case SUIF_CONVERT: return sp_address_only_reads(user);
    case SUIF_CALL: return is_read_by_call(user, address);
    default: return false;
    }
}

bool sp_only_reads(const zot_object *use)
{
    return suif_is_load_address(use) ? sp_address_only_reads(use) : lvalue_only_reads(use);
}

static unsigned fact_of_attribute(const zot_object *attribute)
{
    static const struct {
        const char *name;
        unsigned fact;
    } attributes[] = {
        {"weak", SP_REPLACEABLE},
        {"weakref", SP_REPLACEABLE},
        {"alias", SP_REPLACEABLE},
        {"ifunc", SP_REPLACEABLE},
        {"target", SP_HAS_OPTIONS},
        {"target_clones", SP_HAS_OPTIONS},
        {"optimize", SP_HAS_OPTIONS},
        {"naked", SP_HAS_OPTIONS},
        {"noreturn", SP_NO_RETURN},
        {"returns_twice", SP_RETURNS_TWICE},
        {"used", SP_MAY_CHANGE | SP_IS_EXPOSED},
        {"section", SP_MAY_CHANGE | SP_IS_EXPOSED},
    };
    for (size_t i = 0; i < STY_COUNT(attributes); i++)
        if (suif_is_attribute_named(attribute, attributes[i].name))
            return attributes[i].fact;
    return 0;
}

static void read_attributes(sp_engine *e, const zot_object *subject, const zot_object *carrier)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(carrier))
        if (suif_c_is_attribute(annote))
            add_fact(e, subject, fact_of_attribute(annote));
        else if (suif_c_is_specifiers(annote) && suif_c_specifiers_is_noreturn(annote))
            add_fact(e, subject, SP_NO_RETURN);
}

static void read_pragma(sp_engine *e, const char *text)
{
    text += strspn(text, " \t");
    if (strncmp(text, "weak", strlen("weak")) != 0)
        return;
    text += strlen("weak");
    text += strspn(text, " \t");
    const char *name = sty_intern_bytes(zot_lexicon(e->context), text, strcspn(text, " \t="));
    add_fact(e, pyg_lookup_in(pyg_file_set_externals(e->file_set), name, &pyg_symbol_class),
             SP_REPLACEABLE);
}

/* Such a cast may lead from a member back to its group. Null and fresh memory do not. */
static void read_cast(sp_engine *e, const zot_object *cast)
{
    const zot_object *operand = suif_unary_operand(cast);
    const zot_object *group = suif_bare_type(suif_type_element(sp_type(cast)));
    sty_int number;
    if (!suif_is_group_type(group) || group == suif_bare_type(suif_type_element(sp_type(operand))))
        return;
    if (!strstr(sp_library_name(sp_callee(operand)), "alloc") &&
        !suif_evaluate_integer(operand, &number))
        add_fact(e, group, SP_IS_CAST_TO);
}

static void note_change(void *data, zot_object *target)
{
    if (pyg_is_variable(target))
        add_fact(data, target, SP_MAY_CHANGE | SP_IS_EXPOSED);
}

static void read_use(sp_engine *e, const zot_object *use)
{
    bool is_address = suif_is_load_address(use);
    zot_object *symbol =
        is_address ? suif_load_address_symbol(use) : suif_load_variable_symbol(use);
    unsigned user = zot_id(zot_owner(use));
    bool is_assigned =
        user == SUIF_C_ASSIGN || user == SUIF_C_COMPOUND_ASSIGN || user == SUIF_C_INCREMENT;
    if (!sp_only_reads(use) && pyg_is_variable(symbol))
        add_fact(e, symbol, SP_MAY_CHANGE | (is_assigned ? 0 : SP_IS_EXPOSED));
    if (is_address || user == SUIF_C_ADDRESS_OF)
        add_fact(e, symbol, SP_IS_EXPOSED);
}

static void read_object(sp_engine *e, const zot_object *object)
{
    switch (zot_id(object)) {
    case SUIF_LOAD_VARIABLE:
    case SUIF_LOAD_ADDRESS:
        read_use(e, object);
        for (size_t i = 0; i < pyg_instruction_destinations_count(object); i++)
            note_change(e, pyg_instruction_destinations_at(object, i));
        return;
    case SUIF_C_DECLARATOR:
        read_attributes(e, suif_c_declarator_subject(object), object);
        read_attributes(e, suif_c_declarator_subject(object), zot_owner(object));
        if (suif_c_declaration_is_noreturn(zot_owner(object)))
            add_fact(e, suif_c_declarator_subject(object), SP_NO_RETURN);
        if (suif_c_declarator_asm_name(object))
            note_change(e, suif_c_declarator_subject(object));
        return;
    case PYG_PROCEDURE: read_attributes(e, pyg_definition_symbol(object), object); return;
    case PYG_VARIABLE_DEFINITION: return;
    case PYG_PRAGMA: read_pragma(e, pyg_pragma_text(object)); break;
    case SUIF_CONVERT: read_cast(e, object); break;
    default: break;
    }
    zot_each_reference(object, note_change, e);
}

void sp_survey(sp_engine *e)
{
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(e->file_set))
        ZOT_EACH (object, pyg_file_block_definitions(file), NULL)
            read_object(e, object);
}

static bool never_returns(const sp_engine *e, const zot_object *symbol, unsigned depth)
{
    static const char *const names[] = {"abort", "exit", "_Exit", "trap", "unreachable"};
    if (!pyg_is_procedure_symbol(symbol))
        return false;
    if (sp_has_fact(e, symbol, SP_NO_RETURN))
        return true;
    for (size_t i = 0; i < STY_COUNT(names); i++)
        if (strcmp(sp_library_name(symbol), names[i]) == 0 &&
            (i < 3 || pyg_sto_origin(symbol) == PYG_STO_ORIGIN_BUILTIN))
            return true;
    const zot_object *definition = pyg_procedure_symbol_definition(symbol);
    const zot_object *body = definition ? pyg_procedure_body(definition) : NULL;
    if (!depth || !pyg_is_statement_list(body) || sp_has_fact(e, symbol, SP_REPLACEABLE))
        return false;
    const zot_object *last = zot_last(pyg_statement_list_statements(body));
    const zot_object *call = suif_is_eval(last) ? suif_eval_instructions(last) : NULL;
    return call && never_returns(e, sp_callee(call), depth - 1) &&
           !zot_walk_first(body, &suif_return_class);
}

bool sp_never_returns(const sp_engine *e, const zot_object *symbol)
{
    return never_returns(e, symbol, 4);
}
