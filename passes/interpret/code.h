/* The register code that procedures are compiled to.
 *
 * A register is a slot: an offset into the frame. A slot holds a value as memory would, except that
 * an integer of up to 64 bits, a "word", is extended to 64. */
#ifndef INTERPRET_CODE_H
#define INTERPRET_CODE_H

#include <ffi.h>
#include <passes/meaning.h>
#include <suif/c_types.h>

typedef struct exec_frame exec_frame;
typedef struct exec_procedure exec_procedure;
typedef uint32_t exec_slot;

/* The first three have opcodes of their own. */
typedef enum exec_kind {
    EXEC_WORD,
    EXEC_FLOAT,
    EXEC_DOUBLE,
    EXEC_WIDE, /* any other integer or real */
    EXEC_COMPLEX,
    EXEC_VECTOR,
    EXEC_BLOCK,
    EXEC_VOID
} exec_kind;

/* Sizes are in bytes. */
typedef struct exec_type {
    exec_kind kind;
    bool is_signed, is_boolean, is_pointer, is_real;
    bool is_open;  /* its size is unknown, or known only at run time */
    uint8_t shift; /* 64 less a word's width; 0 for other kinds */
    size_t size, alignment;
    const struct exec_type *element; /* of an array, vector or complex type */
    const zot_object *bare;
} exec_type;

/* A value in a slot or, while it is being compiled, a constant that has none yet. */
typedef struct exec_value {
    const exec_type *type;
    exec_slot slot;
    bool is_constant;
    uint64_t constant;
    const struct exec_value *next; /* the following result of the same instruction */
} exec_value;

typedef struct exec_values {
    size_t count;
    exec_value *items;
} exec_values;

/* Each row is an opcode, its class, and its result from the words x and y if they are signed and if
 * they are not. A division by zero is caught beforehand. */
#define EXEC_WORD_OPERATIONS(X)                                                  \
    X(ADD, SUIF_ADD, x + y, x + y)                                               \
    X(SUBTRACT, SUIF_SUBTRACT, x - y, x - y)                                     \
    X(MULTIPLY, SUIF_MULTIPLY, (x) * (y), (x) * (y))                             \
    X(DIVIDE, SUIF_DIVIDE, ~y ? (uint64_t)((int64_t)x / (int64_t)y) : -x, x / y) \
    X(REMAINDER, SUIF_REMAINDER, ~y ? (int64_t)x % (int64_t)y : 0, x % y)        \
    X(AND, SUIF_BITWISE_AND, (x) & (y), (x) & (y))                               \
    X(OR, SUIF_BITWISE_OR, x | y, x | y)                                         \
    X(XOR, SUIF_BITWISE_XOR, x ^ y, x ^ y)                                       \
    X(LEFT, SUIF_LEFT_SHIFT, x << (y & 63), x << (y & 63))                       \
    X(RIGHT, SUIF_RIGHT_SHIFT, (int64_t)x >> (y & 63), x >> (y & 63))

#define EXEC_REAL_OPERATIONS(X)   \
    X(ADD, SUIF_ADD, +)           \
    X(SUBTRACT, SUIF_SUBTRACT, -) \
    X(MULTIPLY, SUIF_MULTIPLY, *) \
    X(DIVIDE, SUIF_DIVIDE, /)

/* The last column is the opposite comparison of words. */
#define EXEC_COMPARISONS(X)                          \
    X(EQUAL, SUIF_EQUAL, ==, SUIF_NOT_EQUAL)         \
    X(NOT_EQUAL, SUIF_NOT_EQUAL, !=, SUIF_EQUAL)     \
    X(LESS, SUIF_LESS, <, SUIF_GREATER_EQUAL)        \
    X(LESS_EQUAL, SUIF_LESS_EQUAL, <=, SUIF_GREATER) \
    X(GREATER, SUIF_GREATER, >, SUIF_LESS_EQUAL)     \
    X(GREATER_EQUAL, SUIF_GREATER_EQUAL, >=, SUIF_LESS)

/* An operation on words has four opcodes in a row: these are added to the first. */
enum { EXEC_WITH_CONSTANT = 1, EXEC_UNSIGNED = 2 };
#define EXEC_WORD_CODES(name, ...) OP_##name, OP_##name##_K, OP_##name##_U, OP_##name##_UK,
#define EXEC_REAL_CODES(name, ...) OP_##name##_FLOAT, OP_##name##_DOUBLE,
#define EXEC_JUMP_CODES(name, ...) EXEC_WORD_CODES(IF_##name, )

/* `d`, `a` and `b` are slots, but for a jump's `d`, which is its distance. */
typedef enum exec_code {
    OP_CONSTANT, /* d = k */
    OP_MOVE,     /* d = a */
    OP_INDEX,    /* d = a + b * k */
    OP_LOAD_8,   /* d = the bits at a + k, extended by `shift` and `is_signed` */
    OP_LOAD_16,
    OP_LOAD_32,
    OP_LOAD_64,
    OP_STORE_8, /* the bits at a + k = b */
    OP_STORE_16,
    OP_STORE_32,
    OP_STORE_64,
    OP_LOAD_BLOCK,  /* d = the b bytes at a + k */
    OP_STORE_BLOCK, /* the d bytes at a + k = b */
    OP_SIGNED_TO_FLOAT,
    OP_SIGNED_TO_DOUBLE,
    OP_UNSIGNED_TO_FLOAT,
    OP_UNSIGNED_TO_DOUBLE,
    OP_FLOAT_TO_DOUBLE,
    OP_DOUBLE_TO_FLOAT,
    OP_DOUBLE_TO_WORD,
    OP_JUMP,
    OP_JUMP_INDIRECT, /* to the exec_label at a */
    OP_SWITCH,        /* on a, by an exec_table */
    OP_CALL,          /* by an exec_site */
    OP_RETURN,        /* some exec_values */
    OP_ACTION,        /* an exec_action */
    // clang-format off
    EXEC_WORD_OPERATIONS(EXEC_WORD_CODES)
    EXEC_COMPARISONS(EXEC_WORD_CODES)
    EXEC_COMPARISONS(EXEC_JUMP_CODES)
    EXEC_REAL_OPERATIONS(EXEC_REAL_CODES)
    EXEC_COMPARISONS(EXEC_REAL_CODES)
    // clang-format on
} exec_code;

typedef struct exec_op {
    uint16_t code;
    uint8_t shift;
    bool is_signed;
    exec_slot d, a, b;
    union {
        uint64_t k;
        void *data;
    };
    const zot_object *source;
} exec_op;

/* What is too rare for an opcode: a function of the frame, with its operands. */
typedef struct exec_action exec_action;
typedef void exec_performer(exec_frame *frame, const exec_action *action);
struct exec_action {
    exec_performer *perform;
    exec_value result;
    const exec_value *operands;
    size_t count;
    uint64_t detail;
    const void *data;
};

/* The address of a label, to the program, is that of this. */
typedef struct exec_label {
    const exec_op *op;
    const exec_procedure *procedure;
    size_t position; /* 1 more than its index, once it is placed */
} exec_label;

/* The ranges are sorted, as unsigned words to which `bias` has been added. */
typedef struct exec_range {
    uint64_t low, high;
    const exec_label *label;
} exec_range;
typedef struct exec_table {
    uint64_t bias;
    const exec_label *otherwise;
    size_t count;
    exec_range ranges[];
} exec_table;

/* What a pointer to an interpreted procedure stands for. */
typedef struct exec_callee {
    exec_procedure *procedure;
    exec_frame *outer; /* of a nested procedure */
    void *address;
} exec_callee;

typedef struct exec_site {
    exec_procedure *procedure;          /* if it is known; otherwise `a` holds an address */
    _Atomic(const exec_callee *) known; /* what that address last stood for */
    bool is_native;
    exec_values arguments, results;
    size_t fixed_count; /* of the arguments that a variadic prototype names; else SIZE_MAX */
    _Atomic(ffi_cif *) interface; /* once it has called native code */
} exec_site;

static inline uint64_t exec_extend(uint64_t word, unsigned shift, bool is_signed)
{
    return is_signed ? (uint64_t)((int64_t)(word << shift) >> shift) : word << shift >> shift;
}

static inline size_t exec_round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

#endif
