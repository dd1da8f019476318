/* Choosing among functions by the types of the arguments, as <tgmath.h> needs: clang's attribute
 * `overloadable`, and gcc's `__builtin_tgmath`. */
#include "declarations.h"
#include "expressions.h"

/* How well an argument fits a parameter, the best first. */
typedef enum fit { EXACT, PROMOTED, CONVERTED, TO_COMPLEX, IN_ELLIPSIS, UNFIT } fit;

bool cr_find_overload(cr_reader *r, const cr_specifiers *list, const cr_declarator *declarator,
                      const zot_object *type)
{
    cr_name *name = declarator->name;
    if (cr_category_of(type) != CR_IS_FUNCTION ||
        (!cr_find_attribute(list->attributes, CR_OVERLOADABLE) &&
         !cr_find_attribute(declarator->attributes, CR_OVERLOADABLE)))
        return false;
    if (list->storage != SUIF_C_DECLARATION_STORAGE_STATIC || (name->linked && !name->overloads)) {
        cr_error(r, declarator->at,
                 "'overloadable' is supported only if all are static and say it");
        return false;
    }
    name->linked = NULL;
    name->declarators = NULL;
    for (const cr_link *link = name->overloads; link; link = link->next)
        if (suif_c_compatible(pyg_symbol_type(link->object), type))
            name->linked = link->object;
    if (name->ordinary && name->ordinary->scope == r->scope)
        name->ordinary->subject = NULL;
    return true;
}

void cr_note_overload(cr_reader *r, cr_name *name)
{
    for (const cr_link *link = name->overloads; link; link = link->next)
        if (link->object == name->linked)
            return;
    cr_link *link = sty_pool_alloc_zeroed(&r->pool, sizeof *link);
    link->object = name->linked;
    link->next = name->overloads;
    name->overloads = link;
    /* Tells printers that the shared name is no clash. */
    pyg_azot_append_annotes(name->linked,
                            cr_made(r, suif_c_new_attribute(r->context, "overloadable")));
}

static fit pointer_fit(const zot_object *from, const zot_object *to)
{
    if (suif_qualifiers(from) & ~suif_qualifiers(to))
        return UNFIT;
    if (suif_c_compatible_unqualified(from, to))
        return PROMOTED;
    return cr_category_of(to) == CR_IS_VOID ? CONVERTED : UNFIT;
}

static fit fit_of(cr_reader *r, const zot_object *function, size_t index, const zot_object *value)
{
    if (index >= suif_basic_procedure_type_arguments_count(function))
        return suif_basic_procedure_type_has_varargs(function) ? IN_ELLIPSIS : UNFIT;
    const zot_object *to = suif_bare_type(suif_basic_procedure_type_arguments_at(function, index));
    const zot_object *from = suif_bare_type(cr_type_of(value));
    unsigned source = cr_category_of(from), target = cr_category_of(to);
    if (suif_c_compatible(from, to))
        return EXACT;
    if (source == CR_IS_POINTER && target == CR_IS_POINTER)
        return pointer_fit(suif_type_element(from), suif_type_element(to));
    if (target == CR_IS_POINTER)
        return cr_is_null_pointer(value) ? CONVERTED : UNFIT;
    if (!(source & CR_IS_ARITHMETIC) || !(target & CR_IS_ARITHMETIC))
        return UNFIT;
    if ((source == CR_IS_INTEGER && suif_bare_type(cr_promoted_type(r, value)) == to) ||
        (from == r->types[SUIF_TYPE_FLOAT] && to == r->types[SUIF_TYPE_DOUBLE]))
        return PROMOTED;
    return (source == CR_IS_COMPLEX) == (target == CR_IS_COMPLEX) ? CONVERTED : TO_COMPLEX;
}

static const zot_object *function_of(const cr_link *overload)
{
    return suif_bare_type(pyg_symbol_type(overload->object));
}

static bool is_viable(cr_reader *r, const zot_object *function, cr_list arguments)
{
    size_t index = 0;
    for (const cr_link *link = arguments.first; link; link = link->next)
        if (fit_of(r, function, index++, link->object) == UNFIT)
            return false;
    return index >= suif_basic_procedure_type_arguments_count(function);
}

/* Whether `a` fits some argument better than `b` does, and none worse. */
static bool beats(cr_reader *r, const zot_object *a, const zot_object *b, cr_list arguments)
{
    bool is_better = false;
    size_t index = 0;
    for (const cr_link *link = arguments.first; link; link = link->next, index++) {
        fit own = fit_of(r, a, index, link->object), other = fit_of(r, b, index, link->object);
        if (own > other)
            return false;
        is_better |= own < other;
    }
    return is_better;
}

static bool is_best(cr_reader *r, const cr_name *name, const cr_link *overload, cr_list arguments)
{
    if (!is_viable(r, function_of(overload), arguments))
        return false;
    for (const cr_link *other = name->overloads; other; other = other->next)
        if (other != overload && is_viable(r, function_of(other), arguments) &&
            !beats(r, function_of(overload), function_of(other), arguments))
            return false;
    return true;
}

bool cr_is_overloaded(const cr_name *name)
{
    return name->overloads && name->overloads->next && name->ordinary &&
           name->ordinary->subject == name->linked;
}

zot_object *cr_call_overloaded(cr_reader *r, const cr_name *name, cr_list arguments,
                               sty_position at)
{
    for (cr_link *link = arguments.first; link; link = link->next)
        if (!(link->object = cr_value(r, link->object, link->at)))
            return NULL;
    for (const cr_link *each = name->overloads; each; each = each->next) {
        if (!is_best(r, name, each, arguments))
            continue;
        zot_object *type = suif_pointer_to(r->file_set, pyg_symbol_type(each->object));
        return cr_call(r, cr_made(r, suif_new_load_address(r->context, type, each->object)),
                       arguments, at);
    }
    return cr_error(r, at, "no single overload of '%s' fits these arguments best", name->text);
}

/* The prototype that an argument of `__builtin_tgmath` names, or NULL. */
static const zot_object *candidate(const zot_object *argument)
{
    if (!argument || !cr_is(argument, CR_IS_POINTER))
        return NULL;
    const zot_object *type = suif_bare_type(suif_type_element(cr_type_of(argument)));
    return suif_is_basic_procedure_type(type) ? type : NULL;
}

static zot_object *parameter_type(const zot_object *function, size_t index)
{
    return index < suif_basic_procedure_type_arguments_count(function)
               ? suif_bare_type(suif_basic_procedure_type_arguments_at(function, index))
               : NULL;
}

/* A parameter is generic if the candidates disagree on its type. */
static bool is_generic(const zot_object *first, size_t index)
{
    for (const zot_object *each = first; candidate(each); each = zot_next(each))
        if (parameter_type(candidate(each), index) != parameter_type(candidate(first), index))
            return true;
    return false;
}

/* The common type of the generic arguments, in which integers count as `double`. */
static zot_object *generic_type(cr_reader *r, const zot_object *first, size_t *place)
{
    const zot_object *value = first;
    while (candidate(value))
        value = zot_next(value);
    zot_object *common = NULL;
    for (size_t i = 0; value; value = zot_next(value), i++) {
        if (!is_generic(first, i) || !cr_is(value, CR_IS_ARITHMETIC))
            continue;
        zot_object *type = suif_bare_type(cr_type_of(value));
        if (cr_is(value, CR_IS_INTEGER))
            type = r->types[SUIF_TYPE_DOUBLE];
        else if (cr_is(value, CR_IS_COMPLEX) && !suif_is_float_type(suif_type_element(type)))
            type = suif_complex_of(r->file_set, r->types[SUIF_TYPE_DOUBLE]);
        common = common ? suif_c_common_type(r->file_set, common, type) : type;
        *place = i;
    }
    return common;
}

static zot_object *result_taking(const zot_object *first, size_t place, const zot_object *type)
{
    for (const zot_object *each = first; candidate(each); each = zot_next(each))
        if (parameter_type(candidate(each), place) == type)
            return suif_type_result(candidate(each));
    return NULL;
}

zot_object *cr_tgmath_type(cr_reader *r, const zot_object *first)
{
    if (!candidate(first))
        return NULL;
    zot_object *result = suif_type_result(candidate(first));
    const zot_object *each = first;
    while (candidate(each) && suif_type_result(candidate(each)) == result)
        each = zot_next(each);
    if (!candidate(each))
        return result;
    size_t place = 0;
    zot_object *type = generic_type(r, first, &place);
    if (!type)
        return NULL;
    result = result_taking(first, place, type);
    if (result || cr_category_of(type) == CR_IS_COMPLEX)
        return result;
    return result_taking(first, place, suif_complex_of(r->file_set, type));
}
