/* What classes mean. Each dialect tells the session the meaning of its own, and the interpreter and
 * the optimizers that fold constants both go by it.
 *
 * Meaning is not inherited, except by a class with `behaves_as_base`. */
#ifndef SUIF_MEANING_H
#define SUIF_MEANING_H

#include <passes/pass.h>
#include <suif/value.h>

#pragma GCC visibility push(default)

/* One member is enough. The interpreter prefers `compute`, and folding uses nothing else. */
typedef struct suif_meaning {
    /* For an operation on scalars: gives the result, of the instruction's type, from the values of
     * the instructions that it owns, in the order of its fields. False, with no report, if that is
     * undefined. It must have no other effect, and may run on any thread. */
    bool (*compute)(const zot_object *instruction, const suif_value *operands, size_t count,
                    suif_value *result);
    /* For any statement or instruction: replaces the object, where it stands, by code that has a
     * meaning already. It is called before the procedure is lowered, inner objects first, and may
     * add symbols and definitions. False, with a report, on failure. */
    bool (*expand)(suif_run *run, zot_object *object);
    void *reserved[4]; /* for later members: leave it zero */
} suif_meaning;

/* The meaning is borrowed for the life of the session. False, with a report, if the class has one.
 */
bool suif_add_meaning(suif_session *session, const zot_class *cls, const suif_meaning *meaning);
/* The same for a class with no C of its own. False, with a report, if it is not loaded. */
bool suif_add_meaning_by_name(suif_session *session, const char *name, const suif_meaning *meaning);
/* Borrowed, or NULL. Standard SUIF registers its operations on scalars; what it does with memory
 * and control is the interpreter itself. */
const suif_meaning *suif_meaning_of(const suif_session *session, const zot_object *object);

/* The result of an instruction whose operands, all of them, have these values. False, with no
 * report, if its class has no `compute`, or the result is undefined or cannot be found exactly.
 * `result` must not be one of the operands. */
bool suif_compute(const suif_session *session, const zot_object *instruction,
                  const suif_value *operands, size_t count, suif_value *result);

#pragma GCC visibility pop
#endif
