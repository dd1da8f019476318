/* Printing statements, and the jumps among them. */
#ifndef C_PRINT_STATEMENTS_H
#define C_PRINT_STATEMENTS_H

#include "printer.h"

/* jumps.c and switches.c */

typedef struct cp_case {
    sty_int low, high;
    struct cp_case *next;
} cp_case;

typedef struct cp_label {
    const zot_object *place;   /* the instruction, loop or node where it stands */
    const zot_object *element; /* of a list whose labels are numbered */
    size_t number;
    ptrdiff_t uses; /* those that are printed, or may yet be, by its name */
    cp_case *cases, *last_case;
    bool is_default, is_spare, is_declared;
} cp_label;

/* For a label of the procedure under way. */
cp_label *cp_label_of(cp_printer *p, const zot_object *label);
/* Notes that one use of the label is printed without its name. */
void cp_absorb_use(cp_printer *p, const zot_object *label);
/* Returns those that were in force. */
cp_exits cp_swap_exits(cp_printer *p, const zot_object *on_break, const zot_object *on_continue);
void cp_start_label_line(cp_printer *p);
void cp_print_label(cp_printer *p, const char *name);
/* `case low ... high:`. */
void cp_print_range(cp_printer *p, sty_int low, sty_int high);
void cp_print_location(cp_printer *p, const zot_object *location);
/* A loop's own label, which may be NULL, if it is needed. */
void cp_print_loop_label(cp_printer *p, const zot_object *label);
/* Gives an empty statement to the labels that wait for one. */
void cp_settle_labels(cp_printer *p);
/* `__label__` for those of the procedure that a nested one uses. */
void cp_print_shared_labels(cp_printer *p, const zot_object *procedure);
void cp_print_goto(cp_printer *p, const char *name);
void cp_print_jump(cp_printer *p, const zot_object *label);

/* Leaves the line open. */
void cp_print_switch_head(cp_printer *p, const zot_object *value);
/* Whether it is a block with no symbols, from a multi-way branch to a label that ends it. */
bool cp_is_whole_switch(const zot_object *element);
void cp_print_bare_switch(cp_printer *p, const zot_object *branch);
/* Prints a multi-way branch and some of the elements from there to `stop`. Returns the next. */
const zot_object *cp_print_switch_over(cp_printer *p, const zot_object *element,
                                       const zot_object *stop);

/* statements.c, graphs.c, loops.c and assembly.c. An element is a statement or instruction in a
 * list. */

const zot_object *cp_first_element(const zot_object *cfo);
/* The one instruction of an `eval_statement`, or else the element itself. */
const zot_object *cp_core_of(const zot_object *element);
bool cp_declares(const zot_object *element);
/* These three may end with a label that waits for its statement. */
void cp_print_elements(cp_printer *p, const zot_object *first, const zot_object *stop);
void cp_print_graph(cp_printer *p, const zot_object *cfg);
void cp_print_open_contents(cp_printer *p, const zot_object *cfo);
void cp_print_statement(cp_printer *p, const zot_object *statement);
/* The statements of a cfo, in the current scope. */
void cp_print_contents(cp_printer *p, const zot_object *cfo);
/* Ends the line with `{` and opens a scope; and closes it, leaving the line open after `}`. */
void cp_open_block(cp_printer *p, const zot_object *table);
void cp_close_block(cp_printer *p);
/* The body of an `if`, loop or `switch`, after its head. True if it is in braces, and then the line
 * is left open after them. */
bool cp_print_body(cp_printer *p, const zot_object *body, bool needs_braces);
/* `keyword (condition)`. */
void cp_print_head(cp_printer *p, const char *keyword, const zot_object *condition);
/* Leaves the line open. */
void cp_print_scope(cp_printer *p, const zot_object *scope);
/* Whether the instruction is printed as an expression. */
bool cp_is_expression(const zot_object *instruction);
void cp_print_loop(cp_printer *p, const zot_object *loop);
/* Whether the loop is printed as one C statement that ends with its body. */
bool cp_is_plain_loop(cp_printer *p, const zot_object *loop);
void cp_print_asm(cp_printer *p, const zot_object *statement);

#endif
