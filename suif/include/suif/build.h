/* Making Standard SUIF programs from nothing, with the types and conversions worked out.
 *
 * A function named `add` leaves its result in the program. One named `make` takes the instructions
 * and statements that it is given, and returns an object with no owner. An operand that is NULL,
 * as after a failure, gives NULL. For a file whose language is "fortran" they make that dialect's
 * units, assignments, calls and loops; its names are in lower case, and it has no globals. */
#ifndef SUIF_BUILD_H
#define SUIF_BUILD_H

#include <suif/program.h>
#include <suif/types.h>

#pragma GCC visibility push(default)

/* An automatic variable of the innermost scope at `where`. */
zot_object *suif_add_local(zot_object *where, const char *name, zot_object *type);
/* A variable that the file block defines, and that starts as zero. Returns its symbol. */
zot_object *suif_add_global(zot_object *file, const char *name, zot_object *type, bool is_external);
/* The external procedure of that name, which is declared if there is none. */
zot_object *suif_add_declaration(zot_object *file_set, const char *name, zot_object *type);
/* Defines an external procedure, with a name for each argument of its type, and with an empty
 * statement list for a body. Returns the definition; NULL, with a report, if it had one. */
zot_object *suif_add_procedure(zot_object *file, const char *name, zot_object *type,
                               const char *const *parameter_names);
/* Likewise, the main program of a Fortran file. */
zot_object *suif_add_program(zot_object *file, const char *name);

/* A constant of that type. */
zot_object *suif_make_integer(zot_object *type, int64_t value);
/* The text is a real number in C's notation, with no suffix. */
zot_object *suif_make_real(zot_object *type, const char *text);
/* The value of a variable. */
zot_object *suif_make_read(zot_object *variable);
/* The operand itself if it has the type already. */
zot_object *suif_make_convert(zot_object *type, zot_object *operand);
/* For a class such as suif_add_class or suif_less_class. Operands are converted as in C. */
zot_object *suif_make_binary(zot_object *file_set, const zot_class *cls, zot_object *left,
                             zot_object *right);
/* Arguments are converted to the parameters' types, and any others are promoted. */
zot_object *suif_make_call(zot_object *file_set, zot_object *procedure_symbol,
                           zot_object *const *arguments, size_t count);

/* Statements. A body is a statement or any `cfo`. */
zot_object *suif_make_eval(zot_object *instruction);
zot_object *suif_make_assign(zot_object *variable, zot_object *value);
/* For that procedure definition. The value is NULL if it returns nothing. */
zot_object *suif_make_return(const zot_object *procedure, zot_object *value);
/* `else_part` may be NULL. */
zot_object *suif_make_if(zot_object *condition, zot_object *then_part, zot_object *else_part);
zot_object *suif_make_while(zot_object *condition, zot_object *body);
/* Counts by one from `lower`, while the index is less than `upper`. */
zot_object *suif_make_for(zot_object *index, zot_object *lower, zot_object *upper,
                          zot_object *body);

#pragma GCC visibility pop
#endif
