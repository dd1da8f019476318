/* Static values, the storage that holds them, and the code that stands for them. */
#ifndef SP_VALUES_H
#define SP_VALUES_H

#include "source.h"

/* Storage or a procedure, as the base of static pointers. */
struct sp_object {
    zot_object *symbol;
    sp_variable *variable; /* NULL unless it is a local */
    size_t slot;           /* of its first part; unique */
    sp_store *contents;    /* of constant data */
    bool is_studied, is_read, is_given, is_written;
};

typedef enum sp_kind {
    SP_DYNAMIC,
    SP_INTEGER, /* also a pointer that is a number, such as null */
    SP_REAL,
    SP_POINTER,
    SP_AGGREGATE, /* what lies at a static address now */
    SP_FILL       /* in a cell, one byte throughout */
} sp_kind;

typedef struct sp_value {
    sp_kind kind;
    bool is_character; /* it is best written as one */
    bool is_stored;    /* in a cell: residual storage has it too */
    zot_object *type;
    union {
        zot_object *code; /* which the value owns */
        sty_int integer;
        double real;
        int64_t offset; /* in bytes; also stands for the bits of the others */
    };
    sp_object *object;
    sp_part *bound; /* the member array that the pointer cannot leave, or NULL */
} sp_value;

typedef struct sp_place {
    sp_object *object;
    int64_t offset, size;
    zot_object *type;
    zot_object *bit_field;
    sp_part *bound;
} sp_place;

typedef struct sp_cell {
    int64_t offset, size;
    sp_value value;
} sp_cell;

/* The cells of a part, in order. States share a frozen store. */
struct sp_store {
    size_t count, capacity;
    uint64_t hash; /* once frozen */
    bool is_frozen;
    bool has_escaped; /* dynamic code knows the address, so it takes no cells */
    sp_cell cells[];
};

typedef struct sp_entry {
    size_t slot;
    sp_part *part;
    sp_object *object;
    sp_store *store;
} sp_entry;

/* In the order of the slots. */
typedef STY_VECTOR(sp_entry) sp_state;

/* A stack of unfolded calls. Equal stacks are one frame. */
typedef struct sp_frame {
    struct sp_frame *caller, *callees, *sibling;
    sp_function *function;
    sp_step *site;
    size_t number, depth, recursion;
} sp_frame;

static inline bool sp_is_static(sp_value value)
{
    return value.kind == SP_INTEGER || value.kind == SP_REAL || value.kind == SP_POINTER;
}

static inline sp_value sp_dynamic(zot_object *code)
{
    return (sp_value){.kind = SP_DYNAMIC, .type = sp_type(code), .code = code};
}

static inline bool sp_is_block(const sp_object *object)
{
    return object->variable && object->variable->is_block;
}

/* objects.c */
sp_variable *sp_add_variable(sp_engine *e, sp_function *function, zot_object *symbol);
sp_object *sp_static_object(sp_engine *e, zot_object *symbol);
sp_object *sp_object_in(sp_engine *e, const sp_frame *frame, zot_object *symbol);
sp_place sp_whole(sp_object *object);
/* Interned. */
const char *sp_text(sp_engine *e, const char *format, ...) __attribute__((format(printf, 2, 3)));
void sp_generalize(sp_engine *e, sp_part *part, const char *reason);
unsigned sp_line(const zot_object *where);

/* constants.c */
bool sp_is_constant(const sp_engine *e, const zot_object *symbol);
/* Takes the definition of a static local of the subject's copy. */
void sp_add_private_definition(sp_engine *e, zot_object *definition);
/* NULL unless the object is constant data. */
const sp_store *sp_contents(sp_engine *e, sp_object *object);

/* state.c: the cells of the present path. */
sp_entry *sp_entry_of(const sp_engine *e, const sp_object *object, const sp_part *part);
bool sp_is_tracked(const sp_engine *e, const sp_object *object, const sp_part *part);
/* The index of the first cell that ends after the offset. */
size_t sp_cell_at(const sp_store *store, int64_t offset);
/* A dynamic value leaves no cell. Generalizes the part if that would cut a scalar in two. */
void sp_set_cell(sp_engine *e, sp_object *object, sp_part *part, sp_cell cell);
void sp_set_escaped(sp_engine *e, sp_object *object, sp_part *part);
/* Drops the frame's variables that are not live, or all of them for NULL. */
void sp_prune(sp_engine *e, const sp_frame *frame, const sty_bitset *live);
void sp_drop_object(sp_engine *e, const sp_object *object);
void sp_freeze(sp_engine *e, sp_store *store);
bool sp_same_value(sp_value a, sp_value b);
uint64_t sp_hash_value(uint64_t hash, sp_value value);
bool sp_same_store(const sp_store *a, const sp_store *b);
/* The value of a scalar place, if the cells settle it. */
bool sp_read_cells(const sp_engine *e, const sp_store *store, sp_place place, sp_value *value);

/* memory.c */
sp_place sp_place_at(sp_value pointer, zot_object *type);
/* Emits nothing. */
bool sp_peek(sp_engine *e, sp_place place, sp_value *value);
sp_value sp_read(sp_engine *e, sp_place place);
/* Takes the value. */
void sp_write(sp_engine *e, sp_place place, sp_value value);
/* These do nothing, and return false, if the bytes are not all known or have no cells to go to. */
bool sp_copy_bytes(sp_engine *e, sp_place to, sp_place from);
bool sp_fill_bytes(sp_engine *e, sp_place place, uint8_t byte);
/* Drops the cells, for a place that is about to be written. */
void sp_forget(sp_engine *e, sp_place place);
/* Brings residual storage up to date. */
void sp_write_back(sp_engine *e, sp_place place);
/* Gives up, on this path, what a pointer leads to; or everything. */
void sp_let_escape(sp_engine *e, sp_value pointer);
void sp_become_generic(sp_engine *e);

/* lift.c: code for static things. */
zot_object *sp_residual_symbol(sp_engine *e, sp_object *object);
/* Takes the value. What a pointer leads to is generalized, unless it has escaped. */
zot_object *sp_lift(sp_engine *e, sp_value value);
zot_object *sp_lift_read(sp_engine *e, sp_place place);
zot_object *sp_lift_write(sp_engine *e, sp_place place, zot_object *code);
zot_object *sp_lift_fill(sp_engine *e, sp_place place, uint8_t byte);
/* Whether the object has a member or element of the place's type there. */
bool sp_is_declared_so(sp_place place);

#endif
