/* The actions for blocks and statements. A statement that is NULL had an error, and is left out. */
#ifndef C_READ_STATEMENTS_H
#define C_READ_STATEMENTS_H

#include "declarations.h"

/* blocks.c */

void cr_open_block(cr_reader *r);
void cr_open_statement_expression(cr_reader *r);
/* Notes where recovery from a syntax error comes back to, and returns the current scope. */
cr_scope *cr_begin_items(cr_reader *r);
/* Adds an item to the current file or block. */
void cr_append(cr_reader *r, zot_object *item);
/* As cr_append, and ends the life of scratch memory. */
void cr_append_to_file(cr_reader *r, zot_object *item);
/* Adds an item after the one that is being read. */
void cr_follow(cr_reader *r, zot_object *item);
void cr_add_pragma(cr_reader *r, zot_object *pragma, sty_position at);
/* Adds what still waits for a place among the items of the current scope. */
void cr_end_items(cr_reader *r);
/* Closes the current scope, which holds items. */
cr_scope *cr_close_block(cr_reader *r);
/* What a closed block becomes, depending on where it stands. */
zot_object *cr_block_statement(cr_reader *r, const cr_scope *block, sty_position at);
zot_object *cr_braced_body(cr_reader *r, const cr_scope *block, sty_position at);
zot_object *cr_statement_expression(cr_reader *r, const cr_scope *block, sty_position at);
/* Closes the block that was opened for a body without braces, with its one statement. */
zot_object *cr_close_body(cr_reader *r, zot_object *statement, sty_position at);

/* statements.c */

/* An `eval_statement` of one instruction, or of none for NULL. */
zot_object *cr_evaluate(cr_reader *r, zot_object *instruction, sty_position at);
zot_object *cr_expression_statement(cr_reader *r, zot_object *expression, sty_position at);
zot_object *cr_empty_statement(cr_reader *r, const cr_attribute *attributes, sty_position at);
/* Each of these closes the scope that was opened after its keyword. */
zot_object *cr_if(cr_reader *r, zot_object *condition, zot_object *then_part, zot_object *else_part,
                  sty_position at);
void cr_open_loop(cr_reader *r, cr_scope_kind kind);
zot_object *cr_while(cr_reader *r, zot_object *condition, zot_object *body, sty_position at);
zot_object *cr_do(cr_reader *r, zot_object *body, zot_object *condition, sty_position at);
zot_object *cr_for(cr_reader *r, zot_object *start, zot_object *condition, zot_object *step,
                   zot_object *body, sty_position at);
zot_object *cr_break(cr_reader *r, sty_position at);
zot_object *cr_continue(cr_reader *r, sty_position at);
zot_object *cr_return(cr_reader *r, zot_object *value, sty_position at);

/* switches.c */

/* Makes the current scope that of a switch on a value of that type, which is NULL after an error.
 */
void cr_enter_switch(cr_reader *r, zot_object *type);
/* Returns the value, promoted. */
zot_object *cr_begin_switch(cr_reader *r, zot_object *value, sty_position at);
zot_object *cr_switch_statement(cr_reader *r, zot_object *value, zot_object *body, sty_position at);
/* `last` is NULL unless it is a range. */
zot_object *cr_case(cr_reader *r, zot_object *value, zot_object *last, sty_position at);
zot_object *cr_default(cr_reader *r, sty_position at);

/* labels.c */

/* The label that the name means here, declared if it is new. */
zot_object *cr_use_label(cr_reader *r, cr_name *name, sty_position at);
zot_object *cr_label(cr_reader *r, cr_name *name, const cr_attribute *attributes, sty_position at);
zot_object *cr_goto(cr_reader *r, cr_name *name, sty_position at);
zot_object *cr_computed_goto(cr_reader *r, zot_object *address, sty_position at);
zot_object *cr_label_address(cr_reader *r, cr_name *name, sty_position at);
/* Adds a name to a `__label__` statement, which is NULL at first, and returns that. */
zot_object *cr_local_label(cr_reader *r, zot_object *statement, cr_name *name, sty_position at);
/* Reports the labels of the scope that were used and never placed. */
void cr_check_labels(cr_reader *r, const cr_scope *scope);

/* jumps.c */

/* No jump may enter the rest of the current scope, because of `name`, or with NULL because it is a
 * statement expression. */
void cr_enter_region(cr_reader *r, const cr_name *name);
bool cr_check_jump(cr_reader *r, const cr_region *from, const cr_region *to, sty_position at);
/* Notes a `goto` here, to be checked at the end of its function. */
void cr_note_jump(cr_reader *r, const cr_binding *label, sty_position at);
void cr_check_jumps(cr_reader *r, const cr_function *function);

/* asm.c. Each adds to the statement and returns it. */

zot_object *cr_begin_asm(cr_reader *r, sty_position at);
zot_object *cr_asm_qualifier(cr_reader *r, zot_object *statement, const cr_name *keyword,
                             sty_position at);
zot_object *cr_asm_text(zot_object *statement, const char *text);
/* `name` may be NULL. */
zot_object *cr_asm_operand(cr_reader *r, const cr_name *name, const char *constraint,
                           zot_object *value, sty_position at);
zot_object *cr_asm_outputs(cr_reader *r, zot_object *statement, cr_list operands);
zot_object *cr_asm_inputs(zot_object *statement, cr_list operands);
zot_object *cr_asm_clobber(zot_object *statement, const char *name);
zot_object *cr_asm_label(cr_reader *r, zot_object *statement, cr_name *name, sty_position at);

#endif
