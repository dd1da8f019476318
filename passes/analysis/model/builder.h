/* Building a model, in three sweeps.
 *
 * The first has each dialect turn its code into parts, with no values. The second ties jumps to
 * their targets. The third goes through the parts in order and gives them facts, limits and
 * subscripts. Values are found on demand, so the builder lasts as long as its model.
 *
 * The value of a 64-bit unsigned integer is known only modulo 2^64, which is all that an address
 * needs. What compares or divides one asks for model_exact first. */
#ifndef MODEL_BUILDER_H
#define MODEL_BUILDER_H

#include <passes/chains.h>
#include <passes/model.h>
#include <sty/map.h>
#include <suif/types.h>

typedef struct model_builder model_builder;
typedef struct model_node model_node;

/* The values of an integer or pointer type. It has no bits if the type is neither, or too wide. */
typedef struct model_width {
    uint8_t bits;
    bool is_signed, is_pointer;
} model_width;

typedef enum model_progress { MODEL_NOT_BEGUN, MODEL_UNDER_WAY, MODEL_DONE } model_progress;

typedef struct model_loop {
    /* Blocks among its parts, or NULL. The update of a `while` is a statement of its body. */
    model_node *test, *body, *update;
    model_progress progress;
    const suif_facts *inside; /* what holds all through its body */
    const suif_facts *around; /* the tail of that, which was known when it was counted */
    const suif_sym *trips;    /* NULL unless it is sure to make that many */
    uint32_t header;          /* the block of the flow, if it is counted */
    bool is_entered;          /* by a jump from outside */
    bool is_continued;
    bool rereads;  /* it reads a fixed address that it may write */
    bool iterates; /* see suif_assume_iteration */
} model_loop;

/* When an arm is picked. */
typedef struct model_choice {
    zot_object *value; /* NULL if that cannot be said */
    int64_t low, high;
    bool is_outside; /* the value is not in that range */
} model_choice;

struct model_node {
    suif_part part;
    model_node *last;
    union {
        model_loop *loop;
        model_choice *choice;      /* of an arm, or NULL */
        const void *label;         /* that a jump names, until it has its target */
        struct model_label *entry; /* of a label */
    };
    /* Its numbers when headers were still among the parts, which values and writes go by. */
    suif_range order;
    uint32_t span_end; /* past the last neighbour that jumps back into it */
    bool has_facts;
    bool is_whole;     /* a reference to all of its variable */
    bool is_uncertain; /* a write that may leave some or all of it as it was */
    bool is_named;     /* a reference to a variable by code that is no designator */
};

typedef struct model_label {
    const suif_facts *facts; /* common to the jumps so far */
    const suif_part *cycle;  /* the outermost loop made by a jump back to it, or NULL */
    bool is_reached;
} model_label;

typedef STY_VECTOR(model_node *) model_nodes;

typedef enum model_origin_kind {
    MODEL_RESULT,   /* of an instruction that is not understood */
    MODEL_VARIABLE, /* a version of a tracked variable */
    MODEL_COUNTER,
    MODEL_ADDRESS,  /* of the unknown's source */
    MODEL_CONTENTS, /* of memory, throughout a region */
    MODEL_OPERATION
} model_origin_kind;

/* What the model knows of an unknown. */
typedef struct model_origin {
    model_origin_kind kind;
    model_width width;
    unsigned operation;      /* the class of a binary instruction, or SUIF_CONVERT for wrapping */
    const suif_part *region; /* of contents: a loop or a root */
    bool is_at_entry;        /* of a variable */
} model_origin;

typedef struct model_function {
    model_origin origin;
    const suif_unknown *unknown;
    struct model_function *next;
} model_function;

struct suif_study {
    suif_run *run;
    zot_object *file_set;
    suif_algebra *algebra;
    suif_points_to *points_to;
    sty_pool pool;
    sty_map slots;   /* a map of subjects for each key */
    sty_map origins; /* by unknown */
    STY_VECTOR(model_builder *) builders;
    model_function *operations;
    sty_map changeable; /* the static variables that may be written */
    sty_map per_thread; /* those that a directive gives to each thread */
    sty_map callees;    /* see analysis_f_use_of_argument */
    bool knows_changeable;
};

typedef struct model_version {
    const suif_sym *value; /* that was written; for a loop's merge, its gain */
    struct model_name *names;
    model_progress progress;
    bool may_wrap;
} model_version;

/* Where `break`, `continue` and `case` belong. The first two are labels: see model_jump. */
typedef struct model_targets {
    const void *on_break, *on_continue;
    model_node *cases;
} model_targets;

struct model_builder {
    suif_model model;
    suif_study *study;
    suif_algebra *algebra;
    const suif_flow *flow;
    const suif_chains *chains;
    model_node *root, *open;
    model_nodes nodes; /* by number */
    model_nodes jumps;
    sty_map parts;  /* by code */
    sty_map labels; /* the part that each leads to */
    sty_map values; /* by instruction */
    model_targets targets;
    model_node **references;    /* for each access of the flow, or NULL */
    suif_number_vector *writes; /* for each tracked variable, its accesses that write */
    model_node **headed;        /* for each block, the counted loop that it heads, or NULL */
    model_version *versions;
    const zot_object *steady_loop; /* see suif_assume_steady; or NULL */
    uint32_t remade_parts;         /* in such models of the procedure */
    unsigned depth;                /* of the values that are being found */
    bool is_fortran;
    bool has_cleanups;
    bool is_obscure; /* control may go where the parts do not show */
    bool is_built;
};

enum { MODEL_MOST_DIMENSIONS = 12 };

/* Storage, on its way to being a reference or an address. */
typedef struct model_location {
    zot_object *variable;
    const suif_sym *pointer;
    suif_dimension dimensions[MODEL_MOST_DIMENSIONS];
    uint32_t count;
    const zot_object *type;
    const suif_sym *size;
    bool is_flat; /* it must be compared by bytes */
    bool is_volatile, is_bit_field;
    bool is_foreign; /* its bytes are not in the target's order */
} model_location;

/* `variable = value`, or with an operation, `variable = (type)variable OPERATION value`. */
typedef struct model_assignment {
    zot_object *value; /* an instruction or a constant; with an operation, NULL is 1 */
    unsigned operation;
    const zot_object *type;
} model_assignment;

/* What the model needs to know of a dialect. Each function declines other classes. */
typedef struct model_dialect {
    bool (*add_parts)(model_builder *b, zot_object *code);
    /* The value may be NULL, if it is not understood. */
    bool (*find_value)(model_builder *b, zot_object *instruction, const suif_sym **value);
    /* The storage that an access touches. */
    bool (*locate)(model_builder *b, zot_object *access, model_location *at);
    /* As model_locate_behind, for a pointer that is seen to lead into an array or a group. May be
     * NULL. */
    bool (*locate_behind)(model_builder *b, zot_object *pointer, const suif_sym *index,
                          model_location *at);
    /* What the code at a write of the flow gives to its variable; it may be a later one of several.
     */
    bool (*find_assignment)(zot_object *code, bool is_later, model_assignment *assignment);
    /* Whether code that names a variable may let it change. */
    bool (*find_change)(const zot_object *code, bool *may_change);
} model_dialect;

extern const model_dialect model_c, model_fortran, model_standard;
/* Ended by NULL. */
extern const model_dialect *const model_dialects[];

static inline model_node *model_node_of(const suif_part *part)
{
    return (model_node *)part;
}
static inline model_builder *model_builder_of(const suif_model *model)
{
    return (model_builder *)model;
}
#define MODEL_NEW(b, type, count) \
    ((type *)sty_pool_alloc_zeroed(&(b)->study->pool, sizeof(type) * (count)))

/* parts.c: the first sweep */

model_node *model_new_node(model_builder *b, suif_part_kind kind, zot_object *code);
void model_append(model_node *parent, model_node *node);
/* Adds a part to the open one. */
model_node *model_add(model_builder *b, suif_part_kind kind, zot_object *code);
/* Likewise, and opens it. */
model_node *model_open(model_builder *b, suif_part_kind kind, zot_object *code);
void model_close(model_builder *b);
/* Any code, or NULL. */
void model_visit(model_builder *b, zot_object *code);
void model_visit_children(model_builder *b, zot_object *code);
void model_visit_statement(model_builder *b, zot_object *statement);
/* As a block of its own; NULL for no code. */
model_node *model_visit_block(model_builder *b, zot_object *code);
/* Opens an arm of the open branch. */
void model_open_arm(model_builder *b, zot_object *code, model_choice choice);
/* A branch on a condition that has been visited. Either arm may be NULL. */
void model_visit_arms(model_builder *b, zot_object *code, zot_object *condition,
                      zot_object *if_true, zot_object *if_false);
model_node *model_open_loop(model_builder *b, zot_object *code);
void model_close_loop(model_builder *b);
/* Adds the body of the open loop, up to where `continue` leads. */
void model_visit_loop_body(model_builder *b);
void model_visit_for(model_builder *b, zot_object *code);
/* Evaluates the variable bounds of a type, unless that has been done. */
void model_visit_bounds(model_builder *b, const zot_object *type);
/* A reference by `code`, which lies in `variable` unless that is NULL. The flow has the access of
 * a tracked variable at `where`. */
model_node *model_add_access(model_builder *b, zot_object *code, zot_object *variable,
                             const zot_object *where, bool is_write);
/* Likewise to all of a variable, by code that is no lvalue. */
void model_add_variable_access(model_builder *b, zot_object *code, zot_object *variable,
                               bool is_write);
/* The address of a thread's own variable depends on the thread, so taking it counts as a read. */
void model_take_address(model_builder *b, zot_object *code, zot_object *symbol);
void model_add_call(model_builder *b, zot_object *call);
/* Cleans up, and accounts for the bounds in the table, which may be NULL, that nothing declared. */
void model_leave_scope(model_builder *b, zot_object *scope, const zot_object *table,
                       bool had_cleanups);
void model_clean_up(model_builder *b, zot_object *where);
void model_number(model_builder *b);
/* As suif_part_holds, as if headers were still among the parts of their loops. */
bool model_holds(const suif_part *outer, const suif_part *inner);
/* The innermost part in which the code stands. */
model_node *model_standing(const model_builder *b, const zot_object *code);

/* jumps.c. A label is any address that a jump and a part agree on; NULL ends the procedure. */

void model_jump(model_builder *b, zot_object *code, const void *label);
/* An arm of the open branch, that only jumps. */
void model_jump_if(model_builder *b, zot_object *code, model_choice choice, const void *label);
void model_place_label(model_builder *b, zot_object *code, const void *label);
void model_tie_jumps(model_builder *b);

/* facts.c */

void model_find_facts(model_builder *b);
/* What is known at a part, which the third sweep need not have reached. */
const suif_facts *model_facts_at(model_builder *b, const suif_part *part);

/* unknowns.c */

model_width model_width_of(const zot_object *type);
const suif_sym *model_integer(const model_builder *b, int64_t value);
/* NULL for an atom that is no unknown of the study's models. */
const model_origin *model_origin_of(const suif_study *study, const suif_atom *atom);
const suif_sym *model_new_name(model_builder *b, suif_unknown unknown, model_origin origin);
/* The function of that origin in the list, which is added if need be. */
const suif_unknown *model_function_for(model_builder *b, model_function **list,
                                       suif_unknown unknown, model_origin origin);
const suif_sym *model_address_of(model_builder *b, zot_object *variable);
/* A bound on the absolute value, by the types of the unknowns alone. */
double model_magnitude(const suif_study *study, const suif_sym *sym);
bool model_is_at_most(model_builder *b, const suif_part *at, const suif_sym *low,
                      const suif_sym *high);
bool model_is_below_top(model_builder *b, const suif_part *at, const suif_sym *sym,
                        model_width width);
bool model_is_above_bottom(model_builder *b, const suif_part *at, const suif_sym *sym,
                           model_width width);
/* The value modulo 2^bits: itself if it is shown to fit. */
const suif_sym *model_wrap(model_builder *b, const suif_part *at, const suif_sym *sym,
                           model_width width);
/* The true value of what has that width. */
const suif_sym *model_exact(model_builder *b, const suif_part *at, const suif_sym *sym,
                            model_width width);
/* An operation that polynomials cannot express, as a function of its operands. */
const suif_sym *model_apply(model_builder *b, unsigned operation, model_width width,
                            const suif_sym *left, const suif_sym *right);

/* values.c */

/* Of an instruction or a constant value block. NULL only if its type has no width. */
const suif_sym *model_value(model_builder *b, zot_object *code);
const suif_sym *model_constant(model_builder *b, const zot_object *code);
const suif_sym *model_truth(model_builder *b, zot_object *condition);
const suif_sym *model_convert(model_builder *b, const zot_object *where, const suif_sym *value,
                              const zot_object *from, const zot_object *to);
/* A value with its type. */
typedef struct model_operand {
    const suif_sym *value;
    const zot_object *type;
} model_operand;
model_operand model_operand_of(model_builder *b, zot_object *instruction);
/* The operation is the class of a binary instruction, and `type` that of its result. */
const suif_sym *model_operate(model_builder *b, const zot_object *where, unsigned operation,
                              model_operand left, model_operand right, const zot_object *type);
const suif_sym *model_select(model_builder *b, zot_object *condition, zot_object *if_true,
                             zot_object *if_false);
/* NULL unless every term is a multiple of the divisor. */
const suif_sym *model_divide_evenly(model_builder *b, const suif_sym *sym, const suif_sym *divisor);

/* variables.c */

/* The access of a tracked variable that the code makes, or SUIF_NONE. */
uint32_t model_access_at(const model_builder *b, const zot_object *where, bool is_write);
/* Whether a part whose order is in [first, end) writes the tracked variable. */
bool model_is_written(const model_builder *b, uint32_t variable, uint32_t first, uint32_t end);
bool model_find_assignment(const model_builder *b, uint32_t write, model_assignment *assignment);
/* What an access of a tracked variable reads or writes; NULL for SUIF_NONE. */
const suif_sym *model_value_of_access(model_builder *b, uint32_t access);
const suif_sym *model_value_of_version(model_builder *b, uint32_t number, const suif_part *reader);

/* counting.c */

/* Settles whether a loop is counted, once. */
void model_count(model_builder *b, model_node *node);
/* Takes the header out of a counted loop's parts. */
void model_lift_header(model_node *node);

/* inductions.c. A merge is a version at the header of the loop. */

/* The version that the merge has from outside the loop, or else from its end. */
uint32_t model_merge_input(const model_builder *b, uint32_t merge, bool is_from_outside);
/* What one iteration adds to the merge, modulo its width; or NULL. */
const suif_sym *model_step_of(model_builder *b, const model_node *loop, uint32_t merge,
                              bool *may_wrap);
/* The closed form of the merge as the reader sees it, or NULL. */
const suif_sym *model_induction_value(model_builder *b, model_node *loop, uint32_t merge,
                                      const suif_part *reader);
void model_list_inductions(model_builder *b, model_node *loop);

/* locations.c */

/* In bytes; NULL if it is not known. */
const suif_sym *model_size_of(model_builder *b, const zot_object *type);
/* With no base if the access is not understood. */
void model_locate(model_builder *b, zot_object *access, model_location *at);
void model_locate_variable(zot_object *variable, model_location *at);
/* The element at `index` from where a pointer points. */
void model_locate_behind(model_builder *b, zot_object *pointer, const suif_sym *index,
                         model_location *at);
/* Forgets all but the base. */
void model_locate_somewhere(model_builder *b, model_location *at);
void model_add_dimension(model_builder *b, model_location *at, const suif_sym *index,
                         const suif_sym *stride, const suif_sym *extent);
void model_select_element(model_builder *b, model_location *at, const suif_sym *index);
void model_select_field(model_builder *b, model_location *at, const zot_object *field);
const suif_sym *model_address(model_builder *b, const model_location *at);
/* The one pointer in an address, and the offset from it; otherwise the address and 0. */
const suif_sym *model_split_address(model_builder *b, const suif_sym *address,
                                    const suif_sym **offset);
/* The variable whose address this is, or NULL. */
zot_object *model_addressed_variable(const suif_study *study, const suif_sym *address);
/* Marks it as flat if a subscript is seen to leave its dimension when the part runs. */
void model_check_extents(model_builder *b, const suif_part *part, model_location *at);
/* Gives a reference its base, dimensions and size. */
void model_describe(model_builder *b, model_node *node);

/* memory.c */

/* The value that an access reads from storage that is not tracked; NULL if it may be any. */
const suif_sym *model_read(model_builder *b, zot_object *access);
/* What an address among `places` holds when a part runs; NULL if it may be any. */
const suif_sym *model_contents(model_builder *b, const suif_part *reader, const suif_sym *address,
                               model_width width, const suif_places *places);
bool model_is_per_thread(suif_study *study, const zot_object *variable);
/* The address that contents are read from. */
const suif_sym *model_address_of_contents(model_builder *b, const suif_atom *contents);

/* steady.c */

/* The loop throughout which the access is assumed to read one value, or NULL. `quiet` is the region
 * in which that is known, or NULL. */
const suif_part *model_assume_steady(model_builder *b, const zot_object *access,
                                     const suif_sym *address, const suif_part *quiet);
/* Makes every assumption that the model will make. Headers are still among the parts. */
void model_settle_assumptions(model_builder *b);
/* Whether the first iteration of the steady loop, which is promised, makes the read at the address
 * that it has before the loop, even if the assumptions are false. */
bool model_is_read_at_once(const model_builder *b, const suif_part *read, const suif_part *loop);

/* study.c */

model_builder *model_build_steady(const suif_part *loop);

/* calls.c */

/* Rebases a reference, whose dimensions these are, on an address. They have room for one. */
void model_move_to(model_builder *b, const suif_sym *address, suif_reference *reference,
                   suif_dimension *dimensions);
void model_describe_call(model_builder *b, model_node *call);

#endif
