/* Printing what Standard SUIF has and C lacks. */
#ifndef C_PRINT_STANDARD_H
#define C_PRINT_STANDARD_H

#include "expressions.h"

/* order.c and steps.c */

typedef enum cp_order { CP_HOLDS_OPERANDS = 1, CP_HOLDS_RESULT } cp_order;

/* Call before the body of each outermost procedure. */
void cp_survey_order(cp_printer *p, const zot_object *procedure);

/* The temporary that stands for the instruction, or NULL. */
static inline const char *cp_held(const cp_printer *p, const zot_object *e)
{
    return p->held.count > 0 ? sty_map_get(&p->held, e) : NULL;
}
/* Prints a temporary that stands for the instruction from then on. */
void cp_hold(cp_printer *p, const zot_object *e, const char *stem);
/* Whether it is more than one expression of C; and then its statement expression. */
bool cp_takes_steps(const cp_printer *p, const zot_object *e);
void cp_print_in_steps(cp_printer *p, const zot_object *e);
/* Statements that evaluate the instructions before `stop`, then write their destinations, and then
 * send control where they say. */
void cp_print_together(cp_printer *p, const zot_object *first, const zot_object *stop);

/* temporaries.c. The value of an array is an expression that decays to its first element. */

/* These start a line that gives a value to a new variable, whose name is returned, or to `target`.
 * The value follows, and cp_end_value. */
const char *cp_start_value(cp_printer *p, const zot_object *type, const char *stem);
void cp_start_copy(cp_printer *p, const char *target, const zot_object *type);
void cp_end_value(cp_printer *p, const zot_object *type);
void cp_open_expression_block(cp_printer *p, const zot_object *e);
void cp_close_expression_block(cp_printer *p, const zot_object *type, const char *value);
/* Lines that declare a carrier and fill it with the instructions before `stop`. Returns its name.
 */
const char *cp_print_carrier(cp_printer *p, const zot_object *carrier, const zot_object *first,
                             const zot_object *stop);
/* One result of select_fields or extract_elements, by its field or index. */
void cp_print_extracted(cp_printer *p, const zot_object *e, const zot_object *part);

/* carriers.c */

bool cp_is_array(const zot_object *type);
/* The type itself, or the carrier of an array. */
const zot_object *cp_passed_type(cp_printer *p, const zot_object *type);
/* Both give NULL if C can return the results as they are. */
const zot_object *cp_carrier_of_results(cp_printer *p, const zot_object *function);
const zot_object *cp_carrier_of_call(cp_printer *p, const zot_object *call);
/* The interned text of a member, of the variable `group` unless that is empty. */
const char *cp_member_of(cp_printer *p, const char *group, size_t index);
cp_scope *cp_scope_of_carrier(const cp_printer *p, const zot_object *carrier);
const zot_object *cp_register_type(cp_printer *p, const zot_object *symbol);
/* The text for a symbol, which for a register depends on the type that it is used as. */
const char *cp_use_storage(cp_printer *p, const zot_object *symbol, const zot_object *type);
void cp_release_carriers(cp_plan *plan);

/* writes.c */

/* The type less the `const` that would forbid writing it, or its elements. */
const zot_object *cp_writable_type(cp_printer *p, const zot_object *type);
/* `type`, made writable if the variable or field is written. */
const zot_object *cp_type_as_declared(cp_printer *p, const zot_object *symbol,
                                      const zot_object *type);
void cp_allow_writing(cp_printer *p, const zot_object *symbol);
/* For all the members of a group. */
void cp_allow_assigning(cp_printer *p, const zot_object *type);
/* As cp_use_storage, where it is written. */
const char *cp_use_destination(cp_printer *p, const zot_object *symbol, const zot_object *type);

/* widths.c */

/* Whether it is an integer or boolean type with a width that C lacks. */
bool cp_is_odd(const zot_object *type);
/* Whether C computes it in an odd width by itself, as GCC does from a bit-field wider than `int`.
 */
bool cp_has_wide_field(const zot_object *e);
/* The type of C that stands for an integer, boolean or floating type. Refuses if there is none. */
const zot_object *cp_c_scalar(cp_printer *p, const zot_object *type);
/* The promoted type in which C computes with an odd one. */
const zot_object *cp_working_type(cp_printer *p, const zot_object *type, bool is_signed);
bool cp_needs_wrapping(cp_printer *p, const zot_object *e);
/* Around the operand of a cast; together they are a cast to the odd type. */
void cp_open_wrapping(cp_printer *p, const zot_object *type);
void cp_close_wrapping(cp_printer *p, const zot_object *type);

/* bytes.c */

/* A constant of any type, as an initializer. */
void cp_print_stored(cp_printer *p, cp_constant constant);
/* The interned bytes of the string literal that a variable stands for, or NULL. Such a variable is
 * never declared. */
const char *cp_literal_of(const cp_printer *p, const zot_object *symbol);
void cp_print_complex_bits(cp_printer *p, cp_constant constant);

#endif
