/* The cheap tests, on a system of linear inequalities in machine integers.
 *
 * Dividing each row by the GCD of its coefficients is the GCD test. Putting the limits of each
 * unknown in its place is Banerjee's test, here for all subscripts at once and for limits that are
 * not constant (Fourier and Motzkin's method). A step that has a coefficient of 1 on one side loses
 * no integer, so that most answers are exact and isl is not needed. */
#include "question.h"

enum { MOST_COLUMNS = 40, MOST_ROWS = 128, CONSTANT = 0, DISTANCE = 1 };

/* The sum of each coefficient times its column is not negative. */
typedef struct row {
    int64_t at[MOST_COLUMNS];
    bool is_equation; /* its opposite is a row too */
} row;

typedef struct tableau {
    row rows[MOST_ROWS], taken[MOST_ROWS];
    const suif_monomial *columns[MOST_COLUMNS];
    uint32_t row_count, column_count;
    bool is_empty, is_relaxed;
} tableau;

static int64_t gcd(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

/* Small enough to be negated, or added to another such. */
static bool is_moderate(int64_t value)
{
    return value > INT64_MIN / 2 && value < INT64_MAX / 2;
}

static bool is_parallel(const tableau *t, const row *a, const row *b, int64_t sign)
{
    for (uint32_t i = t->column_count; i-- > DISTANCE;)
        if (a->at[i] != sign * b->at[i])
            return false;
    return true;
}

static void add_row(tableau *t, row *added)
{
    int64_t divisor = 0, *constant = &added->at[CONSTANT];
    for (uint32_t i = DISTANCE; i < t->column_count && divisor != 1; i++)
        if (added->at[i] != 0)
            divisor = gcd(added->at[i], divisor);
    if (divisor == 0) {
        t->is_empty |= *constant < 0;
        return;
    }
    for (uint32_t i = DISTANCE; divisor > 1 && i < t->column_count; i++)
        added->at[i] /= divisor;
    *constant = *constant / divisor - (*constant % divisor < 0);

    row *place = NULL;
    added->is_equation = false;
    for (row *it = t->rows; it < t->rows + t->row_count; it++) {
        if (is_parallel(t, it, added, 1)) {
            if (it->at[CONSTANT] <= *constant)
                return;
            place = it;
        } else if (is_parallel(t, it, added, -1)) {
            t->is_empty |= it->at[CONSTANT] + *constant < 0;
            added->is_equation = it->at[CONSTANT] + *constant == 0;
        }
    }
    if (!place && t->row_count < MOST_ROWS)
        place = &t->rows[t->row_count++];
    if (place)
        *place = *added;
    else
        t->is_relaxed = true;
}

/* A product, or an atom of any kind, is an unknown of its own. MOST_COLUMNS if there is no room. */
static uint32_t column_of(tableau *t, const suif_monomial *term)
{
    if (term->degree == 0)
        return CONSTANT;
    for (uint32_t i = DISTANCE + 1; i < t->column_count; i++)
        if (dependence_is_same_product(t->columns[i], term))
            return i;
    if (t->column_count == MOST_COLUMNS)
        return MOST_COLUMNS;
    t->is_relaxed |= term->degree == 1 && !dependence_is_leaf(term->factors[0]);
    t->columns[t->column_count] = term;
    return t->column_count++;
}

/* Adds `sign * (sym - distance * DISTANCE) >= 0`. */
static void add_sym(tableau *t, const suif_sym *sym, int64_t sign, int64_t distance)
{
    row added = {.at[DISTANCE] = -sign * distance * sym->denominator};
    for (uint32_t i = 0; i < sym->term_count; i++) {
        uint32_t column = column_of(t, &sym->terms[i]);
        if (column == MOST_COLUMNS || !is_moderate(sym->terms[i].coefficient)) {
            t->is_relaxed = true;
            return;
        }
        added.at[column] = sign * sym->terms[i].coefficient;
    }
    add_row(t, &added);
}

static void add_constraint(tableau *t, const suif_sym *sym, dependence_relation relation)
{
    if (relation != DEPENDENCE_IS_TRUE) {
        add_sym(t, sym, 1, 0);
        if (relation == DEPENDENCE_IS_ZERO)
            add_sym(t, sym, -1, 0);
        return;
    }
    const suif_atom *atom = suif_sym_atom(sym);
    int64_t value;
    if (suif_sym_is_integer(sym, &value))
        t->is_empty |= value == 0;
    else if (atom && atom->kind == SUIF_ATOM_NOT_NEGATIVE)
        add_constraint(t, atom->operands[0], DEPENDENCE_IS_NOT_NEGATIVE);
    else if (atom && atom->kind == SUIF_ATOM_ZERO)
        add_constraint(t, atom->operands[0], DEPENDENCE_IS_ZERO);
    else
        t->is_relaxed = true;
}

static void add_sum(tableau *t, const row *a, int64_t a_times, const row *b, int64_t b_times)
{
    row sum = {0};
    for (uint32_t i = 0; i < t->column_count; i++) {
        int64_t left, right;
        if (__builtin_mul_overflow(a->at[i], a_times, &left) ||
            __builtin_mul_overflow(b->at[i], b_times, &right) ||
            __builtin_add_overflow(left, right, &sum.at[i]) || !is_moderate(sum.at[i])) {
            t->is_relaxed = true;
            return;
        }
    }
    add_row(t, &sum);
}

/* Moves the rows that have the column to `taken`, and returns how many. */
static uint32_t take_rows(tableau *t, uint32_t column)
{
    uint32_t count = 0;
    for (uint32_t i = t->row_count; i-- > 0;)
        if (t->rows[i].at[column] != 0) {
            t->taken[count++] = t->rows[i];
            if (i != --t->row_count)
                t->rows[i] = t->rows[t->row_count];
        }
    return count;
}

/* Solves some equation for a column whose coefficient is 1 or -1. False if there is none. */
static bool substitute(tableau *t)
{
    for (uint32_t i = 0; i < t->row_count; i++)
        for (uint32_t c = DISTANCE + 1; t->rows[i].is_equation && c < t->column_count; c++) {
            if (t->rows[i].at[c] != 1 && t->rows[i].at[c] != -1)
                continue;
            row pivot = t->rows[i];
            for (uint32_t j = take_rows(t, c); j-- > 0;)
                add_sum(t, &t->taken[j], 1, &pivot, -t->taken[j].at[c] * pivot.at[c]);
            return true;
        }
    return false;
}

enum { INEXACT = MOST_ROWS * MOST_ROWS, UNUSED = 2 * INEXACT };

/* The rows that eliminating the column makes, and INEXACT more if it may add solutions. */
static uint32_t cost_of(const tableau *t, uint32_t column)
{
    uint32_t lower = 0, upper = 0;
    bool has_steep_lower = false, has_steep_upper = false;
    for (uint32_t i = 0; i < t->row_count; i++) {
        int64_t coefficient = t->rows[i].at[column];
        lower += coefficient > 0;
        upper += coefficient < 0;
        has_steep_lower |= coefficient > 1;
        has_steep_upper |= coefficient < -1;
    }
    if (lower + upper == 0)
        return UNUSED;
    return lower * upper + (has_steep_lower && has_steep_upper ? INEXACT : 0);
}

/* Sets each lower limit of the cheapest column against each upper one. False if none is left. */
static bool project(tableau *t)
{
    uint32_t column = 0, least = UNUSED;
    for (uint32_t c = DISTANCE + 1; c < t->column_count && least > 1; c++) {
        uint32_t cost = cost_of(t, c);
        if (cost < least) {
            least = cost;
            column = c;
        }
    }
    if (least == UNUSED)
        return false;
    t->is_relaxed |= least >= INEXACT;
    const row *end = t->taken + take_rows(t, column);
    for (const row *lower = t->taken; lower < end; lower++)
        for (const row *upper = t->taken; lower->at[column] > 0 && upper < end; upper++)
            if (upper->at[column] < 0)
                add_sum(t, lower, -upper->at[column], upper, lower->at[column]);
    return true;
}

/* All that is left is at most one limit of the distance on each side. */
static void read_distance(const tableau *t, suif_separation *separation)
{
    int64_t least = INT64_MIN, most = INT64_MAX;
    for (const row *it = t->rows; it < t->rows + t->row_count; it++)
        if (it->at[DISTANCE] > 0)
            least = -it->at[CONSTANT];
        else
            most = it->at[CONSTANT];
    separation->directions = (most > 0 ? SUIF_EARLIER : 0) | (least < 0 ? SUIF_LATER : 0) |
                             (least <= 0 && most >= 0 ? SUIF_SAME : 0);
    separation->has_distance = least == most;
    separation->distance = least == most ? least : 0;
}

dependence_outcome dependence_eliminate(const dependence_system *system, const suif_sym *distance,
                                        suif_separation *separation)
{
    tableau t;
    t.row_count = 0;
    t.column_count = DISTANCE + 1;
    t.is_empty = t.is_relaxed = false;
    if (distance) {
        add_sym(&t, distance, 1, 1);
        add_sym(&t, distance, -1, 1);
    }
    /* The subscripts come last, and must not be what there is no room for. */
    for (size_t i = system->constraints.count; i-- > 0 && !t.is_empty;)
        add_constraint(&t, system->constraints.items[i].sym, system->constraints.items[i].relation);
    while (!t.is_empty && (substitute(&t) || project(&t)))
        continue;
    if (t.is_empty)
        return DEPENDENCE_NO_SOLUTION;
    if (distance)
        read_distance(&t, separation);
    return t.is_relaxed ? DEPENDENCE_UNDECIDED : DEPENDENCE_SOLVED;
}
