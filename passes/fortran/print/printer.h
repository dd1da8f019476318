/* The Fortran printer.
 *
 * A statement is gathered as one long line, in lower case but for what is put verbatim, and
 * lines.c then gives it its label, margin and continuations. Each unit is surveyed before it is
 * printed, for its names, its labels and the declarations that it lacks.
 *
 * A refusal is remembered and printing goes on, so no function here fails. */
#ifndef FORTRAN_PRINTER_H
#define FORTRAN_PRINTER_H

#include "../modules/names.h"

#include <passes/language.h>
#include <pyg/program.h>
#include <suif/openmp.h>
#include <zot/walk.h>

enum {
    FP_FIXED_WIDTH = 72,
    FP_FREE_WIDTH = 100,
    FP_WIDEST = 132,
    FP_LETTERS = 26,
    FP_LONGEST_SENTINEL = 8
};

typedef enum fp_notation { FP_AS_WRITTEN, FP_OPENMP, FP_HPF, FP_CRAY } fp_notation;

/* How tightly an expression binds. One is put in parentheses where a higher level is wanted. */
typedef enum fp_level {
    FP_ANYTHING, /* and a defined binary operator */
    FP_EQUIVALENCE,
    FP_OR,
    FP_AND,
    FP_NOT,
    FP_RELATION,
    FP_CONCATENATION,
    FP_SUM, /* and a sign */
    FP_PRODUCT,
    FP_POWER,
    FP_DEFINED_UNARY,
    FP_PRIMARY
} fp_level;

/* What the statements of a unit say of a symbol. */
typedef enum fp_fact {
    FP_TYPED = 1,
    FP_SHAPED = 2,
    FP_MENTIONED = 4, /* by a specification or a heading */
    FP_EXTERNAL = 8,
    FP_STORAGE = 16, /* others lie in it */
    FP_JUMPED_TO = 32,
    FP_CHANGED = 64,    /* a plain parameter that may be written */
    FP_ADDED = 128,     /* only a supplied declaration will name it */
    FP_LISTED = 256,    /* in a namelist, so its name is data */
    FP_DECLARED = 512,  /* it has a declarator */
    FP_SAVES_ALL = 1024 /* of the unit itself */
} fp_fact;

typedef STY_VECTOR(const zot_object *) fp_objects;

/* A variable that only the printed program has. */
typedef struct fp_temporary {
    const char *name;
    const zot_object *type;
} fp_temporary;

/* A program unit or interface body. Names are interned, and in lower case. */
typedef struct fp_scope {
    struct fp_scope *host;
    const zot_object *owner, *table, *body;
    fm_bindings imports;
    sty_map meanings;      /* an entity by name */
    sty_map names;         /* by entity */
    sty_map facts;         /* a set of fp_fact by symbol */
    sty_map crowd;         /* the names that a new one must avoid; filled on demand */
    sty_map numbers;       /* by label */
    sty_map used_numbers;  /* by their digits */
    fp_objects locals;     /* variables and constants, those of inner blocks too */
    fp_objects labels;     /* likewise */
    fp_objects procedures; /* the instructions that name one from outside */
    fp_objects strays;     /* specifications that stand among executable statements */
    const zot_object *first_executable;
    const zot_object *implicit[FP_LETTERS];
    STY_VECTOR(fp_temporary) temporaries;
    size_t temporaries_at; /* where in the output their declarations go */
    const char *result;    /* the name of a function's result, if it has no symbol */
    unsigned last_number;
    bool has_preludes, has_calls;
} fp_scope;

/* What is kept from one attempt, and one file, to the next. */
typedef struct fp_plan {
    fm_names modules;
    sty_map yielding; /* locals that must give up their names */
    sty_map renamed;  /* the new names of what other units see */
    sty_map globals;  /* the names of all externals; filled on demand */
} fp_plan;

typedef struct fp_span {
    size_t start, end;
} fp_span;

typedef struct fp_printer {
    zot_object *file_set;
    sty_lexicon *lexicon;
    fp_plan *plan;
    sty_ion *out;
    fp_scope *scope; /* NULL outside units, and in an excerpt */
    fp_notation notation;
    bool is_fixed, is_upper, is_preprocessed, was_fixed;
    bool puts_fences;     /* around units, for a report */
    size_t excerpt_limit; /* 0 unless it prints an excerpt */

    sty_ion line;
    STY_VECTOR(fp_span) literals; /* the parts of the line where blanks count */
    unsigned label;               /* for the next line, or 0 */
    bool label_is_target;
    fp_objects besides; /* comments for the next line */
    unsigned depth;
    bool wants_literals; /* where a string cannot become an expression */
    bool is_tight;       /* in subscripts, where sums have no blanks */

    sty_map held; /* the temporary that has an instruction's value */
    STY_VECTOR(struct fp_note {
        const zot_object *loop;
        const char *reason;
    })
    notes; /* on the loops that were left serial */
    bool must_retry;
    char *refusal;
    sty_position refusal_position;
} fp_printer;

/* printer.c */

void fp_refuse(fp_printer *p, const zot_object *where, const char *why);
void fp_refuse_class(fp_printer *p, const zot_object *object);
/* A printer in the style of the file, which may be NULL. */
fp_printer fp_start(zot_object *file_set, const zot_object *file, fp_plan *plan, sty_ion *out);
void fp_release(fp_printer *p);
void fp_release_plan(void *plan);

/* lines.c */

/* In the file's letter case. */
void fp_put(fp_printer *p, const char *text);
void fp_put_number(fp_printer *p, int64_t number);
/* The name of an enumeration's value, with blanks for its underscores. */
void fp_put_choice(fp_printer *p, const zot_object *object, unsigned field, unsigned value);
/* Says that the line, from `start` to its present end, is a string or a Hollerith. */
void fp_mark_literal(fp_printer *p, size_t start);
size_t fp_margin(const fp_printer *p);
void fp_end_line(fp_printer *p);
void fp_put_line(fp_printer *p, const char *text);
/* Ends the line as a directive. The sentinel is as `!$omp`, or `!$` for conditional compilation. */
void fp_end_directive(fp_printer *p, const char *sentinel);
/* Gives the next statement that label. */
void fp_place_label(fp_printer *p, unsigned number, bool is_target);
/* Gives a label that waits a CONTINUE of its own. */
void fp_flush_label(fp_printer *p);

/* comments.c */

void fp_print_comment(fp_printer *p, const zot_object *comment);
/* Prints the object's comments of that placement; those `beside` wait for the next line. */
void fp_print_comments(fp_printer *p, const zot_object *object, pyg_comment_placement_kind where);
/* Those before it and beside it. */
void fp_open_comments(fp_printer *p, const zot_object *object);
/* Appends the comment as it would end a line. False if it cannot. */
bool fp_word_beside(const fp_printer *p, const zot_object *comment, sty_ion *out);

/* survey.c */

/* Opens the scope of a procedure definition, module or interface body, until it is closed. */
void fp_open_scope(fp_printer *p, fp_scope *scope, const zot_object *owner);
void fp_close_scope(fp_printer *p);
bool fp_has_fact(const fp_scope *scope, const zot_object *symbol, unsigned facts);
void fp_add_fact(fp_scope *scope, const zot_object *symbol, unsigned facts);
/* A specification that cannot stand among executable statements. */
bool fp_is_declarative(const zot_object *statement);
/* The one instruction of an `eval_statement`, or NULL. */
const zot_object *fp_sole_instruction(const zot_object *statement);

/* names.c */

void fp_name_entities(fp_printer *p);
/* The name that means the entity here, or NULL if none does. */
const char *fp_find_name(fp_printer *p, const zot_object *entity);
/* `user` is blamed if it has none. */
void fp_put_name(fp_printer *p, const zot_object *entity, const zot_object *user);
/* Whether this scope or a host has bound the entity to a name. */
bool fp_is_bound(const fp_scope *scope, const zot_object *entity);
/* The name of what is defined or declared outside all units. */
const char *fp_global_name(fp_printer *p, const zot_object *symbol);
const char *fp_fresh_name(fp_printer *p, const char *stem);
/* The name of an intrinsic that the source did not call, and its opening parenthesis. */
void fp_open_intrinsic(fp_printer *p, const char *name, const zot_object *user);

/* labels.c */

unsigned fp_label_number(fp_printer *p, const zot_object *label);
void fp_put_label(fp_printer *p, const zot_object *label);
/* The loop that the jump can leave by EXIT or CYCLE, or NULL. */
const zot_object *fp_loop_left_by(const zot_object *jump, const zot_object *label);
void fp_print_jump(fp_printer *p, const zot_object *jump, const zot_object *label);
void fp_print_location(fp_printer *p, const zot_object *label);
/* Places a loop's own label, which may be NULL, if some GO TO needs it. */
void fp_print_loop_label(fp_printer *p, const zot_object *label);

/* types.c */

/* The type specifier of a scalar type, or of an array's elements. */
void fp_print_type(fp_printer *p, const zot_object *type, const zot_object *user);
void fp_print_length(fp_printer *p, const zot_object *type);
void fp_print_shape(fp_printer *p, const zot_object *type);
bool fp_is_unsigned(const zot_object *type);
/* Whether the two have one category and kind. */
bool fp_is_alike(const zot_object *a, const zot_object *b);

/* specifications.c */

/* False if the statement is no specification. */
bool fp_print_specification(fp_printer *p, const zot_object *statement);

/* supply.c */

/* The declarations that no statement makes: first those that specifications may depend on. */
void fp_supply_early(fp_printer *p);
void fp_supply_late(fp_printer *p);
void fp_supply_temporaries(fp_printer *p);
/* A variable outside all units, as a BLOCK DATA. */
void fp_print_global(fp_printer *p, const zot_object *definition);

/* units.c */

void fp_print_unit(fp_printer *p, const zot_object *unit);
void fp_print_entry(fp_printer *p, const zot_object *entry);
void fp_print_statement_function(fp_printer *p, const zot_object *definition);
void fp_print_return(fp_printer *p, const zot_object *instruction);

/* statements.c */

void fp_print_statement(fp_printer *p, const zot_object *statement);
/* To the end of their list, less the specifications that have been printed before. */
void fp_print_statements(fp_printer *p, const zot_object *first);
/* What a `cfo` holds, one level deeper. */
void fp_print_block(fp_printer *p, const zot_object *body);
void fp_print_contents(fp_printer *p, const zot_object *body);
/* Whether it is one action statement, as a logical IF may have. */
bool fp_is_simple(const fp_printer *p, const zot_object *statement);
void fp_print_instruction(fp_printer *p, const zot_object *instruction);

/* constructs.c */

/* The name may be NULL. */
void fp_open_construct(fp_printer *p, const char *name);
void fp_close_construct(fp_printer *p, const char *words, const char *name);
/* The one statement of an IF, WHERE or FORALL that takes one line; or NULL. */
const zot_object *fp_sole_statement(const fp_printer *p, const zot_object *construct);
void fp_print_if(fp_printer *p, const zot_object *statement);
void fp_print_select(fp_printer *p, const zot_object *statement);
void fp_print_where(fp_printer *p, const zot_object *statement);
void fp_print_forall(fp_printer *p, const zot_object *statement);
void fp_print_multi_way(fp_printer *p, const zot_object *instruction);

/* loops.c */

void fp_print_loop(fp_printer *p, const zot_object *loop);
const char *fp_loop_name(const zot_object *loop);
/* Whether it becomes a DO with an index. */
bool fp_is_counted(const zot_object *loop);

/* actions.c */

void fp_print_action(fp_printer *p, const zot_object *statement);
void fp_print_branch(fp_printer *p, const zot_object *statement);
void fp_print_format(fp_printer *p, const zot_object *statement);

/* expressions.c */

void fp_print_expression(fp_printer *p, const zot_object *e, fp_level level);
/* The same, for an instruction whose destinations are seen to. */
void fp_print_value(fp_printer *p, const zot_object *e, fp_level level);
/* Separated by commas. */
void fp_print_list(fp_printer *p, const zot_object *first);
/* The index and the bounds of a `fortran_implied_do`. */
void fp_print_range(fp_printer *p, const zot_object *range, const char *separator);
/* The variable that an address points to. */
void fp_print_place(fp_printer *p, const zot_object *address);
/* A call of a subroutine, or a defined assignment. */
void fp_print_call_statement(fp_printer *p, const zot_object *call);

/* operators.c */

void fp_open(fp_printer *p, fp_level wanted, fp_level own);
void fp_close(fp_printer *p, fp_level wanted, fp_level own);
/* False if the instruction is no operator. */
bool fp_print_operator(fp_printer *p, const zot_object *e, fp_level level);
/* A call through a generic such as `operator(+)`. */
void fp_print_defined(fp_printer *p, const char *generic, const zot_object *first, fp_level level);
/* Any scalar, as a logical. */
void fp_print_condition(fp_printer *p, const zot_object *e, fp_level level);
void fp_print_negation(fp_printer *p, const zot_object *e);
/* 1 or 0, of that type if it is an integer. */
void fp_print_truth(fp_printer *p, const zot_object *condition, const zot_object *type);
void fp_put_comparison(fp_printer *p, suif_f_operation_operator_kind comparison);

/* conversions.c */

/* The operand of a conversion that Fortran makes by itself where a number is assigned; else `e`. */
const zot_object *fp_unconverted(const zot_object *e);
/* Leaves out the conversions of two operands, if Fortran makes the same ones. */
void fp_drop_promotions(const zot_object **left, const zot_object **right);
void fp_print_conversion(fp_printer *p, const zot_object *e, fp_level level);
/* An integer in twice its kind, so that an unsigned one has its value if `keeps_value`. */
void fp_print_widened(fp_printer *p, const zot_object *e, bool keeps_value);

/* literals.c */

void fp_print_integer(fp_printer *p, sty_int value, const zot_object *type, fp_level level);
/* A `load_constant_instruction` or a `constant_value_block`. */
void fp_print_constant(fp_printer *p, const zot_object *constant, fp_level level);
void fp_print_zero(fp_printer *p, const zot_object *type, const zot_object *user);
/* The text is interned. */
void fp_print_string(fp_printer *p, const char *text, suif_f_string_form_kind form, fp_level level,
                     const zot_object *user);

/* preludes.c: what must be computed by statements of its own, before the one that uses it. */

bool fp_is_conditional(const zot_object *e);
bool fp_needs_prelude(const fp_printer *p, const zot_object *e);
/* For the instructions that the object is or directly holds. */
void fp_print_prelude(fp_printer *p, const zot_object *object);
const char *fp_new_temporary(fp_printer *p, const char *stem, const zot_object *type);
/* Assigns the value to a temporary, which then stands for it. */
void fp_hold(fp_printer *p, const zot_object *e);

/* directives.c */

bool fp_has_directives(const zot_object *statement);
/* The comments and directives before a statement, in their order. */
void fp_open_annotes(fp_printer *p, const zot_object *statement);
void fp_close_annotes(fp_printer *p, const zot_object *statement);
void fp_print_directive(fp_printer *p, const zot_object *annote);
void fp_print_openmp(fp_printer *p, const zot_object *directive);
const char *fp_reduction_sign(suif_omp_clause_operator_kind reduction);

/* notations.c */

/* Prints a parallel loop's directive in the notation that is asked for, or notes why not. */
void fp_print_parallel(fp_printer *p, const zot_object *directive);
/* Why OpenMP for Fortran cannot say the directive, or NULL. */
const char *fp_openmp_obstacle(const zot_object *directive);

/* spellings.c */

/* An object of a class from outside, by its `spelling`. */
void fp_spell(fp_printer *p, const zot_object *object);

/* excerpts.c and insertions.c: the language's services. */

void fp_print_excerpt(const zot_object *object, size_t limit, sty_ion *out);
char *fp_write_directive(const zot_object *directive, const char *source, const char *line,
                         sty_ion *out);

#endif
