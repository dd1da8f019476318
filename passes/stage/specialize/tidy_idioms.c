/* What C has shorter words for:
 *
 *     *(p + i)         p[i]             i = 0; while (i < n) { ...; i++; }
 *     &a[0]            a                for (i = 0; i < n; i++) ...
 */
#include <suif/build.h>
#include <zot/walk.h>

#include "tidy_steps.h"

enum { MAX_CHAIN = 32 }; /* of tests, in one run of `&&` */

/* The element that the sum points to, made of its parts; NULL if it is no such sum. */
static zot_object *take_subscript(zot_object *sum, const zot_object *value)
{
    int64_t back = 0;
    if (!tidy_is_operand(sum, SUIF_ADD) && !(tidy_is_operand(sum, SUIF_SUBTRACT) &&
                                             tidy_small_constant(suif_binary_right(sum), &back)))
        return NULL;
    zot_object *base = suif_binary_left(sum), *type = suif_type_element(tidy_type_of(base));
    if (!suif_is_pointer_type(tidy_type_of(base)) || !tidy_is_quiet(type) ||
        !suif_type_is_scalar(type) || !suif_same_type(tidy_type_of(base), tidy_type_of(sum)) ||
        !suif_same_type(suif_bare_type(type), tidy_type_of(value)))
        return NULL;
    zot_object *index = back ? suif_make_integer(suif_c_type(zot_root(type), SUIF_TYPE_INT), -back)
                             : zot_detach(suif_binary_right(sum));
    return suif_c_new_subscript(zot_context_of(sum), type, zot_detach(base), index);
}

static void write_load(zot_object *load)
{
    zot_object *element =
        tidy_is_operand(load, SUIF_LOAD) ? take_subscript(suif_load_address(load), load) : NULL;
    if (element)
        tidy_replace(load, element);
}

static void write_store(zot_object *store)
{
    zot_object *address = suif_store_address(store), *value = suif_store_value(store);
    if (zot_id(zot_owner(store)) != SUIF_EVAL || !tidy_is_pure(address) ||
        (suif_qualifiers(suif_type_element(tidy_type_of(address))) & SUIF_CONST))
        return;
    zot_object *element = take_subscript(address, value);
    if (element)
        tidy_replace(store, suif_c_new_assign(zot_context_of(store),
                                              suif_unqualified(pyg_instruction_type(element)),
                                              element, zot_detach(value)));
}

static void write_first_element(zot_object *reference)
{
    const zot_object *array = suif_array_reference_address(reference), *user = zot_owner(reference);
    bool is_entered = zot_first_child(user) == reference &&
                      (suif_is_load(user) || suif_is_store(user) || suif_is_field_access(user) ||
                       suif_is_array_reference(user));
    int64_t index;
    if (is_entered || !tidy_is_operand(reference, SUIF_ARRAY_REFERENCE) ||
        !tidy_is_operand(array, SUIF_LOAD_ADDRESS) ||
        !tidy_small_constant(suif_array_reference_index(reference), &index) || index != 0)
        return;
    zot_object *symbol = suif_load_address_symbol(array), *type = pyg_symbol_type(symbol);
    if (!suif_is_array_type(suif_bare_type(type)) || !tidy_is_quiet(type) ||
        !suif_same_type(suif_type_element(type), suif_type_element(tidy_type_of(reference))))
        return;
    zot_context *context = zot_context_of(symbol);
    zot_object *pointer = pyg_instruction_type(reference);
    /* A string literal has no name. */
    tidy_replace(reference, *pyg_sto_name(symbol)
                                ? suif_c_new_decay(context, pointer,
                                                   suif_new_load_variable(context, type, symbol))
                                : suif_new_load_address(context, pointer, symbol));
}

/* Whether C converts between the pointer types with no warning, as the second points to void. */
static bool is_to_void(const zot_object *from, const zot_object *to)
{
    const zot_object *source = suif_type_element(from), *target = suif_type_element(to);
    return suif_is_pointer_type(from) && pyg_is_void_type(suif_bare_type(target)) &&
           !pyg_is_procedure_type(suif_bare_type(source)) &&
           !(suif_qualifiers(source) & ~suif_qualifiers(target));
}

/* The printer leaves a cast out only where C converts in the same way without it. Compilers
 * warn of an index that is a bare `char`. */
static void unwrite_cast(zot_object *conversion)
{
    const zot_object *user = zot_owner(conversion), *to = tidy_type_of(conversion);
    const zot_object *from = tidy_type_of(suif_unary_operand(conversion));
    bool is_assigned = suif_c_is_assign(user) || suif_is_store(user) || suif_is_return(user);
    bool is_index = suif_is_array_reference(user) ||
                    (pyg_is_instruction(user) && suif_is_pointer_type(tidy_type_of(user)));
    bool is_between_integers =
        !is_index && suif_type_is_integral(from) && suif_type_is_integral(to);
    if ((is_between_integers && (is_assigned || suif_type_size(to) > suif_type_size(from))) ||
        (suif_is_call(user) && suif_is_pointer_type(to) && is_to_void(from, to)))
        suif_convert_set_is_implicit(conversion, true);
}

/* A number that is compared with a `char` is a character. */
static void spell_character(const zot_object *comparison)
{
    const zot_object *left = suif_binary_left(comparison), *file_set = zot_root(comparison);
    zot_object *right = suif_binary_right(comparison);
    if (zot_id(left) != SUIF_CONVERT || !tidy_is_operand(right, SUIF_CONSTANT) ||
        tidy_type_of(suif_unary_operand(left)) != suif_c_type(file_set, SUIF_TYPE_CHAR) ||
        tidy_type_of(right) != suif_c_type(file_set, SUIF_TYPE_INT) ||
        suif_constant_spelling(right))
        return;
    int64_t code = sty_int_to_i64(suif_constant_value(right));
    if (code == 0 || code == '\n')
        suif_constant_set_spelling(right, code ? "'\\n'" : "'\\0'");
    else if (code >= ' ' && code <= '~' && code != '\'' && code != '\\')
        suif_constant_set_spelling(right, (char[]){'\'', (char)code, '\'', '\0'});
}

/* `a && (b && c)` is `a && b && c`. The operands are in that form already. */
static void drop_parentheses(zot_object *outer)
{
    zot_object *right = suif_short_circuit_right(outer), *first = right;
    if (!tidy_is_operand(right, zot_id(outer)) || !tidy_is_operand(outer, zot_id(outer)) ||
        !suif_same_type(tidy_type_of(right), tidy_type_of(outer)))
        return;
    for (unsigned depth = 0; tidy_is_operand(first, zot_id(outer)); depth++) {
        if (depth == MAX_CHAIN)
            return;
        first = suif_short_circuit_left(first);
    }
    zot_replace(outer, zot_detach(right));
    zot_replace(first, outer);
    suif_short_circuit_set_right(outer, first);
}

/* The variable that an expression of that class changes, or NULL. */
static zot_object *target_of(const zot_object *core, unsigned id)
{
    const zot_object *target = core && zot_id(core) == id ? zot_first_child(core) : NULL;
    return suif_is_load_variable(target) ? suif_load_variable_symbol(target) : NULL;
}

static void write_for(zot_object *loop)
{
    zot_object *body = suif_loop_body(loop), *start = zot_previous(loop);
    if (zot_id(body) != PYG_STATEMENT_LIST || suif_loop_continue_label(loop) ||
        !tidy_is_plain(loop))
        return;
    zot_object *last = zot_last(pyg_statement_list_statements(body)), *step = tidy_core(last);
    const zot_object *index = target_of(tidy_core(start), SUIF_C_ASSIGN);
    const zot_object *test = suif_while_condition(loop);
    const zot_object *tested = suif_is_binary(test) ? suif_binary_left(test) : test;
    if (!index || !suif_is_load_variable(tested) || suif_load_variable_symbol(tested) != index ||
        (target_of(step, SUIF_C_INCREMENT) != index &&
         target_of(step, SUIF_C_COMPOUND_ASSIGN) != index))
        return;
    zot_object *counted = suif_c_new_for(zot_context_of(loop), zot_detach(body));
    suif_c_for_set_start(counted, zot_detach(start));
    suif_c_for_set_condition(counted, zot_detach(suif_while_condition(loop)));
    suif_c_for_set_step(counted, zot_detach(step));
    suif_loop_set_break_label(counted, suif_loop_break_label(loop));
    pyg_set_position(counted, zot_position(loop));
    zot_discard(last);
    zot_replace(loop, counted);
    zot_discard(loop);
}

void tidy_write_idioms(zot_object *procedure)
{
    ZOT_EACH_UPWARD (code, pyg_procedure_body(procedure), &pyg_szot_class) {
        if (!tidy_is_plain(code))
            continue;
        switch (zot_id(code)) {
        case SUIF_LOAD: write_load(code); break;
        case SUIF_STORE: write_store(code); break;
        case SUIF_ARRAY_REFERENCE: write_first_element(code); break;
        case SUIF_CONVERT: unwrite_cast(code); break;
        case SUIF_EQUAL:
        case SUIF_NOT_EQUAL:
        case SUIF_LESS:
        case SUIF_LESS_EQUAL:
        case SUIF_GREATER:
        case SUIF_GREATER_EQUAL: spell_character(code); break;
        case SUIF_SC_AND:
        case SUIF_SC_OR: drop_parentheses(code); break;
        case SUIF_WHILE: write_for(code); break;
        default: break;
        }
    }
}
