/* The back end `print-buildit`. It works on a lowered copy of the program. The C printer gives that
 * copy's text less its bodies, which the driver prints as it is; each body becomes a C++ function
 * over dyn_var, and static_var where a parameter is given.
 *
 * BuildIt prints the expression trees that such a function builds, so a C compiler computes them in
 * the end. C++ types reach the generated C only in declarations and casts. */
#ifndef STAGE_BUILDIT_H
#define STAGE_BUILDIT_H

#include <passes/language.h>
#include <sty/map.h>
#include <suif/build.h>
#include <suif/c_types.h>
#include <suif/constant.h>
#include <zot/walk.h>

/* When a value is known. An operation has the greatest of its operands'. */
typedef enum bi_time { BI_CONSTANT = 1, BI_STATIC, BI_DYNAMIC } bi_time;

typedef struct bi_given {
    zot_object *parameter;  /* of the original */
    size_t index;           /* among its parameters */
    zot_object *variable;   /* the staged copy's local for it */
    const char *value_name; /* of the C++ variable that the driver sets */
} bi_given;

/* What `buildit.static` asks for. */
typedef struct bi_request {
    zot_object *original, *staged; /* the procedure, and a copy without the given parameters */
    STY_VECTOR(bi_given) givens;   /* in the order of the option */
    const char *variant_stem;      /* set once the copy calls itself with static values */
    const zot_object *text;        /* the parameter that is a string, if any */
    const char *text_name;         /* of a string's copy in the generated C; NULL for a number */
    const zot_object *escape;      /* where dynamic code gets to keep a pointer into the string */
} bi_request;

typedef struct bi_writer {
    suif_run *run;
    zot_context *context;
    zot_object *file_set; /* the copy */
    bool has_failed;
    bi_request request;

    sty_map c_names, symbol_names; /* every name of the program, and those of its symbols */
    sty_map reserved, taken;       /* in C++: what no name may be, and the global names so far */
    sty_map names, body_names;     /* in C++, by object */
    sty_map declared;              /* the symbols and types that the C++ has so far */
    sty_map used_fields;
    zot_objects groups;
    sty_ion undefs, tags, namers, aliases, proxies, globals, functions;

    sty_map statics; /* the variables that are static */
    sty_map times;   /* of instructions, while `statics` stays as it is */
    sty_map helpers; /* procedures, to whether they can run in the generator */

    sty_ion *out;
    const zot_object *procedure, *at; /* under way, and the place for a refusal */
    const zot_object *on_break, *on_continue;
    bool is_helper; /* the procedure is written as plain C++ */
    sty_map labels; /* those that a `goto` names */
    unsigned indent;
} bi_writer;

static inline zot_object *bi_type(const zot_object *instruction)
{
    return suif_bare_type(pyg_instruction_type(instruction));
}
static inline const char *bi_procedure_name(const zot_object *procedure)
{
    return pyg_sto_name(pyg_definition_symbol(procedure));
}
/* The variable that an instruction assigns, or NULL. */
static inline zot_object *bi_destination(const zot_object *instruction)
{
    return pyg_instruction_destinations_count(instruction) > 0
               ? pyg_instruction_destinations_at(instruction, 0)
               : NULL;
}
/* back_end.c */

/* Reports the first refusal. With no `what`, it names the object's class. */
void bi_refuse(bi_writer *w, const zot_object *where, const char *what);

/* prepare.c and simplify.c */

/* Lowers every procedure, and moves its types and static variables to its file. */
void bi_prepare(bi_writer *w);
/* Removes `?:`, computed jumps and variable arrays. With `splits_logic`, `&&` and `||` stay only
 * as conditions. */
void bi_simplify(bi_writer *w, zot_object *procedure, bool splits_logic);
/* Adds to `labels` those that a jump from further down goes to. */
void bi_find_backward_labels(const zot_object *procedure, sty_map *labels);
/* Calls `visit` with each label that an instruction may go to. */
void bi_each_target(const zot_object *instruction, void (*visit)(void *data, zot_object *label),
                    void *data);

/* names.c. Names are interned. */

void bi_survey_names(bi_writer *w);
/* A name that neither the program nor the C++ has. */
const char *bi_fresh_name(bi_writer *w, const char *prefix, const char *stem, const char *suffix);
/* A text that makes a name which the program lacks, whatever number is put after it. */
const char *bi_fresh_stem(bi_writer *w, const char *name);
/* Gives the locals names that let them all be declared at the top. */
void bi_separate_locals(bi_writer *w, zot_object *procedure);
/* The C++ name of a symbol or a type, which is made from `stem`. */
const char *bi_name_from(bi_writer *w, const zot_object *sto, const char *stem);
const char *bi_name(bi_writer *w, const zot_object *sto);
/* That of the C++ function for a procedure's body, staged or plain. */
const char *bi_body_name(bi_writer *w, const zot_object *procedure, bool is_helper);

/* types.c */

/* Gives a tag to each structure that C could not name otherwise. */
void bi_tag_groups(bi_writer *w);
/* The C++ for a type, which is declared by the time this returns. */
const char *bi_spell(bi_writer *w, const zot_object *type);
/* That of a static value, or NULL if the type has none. */
const char *bi_static_type(const bi_writer *w, const zot_object *type);
/* The standard type that holds an integer of a width that C lacks; otherwise NULL. */
zot_object *bi_holder_of(const bi_writer *w, const zot_object *type);
bool bi_is_unnamed_member(const zot_object *field);
void bi_write_proxies(bi_writer *w);

/* literals.c */

/* The bytes of a variable that stands for a string literal, or NULL. */
const char *bi_string_of(const zot_object *symbol);
/* Whether C++ and BuildIt would carry that string unharmed. */
bool bi_is_plain_string(const char *bytes);
void bi_put_quoted(sty_ion *out, const char *bytes, size_t size);
void bi_write_string(bi_writer *w, const zot_object *symbol);
/* As a literal of both C and C++, in parentheses if it needs them. */
void bi_put_integer(bi_writer *w, sty_ion *out, const zot_object *type, sty_int value);
void bi_put_constant(bi_writer *w, sty_ion *out, const zot_object *constant);
/* As a dyn_var. */
void bi_write_integer(bi_writer *w, const zot_object *type, sty_int value);
void bi_write_constant(bi_writer *w, const zot_object *constant);
/* Lets the constants of a procedure keep their names and spellings through lowering. */
void bi_note_spellings(zot_object *procedure);
/* The `int` that was written for a case of the statement's multi-way branch, or NULL. */
const zot_object *bi_case_constant(const zot_object *statement, sty_int value);
/* The C++ name of the constant's enumerator, or NULL. */
const char *bi_enumerator_name(bi_writer *w, const zot_object *constant);

/* expressions.c, places.c, calls.c and statics.c */

/* C's levels of precedence. An expression is put in parentheses where a higher one is asked for. */
typedef enum bi_level {
    BI_ANY,
    BI_OR,
    BI_AND,
    BI_BITS,
    BI_COMPARISON,
    BI_SHIFT,
    BI_SUM,
    BI_PRODUCT,
    BI_UNARY,
    BI_POSTFIX
} bi_level;

typedef struct bi_operator {
    const char *symbol;
    bi_level level, left, right;
} bi_operator;

/* NULL unless the instruction is one of C's unary or binary operators. */
const bi_operator *bi_operator_of(const zot_object *e);
/* The operands of an operator; the second is NULL for a unary one. */
void bi_operands(const zot_object *e, const zot_object **left, const zot_object **right);
void bi_open(bi_writer *w, bool needs_parentheses);
void bi_close(bi_writer *w, bool needs_parentheses);
/* Opens a `cast_to`, which the caller closes. */
void bi_open_cast(bi_writer *w, const zot_object *type);
/* A dyn_var. */
void bi_write_dynamic(bi_writer *w, const zot_object *e, bi_level least);
/* A dyn_var, or an `int` or string of C++ that BuildIt will take for one. */
void bi_write_operand(bi_writer *w, const zot_object *e, bi_level least);
/* Likewise, where C converts the value to `type` by itself. */
void bi_write_assigned(bi_writer *w, const zot_object *e, const zot_object *type);
void bi_write_condition(bi_writer *w, const zot_object *e);
void bi_write_variable(bi_writer *w, const zot_object *symbol);
/* The storage of that type at an address. */
void bi_write_place(bi_writer *w, const zot_object *address, const zot_object *type,
                    bi_level least);
/* The value of a `load_address`, `field_access` or `array_reference`. */
void bi_write_address(bi_writer *w, const zot_object *e, bi_level least);
/* Whether it is the conversion of an array's address to that of its first element. */
bool bi_is_decay(const zot_object *e);
/* A call, builtin or `va_` instruction. False if it is none of those. */
bool bi_write_call(bi_writer *w, const zot_object *e);
/* Whether the staged procedure recurs here with static values for all that is given. */
bool bi_calls_variant(bi_writer *w, const zot_object *call);
/* The C++ types of the given values, with commas between. */
void bi_put_given_types(const bi_writer *w, sty_ion *out);
/* Plain C++, for an expression that is not dynamic. */
void bi_write_static(bi_writer *w, const zot_object *e, bi_level least);
/* The same value as a dyn_var. */
void bi_write_lifted(bi_writer *w, const zot_object *e);

/* times.c and binding.c */

bi_time bi_time_of(bi_writer *w, const zot_object *e);
static inline bool bi_is_static(const bi_writer *w, const zot_object *variable)
{
    return sty_map_find(&w->statics, variable);
}
/* Takes for static every local that could be. */
void bi_assume_static(bi_writer *w, const zot_object *procedure);
/* Whether it is a call of the library's `strlen`. */
bool bi_is_strlen(const zot_object *e);
/* Whether the linker may put another definition in its place. */
bool bi_is_weak(const zot_object *file_set, const zot_object *procedure);
/* The condition of an `if`, loop or branch, the value of a multi-way branch, or else NULL. */
zot_object *bi_test_of(const zot_object *object);
/* Decides which variables of the staged procedure are static. */
void bi_bind(bi_writer *w);

/* request.c */

/* Adds the staged copy of the procedure that the option names. */
void bi_take_request(bi_writer *w, const char *option);
/* What is given for a parameter of the original or a local of the copy, or NULL. */
const bi_given *bi_given_for(const bi_writer *w, const zot_object *variable);
/* Whether the original may leave to the staged copy the calls that have the given value. */
bool bi_can_dispatch(bi_writer *w);

/* statements.c, comments.c and procedures.c */

void bi_start_line(bi_writer *w);
void bi_line(bi_writer *w, const char *text);
void bi_write_comments(bi_writer *w, const zot_object *object,
                       pyg_comment_placement_kind placement);
/* Ends the line, with the comments that follow the object. */
void bi_finish_line(bi_writer *w, const zot_object *object);
void bi_write_list(bi_writer *w, const zot_object *list);
/* A `return` with no value that matters. */
void bi_write_idle_return(bi_writer *w);
/* Declares the static variables of a block, unless they had to be declared at the top. */
void bi_declare_statics(bi_writer *w, const zot_object *scope);
void bi_write_procedure(bi_writer *w, const zot_object *procedure, bool is_helper);

/* driver.c */

/* Puts the whole file together. `outline` and `procedures` are from suif_print_skeleton. */
void bi_write_file(bi_writer *w, const sty_ion *outline, const zot_objects *procedures,
                   sty_ion *out);

#endif
