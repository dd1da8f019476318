/* A program as constraints on sets of addresses, in no language's terms.
 *
 * Every value may carry addresses, whatever its type, since bytes can be copied by any means. A
 * procedure's constraints are a template: the solver makes one copy for each calling context. */
#ifndef POINTS_TO_CONSTRAINTS_H
#define POINTS_TO_CONSTRAINTS_H

#include <passes/flow.h>
#include <passes/points_to.h>
#include <sty/map.h>

/* Numbers a set of addresses within a procedure. */
typedef uint32_t pt_node;
enum { PT_NOTHING, PT_RESULT, PT_FIRST_PARAMETER };

typedef enum pt_object_kind {
    PT_OUTSIDE,    /* storage that the program does not own, and all that has escaped */
    PT_EVERYTHING, /* what is answered when nothing is known */
    PT_STRINGS,
    PT_TABLES,  /* the C library's constant ones */
    PT_CHANNEL, /* what has been written to files, and so may be read back */
    PT_STATIC,  /* there is one object of each kind above, with the kind for its number */
    PT_CODE,
    PT_AUTOMATIC,
    PT_HEAP
} pt_object_kind;

typedef struct pt_procedure pt_procedure;

typedef struct pt_object {
    pt_object_kind kind;
    const zot_object *source;                   /* a symbol, or the code that makes it */
    pt_procedure *procedure;                    /* the definition of code */
    uint32_t context;                           /* that made it; 0 if it is static */
    uint32_t first_region, region_count, whole; /* 0 for none yet */
    bool has_escaped;
    bool is_stored;  /* its address is in memory or in a result; found on demand */
    bool is_exposed; /* it is known outside from the start */
    bool is_foreign; /* the linker decides what its name means */
    bool is_per_thread;
} pt_object;

/* An address moves by `offset`, by any multiple of `stride`, and by up to `slack` more. */
typedef struct pt_shift {
    int64_t offset, stride, slack;
} pt_shift;
#define PT_ANYWHERE ((pt_shift){.stride = 1})
/* The slack of an array with no end. No region is twice as wide. */
#define PT_ENDLESS (INT64_C(1) << 40)

/* From an address to the bytes of an access there. A size of -1 is for any part of the object. */
static inline pt_shift pt_extent(int64_t size)
{
    return size > 0 && size < PT_ENDLESS ? (pt_shift){.slack = size - 1} : PT_ANYWHERE;
}

typedef enum pt_constraint_kind {
    PT_STATIC_ADDRESS, /* `to` holds the start of the program's object `number` */
    PT_OWN_ADDRESS,    /* or of the procedure's */
    PT_COPY,
    PT_RESTRICT, /* a copy into the restricted pointer `number` */
    PT_SHIFT,
    PT_LOAD,  /* `to` holds what is at `from`, shifted */
    PT_STORE, /* what is at `to`, shifted, holds `from` */
    PT_ESCAPE,
    PT_DISTANCE, /* between `to` and `from` is measured */
    PT_CALL      /* `to` holds what `from` returns for the arguments of call `number` */
} pt_constraint_kind;

typedef struct pt_constraint {
    pt_constraint_kind kind;
    pt_node to, from;
    uint32_t number;
    pt_shift shift;
} pt_constraint;

/* Beside those of suif_conduct. */
enum {
    PT_SETS_ERRNO = 256, /* which matters only if the program looks */
    PT_CALLS_BACK = 512, /* it may run any procedure that has escaped */
    PT_SEES_ERRNO = 1024,
    PT_SEES_ROUNDING = 2048, /* it reads or sets the floating-point environment */
    PT_ANY_CONDUCT = 255
};

typedef enum pt_effect_kind { PT_READS, PT_WRITES, PT_BEHAVES, PT_NAMES, PT_CALLS } pt_effect_kind;

typedef struct pt_effect {
    pt_effect_kind kind;
    uint32_t number; /* an address's node, conduct, a static object, or a call */
    int64_t size;    /* in bytes; -1 for any part of the object */
    const zot_object *where;
} pt_effect;

/* What a pointer may be computed from. The bits above these are for restricted pointers. */
typedef uint64_t pt_basis;
enum {
    PT_FROM_ENTRY = 1, /* an argument */
    PT_FROM_OWN = 2,   /* the address of what this very call made */
    PT_FROM_STATIC = 4,
    PT_FROM_MEMORY = 8, /* a load, or a call's result */
    PT_UNRESTRICTED = 15,
    PT_FIRST_RESTRICTED = 4
};

struct pt_procedure {
    const zot_object *definition; /* NULL for the initializers of the files */
    pt_procedure *twin;           /* another definition of its symbol */
    uint32_t node_count, parameter_count;
    STY_VECTOR(pt_constraint) constraints;
    STY_VECTOR(pt_effect) effects;
    STY_VECTOR(pt_object) objects;
    STY_VECTOR(suif_numbers) calls; /* the nodes of their arguments */
    bool passes_pointers;           /* so that its callers are worth telling apart */

    suif_number_vector contexts;
    uint32_t shared_context; /* for callers that get none of their own; 0 for none yet */

    pt_basis *bases; /* by node, on demand */
    pt_basis leaked; /* the restricted pointers that may come back from memory */
    pt_basis voided; /* those that any pointer may be based on */
};

/* What the builder found out about one instruction or variable. */
typedef struct pt_fact {
    pt_procedure *procedure;
    const zot_object *variable; /* that is accessed, if it is tracked */
    pt_node address;
    int64_t size;
    const suif_places *places; /* on demand */
} pt_fact;

typedef struct pt_site {
    pt_procedure *procedure;
    size_t first_effect, effect_end;
    suif_summary *summary; /* on demand */
} pt_site;

typedef struct pt_program {
    zot_object *file_set;
    sty_pool pool;
    STY_VECTOR(pt_object) objects;
    STY_VECTOR(pt_procedure *) procedures; /* the initializers first */
    sty_map statics;                       /* object numbers, by symbol */
    sty_map definitions;                   /* pt_procedure, by definition */
    sty_map accesses, pointers;            /* pt_fact, by instruction or automatic variable */
    sty_map sites;                         /* pt_site, by call */
    sty_map routines;                      /* the library's, by symbol */
    sty_map callees;                       /* see analysis_f_use_of_argument */
    unsigned library_conduct;              /* of all the routines that it calls */
    bool has_renamed_symbols;
    bool has_pure_outsiders; /* missing code that may read whatever has linkage */
} pt_program;

/* program.c */

void pt_build_program(pt_program *program, zot_object *file_set);
void pt_release_program(pt_program *program);
/* The one object of a static variable or a procedure. */
uint32_t pt_static_object(pt_program *program, const zot_object *symbol);
pt_object *pt_static(pt_program *program, const zot_object *symbol);

/* basis.c */

pt_basis pt_basis_of(pt_program *program, pt_procedure *procedure, pt_node node);
/* False if the language keeps apart what pointers with these bases reach in one call. */
bool pt_bases_may_meet(const pt_procedure *procedure, pt_basis a, pt_basis b);

/* library.c */

typedef enum pt_result {
    PT_GIVES_COUNT, /* a number that tells nothing of any address */
    PT_GIVES_DATA,  /* a number made from what it is given */
    PT_GIVES_FIRST, /* a pointer into its first argument */
    PT_GIVES_SECOND,
    PT_GIVES_NEW,   /* new storage, with a copy of what it reads */
    PT_GIVES_MOVED, /* that, or its first argument */
    PT_GIVES_STACK,
    PT_GIVES_OUTSIDE,
    PT_GIVES_TABLE
} pt_result;

typedef struct pt_routine {
    /* A letter for each argument, the last of which repeats: see library.c. */
    const char *roles;
    pt_result result;
    unsigned conduct;
    const char *names;
} pt_routine;

/* The C library's routine that the symbol names, or NULL. */
const pt_routine *pt_routine_of(pt_program *program, const zot_object *symbol);
const pt_routine *pt_builtin_routine(const char *name);

#endif
