/* Which operands are evaluated, and which of them call or assign. */
#include "operands.h"

#include <suif/constant.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/walk.h>

/* Builtins that the compiler answers, or expands where they stand. */
static bool is_question(const char *name)
{
    static const char *const names[] = {
        "constant_p",    "object_size", "dynamic_object_size", "classify_type",
        "has_attribute", "va_arg_pack", "va_arg_pack_len",     "types_compatible_p"};
    static const char prefix[] = "__builtin_";
    if (strncmp(name, prefix, sizeof prefix - 1) != 0)
        return false;
    for (size_t i = 0; i < STY_COUNT(names); i++)
        if (strcmp(name + sizeof prefix - 1, names[i]) == 0)
            return true;
    return false;
}

bool normalize_is_call(const zot_object *object)
{
    if (!suif_is_call(object))
        return false;
    const zot_object *callee = suif_named_callee(object);
    return !callee || !is_question(pyg_sto_name(callee));
}

/* A typedef's bounds were evaluated where it was declared. */
static void add_bounds(const zot_object *type, zot_objects *into)
{
    while (type) {
        if (suif_is_array_type(type) && suif_array_type_count(type) < 0 &&
            suif_array_type_count_expression(type))
            STY_PUSH(into, suif_array_type_count_expression(type));
        if (pyg_is_qualified_type(type))
            type = pyg_qualified_type_base(type);
        else
            type = suif_is_named_type(type) ? NULL : suif_type_element(type);
    }
}

static const zot_object *written_type(const zot_object *declarator)
{
    const zot_object *subject = suif_c_declarator_subject(declarator);
    if (suif_c_declaration_is_auto_type(zot_owner(declarator)))
        return NULL;
    return suif_is_named_type(subject) ? suif_named_type_base(subject) : pyg_symbol_type(subject);
}

/* False if all its arguments are evaluated. */
static bool add_builtin_operands(const zot_object *builtin, zot_objects *into)
{
    const char *name = suif_c_builtin_name(builtin);
    zot_object *first = suif_c_builtin_arguments(builtin);
    sty_int choice;
    if (strcmp(name, "__builtin_choose_expr") != 0 || !first || !zot_next(first) ||
        !suif_evaluate_integer(first, &choice))
        return is_question(name);
    STY_PUSH(into, sty_int_equal(choice, sty_int_small(0)) ? zot_last(first) : zot_next(first));
    return true;
}

static bool evaluates_operand(const zot_object *query)
{
    return suif_c_expression_query_query(query) == SUIF_C_EXPRESSION_QUERY_QUERY_SIZE &&
           suif_type_has_variable_size(
               pyg_instruction_type(suif_c_expression_query_operand(query)));
}

void normalize_operands(const zot_object *object, zot_objects *into)
{
    switch (zot_id(object)) {
    case SUIF_C_CASE:
    case SUIF_C_STATIC_ASSERT:
    case SUIF_C_NESTED_FUNCTION: return;
    case SUIF_C_DESIGNATION: STY_PUSH(into, suif_c_designation_value(object)); return;
    case SUIF_C_GENERIC:
        ZOT_EACH_IN_LIST (association, suif_c_generic_associations(object))
            if (suif_c_association_is_chosen(association))
                STY_PUSH(into, suif_c_association_value(association));
        return;
    case SUIF_C_EXPRESSION_QUERY:
        if (!evaluates_operand(object))
            return;
        break;
    case SUIF_C_BUILTIN:
        if (add_builtin_operands(object, into))
            return;
        break;
    case SUIF_CALL:
        if (!normalize_is_call(object))
            return;
        break;
    case SUIF_C_DECLARATOR: add_bounds(written_type(object), into); break;
    /* One that a pass made has no position, and mentions a type that was written elsewhere. */
    case SUIF_SIZE_OF:
        if (pyg_szot_line(object) && suif_type_has_variable_size(suif_type_query_subject(object)))
            add_bounds(suif_type_query_subject(object), into);
        break;
    case SUIF_CONVERT:
        if (pyg_szot_line(object) && !suif_convert_is_implicit(object))
            add_bounds(pyg_instruction_type(object), into);
        break;
    default: break;
    }
    ZOT_EACH_CHILD (child, object)
        if (pyg_is_szot(child) && !pyg_is_cfo(child) && !pyg_is_statement(child))
            STY_PUSH(into, child);
}

void normalize_parts(const zot_object *step, zot_objects *into)
{
    size_t first = into->count;
    zot_objects pending = {0};
    STY_PUSH(&pending, (zot_object *)step);
    while (pending.count) {
        zot_object *part = STY_POP(&pending);
        STY_PUSH(into, part);
        normalize_operands(part, &pending);
    }
    STY_RELEASE(&pending);
    for (size_t last = into->count - 1; first < last; first++, last--) {
        zot_object *part = into->items[first];
        into->items[first] = into->items[last];
        into->items[last] = part;
    }
}

bool normalize_is_step(const zot_object *object)
{
    return pyg_is_statement(object) || pyg_is_cfg_node(object) ||
           (pyg_is_instruction(object) && pyg_is_instruction_list(zot_owner(object)));
}

bool normalize_is_c_assignment(const zot_object *object)
{
    return suif_c_is_assign(object) || suif_c_is_compound_assign(object) ||
           suif_c_is_increment(object);
}

/* The several results of one instruction arrive together, and count as one. */
static size_t count_assignments(const zot_object *part)
{
    size_t count = pyg_is_instruction(part) ? pyg_instruction_destinations_count(part) : 0;
    return (suif_is_copy(part) ? count : count > 0) +
           (normalize_is_c_assignment(part) || suif_is_store(part));
}

bool normalize_is_extra_assignment(const zot_object *part)
{
    size_t count = count_assignments(part);
    if (count != 1)
        return count > 1;
    const zot_object *owner = zot_owner(part);
    if (suif_is_eval(owner))
        return zot_next(suif_eval_instructions(owner)) != NULL;
    return !pyg_is_instruction_list(owner) &&
           !(suif_c_is_for(owner) && suif_c_for_step(owner) == part);
}
