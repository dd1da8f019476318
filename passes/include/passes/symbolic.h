/* Symbolic integers: polynomials over atoms, kept in one normal form.
 *
 * They are mathematical integers, and never wrap. An algebra owns its expressions, which are
 * immutable, and equal just if they are the same pointer. NULL is "unknown": an operation gives it
 * for a NULL operand, and for a result that is too large. */
#ifndef SUIF_SYMBOLIC_H
#define SUIF_SYMBOLIC_H

#include <zot/object.h>

#pragma GCC visibility push(default)

typedef struct suif_algebra suif_algebra;
typedef struct suif_sym suif_sym;
typedef struct suif_part suif_part; /* see <passes/model.h> */

typedef enum suif_atom_kind {
    SUIF_ATOM_NAME,      /* a value that nothing more is known of */
    SUIF_ATOM_FUNCTION,  /* some function of its operands, such as an element of an array */
    SUIF_ATOM_QUOTIENT,  /* rounded toward zero */
    SUIF_ATOM_REMAINDER, /* with the sign of the dividend */
    SUIF_ATOM_FLOOR,     /* a quotient that is rounded down */
    SUIF_ATOM_MINIMUM,
    SUIF_ATOM_MAXIMUM,
    /* These are 1 if they hold and otherwise 0. The operands of the last two are such truths. */
    SUIF_ATOM_NOT_NEGATIVE,
    SUIF_ATOM_ZERO,
    SUIF_ATOM_AND,
    SUIF_ATOM_OR
} suif_atom_kind;

/* What a name or function stands for. */
typedef struct suif_unknown {
    const char *text;   /* for people */
    zot_object *source; /* a variable that holds it or an instruction that gives it; may be NULL */
    /* The innermost loop in which it may change though its operands do not; NULL if none. */
    const suif_part *loop;
    const suif_sym *least, *most; /* NULL for no limit */
    void *reserved[2];            /* for later members: leave it zero */
} suif_unknown;

typedef struct suif_atom {
    suif_atom_kind kind;
    uint32_t number;             /* in the order of making, which is the order of factors */
    const suif_unknown *unknown; /* of a name or function */
    const suif_sym *const *operands;
    uint32_t operand_count;
} suif_atom;

typedef struct suif_monomial {
    int64_t coefficient;
    const suif_atom *const *factors; /* none for the constant; a power repeats its factor */
    uint32_t degree;
} suif_monomial;

/* The sum of the terms, which the denominator divides exactly, as in (n*n + n) / 2. */
struct suif_sym {
    const suif_monomial *terms;
    uint32_t term_count;
    int64_t denominator;
};

/* The caller owns the result. Freeing it frees all its expressions and facts. */
suif_algebra *suif_algebra_new(void);
void suif_algebra_free(suif_algebra *algebra);

const suif_sym *suif_sym_integer(suif_algebra *algebra, int64_t value);
/* A copy that the algebra owns. Each is distinct from all others. */
const suif_unknown *suif_add_unknown(suif_algebra *algebra, const suif_unknown *unknown);
/* A name if there are no operands, and otherwise a function. */
const suif_sym *suif_sym_apply(suif_algebra *algebra, const suif_unknown *unknown,
                               const suif_sym *const *operands, size_t count);
const suif_sym *suif_sym_of_atom(suif_algebra *algebra, const suif_atom *atom);
const suif_sym *suif_sym_add(suif_algebra *algebra, const suif_sym *a, const suif_sym *b);
const suif_sym *suif_sym_subtract(suif_algebra *algebra, const suif_sym *a, const suif_sym *b);
const suif_sym *suif_sym_multiply(suif_algebra *algebra, const suif_sym *a, const suif_sym *b);
/* `a * factor + addend`. */
const suif_sym *suif_sym_scale(suif_algebra *algebra, const suif_sym *a, int64_t factor,
                               int64_t addend);
/* Any kind from SUIF_ATOM_QUOTIENT on, simplified. `b` is ignored by those with one operand. */
const suif_sym *suif_sym_operate(suif_algebra *algebra, suif_atom_kind kind, const suif_sym *a,
                                 const suif_sym *b);
/* The opposite of a truth. */
const suif_sym *suif_sym_not(suif_algebra *algebra, const suif_sym *truth);

bool suif_sym_is_integer(const suif_sym *sym, int64_t *value);
/* The atom that the whole expression is, or NULL. */
const suif_atom *suif_sym_atom(const suif_sym *sym);
/* Whether `test` holds of some atom, those in operands too. */
bool suif_sym_any(const suif_sym *sym, bool (*test)(void *data, const suif_atom *atom), void *data);
bool suif_sym_mentions(const suif_sym *sym, const suif_sym *name);
/* Writes `sym` as `*slope * name + *rest`, where neither mentions the name. False if it is not so.
 */
bool suif_sym_split(suif_algebra *algebra, const suif_sym *sym, const suif_sym *name,
                    const suif_sym **slope, const suif_sym **rest);
/* Replaces each name and function, operands first, by what `replace` gives for it. That may be the
 * atom's own expression, which it is handed, or NULL. */
const suif_sym *suif_sym_map(suif_algebra *algebra, const suif_sym *sym,
                             const suif_sym *(*replace)(void *data, const suif_sym *atom),
                             void *data);
const suif_sym *suif_sym_substitute(suif_algebra *algebra, const suif_sym *sym,
                                    const suif_sym *name, const suif_sym *value);
/* The sum of a polynomial in `name`, from `first` to `last`, provided that last >= first - 1. */
const suif_sym *suif_sym_sum(suif_algebra *algebra, const suif_sym *sym, const suif_sym *name,
                             const suif_sym *first, const suif_sym *last);
/* In C's notation; NULL is `?`. */
void suif_print_sym(const suif_sym *sym, sty_ion *out);

/* What is known at some place: a list of truths that all hold. NULL knows nothing. */
typedef struct suif_facts {
    const suif_sym *truth;
    const struct suif_facts *rest;
} suif_facts;

/* A NULL truth adds nothing. */
const suif_facts *suif_assume(suif_algebra *algebra, const suif_facts *facts,
                              const suif_sym *truth);
/* These are sound, not complete: false means "not shown". Each takes bounded time. */
bool suif_proves(suif_algebra *algebra, const suif_facts *facts, const suif_sym *truth);
bool suif_proves_at_most(suif_algebra *algebra, const suif_facts *facts, const suif_sym *a,
                         const suif_sym *b);

/* Inclusive. Either end may be NULL, for no limit. */
typedef struct suif_limits {
    const suif_sym *least, *most;
} suif_limits;

/* Limits of `sym` in which no atom that `is_unwanted` occurs. If that is NULL they are integers. */
suif_limits suif_limits_of(suif_algebra *algebra, const suif_facts *facts, const suif_sym *sym,
                           bool (*is_unwanted)(void *data, const suif_atom *atom), void *data);

#pragma GCC visibility pop
#endif
