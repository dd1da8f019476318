/* Reductions. Each thread starts from the operator's identity, and in the end combines its result
 * with the original, under a lock. The copy of an array is on the heap and holds only the section,
 * so the body reaches it through a pointer that is moved back by the section's start. */
#include "threads.h"

typedef struct operation {
    const char *identity;    /* of the type $1; NULL if that is one of its limits */
    const char *combination; /* of the original $1 with the copy $2 */
} operation;

static const operation operations[] = {
    [SUIF_OMP_CLAUSE_OPERATOR_ADD] = {"0", "$1 += $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_SUBTRACT] = {"0", "$1 += $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_MULTIPLY] = {"1", "$1 = $1 * $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_AND] = {"($1)-1", "$1 &= $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_OR] = {"0", "$1 |= $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_XOR] = {"0", "$1 ^= $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_LOGICAL_AND] = {"1", "$1 = $1 && $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_LOGICAL_OR] = {"0", "$1 = $1 || $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_MINIMUM] = {NULL, "if ($2 < $1) $1 = $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM] = {NULL, "if ($2 > $1) $1 = $2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_EQUIVALENT] = {"1", "$1 = !$1 == !$2;"},
    [SUIF_OMP_CLAUSE_OPERATOR_NOT_EQUIVALENT] = {"0", "$1 = !$1 != !$2;"},
};

static zot_object *identity(threads_construct *job, const zot_object *clause, zot_object *type)
{
    const operation *chosen = &operations[suif_omp_clause_operator(clause)];
    bool wants_largest = suif_omp_clause_operator(clause) == SUIF_OMP_CLAUSE_OPERATOR_MINIMUM;
    if (!chosen->combination || !suif_type_is_arithmetic(type))
        threads_refuse(job, "a reduction needs an operator, and numbers to work on");
    if (chosen->identity)
        return threads_expression(job, SUIF_HOLES(type), "%s", chosen->identity);
    if (!suif_type_is_integral(type))
        return threads_expression(job, NULL, "%s__builtin_inff()", wants_largest ? "" : "-");
    if (!suif_type_is_signed(type))
        return threads_expression(job, SUIF_HOLES(type), "($1)%d", wants_largest ? -1 : 0);
    return threads_expression(job, SUIF_HOLES(type),
                              wants_largest ? "((($1)1 << %d) - 1) * 2 + 1" : "(($1)1 << %d) * -2",
                              (int)suif_type_size(type) - 2);
}

static zot_object *innermost_element(zot_object *type)
{
    while (suif_is_array_type(suif_bare_type(type)))
        type = suif_type_element(type);
    return suif_unqualified(type);
}

static void reach_through(zot_object *body, const zot_object *array, zot_object *pointer)
{
    ZOT_EACH_UPWARD (part, body, &pyg_instruction_class) {
        zot_object *type = pyg_instruction_type(part), *fresh = NULL;
        if (suif_is_load_variable(part) && suif_load_variable_symbol(part) == array)
            fresh = suif_new_load(zot_context_of(part), type, suif_make_read(pointer));
        else if (suif_is_load_address(part) && suif_load_address_symbol(part) == array)
            fresh = suif_make_convert(type, suif_make_read(pointer));
        if (!fresh)
            continue;
        for (size_t i = 0; i < pyg_instruction_destinations_count(part); i++)
            pyg_instruction_append_destinations(fresh, pyg_instruction_destinations_at(part, i));
        zot_replace(part, fresh);
        zot_discard(part);
    }
}

/* The number of numbers in the section that starts at the variable `first`. */
static zot_object *count_elements(threads_construct *job, const zot_object *item, zot_object *first,
                                  zot_object *element)
{
    zot_object *array = suif_omp_item_variable(item), *count = suif_omp_item_count(item);
    if (count)
        return threads_expression(job, SUIF_HOLES(array, element, count),
                                  "$3 > 0 ? $3 * (sizeof *$1 / sizeof($2)) : 0");
    if (!suif_is_array_type(suif_bare_type(pyg_symbol_type(array))))
        threads_refuse(job, "the section of a pointer needs a length");
    return threads_expression(job, SUIF_HOLES(array, element, first),
                              "(sizeof $1 - $3 * sizeof *$1) / sizeof($2)");
}

static void open_array(threads_construct *job, threads_copy *copy, const zot_object *item,
                       zot_object *body)
{
    zot_object *array = copy->original, *type = pyg_symbol_type(array);
    zot_object *element = innermost_element(suif_type_element(type));
    zot_object *pointer = suif_pointer_to(job->file_set, element);
    zot_object *number = suif_c_type(job->file_set, SUIF_TYPE_LONG);
    zot_object *start = suif_omp_item_first(item);
    zot_object *first =
        threads_declare(job, "first", number, start ? start : suif_int(job->run, 0));
    copy->count = threads_declare(job, "count", number, count_elements(job, item, first, element));
    copy->targets = threads_declare(
        job, "totals", pointer,
        threads_expression(job, SUIF_HOLES(pointer, array, first), "($1)($2 + $3)"));
    copy->elements = threads_declare(job, "parts", pointer,
                                     threads_expression(job, SUIF_HOLES(copy->count, element),
                                                        "__suif_omp_allocate($1 * sizeof($2))"));
    threads_emit(job,
                 SUIF_HOLES(copy->elements, copy->count, identity(job, copy->reduction, element)),
                 "{ long at; for (at = 0; at < $2; at++) $1[at] = $3; }");
    bool is_whole = suif_is_array_type(suif_bare_type(type));
    zot_object *base =
        threads_declare(job, pyg_sto_name(array),
                        is_whole ? suif_pointer_to(job->file_set, type)
                                 : suif_pointer_to(job->file_set, suif_type_element(type)),
                        threads_expression(job, SUIF_HOLES(copy->elements, first, array),
                                           "(void *)((unsigned long)$1 - $2 * sizeof *$3)"));
    if (base && is_whole)
        reach_through(body, array, base);
    else
        copy->copy = base;
}

void threads_open_reduction(threads_construct *job, threads_copy *copy, const zot_object *item,
                            zot_object *body)
{
    zot_object *type = pyg_symbol_type(copy->original);
    bool is_section = suif_omp_item_first(item) || suif_omp_item_count(item);
    if (suif_is_array_type(suif_bare_type(type)) || (is_section && suif_type_element(type)))
        open_array(job, copy, item, body);
    else
        copy->copy = threads_declare(job, pyg_sto_name(copy->original), type,
                                     identity(job, copy->reduction, suif_unqualified(type)));
}

void threads_combine(threads_construct *job, const threads_copy *copy)
{
    const char *combination = operations[suif_omp_clause_operator(copy->reduction)].combination;
    if (!copy->elements) {
        threads_emit(job, SUIF_HOLES(copy->original, copy->copy), "%s", combination);
        return;
    }
    zot_object *total = threads_expression(job, SUIF_HOLES(copy->targets, copy->count), "$1[$2]");
    zot_object *part = threads_expression(job, SUIF_HOLES(copy->elements, copy->count), "$1[$2]");
    threads_emit(job, SUIF_HOLES(total, part, copy->count, copy->elements),
                 "while ($3-- > 0) { %s } __suif_omp_release($4);", combination);
}
