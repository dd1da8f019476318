/* Lowering the C dialect to Standard SUIF.
 *
 * Code is taken apart from the top down. A function that lowers something takes it, with no owner;
 * appends whatever must happen first to the list under construction; and returns what is left, with
 * no owner. So no edit is made deep in a tree, and the work is linear.
 *
 * What is left of an expression is one of three things:
 *
 *     a value   a tree with no side effect. It may be evaluated after the effects of the operands
 *               beside it, which is one of the orders that C allows.
 *     a root    a value, or one effect on values, which must be emitted before anything else is.
 *     a place   the `load_variable` or `load` that would read an lvalue, with its qualified type.
 */
#ifndef LOWER_C_LOWERING_H
#define LOWER_C_LOWERING_H

#include <passes/pass.h>
#include <sty/map.h>
#include <sty/pool.h>
#include <suif/build.h>
#include <suif/c_types.h>
#include <suif/constant.h>
#include <zot/clone.h>
#include <zot/walk.h>

/* A variable in scope that has the attribute `cleanup`. */
typedef struct lc_cleanup {
    zot_object *variable, *function;
    const struct lc_cleanup *outer;
    size_t depth;
} lc_cleanup;

/* Where `break` or `continue` goes. The label is made when it is first wanted. */
typedef struct lc_exit {
    const char *name;
    zot_object *label;
    const lc_cleanup *cleanups;
} lc_exit;

typedef struct lc_jump {
    zot_object *statement;
    const lc_cleanup *cleanups;
} lc_jump;

/* What a nested procedure does not share with the one around it. */
typedef struct lc_frame {
    zot_object *procedure; /* NULL outside any */
    zot_object *out;       /* the statement list under construction */
    zot_object *table;     /* the innermost */
    lc_exit *on_break, *on_continue;
    struct lc_switch *selection;
    const lc_cleanup *cleanups;
    STY_VECTOR(lc_jump) jumps; /* those that may leave the scope of a cleanup */
    sty_map labels;            /* from each label in the scope of a cleanup to the innermost */
} lc_frame;

typedef struct lc_state {
    suif_run *run;
    zot_context *context;
    zot_object *file_set;
    zot_object *definition; /* the outermost */
    zot_object *int_type, *size_type, *void_type;
    const char *temporary_name;
    const zot_object *last_frozen; /* a temporary that is set only once */
    lc_frame frame;
    sty_position at;
    bool is_static; /* within the initializer of static storage */
    bool has_variable_arrays;
    bool failed;
    size_t statement_expressions; /* so far */
    zot_objects notes;            /* annotations that wait for their statement to be finished */
    zot_objects scraps;           /* value blocks to free once their initializer is arranged */
    sty_map bounds; /* from a type or field to the variable that holds its count, size or offset */
    sty_map bit_fields; /* from one in a group of variable size to its twin in a run */
    sty_map assignable; /* the groups that are known to have no `const` member */
    sty_pool pool;
} lc_state;

/* survey.c */

typedef struct lc_survey {
    bool has_c, has_variable_arrays;
    const zot_object *obstacle; /* a group of variable size that cannot be lowered, or NULL */
} lc_survey;

lc_survey lc_survey_of(const zot_object *root);
/* Whether an expression that is not lowered yet surely has no side effect. */
bool lc_is_pure_as_written(const zot_object *expression);
/* Whether the object itself is something of C that lowering removes. */
bool lc_breaks_no_c(const zot_object *object);

/* emit.c */

static inline zot_object *lc_type(const zot_object *instruction)
{
    return pyg_instruction_type(instruction);
}
bool lc_is_void(const zot_object *type);
bool lc_is_pointer(const zot_object *type);
bool lc_is_array(const zot_object *type);
zot_object *lc_pointer_to(lc_state *l, zot_object *target);
zot_object *lc_constant(zot_object *type, sty_int value);
/* The value itself if it has the type. */
zot_object *lc_convert(zot_object *type, zot_object *value);
/* The conversion of a pointer to one to `target`. */
zot_object *lc_point_at(lc_state *l, zot_object *target, zot_object *pointer);
zot_object *lc_variable(lc_state *l, const char *name, zot_object *type);
zot_object *lc_temporary(lc_state *l, zot_object *type);
zot_object *lc_label(lc_state *l, const char *name);

zot_object *lc_last_emitted(const lc_state *l);
/* Each returns the statement. */
zot_object *lc_emit_statement(lc_state *l, zot_object *statement);
zot_object *lc_emit(lc_state *l, zot_object *instruction);
zot_object *lc_emit_label(lc_state *l, zot_object *label);
void lc_assign(lc_state *l, zot_object *variable, zot_object *root);
/* A value that no later effect changes, and that is cheap to clone. */
zot_object *lc_freeze(lc_state *l, zot_object *root);
/* Starts a new list, and returns the one that lc_end_list takes up again. */
zot_object *lc_begin_list(lc_state *l);
/* Returns the list that was ended. */
zot_object *lc_end_list(lc_state *l, zot_object *outer);
/* Emits the statements of the list, which it takes. */
void lc_splice(lc_state *l, zot_object *list);
/* Frees `old`, whose position `fresh` takes if it has none. Returns `fresh`, which may be NULL. */
zot_object *lc_succeed(lc_state *l, zot_object *old, zot_object *fresh);
/* Moves the object's annotations to those that wait. */
void lc_take_notes(lc_state *l, zot_object *object);
/* Frees code that is never run, but for the types that it declares. */
void lc_drop(lc_state *l, zot_object *code);
/* Replaces a child by what `lower` makes of it. */
void lc_lower_child(lc_state *l, zot_object *child,
                    zot_object *(*lower)(lc_state *l, zot_object *child));

/* expressions.c. The value of a void expression is NULL. */

zot_object *lc_root(lc_state *l, zot_object *expression);
zot_object *lc_value(lc_state *l, zot_object *expression);
void lc_discard(lc_state *l, zot_object *expression);
bool lc_is_effect(const zot_object *root);
zot_object *lc_root_to_value(lc_state *l, zot_object *root);
/* Makes values of the operands, and returns the instruction. */
zot_object *lc_operands(lc_state *l, zot_object *instruction);
/* What a `_Generic` or `__builtin_choose_expr` stands for; anything else as it is. */
zot_object *lc_chosen(lc_state *l, zot_object *expression);

/* places.c */

bool lc_is_lvalue(const zot_object *expression);
/* What is no lvalue is put in a temporary. */
zot_object *lc_place(lc_state *l, zot_object *expression);
zot_object *lc_place_of(lc_state *l, zot_object *variable);
zot_object *lc_place_at(lc_state *l, zot_object *address);
zot_object *lc_address(lc_state *l, zot_object *place);
zot_object *lc_member(lc_state *l, zot_object *place, zot_object *field);
zot_object *lc_element(lc_state *l, zot_object *place, zot_object *index);
zot_object *lc_complex_part(lc_state *l, zot_object *place, bool is_imaginary);
zot_object *lc_decay(lc_state *l, zot_object *decay);
/* Gives a root. */
zot_object *lc_read(zot_object *place);
void lc_write(lc_state *l, zot_object *place, zot_object *root);
/* Makes the place cheap to clone. */
void lc_share(lc_state *l, zot_object *place);

/* assignments.c and choices.c. Each gives a value, or NULL unless `is_used`. */

zot_object *lc_assignment(lc_state *l, zot_object *assignment, bool is_used);
zot_object *lc_compound_assignment(lc_state *l, zot_object *assignment, bool is_used);
zot_object *lc_increment(lc_state *l, zot_object *increment, bool is_used);
zot_object *lc_short_circuit(lc_state *l, zot_object *test, bool is_used);
zot_object *lc_select(lc_state *l, zot_object *select, bool is_used);
zot_object *lc_or_else(lc_state *l, zot_object *choice, bool is_used);
zot_object *lc_not(lc_state *l, zot_object *condition);

/* builtins.c. Each gives a root. */

zot_object *lc_builtin(lc_state *l, zot_object *e);
zot_object *lc_call(lc_state *l, zot_object *call);
bool lc_is_lowered_builtin(const zot_object *e);
/* Whether the instruction stands for the variable arguments of an inline function. */
bool lc_is_argument_pack(const zot_object *instruction);
/* Copies bytes to the place from the address, or with NULL clears them. */
void lc_fill_bytes(lc_state *l, zot_object *place, zot_object *source);

/* bit_runs.c */

/* Whether the group has a bit-field that may not directly follow the one before it. */
bool lc_has_loose_bit_field(const zot_object *group);
/* Makes a group of twins of the bit-fields from `first` on, and finds the last of those. */
zot_object *lc_bit_run(lc_state *l, const zot_object *group, const zot_object *first,
                       const zot_object **last);

/* sizes.c */

/* Evaluates the bounds in the type that have not been. */
void lc_save_bounds(lc_state *l, zot_object *type);
void lc_save_parameter_bounds(lc_state *l, zot_object *parameter, bool keeps_spelling);
zot_object *lc_query(lc_state *l, zot_object *query);
zot_object *lc_offsetof(lc_state *l, zot_object *offset);
/* Takes a sum or difference of values, and counts in bytes if its elements vary in size. */
zot_object *lc_scale(lc_state *l, zot_object *binary);
/* In bytes. */
zot_object *lc_size_of(lc_state *l, zot_object *type);
/* How many elements of a constant size the type has; `type` becomes theirs. NULL stands for one. */
zot_object *lc_count_of(lc_state *l, zot_object **type);
/* From the address of a group of variable size, that of a member of that type. */
zot_object *lc_variable_member(lc_state *l, zot_object *address, zot_object *field,
                               zot_object *type);

/* fixed_types.c */

/* Opens the scope of a variable array, which lasts until the end of the block. */
void lc_open_storage(lc_state *l, zot_object *variable);
zot_object *lc_fixed_type(lc_state *l, zot_object *type);
/* Gives lowered code and its variables types with no variable part. */
void lc_fix_types(lc_state *l, zot_object *procedure);

/* initializers.c */

/* A Standard value block. The expressions in that of an automatic variable are not lowered. */
zot_object *lc_arrange(lc_state *l, zot_object *initializer);
/* The member of the union that a cast of the type to it sets. */
zot_object *lc_union_member(const zot_object *group, const zot_object *type);

/* storage.c */

/* The bytes of the literal as an array of that type. */
zot_object *lc_string_block(lc_state *l, zot_object *literal, zot_object *type);
/* The variable that stands for a string or compound literal. */
zot_object *lc_literal_variable(lc_state *l, zot_object *literal);
void lc_initialize(lc_state *l, zot_object *variable, zot_object *initializer);
void lc_lower_static(lc_state *l, zot_object *definition);
/* Takes `const` off the variable and its members. */
void lc_make_assignable(lc_state *l, zot_object *variable);

/* declarations.c */

void lc_declaration(lc_state *l, zot_object *declaration);
/* Drops the expressions that only say how the table's types were written. */
void lc_forget_spellings(lc_state *l, zot_object *table);
/* Moves the table's types and enumerators to the innermost one. */
void lc_hoist_types(lc_state *l, zot_object *table);
/* Whether lowering leaves the declarator as it is. */
bool lc_is_lasting_declarator(const zot_object *declarator);

/* cleanups.c */

void lc_add_cleanup(lc_state *l, zot_object *variable, zot_object *function);
/* Emits the calls for leaving the scopes inside that of `kept`. */
void lc_emit_cleanups(lc_state *l, const lc_cleanup *kept);
/* Puts the calls before the procedure's jumps, now that its labels are placed. */
void lc_finish_jumps(lc_state *l);

/* statements.c */

typedef struct lc_block {
    zot_object *out, *table;
    const lc_cleanup *cleanups;
} lc_block;

/* `table` may be NULL. */
lc_block lc_open_block(lc_state *l, zot_object *table);
void lc_close_block(lc_state *l, lc_block block);
void lc_statement(lc_state *l, zot_object *statement);
/* Emits the code, as a block. */
void lc_contents(lc_state *l, zot_object *cfo);
zot_object *lc_body(lc_state *l, zot_object *cfo);
zot_object *lc_statement_expression(lc_state *l, zot_object *expression, bool is_used);

/* foreign.c */

/* Lowers what an object owns, without moving anything out of it. Returns the object. */
zot_object *lc_within(lc_state *l, zot_object *object);

/* loops.c. Those that return a statement give the one that stands for the original. */

zot_object *lc_loop(lc_state *l, zot_object *loop);
zot_object *lc_switch_statement(lc_state *l, zot_object *statement);
void lc_case(lc_state *l, zot_object *label);
void lc_leave(lc_state *l, lc_exit *to);

/* procedures.c */

void lc_procedure(lc_state *l, zot_object *procedure);
/* Whether an old-style definition is passed a parameter in a wider type than it declares. */
bool lc_promotes_parameters(lc_state *l, const zot_object *procedure);
/* Adds the `return 0` that the end of `main` stands for. */
void lc_finish_main(lc_state *l, zot_object *procedure);
/* The block for the procedure's static locals and nested procedures, which is made if need be. */
zot_object *lc_local_definitions(lc_state *l);

/* layout.c */

extern const suif_pass lc_layout_pass;

#endif
