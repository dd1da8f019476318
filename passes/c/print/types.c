/* Types as specifiers and declarators. A declarator is printed from the inside of its type out to
 * the name, and then from the name back in. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

#include <pyg/origin.h>

static unsigned own_qualifiers(const zot_object *type)
{
    return (pyg_qualified_type_is_const(type) ? SUIF_CONST : 0U) |
           (pyg_qualified_type_is_volatile(type) ? SUIF_VOLATILE : 0U) |
           (pyg_qualified_type_is_restrict(type) ? SUIF_RESTRICT : 0U) |
           (pyg_qualified_type_is_atomic(type) ? SUIF_ATOMIC : 0U);
}

void cp_print_qualifiers(cp_printer *p, unsigned qualifiers)
{
    if (qualifiers & SUIF_ATOMIC)
        cp_word(p, "_Atomic");
    if (qualifiers & SUIF_CONST)
        cp_word(p, "const");
    if (qualifiers & SUIF_VOLATILE)
        cp_word(p, "volatile");
    if (qualifiers & SUIF_RESTRICT)
        cp_word(p, "__restrict");
}

/* NULL for plain `void`. */
static const zot_object *written_result(cp_printer *p, const zot_object *function)
{
    const zot_object *carrier = cp_carrier_of_results(p, function);
    if (carrier)
        return carrier;
    if (pyg_procedure_type_results_count(function) > 0)
        return pyg_procedure_type_results_at(function, 0);
    return suif_c_is_function_type(function) ? suif_c_function_type_void_result(function) : NULL;
}

const zot_object *cp_result_of(cp_printer *p, const zot_object *function)
{
    const zot_object *result = written_result(p, function);
    return result ? result : suif_c_type(p->file_set, SUIF_TYPE_VOID);
}

cp_base cp_base_of(cp_printer *p, const zot_object *type)
{
    cp_base base = {type, 0};
    while (base.type) {
        switch (zot_id(base.type)) {
        case PYG_QUALIFIED_TYPE:
            base.qualifiers |= own_qualifiers(base.type);
            base.type = pyg_qualified_type_base(base.type);
            break;
        case SUIF_ARRAY_TYPE: base.type = suif_array_type_element(base.type); break;
        case SUIF_POINTER_TYPE: base = (cp_base){suif_pointer_type_target(base.type), 0}; break;
        case SUIF_BASIC_PROCEDURE_TYPE: base = (cp_base){written_result(p, base.type), 0}; break;
        case PYG_VOID_TYPE: return (cp_base){NULL, base.qualifiers};
        default:
            if (!suif_c_is_attributed_type(base.type))
                return base;
            base.type = suif_named_type_base(base.type);
        }
    }
    return base;
}

/* The operand makes sense only where it was written, which is where the type is first printed. */
static void print_typeof(cp_printer *p, const zot_object *type)
{
    const zot_object *operand = suif_c_typeof_type_operand(type);
    const zot_object *base = suif_named_type_base(type);
    cp_entity *entity = cp_entity_of(p, type);
    bool is_as_written = operand && !entity->was_printed && !p->in_supply &&
                         cp_same_value_type(pyg_instruction_type(operand), base);
    entity->was_printed = true;
    cp_word(p, "__typeof__(");
    if (is_as_written)
        cp_print_unevaluated(p, operand);
    else
        cp_print_type(p, base);
    cp_char(p, ')');
}

void cp_print_vector_size(cp_printer *p, const zot_object *vector)
{
    cp_word(p, "__attribute__((vector_size(");
    sty_put_number(p->out, suif_type_size(vector) / 8);
    cp_put(p, ")))");
}

void cp_print_base(cp_printer *p, cp_base base, unsigned style)
{
    const zot_object *type = base.type;
    cp_print_qualifiers(p, base.qualifiers);
    switch (type ? zot_id(type) : PYG_VOID_TYPE) {
    case PYG_VOID_TYPE: cp_word(p, "void"); break;
    case SUIF_BOOLEAN_TYPE:
    case SUIF_INTEGER_TYPE:
    case SUIF_FLOAT_TYPE: cp_word(p, pyg_sto_name(cp_c_scalar(p, type))); break;
    case SUIF_COMPLEX_TYPE:
        cp_print_base(p, cp_base_of(p, suif_bare_type(suif_complex_type_element(type))),
                      CP_MENTION);
        cp_word(p, "_Complex");
        break;
    case SUIF_C_VECTOR_TYPE:
        cp_print_base(p, cp_base_of(p, suif_c_vector_type_element(type)), CP_MENTION);
        if (!(style & CP_WITHOUT_VECTOR))
            cp_print_vector_size(p, type);
        break;
    case SUIF_GROUP_TYPE:
    case SUIF_ENUMERATED_TYPE: cp_print_tag(p, type, style & CP_WITH_BODY); break;
    case SUIF_NAMED_TYPE:
        if (suif_c_is_typeof_type(type))
            print_typeof(p, type);
        else
            cp_word(p, cp_use(p, type));
        break;
    default: cp_spell_type(p, type);
    }
}

static const zot_object *without_qualifiers(const zot_object *type)
{
    while (pyg_is_qualified_type(type))
        type = pyg_qualified_type_base(type);
    return type;
}

static bool has_suffix(const zot_object *type)
{
    type = without_qualifiers(type);
    return suif_is_array_type(type) || pyg_is_procedure_type(type);
}

/* Attributes follow a `*`, or else open a pair of parentheses, which must hold something. */
static bool attributes_need_parentheses(const zot_object *type, bool is_named, bool is_pointed_to)
{
    const zot_object *base = without_qualifiers(suif_named_type_base(type));
    if (suif_is_pointer_type(base))
        return false;
    return is_named || (is_pointed_to && has_suffix(base));
}

static void print_prefix(cp_printer *p, const zot_object *type, unsigned qualifiers, bool is_named,
                         bool is_pointed_to)
{
    switch (type ? zot_id(type) : PYG_VOID_TYPE) {
    case PYG_QUALIFIED_TYPE:
        print_prefix(p, pyg_qualified_type_base(type), qualifiers | own_qualifiers(type), is_named,
                     is_pointed_to);
        break;
    case SUIF_ARRAY_TYPE:
        print_prefix(p, suif_array_type_element(type), qualifiers, is_named, false);
        break;
    case SUIF_BASIC_PROCEDURE_TYPE:
        print_prefix(p, written_result(p, type), 0, is_named, false);
        break;
    case SUIF_POINTER_TYPE:
        print_prefix(p, suif_pointer_type_target(type), 0, is_named, true);
        cp_word(p, has_suffix(suif_pointer_type_target(type)) ? "(*" : "*");
        cp_print_qualifiers(p, qualifiers);
        break;
    case SUIF_NAMED_TYPE:
        if (!suif_c_is_attributed_type(type))
            break;
        print_prefix(p, suif_named_type_base(type), qualifiers, is_named, false);
        if (attributes_need_parentheses(type, is_named, is_pointed_to))
            cp_word(p, "(");
        cp_print_attributes(p, type);
        if (suif_named_type_bit_alignment(type) > cp_attribute_alignment(p, type))
            cp_print_alignment(p, suif_named_type_bit_alignment(type));
        break;
    }
}

void cp_note_sizes(cp_printer *p, const zot_object *variable)
{
    const zot_object *type = suif_bare_type(pyg_symbol_type(variable));
    for (unsigned depth = 0; suif_is_array_type(type) || suif_is_pointer_type(type); depth++) {
        if (suif_is_array_type(type) && suif_array_type_count(type) < 0) {
            cp_entity *entity = cp_entity_of(p, type);
            if (!entity->witness || !cp_visible(p, cp_entity_of(p, entity->witness))) {
                entity->witness = variable;
                entity->witness_depth = depth;
            }
        }
        type = suif_bare_type(suif_type_element(type));
    }
}

static void print_size_of_witness(cp_printer *p, const zot_object *witness, unsigned depth)
{
    cp_put(p, "sizeof(");
    for (unsigned i = 0; i < depth; i++)
        cp_char(p, '*');
    cp_put(p, cp_use(p, witness));
    cp_char(p, ')');
}

/* A variable count is evaluated once. Later mentions measure a variable that has the type. */
static void print_variable_count(cp_printer *p, const zot_object *type, cp_entity *entity)
{
    if (p->in_prototype && !cp_owning_scope(p, type)) {
        cp_char(p, '*');
    } else if (p->in_prototype || !entity->was_printed ||
               cp_held(p, suif_array_type_count_expression(type))) {
        const zot_object *count = suif_array_type_count_expression(type);
        cp_print_expression(p, cp_held(p, count) ? count : cp_as_index(p, count), CP_ARGUMENT);
    } else if (entity->witness) {
        print_size_of_witness(p, entity->witness, entity->witness_depth);
        cp_put(p, " / ");
        print_size_of_witness(p, entity->witness, entity->witness_depth + 1);
    } else {
        cp_refuse(p, type, "its size would be evaluated a second time");
    }
}

/* In C, a count is evaluated where a declaration or a cast mentions it. */
void cp_evaluate_bounds(cp_printer *p)
{
    ZOT_EACH_IN_LIST (type, pyg_table_types(p->scope->table)) {
        if (!suif_is_array_type(type))
            continue;
        const zot_object *lower = suif_array_type_lower_expression(type);
        const zot_object *count = suif_array_type_count_expression(type);
        if (lower) {
            cp_begin_item(p);
            cp_hold(p, lower, "lower");
            cp_end_item(p);
        }
        if (count && suif_array_type_count(type) < 0 && !cp_entity_of(p, type)->was_printed &&
            !pyg_comes_from_c(type)) {
            cp_begin_item(p);
            cp_hold(p, count, "count");
            cp_end_item(p);
        }
    }
}

static void print_count(cp_printer *p, const zot_object *type)
{
    const zot_object *written = suif_array_type_count_expression(type);
    int64_t count = suif_array_type_count(type);
    if (written || count >= 0)
        cp_gap(p);
    if (written) {
        cp_entity *entity = cp_entity_of(p, type);
        if (count < 0)
            print_variable_count(p, type, entity);
        else
            cp_print_as_written(p,
                                entity->was_printed || !cp_owning_scope(p, type) ? NULL : written,
                                sty_int_from_i64(p->lexicon, count));
        entity->was_printed = true;
    } else if (count >= 0) {
        sty_put_number(p->out, count);
    } else if (suif_array_type_shape(type) == SUIF_ARRAY_TYPE_SHAPE_UNSPECIFIED) {
        cp_word(p, "*");
    } else if (suif_array_type_shape(type) > SUIF_ARRAY_TYPE_SHAPE_UNSPECIFIED) {
        cp_refuse(p, type, "its shape is not known where it is declared");
    }
}

static void print_brackets(cp_printer *p, const zot_object *type)
{
    cp_need_complete(p, suif_array_type_element(type));
    cp_char(p, '[');
    if (suif_c_is_parameter_array_type(type)) {
        if (suif_c_parameter_array_type_is_static(type))
            cp_word(p, "static");
        cp_print_qualifiers(
            p, (suif_c_parameter_array_type_is_const(type) ? SUIF_CONST : 0U) |
                   (suif_c_parameter_array_type_is_volatile(type) ? SUIF_VOLATILE : 0U) |
                   (suif_c_parameter_array_type_is_restrict(type) ? SUIF_RESTRICT : 0U));
    }
    print_count(p, type);
    cp_char(p, ']');
}

static void print_suffix(cp_printer *p, const zot_object *type, bool is_named, bool is_pointed_to)
{
    switch (type ? zot_id(type) : PYG_VOID_TYPE) {
    case PYG_QUALIFIED_TYPE:
        print_suffix(p, pyg_qualified_type_base(type), is_named, is_pointed_to);
        break;
    case SUIF_ARRAY_TYPE:
        print_brackets(p, type);
        print_suffix(p, suif_array_type_element(type), is_named, false);
        break;
    case SUIF_BASIC_PROCEDURE_TYPE:
        cp_print_prototype(p, type);
        print_suffix(p, written_result(p, type), is_named, false);
        break;
    case SUIF_POINTER_TYPE:
        if (has_suffix(suif_pointer_type_target(type)))
            cp_char(p, ')');
        print_suffix(p, suif_pointer_type_target(type), is_named, true);
        break;
    case SUIF_NAMED_TYPE:
        if (!suif_c_is_attributed_type(type))
            break;
        if (attributes_need_parentheses(type, is_named, is_pointed_to))
            cp_char(p, ')');
        print_suffix(p, suif_named_type_base(type), is_named, false);
        break;
    }
}

void cp_declarator_prefix(cp_printer *p, const zot_object *type, bool is_named)
{
    print_prefix(p, type, 0, is_named, false);
}

void cp_declarator_suffix(cp_printer *p, const zot_object *type, bool is_named)
{
    print_suffix(p, type, is_named, false);
}

void cp_print_declarator(cp_printer *p, const zot_object *type, const char *name)
{
    bool is_named = *name != '\0';
    cp_declarator_prefix(p, type, is_named);
    if (is_named)
        cp_word(p, name);
    cp_declarator_suffix(p, type, is_named);
}

void cp_print_typed(cp_printer *p, const zot_object *type, const char *name)
{
    cp_print_base(p, cp_base_of(p, type), CP_MENTION);
    cp_print_declarator(p, type, name);
}

void cp_print_type(cp_printer *p, const zot_object *type)
{
    cp_print_typed(p, type, "");
}
