/* Compiling a procedure to register code. Nothing fails here: what cannot be run becomes an op that
 * says so if it is reached. */
#ifndef INTERPRET_COMPILER_H
#define INTERPRET_COMPILER_H

#include "machine.h"

#include <zot/walk.h>

enum { EXEC_REGISTER_SIZE = 256 };

/* An automatic variable, or the bounds of a variable array type. */
typedef struct exec_local {
    const exec_procedure *procedure;
    exec_slot slot;
    bool is_in_memory; /* something may reach it other than by name */
    bool is_indirect;  /* the slot holds its address, and the next one its end */
} exec_local;

/* So many bytes from the address in a slot. */
typedef struct exec_place {
    exec_slot base;
    uint64_t offset;
    unsigned first_bit, bit_count; /* of a bit-field */
} exec_place;

typedef struct exec_jump {
    size_t index;
    const exec_label *label;
} exec_jump;

typedef struct exec_compiler {
    exec_machine *machine;
    exec_procedure *procedure;
    const zot_object *source; /* what is being compiled */
    STY_VECTOR(exec_op) ops;
    STY_VECTOR(exec_jump) jumps;
    STY_VECTOR(exec_label *) labels;
    sty_map nodes;          /* their labels */
    sty_map phi_values;     /* by the node that they come from */
    size_t free_slot;       /* temporaries are taken and given back in the order of a stack */
    size_t first_temporary; /* the slots before it are variables */
    size_t last_result;     /* 1 more than the index of an op that may write elsewhere instead */
    exec_slot array_end;    /* holds the end of the last variable array in scope; else EXEC_ZERO */
    bool copies_reads;      /* a variable may be written between its reading and the value's use */
} exec_compiler;

static inline const exec_type *exec_type_given(exec_compiler *c, const zot_object *instruction)
{
    return exec_type_of(c->machine, pyg_instruction_type(instruction));
}

static inline exec_value exec_constant(const exec_type *type, uint64_t word)
{
    return (exec_value){.type = type,
                        .is_constant = true,
                        .constant = exec_extend(word, type->shift, type->is_signed)};
}

static inline exec_value exec_word_constant(const exec_compiler *c, uint64_t word)
{
    return exec_constant(c->machine->word, word);
}

static inline exec_value exec_word_in(const exec_compiler *c, exec_slot slot)
{
    return (exec_value){.type = c->machine->word, .slot = slot};
}

static inline exec_value exec_nothing(const exec_compiler *c)
{
    return (exec_value){.type = exec_type_of(c->machine, NULL)};
}

#define EXEC_VALUES(...) \
    ((exec_values){STY_COUNT(((exec_value[]){__VA_ARGS__})), (exec_value[]){__VA_ARGS__}})
#define EXEC_NO_VALUES ((exec_values){0})

/* emit.c */

exec_slot exec_take_slot(exec_compiler *c, size_t size, size_t alignment);
exec_value exec_temporary(exec_compiler *c, const exec_type *type);
void exec_emit(exec_compiler *c, exec_op op);
/* Emits an op that reads its operands and then writes a new temporary of up to 64 bits. */
exec_value exec_emit_value(exec_compiler *c, const exec_type *type, exec_op op);
/* Emits an action with a copy of the operands, and with a new temporary for its result. */
exec_action *exec_emit_action(exec_compiler *c, exec_performer *perform, const exec_type *type,
                              exec_values operands);
/* Gives a constant a slot. */
exec_value exec_held(exec_compiler *c, exec_value value);
void exec_move(exec_compiler *c, exec_slot slot, exec_value value);
exec_value exec_copy(exec_compiler *c, exec_value value);
/* Emits a failure, and gives a stand-in for the value of that type, which may be NULL. */
exec_value exec_refuse(exec_compiler *c, const exec_type *type, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
exec_value exec_refuse_class(exec_compiler *c, const zot_object *object);
/* Counts and traces a step, if the user asked for either. */
void exec_step(exec_compiler *c, const zot_object *object);
exec_label *exec_new_label(exec_compiler *c);
/* The label that a symbol stands for. */
exec_label *exec_label_of(exec_compiler *c, const zot_object *symbol);
void exec_place_label(exec_compiler *c, exec_label *label);
/* The label may be in an enclosing procedure. */
void exec_emit_jump(exec_compiler *c, const exec_label *label);
/* The label must be in this procedure. */
void exec_emit_branch(exec_compiler *c, exec_op op, const exec_label *label);
/* Resolves the jumps, releases the compiler, and gives the code. */
const exec_op *exec_finish(exec_compiler *c);

/* places.c */

/* The slot that holds the frame of this procedure or an enclosing one. */
exec_slot exec_frame_of(exec_compiler *c, const exec_procedure *procedure);
exec_place exec_place_at(exec_value address);
exec_place exec_place_of_symbol(exec_compiler *c, const zot_object *symbol);
exec_place exec_place_of_field(exec_compiler *c, exec_place group, const zot_object *field);
exec_place exec_place_of_element(exec_compiler *c, exec_place array, const zot_object *type,
                                 exec_value index);
/* Moves by so many objects of a type. */
exec_place exec_advance(exec_compiler *c, exec_place place, exec_value count,
                        const zot_object *type);
/* Where an instruction points. */
exec_place exec_place_of(exec_compiler *c, const zot_object *address);
/* The same for a field access or an array reference, whose destinations are not written. */
exec_place exec_place_of_part(exec_compiler *c, const zot_object *access);
/* The slot of a value, as memory. */
exec_place exec_place_of_value(exec_compiler *c, exec_value value);
exec_value exec_address(exec_compiler *c, exec_place place, const exec_type *type);
exec_value exec_load(exec_compiler *c, exec_place place, const exec_type *type);
void exec_store(exec_compiler *c, exec_place place, exec_value value);
void exec_clear(exec_compiler *c, exec_place place, exec_value size);
exec_value exec_read_variable(exec_compiler *c, const zot_object *symbol, const exec_type *type);
void exec_write_variable(exec_compiler *c, const zot_object *symbol, exec_value value);

/* arrays.c */

/* These give words. The size is in bytes. */
exec_value exec_size_of(exec_compiler *c, const zot_object *declared);
exec_value exec_lower_bound(exec_compiler *c, const zot_object *array_type);
exec_value exec_offset_of(exec_compiler *c, const zot_object *field);
/* Sets aside slots for a type's bounds, if it has any that are evaluated once. */
void exec_survey_type(exec_compiler *c, const zot_object *array);
/* Evaluates the bounds and makes the variable arrays of a table. */
void exec_open_scope(exec_compiler *c, const zot_object *table);
void exec_close_scope(exec_compiler *c, exec_slot outer_array_end);
exec_value exec_alloca(exec_compiler *c, exec_value size, size_t alignment);

/* operations.c: an operation is named by its zot_id. */

exec_value exec_convert(exec_compiler *c, exec_value value, const exec_type *type);
exec_value exec_unary(exec_compiler *c, unsigned id, exec_value value, const exec_type *type);
exec_value exec_binary(exec_compiler *c, unsigned id, exec_value left, exec_value right,
                       const exec_type *type);
exec_value exec_select(exec_compiler *c, exec_value condition, exec_value if_true,
                       exec_value if_false);
/* A word that is 1 or 0. */
exec_value exec_truth(exec_compiler *c, exec_value value);
/* Jumps, within the procedure, if the comparison's truth is `sense`. */
void exec_branch_on(exec_compiler *c, unsigned id, exec_value left, exec_value right, bool sense,
                    const exec_label *label);
void exec_branch_if(exec_compiler *c, exec_value value, bool sense, const exec_label *label);

/* composites.c: operations on complex values and vectors, part by part. */

exec_value exec_part(exec_compiler *c, exec_value whole, size_t index);
void exec_set_part(exec_compiler *c, exec_value whole, size_t index, exec_value part);
exec_value exec_make_complex(exec_compiler *c, const exec_type *type, exec_value real,
                             exec_value imaginary);
exec_value exec_convert_parts(exec_compiler *c, exec_value value, const exec_type *type);
exec_value exec_reinterpret(exec_compiler *c, exec_value value, const exec_type *type);
exec_value exec_convert_composite(exec_compiler *c, exec_value value, const exec_type *type);
exec_value exec_unary_composite(exec_compiler *c, unsigned id, exec_value value,
                                const exec_type *type);
exec_value exec_binary_composite(exec_compiler *c, unsigned id, exec_value left, exec_value right,
                                 const exec_type *type);
exec_value exec_select_elements(exec_compiler *c, exec_value mask, exec_value if_true,
                                exec_value if_false);

/* general.c */

/* An operation of Standard SUIF that has no opcode for these types. */
exec_value exec_general(exec_compiler *c, unsigned id, exec_values operands, const exec_type *type);
/* An instruction of any class whose meaning computes. */
exec_value exec_by_meaning(exec_compiler *c, const zot_object *instruction);
/* Of a constant instruction or value block. */
exec_value exec_literal(exec_compiler *c, const zot_object *constant, const exec_type *type);
/* A value with a copy of these bytes, followed by zeros. */
exec_value exec_from_bytes(exec_compiler *c, const exec_type *type, const void *bytes, size_t size);
exec_value exec_integer(exec_compiler *c, const exec_type *type, sty_int integer);

/* instructions.c */

/* Evaluates an instruction, and writes its destinations. */
exec_value exec_evaluate(exec_compiler *c, const zot_object *instruction);
/* The same for each of a list. */
exec_values exec_evaluate_all(exec_compiler *c, const zot_object *first);
/* The two halves of exec_evaluate. */
exec_value exec_results(exec_compiler *c, const zot_object *instruction);
void exec_deliver(exec_compiler *c, const zot_object *instruction, exec_value results);
/* Jumps, within the procedure, if the condition's truth is `sense`. */
void exec_test(exec_compiler *c, const zot_object *condition, bool sense, const exec_label *label);

/* NULL if it has none. */
const zot_object *exec_first_operand(const zot_object *instruction);
/* Whether it is a return, jump or branch. */
bool exec_is_transfer(const zot_object *instruction);
/* Carries out such an instruction, whose operands have been evaluated. */
void exec_transfer(exec_compiler *c, const zot_object *it, exec_values operands);

/* aggregates.c */

/* For an instruction that takes fields or elements out of a value, or puts them in. */
exec_value exec_aggregate(exec_compiler *c, const zot_object *instruction);
/* Stores a value block in zeroed storage. */
void exec_initialize(exec_compiler *c, exec_place place, const zot_object *declared,
                     const zot_object *block);

/* calls.c */

exec_value exec_compile_call(exec_compiler *c, const zot_object *call);
exec_value exec_procedure_address(exec_compiler *c, const zot_object *symbol,
                                  const exec_type *type);
void exec_return(exec_compiler *c, exec_values values);
/* For a `c_builtin`. */
exec_value exec_compile_builtin(exec_compiler *c, const zot_object *call);

/* builtins.c and atomics.c */

/* A use of a builtin, whose arguments have been evaluated. */
typedef struct exec_use {
    const exec_value *arguments;
    size_t count;
    const exec_type *type;
    unsigned detail;
} exec_use;

typedef struct exec_builtin {
    const char *names; /* separated by spaces, and less any `__builtin_` */
    exec_value (*compile)(exec_compiler *c, const exec_use *use);
    unsigned least_arguments, detail;
} exec_builtin;

/* Ended by one with no names. */
extern const exec_builtin exec_atomic_builtins[];
/* NULL unless the interpreter itself does the work of the function of that name. */
const exec_builtin *exec_find_builtin(const char *name);
exec_value exec_use_builtin(exec_compiler *c, const exec_builtin *builtin, const zot_object *call,
                            const zot_object *first_argument);
/* Brackets what other threads must see as one step. */
void exec_hold_lock(exec_compiler *c, bool holds);

/* statements.c and graphs.c */

void exec_compile_code(exec_compiler *c, const zot_object *cfo);
/* A value that no write to a variable can change. */
exec_value exec_secure(exec_compiler *c, exec_value value);
void exec_compile_graph(exec_compiler *c, const zot_object *cfg);
void exec_compile_multi_way_branch(exec_compiler *c, const zot_object *branch, exec_value value);

#endif
