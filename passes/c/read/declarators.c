/* Declarators. The grammar meets their parts from the name outward, and each new part goes to the
 * front of a list, which is then the order in which they apply to the specifiers' type. */
#include "declarations.h"
#include "expressions.h"

enum { MAX_DIMENSIONS = 256, MAX_TYPE_PARTS = 1 << 17 };

cr_declarator *cr_declarator_of(cr_reader *r, cr_name *name, sty_position at)
{
    cr_declarator *declarator = CR_NEW(r, cr_declarator);
    declarator->name = name;
    declarator->at = at;
    return declarator;
}

cr_declarator *cr_derive(cr_reader *r, cr_declarator *inner, cr_derivation *step)
{
    if (!inner)
        inner = cr_declarator_of(r, NULL, step->at);
    step->next = inner->steps;
    inner->steps = step;
    if (!inner->outermost && step->kind != CR_ATTRIBUTED)
        inner->outermost = step;
    return inner;
}

cr_declarator *cr_pointer(cr_reader *r, cr_specifiers *qualifiers, cr_declarator *inner,
                          sty_position at)
{
    cr_derivation *step = CR_NEW(r, cr_derivation);
    step->kind = CR_POINTER_TO;
    step->at = at;
    step->qualifiers = qualifiers;
    step->attributes = qualifiers ? qualifiers->attributes : NULL;
    return cr_derive(r, inner, step);
}

cr_declarator *cr_parenthesized(cr_reader *r, cr_attribute *attributes, cr_declarator *inner)
{
    if (!attributes)
        return inner;
    cr_derivation *step = CR_NEW(r, cr_derivation);
    step->kind = CR_ATTRIBUTED;
    step->at = attributes->at;
    step->attributes = attributes;
    return cr_derive(r, inner, step);
}

cr_declarator *cr_with_tail(cr_reader *r, cr_declarator *declarator, const char *asm_name,
                            cr_attribute *attributes)
{
    if (!declarator)
        declarator = cr_declarator_of(r, NULL, STY_NOWHERE);
    declarator->asm_name = asm_name;
    declarator->attributes = cr_join_attributes(declarator->attributes, attributes);
    return declarator;
}

cr_derivation *cr_brackets(cr_reader *r, cr_specifiers *qualifiers, zot_object *count,
                           sty_position at)
{
    cr_derivation *step = CR_NEW(r, cr_derivation);
    step->kind = CR_ARRAY_OF;
    step->at = at;
    step->qualifiers = qualifiers;
    step->count = count;
    return step;
}

cr_derivation *cr_star_brackets(cr_reader *r, cr_specifiers *qualifiers, sty_position at)
{
    if (r->scope->kind != CR_PROTOTYPE)
        cr_error(r, at, "'[*]' is allowed only in a prototype");
    cr_derivation *step = cr_brackets(r, qualifiers, NULL, at);
    step->is_unspecified = r->scope->kind == CR_PROTOTYPE;
    return step;
}

static zot_object *new_array(cr_reader *r, zot_object *element, const cr_specifiers *keywords)
{
    if (!keywords)
        return suif_new_array_type(r->context, element);
    zot_object *array = suif_c_new_parameter_array_type(r->context, element);
    suif_c_parameter_array_type_set_is_static(array, keywords->storage != 0);
    suif_c_parameter_array_type_set_is_const(array, keywords->qualifiers & SUIF_CONST);
    suif_c_parameter_array_type_set_is_volatile(array, keywords->qualifiers & SUIF_VOLATILE);
    suif_c_parameter_array_type_set_is_restrict(array, keywords->qualifiers & SUIF_RESTRICT);
    return array;
}

static size_t count_dimensions(const zot_object *type)
{
    size_t count = 0;
    for (; suif_is_array_type(type = suif_bare_type(type)); type = suif_array_type_element(type))
        count++;
    return count;
}

/* Checks the brackets, and finds the count if it is constant. */
static bool check_array(cr_reader *r, const zot_object *element, const cr_derivation *step,
                        int64_t *count)
{
    if (cr_category_of(element) == CR_IS_FUNCTION || !suif_type_is_complete(element))
        return cr_error(r, step->at,
                        "an array cannot have elements of type '%s', which has no size",
                        cr_describe(r, element));
    if (count_dimensions(element) == MAX_DIMENSIONS)
        return cr_error(r, step->at, "an array has at most %d dimensions", MAX_DIMENSIONS);
    if (!step->count)
        return true;
    if (!cr_is(step->count, CR_IS_INTEGER))
        return cr_error(r, step->at, "the size of an array must be an integer");
    sty_int value;
    if (!suif_evaluate_integer(step->count, &value))
        return !step->qualifiers || !(step->qualifiers->qualifiers & SUIF_ATOMIC) ||
               cr_error(r, step->at, "'_Atomic' in brackets needs a constant size");
    *count = sty_int_to_i64(value);
    if (*count < 0)
        return cr_error(r, step->at, "the size of this array is negative");
    int64_t bits = suif_type_size(element);
    return bits <= 0 || *count < INT64_MAX / bits ||
           cr_error(r, step->at, "this array is too large");
}

static zot_object *array_type(cr_reader *r, zot_object *element, const cr_derivation *step)
{
    int64_t count = -1;
    if (!check_array(r, element, step, &count))
        return NULL;
    zot_object *array = new_array(r, element, step->qualifiers);
    suif_array_type_set_count(array, count);
    if (step->count && !cr_is_plain_number(step->count)) {
        suif_array_type_set_count_expression(array, step->count);
        suif_lay_out(r->file_set, array);
        return cr_keep_type(r, cr_named(r, array, NULL, step->at));
    }
    if (!step->count)
        suif_array_type_set_shape(array, step->is_unspecified ? SUIF_ARRAY_TYPE_SHAPE_UNSPECIFIED
                                                              : SUIF_ARRAY_TYPE_SHAPE_UNKNOWN);
    cr_drop(r, step->count);
    return suif_intern_type(r->file_set, array);
}

static zot_object *attributed(cr_reader *r, zot_object *type, const cr_attribute *list)
{
    type = cr_wrap_type(r, type, list);
    return type && !zot_owner(type) ? cr_keep_type(r, type) : type;
}

zot_object *cr_attributed_type(cr_reader *r, zot_object *type, cr_attribute *list)
{
    return attributed(r, cr_apply_mode(r, cr_apply_vector_size(r, type, list), list), list);
}

/* Counts the parts of the type, with its typedefs written out, up to just past the limit. */
static size_t count_parts(const zot_object *type, size_t count)
{
    while (type && ++count <= MAX_TYPE_PARTS) {
        type = suif_bare_type(type);
        if (!suif_is_basic_procedure_type(type)) {
            type = suif_is_pointer_type(type) ? suif_pointer_type_target(type)
                   : suif_is_array_type(type) ? suif_array_type_element(type)
                                              : NULL;
            continue;
        }
        for (size_t i = suif_basic_procedure_type_arguments_count(type); i-- > 0;)
            count = count_parts(suif_basic_procedure_type_arguments_at(type, i), count);
        type = suif_type_result(type);
    }
    return count;
}

/* Each typedef of a function can double a type, which comparing and printing then walk whole. */
static zot_object *function_type(cr_reader *r, zot_object *result, const cr_derivation *step)
{
    zot_object *type = cr_function_type(r, result, step);
    if (count_parts(type, 0) <= MAX_TYPE_PARTS)
        return type;
    return cr_error(r, step->at, "with its typedefs written out, this type has more than %d parts",
                    MAX_TYPE_PARTS);
}

static zot_object *apply_step(cr_reader *r, zot_object *type, const cr_derivation *step)
{
    switch (step->kind) {
    case CR_POINTER_TO:
        type = suif_pointer_to(r->file_set, type);
        if (step->qualifiers)
            type = cr_qualify(r, type, step->qualifiers->qualifiers, step->at);
        break;
    case CR_ARRAY_OF: return array_type(r, type, step);
    case CR_FUNCTION_OF: return function_type(r, type, step);
    case CR_ATTRIBUTED: break;
    }
    return step->attributes ? cr_attributed_type(r, type, step->attributes) : type;
}

static bool is_in_parameter(const cr_reader *r)
{
    return r->scope->kind == CR_PROTOTYPE || (r->scope->function && r->scope->function->is_in_head);
}

zot_object *cr_written_type(cr_reader *r, const cr_specifiers *list,
                            const cr_declarator *declarator)
{
    if (!declarator)
        return list->type;
    zot_object *type = cr_apply_vector_size(r, list->type, declarator->attributes);
    size_t parts = 0;
    for (const cr_derivation *step = declarator->steps; step && type; step = step->next) {
        if (++parts > MAX_TYPE_PARTS)
            return cr_error(r, step->at, "this declarator has more than %d parts", MAX_TYPE_PARTS);
        if (step->kind == CR_ARRAY_OF && step->qualifiers &&
            (step != declarator->outermost || !is_in_parameter(r)))
            return cr_error(r, step->at, "only a parameter's first brackets can hold keywords");
        type = apply_step(r, type, step);
    }
    return type;
}

zot_object *cr_declared_type(cr_reader *r, zot_object *written, const cr_specifiers *list,
                             const cr_declarator *declarator)
{
    zot_object *type = cr_apply_mode(r, written, list->attributes);
    return declarator ? cr_apply_mode(r, type, declarator->attributes) : type;
}

zot_object *cr_type_name(cr_reader *r, const cr_specifiers *list, const cr_declarator *declarator)
{
    if (list->storage || list->is_inline || list->is_noreturn || list->is_thread_local ||
        list->is_auto_type)
        return cr_error(r, list->at, "the name of a type can have only specifiers and qualifiers");
    zot_object *type = cr_declared_type(r, cr_written_type(r, list, declarator), list, declarator);
    return attributed(r, type, list->attributes);
}

static zot_object *strip(cr_reader *r, zot_object *type, bool is_argument);

static zot_object *strip_function(cr_reader *r, const zot_object *type)
{
    zot_object *copy = suif_new_basic_procedure_type(r->context);
    if (suif_type_result(type))
        pyg_procedure_type_append_results(copy, strip(r, suif_type_result(type), false));
    for (size_t i = 0; i < suif_basic_procedure_type_arguments_count(type); i++)
        suif_basic_procedure_type_append_arguments(
            copy, strip(r, suif_basic_procedure_type_arguments_at(type, i), true));
    suif_basic_procedure_type_set_has_varargs(copy, suif_basic_procedure_type_has_varargs(type));
    suif_basic_procedure_type_set_arguments_known(copy,
                                                  suif_basic_procedure_type_arguments_known(type));
    return suif_intern_type(r->file_set, copy);
}

static zot_object *strip_array(cr_reader *r, zot_object *type, bool is_argument)
{
    bool is_variable = suif_array_type_count(type) < 0 && suif_array_type_count_expression(type);
    if (is_variable && !is_argument)
        return type;
    zot_object *element = strip(r, suif_array_type_element(type), is_argument);
    zot_object *copy = suif_new_array_type(r->context, element);
    suif_array_type_set_count(copy, suif_array_type_count(type));
    suif_array_type_set_shape(copy, is_variable ? SUIF_ARRAY_TYPE_SHAPE_UNSPECIFIED
                                                : suif_array_type_shape(type));
    return suif_intern_type(r->file_set, copy);
}

static zot_object *strip(cr_reader *r, zot_object *type, bool is_argument)
{
    if (pyg_is_global_table(zot_owner(type)))
        return type;
    switch (zot_id(type)) {
    case SUIF_NAMED_TYPE: return strip(r, suif_named_type_base(type), is_argument);
    case PYG_QUALIFIED_TYPE:
        return suif_qualify(r->file_set, strip(r, pyg_qualified_type_base(type), is_argument),
                            suif_qualifiers(type));
    case SUIF_POINTER_TYPE:
        return suif_pointer_to(r->file_set, strip(r, suif_pointer_type_target(type), is_argument));
    case SUIF_C_VECTOR_TYPE:
        return cr_vector_of(r, strip(r, suif_c_vector_type_element(type), false),
                            suif_c_vector_type_count(type));
    case SUIF_ARRAY_TYPE: return strip_array(r, type, is_argument);
    case SUIF_BASIC_PROCEDURE_TYPE: return strip_function(r, type);
    default: return type;
    }
}

zot_object *cr_without_local_names(cr_reader *r, zot_object *type)
{
    return strip(r, type, false);
}
