/* Expressions that stand for storage, and what can be done with them. */
#include "declarations.h"
#include "expressions.h"
#include "tokens.h"

#include <sty/spelling.h>

static zot_object *undeclared(cr_reader *r, cr_name *name, sty_position at)
{
    if (name->is_excused || r->errors > CR_MAX_ERRORS)
        return NULL;
    name->is_excused = true;
    if (*r->next_token == TOKEN_IDENTIFIER)
        return cr_error(r, at, "'%s' is not the name of a type", name->text);
    sty_guess guess = {.wanted = name->text};
    for (const cr_scope *scope = r->scope; scope; scope = scope->outer)
        for (const cr_binding *each = scope->bindings; each; each = each->next)
            if (each->slot == &each->name->ordinary)
                sty_guess_consider(&guess, each->name->text);
    const char *advice = "; a snippet sees no macros, and no header that its file does not "
                         "include: declare the name in the snippet, or first with suif_declare";
    return cr_error(r, at, "'%s' is not declared%s", name->text,
                    r->snippet && !guess.best ? advice : sty_guess_hint(&guess));
}

static zot_object *use_parameter(cr_reader *r, const cr_binding *binding)
{
    zot_object *symbol = cr_parameter_symbol(r, binding->parameter);
    if (!symbol)
        return NULL;
    if (!binding->scope->table)
        binding->scope->table = cr_made(r, pyg_new_table(r->context));
    return cr_made(r, suif_new_load_variable(r->context, pyg_symbol_type(symbol), symbol));
}

zot_object *cr_identifier(cr_reader *r, cr_name *name, sty_position at)
{
    const cr_binding *binding = name->ordinary ? name->ordinary : cr_declare_builtin(r, name);
    if (!binding)
        return undeclared(r, name, at);
    if (name->overloads && cr_is_overloaded(name))
        return cr_error(r, at, "'%s' is overloaded, so it can only be called", name->text);
    zot_object *symbol = binding->subject;
    if (pyg_is_variable(symbol))
        return cr_made(r, suif_new_load_variable(r->context, binding->type, symbol));
    if (pyg_is_procedure_symbol(symbol))
        return cr_made(r, suif_new_load_address(
                              r->context, suif_pointer_to(r->file_set, binding->type), symbol));
    if (!symbol)
        return binding->parameter ? use_parameter(r, binding) : NULL;
    if (!suif_is_enumerator(symbol))
        return cr_error(r, at, "'%s' has no value in C", name->text);
    zot_object *constant =
        suif_c_new_enumerator_constant(r->context, pyg_symbol_type(symbol), symbol);
    suif_constant_set_value(constant, suif_enumerator_value(symbol));
    return cr_made(r, constant);
}

zot_object *cr_member(cr_reader *r, zot_object *base, const cr_name *name, bool is_arrow,
                      sty_position at)
{
    base = is_arrow ? cr_value(r, base, at) : cr_typed(r, base);
    if (!base)
        return NULL;
    if (cr_is(base, CR_IS_POINTER) != is_arrow)
        return cr_error(r, at,
                        is_arrow ? "'->' needs a pointer, not '%s'"
                                 : "'%s' is a pointer, so its members need '->'",
                        cr_describe(r, cr_type_of(base)));
    zot_object *type = is_arrow ? suif_type_element(cr_type_of(base)) : cr_type_of(base);
    for (;; is_arrow = false) {
        const zot_object *group = suif_bare_type(type);
        zot_object *field = cr_member_step(r, group, name, at);
        if (!field)
            return NULL;
        unsigned inherited =
            group == type ? 0 : suif_qualifiers(type) & (SUIF_CONST | SUIF_VOLATILE);
        type = inherited ? suif_qualify(r->file_set, pyg_symbol_type(field), inherited)
                         : pyg_symbol_type(field);
        base = cr_made(r, suif_c_new_member(r->context, type, base, field));
        if (is_arrow)
            suif_c_member_set_is_arrow(base, true);
        if (pyg_sto_name(field) == name->text)
            return base;
    }
}

zot_object *cr_subscript(cr_reader *r, zot_object *base, zot_object *index, sty_position at)
{
    base = cr_value(r, base, at);
    index = cr_value(r, index, at);
    if (!base || !index)
        return NULL;
    bool is_swapped = cr_is(index, CR_IS_POINTER);
    zot_object *whole = is_swapped ? index : base, *number = is_swapped ? base : index;
    if (!cr_is(whole, CR_IS_POINTER | CR_IS_VECTOR) || !cr_is(number, CR_IS_INTEGER))
        return cr_error(r, at, "cannot index '%s' by '%s'", cr_describe(r, cr_type_of(base)),
                        cr_describe(r, cr_type_of(index)));
    zot_object *type = cr_is(whole, CR_IS_VECTOR) ? cr_element_type(r, cr_type_of(whole))
                                                  : suif_type_element(cr_type_of(whole));
    if (!suif_type_is_complete(type) && cr_category_of(type) != CR_IS_VOID)
        return cr_error(r, at, "cannot index '%s', whose elements have no size",
                        cr_describe(r, cr_type_of(whole)));
    zot_object *element = suif_c_new_subscript(r->context, type, whole, number);
    if (is_swapped)
        suif_c_subscript_set_is_swapped(element, true);
    return cr_placed(r, element, at);
}

zot_object *cr_dereference(cr_reader *r, zot_object *pointer, sty_position at)
{
    /* On a function's name, stars after the first say nothing, and the first is not printed. */
    if (suif_is_load(pointer) && cr_is(pointer, CR_IS_FUNCTION) &&
        suif_is_load_address(suif_load_address(pointer)))
        return pointer;
    if (!(pointer = cr_value(r, pointer, at)))
        return NULL;
    if (!cr_is(pointer, CR_IS_POINTER))
        return cr_error(r, at, "'*' needs a pointer, not '%s'",
                        cr_describe(r, cr_type_of(pointer)));
    return cr_placed(r, suif_new_load(r->context, suif_type_element(cr_type_of(pointer)), pointer),
                     at);
}

static bool is_register(cr_reader *r, const zot_object *symbol)
{
    const cr_binding *binding = cr_name_of(r, pyg_sto_name(symbol))->ordinary;
    return (binding && binding->subject == symbol && binding->is_register) ||
           (r->snippet && cr_was_declared_register(symbol));
}

bool cr_check_addressable(cr_reader *r, const zot_object *lvalue, sty_position at)
{
    while (suif_c_is_member(lvalue) && !suif_c_member_is_arrow(lvalue))
        lvalue = suif_c_member_base(lvalue);
    if (!suif_is_load_variable(lvalue) || !is_register(r, suif_load_variable_symbol(lvalue)))
        return true;
    cr_error(r, at, "'%s' is 'register', so it has no address",
             pyg_sto_name(suif_load_variable_symbol(lvalue)));
    return false;
}

zot_object *cr_address_of(cr_reader *r, zot_object *operand, sty_position at)
{
    if (!(operand = cr_undecayed(r, operand)))
        return NULL;
    if (!cr_is_lvalue(operand) && !cr_is(operand, CR_IS_FUNCTION))
        return cr_error(r, at, "'&' needs an lvalue");
    if (cr_is_bit_field(operand))
        return cr_error(r, at, "a bit-field has no address");
    if (!cr_check_addressable(r, operand, at))
        return NULL;
    zot_object *type = suif_pointer_to(r->file_set, cr_type_of(operand));
    if (!suif_is_load_variable(operand))
        return cr_made(r, suif_c_new_address_of(r->context, type, operand));
    zot_object *symbol = suif_load_variable_symbol(operand);
    cr_drop(r, operand);
    return cr_made(r, suif_new_load_address(r->context, type, symbol));
}

void cr_begin_compound_literal(cr_reader *r, zot_object *type, sty_position at)
{
    cr_begin_initializer(r, type, r->scope->kind == CR_FILE, false, at);
}

zot_object *cr_compound_literal(cr_reader *r, zot_object *type, sty_position at)
{
    zot_object *block = cr_end_initializer(r);
    if (!block)
        return NULL;
    zot_object *literal =
        suif_c_new_compound_literal(r->context, pyg_value_block_type(block), block);
    if (pyg_value_block_type(block) != type)
        suif_c_compound_literal_set_written(literal, type);
    return cr_placed(r, literal, at);
}

const zot_object *cr_chosen(const zot_object *operand)
{
    if (suif_c_is_generic(operand)) {
        ZOT_EACH_IN_LIST (association, suif_c_generic_associations(operand))
            if (suif_c_association_is_chosen(association))
                return cr_chosen(suif_c_association_value(association));
    } else if (suif_c_is_builtin(operand) &&
               strcmp(suif_c_builtin_name(operand), "__builtin_choose_expr") == 0) {
        const zot_object *condition = suif_c_builtin_arguments(operand);
        sty_int value;
        if (suif_evaluate_integer(condition, &value))
            return cr_chosen(sty_int_equal(value, sty_int_small(0)) ? zot_last(condition)
                                                                    : zot_next(condition));
    }
    return operand;
}

bool cr_is_lvalue(const zot_object *operand)
{
    operand = cr_chosen(operand);
    switch (zot_id(operand)) {
    case SUIF_LOAD_VARIABLE:
    case SUIF_LOAD:
    case SUIF_C_SUBSCRIPT:
    case SUIF_C_STRING:
    case SUIF_C_COMPOUND_LITERAL: return true;
    case SUIF_C_MEMBER:
        return suif_c_member_is_arrow(operand) || cr_is_lvalue(suif_c_member_base(operand));
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART: return cr_is_lvalue(suif_unary_operand(operand));
    default: return false;
    }
}

bool cr_is_bit_field(const zot_object *operand)
{
    operand = cr_chosen(operand);
    return suif_c_is_member(operand) && suif_field_bit_width(suif_c_member_field(operand)) >= 0;
}

/* A group may be reached by very many paths, so each is searched once. */
static bool has_const_member(const zot_object *group, sty_map *seen)
{
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group))) {
        const zot_object *type = pyg_symbol_type(field), *bare = suif_bare_type(type);
        bool is_new = false;
        if (suif_is_group_type(bare))
            sty_map_enter(seen, bare, &is_new);
        if ((suif_qualifiers(type) & SUIF_CONST) || (is_new && has_const_member(bare, seen)))
            return true;
    }
    return false;
}

static bool is_read_only(const zot_object *type)
{
    if (suif_qualifiers(type) & SUIF_CONST)
        return true;
    if (!suif_is_group_type(type = suif_bare_type(type)))
        return false;
    sty_map seen = {0};
    bool is_found = has_const_member(type, &seen);
    sty_map_release(&seen);
    return is_found;
}

bool cr_check_target(cr_reader *r, const zot_object *target, const char *sign, sty_position at)
{
    if (!cr_is_lvalue(target))
        return cr_error(r, at, "'%s' needs an lvalue to change", sign);
    const zot_object *type = cr_type_of(target);
    bool is_changeable = cr_is(target, CR_IS_SCALAR) ||
                         (cr_is(target, CR_IS_GROUP | CR_IS_VECTOR) && suif_type_is_complete(type));
    return (is_changeable && !is_read_only(type)) ||
           cr_error(r, at, "'%s' cannot change an object of type '%s'", sign, cr_describe(r, type));
}
