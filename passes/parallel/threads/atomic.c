/* `omp atomic`. Whatever does not involve the location is evaluated first, and once. The rest works
 * on a local value, which is swapped in if the location has not changed meanwhile:
 *
 *     v = x += f();       operand = f(), at = &x;
 *                         load(at, &seen);
 *                         do { value = seen; captured = value += operand; }
 *                         while (!compare_exchange(at, &seen, &value));
 *                         v = captured;
 *
 * A location that the processor cannot swap is changed under a lock. */
#include "threads.h"

#include <suif/constant.h>

typedef struct atomic {
    threads_construct *job;
    zot_object *operations[2]; /* the second is NULL unless the statement is a block */
    zot_object *location;      /* a copy of the lvalue */
    zot_object *value;         /* the variable that stands for it, if there is no lock */
    zot_object *address;       /* the variable that points to it, unless it is a bit-field */
    zot_object *capture;       /* the final assignment to `v`, or NULL */
} atomic;

static zot_object *unconverted(zot_object *value)
{
    while (suif_is_convert(value))
        value = suif_unary_operand(value);
    return value;
}

static zot_object *target_of(const zot_object *operation)
{
    if (suif_c_is_assign(operation))
        return suif_c_assign_target(operation);
    if (suif_c_is_compound_assign(operation))
        return suif_c_compound_assign_target(operation);
    return suif_c_is_increment(operation) ? suif_c_increment_target(operation) : NULL;
}

static zot_object *source_of(const zot_object *operation)
{
    return suif_c_is_assign(operation) ? unconverted(suif_c_assign_value(operation)) : NULL;
}

static zot_object *operation_of(const zot_object *statement)
{
    zot_object *only = suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL;
    return only && !zot_next(only) && target_of(only) ? only : NULL;
}

static bool is_same(const zot_object *a, const zot_object *b)
{
    return a && b && zot_equal(a, b);
}

static bool has_clause(const atomic *work, suif_omp_clause_kind_kind kind)
{
    return suif_omp_find_clause(work->job->directive, kind);
}

/* Finds the operations, and returns the location, or NULL if they have none of OpenMP's forms. */
static zot_object *find_location(atomic *work)
{
    zot_object *statement = work->job->statement, **operations = work->operations;
    bool captures = has_clause(work, SUIF_OMP_CLAUSE_KIND_CAPTURE);
    if (!captures || !suif_is_scope(statement)) {
        operations[0] = operation_of(statement);
        if (has_clause(work, SUIF_OMP_CLAUSE_KIND_READ))
            return source_of(operations[0]);
        return target_of(captures ? source_of(operations[0]) : operations[0]);
    }
    const zot_object *first = pyg_statement_list_statements(suif_scope_body(statement));
    if (!first || !zot_next(first) || zot_next(zot_next(first)))
        return NULL;
    operations[0] = operation_of(first);
    operations[1] = operation_of(zot_next(first));
    for (int i = 0; i < 2; i++)
        if (is_same(source_of(operations[i]), target_of(operations[1 - i])))
            return target_of(operations[1 - i]);
    return NULL;
}

static bool involves_location(const atomic *work, const zot_object *code)
{
    if (zot_equal(code, work->location))
        return true;
    if (target_of(code) || suif_is_binary(code) || suif_is_convert(code))
        ZOT_EACH_CHILD (part, code)
            if (involves_location(work, part))
                return true;
    return false;
}

/* Takes `fresh`, which is NULL after a failure. */
static void substitute(zot_object *old, zot_object *fresh)
{
    if (fresh && zot_replace(old, fresh))
        zot_discard(old);
}

static void separate_capture(atomic *work, zot_object *target)
{
    threads_construct *job = work->job;
    zot_object *captured =
        threads_declare(job, "captured", suif_unqualified(pyg_instruction_type(target)), NULL);
    work->capture = threads_expression(job, SUIF_HOLES(target, captured), "$1 = $2");
    substitute(target, suif_make_read(captured));
}

static void separate(atomic *work, zot_object *code)
{
    threads_construct *job = work->job;
    sty_int constant;
    if (zot_equal(code, work->location)) {
        if (work->value)
            substitute(code, suif_make_read(work->value));
        else if (work->address)
            substitute(code, threads_expression(job, SUIF_HOLES(work->address), "*$1"));
    } else if (code == target_of(zot_owner(code))) {
        separate_capture(work, code);
    } else if (involves_location(work, code)) {
        for (zot_object *part = zot_first_child(code), *next = NULL; part; part = next) {
            next = zot_next_sibling(part);
            if (pyg_is_instruction(part))
                separate(work, part);
        }
    } else if (!suif_evaluate_integer(code, &constant)) {
        zot_object *type = suif_unqualified(pyg_instruction_type(code));
        substitute(code, suif_make_read(threads_declare(job, "operand", type, code)));
    }
}

static bool can_swap(const threads_construct *job, const zot_object *type)
{
    return !suif_is_complex_type(suif_bare_type(type)) &&
           suif_type_size(type) <= suif_type_size(suif_c_type(job->file_set, SUIF_TYPE_LONG));
}

static void write_operation(const atomic *work)
{
    threads_construct *job = work->job;
    if (!work->value) {
        threads_emit(job, SUIF_HOLES(job->statement),
                     "__suif_omp_set_lock(&__suif_omp_atomic); $1;"
                     "__suif_omp_unset_lock(&__suif_omp_atomic);");
    } else if (has_clause(work, SUIF_OMP_CLAUSE_KIND_READ)) {
        threads_emit(job, SUIF_HOLES(job->statement, work->address, work->value),
                     "__atomic_load($2, &$3, 5); $1;");
    } else {
        zot_object *seen = threads_declare(job, "seen", pyg_symbol_type(work->value), NULL);
        threads_emit(
            job, SUIF_HOLES(job->statement, work->address, work->value, seen),
            "__atomic_load($2, &$4, 5);"
            "do { $3 = $4; $1; } while (!__atomic_compare_exchange($2, &$4, &$3, 1, 5, 5));");
    }
    if (work->capture)
        threads_emit(job, SUIF_HOLES(work->capture), "$1;");
}

void threads_lower_atomic(threads_construct *job)
{
    atomic work = {.job = job};
    zot_object *location = find_location(&work);
    zot_object *type = location ? pyg_instruction_type(location) : NULL;
    if (!type || !suif_type_is_scalar(type)) {
        threads_refuse(job, "its statement has none of the forms that 'atomic' takes");
        return;
    }
    if (!suif_c_is_member(location) || suif_field_bit_width(suif_c_member_field(location)) < 0) {
        work.address = threads_declare(job, "at", suif_pointer_to(job->file_set, type),
                                       threads_expression(job, SUIF_HOLES(location), "&$1"));
        if (can_swap(job, type))
            work.value = threads_declare(job, "value", suif_unqualified(type), NULL);
    }
    work.location = zot_clone(location, NULL);
    for (size_t i = 0; i < STY_COUNT(work.operations) && work.operations[i]; i++)
        separate(&work, work.operations[i]);
    zot_discard(work.location);
    write_operation(&work);
}
