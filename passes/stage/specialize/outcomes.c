/* What the last dynamic tests have shown, while no other code has come between. In
 * `while (*s) if (*p == *s) ...` it keeps the end of a static `p` from matching. */
#include "engine.h"

#include <passes/effects.h>

enum { MAX_OUTCOMES = 8 };

static bool is_zero(const zot_object *code)
{
    return zot_id(code) == SUIF_CONSTANT && suif_type_is_integral(sp_type(code)) &&
           !suif_constant_bits(code) && !suif_constant_value(code).word;
}

static bool widens(const zot_object *cast)
{
    const zot_object *from = sp_type(suif_unary_operand(cast));
    return suif_type_is_integral(from) && suif_type_is_integral(sp_type(cast)) &&
           suif_type_size(from) < suif_type_size(sp_type(cast));
}

/* The innermost value whose being zero decides the test. Flips `truth` for each negation. */
static const zot_object *core_of(const zot_object *test, bool *truth)
{
    for (;;) {
        unsigned id = zot_id(test);
        bool compares = id == SUIF_EQUAL || id == SUIF_NOT_EQUAL;
        if (id == SUIF_LOGICAL_NOT || (id == SUIF_CONVERT && widens(test)))
            test = suif_unary_operand(test);
        else if (compares && is_zero(suif_binary_left(test)))
            test = suif_binary_right(test);
        else if (compares && is_zero(suif_binary_right(test)))
            test = suif_binary_left(test);
        else
            return test;
        *truth ^= id == SUIF_LOGICAL_NOT || id == SUIF_EQUAL;
    }
}

const sp_outcome *sp_add_outcome(sp_engine *e, const zot_object *test, bool truth)
{
    if (suif_effects(e->file_set, test) & SUIF_SIDE_EFFECTS)
        return NULL;
    sp_outcome *outcome = sty_pool_alloc(&e->attempt.pool, sizeof *outcome);
    outcome->earlier = e->path.outcomes;
    outcome->code = core_of(test, &truth);
    outcome->truth = truth;
    return outcome;
}

bool sp_recall_outcome(const sp_engine *e, const zot_object *test, bool *truth)
{
    bool is_negated = false;
    const zot_object *core = core_of(test, &is_negated);
    const sp_outcome *outcome = e->path.outcomes;
    for (size_t i = 0; outcome && i < MAX_OUTCOMES; i++, outcome = outcome->earlier)
        if (zot_equal(outcome->code, core)) {
            *truth = outcome->truth != is_negated;
            return true;
        }
    return false;
}
