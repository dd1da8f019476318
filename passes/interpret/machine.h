/* The state of a running program. It lasts as long as the process, so nothing is freed.
 *
 * The program may have threads. Whatever touches the IR or the machine's tables holds the lock. */
#ifndef INTERPRET_MACHINE_H
#define INTERPRET_MACHINE_H

#include "code.h"

#include <passes/exec.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <sty/map.h>
#include <sty/pool.h>

typedef struct exec_machine exec_machine;

/* A function of the program, or the code that fills a static variable. */
struct exec_procedure {
    exec_machine *machine;
    zot_object *definition;
    _Atomic(const exec_op *) code; /* NULL until it is first called */
    exec_procedure *outer;
    exec_values parameters;
    size_t frame_size, frame_alignment;
    bool is_variadic;
    bool lands;      /* control may come back to it by longjmp or a nonlocal goto */
    sty_map callees; /* by outer frame, or by the procedure if it is not nested */
};

typedef struct exec_landing {
    jmp_buf host;
    const exec_op *op;
    unsigned depth;
} exec_landing;

typedef struct exec_thread {
    exec_machine *machine;
    const exec_op *volatile op;
    exec_frame *frame;
    char *stack, *top, *end;
    unsigned depth;  /* of the host's recursion */
    sty_map statics; /* its copies of thread-local variables */
} exec_thread;

/* The slots follow it. The first two members serve as slots too. */
struct exec_frame {
    uint64_t zero;
    exec_frame *self;
    exec_frame *caller, *outer;
    const exec_op *call; /* in the caller */
    const exec_procedure *procedure;
    exec_thread *thread;
    char *top;   /* of its storage */
    char *floor; /* which variable arrays must stay above */
    char *rest;  /* the unnamed arguments */
    exec_landing *landing;
};
enum { EXEC_ZERO = offsetof(exec_frame, zero), EXEC_SELF = offsetof(exec_frame, self) };

/* What declarations say of a symbol. */
typedef struct exec_linkage {
    const char *name; /* for the linker, if not the symbol's */
    const zot_object *alias;
    bool is_weak;
} exec_linkage;

/* A constructor or destructor. */
typedef struct exec_hook {
    const zot_object *symbol;
    int64_t priority;
    bool is_destructor;
} exec_hook;

struct exec_machine {
    suif_run *run;
    zot_object *file_set;
    sty_lexicon *lexicon;
    suif_execution options;
    pthread_mutex_t lock;
    pthread_key_t thread_key;
    sty_pool pool;
    sty_map types, procedures, statics, locals, labels, linkages; /* by object */
    sty_map callees;                                              /* by address */
    STY_VECTOR(exec_procedure *) unfilled;                        /* initializers yet to run */
    STY_VECTOR(exec_hook) hooks;
    const exec_type *word, *signed_word, *real; /* of 64 bits */
    atomic_uint_least64_t steps;
};

static inline void *exec_at(exec_frame *frame, exec_slot slot)
{
    return (char *)frame + slot;
}

/* Slots are reused for values of other types. */
typedef uint64_t exec_word __attribute__((may_alias));
typedef void *exec_pointer __attribute__((may_alias));

static inline uint64_t exec_get(exec_frame *frame, exec_value value)
{
    return *(exec_word *)exec_at(frame, value.slot);
}

static inline void *exec_get_pointer(exec_frame *frame, exec_value value)
{
    return *(exec_pointer *)exec_at(frame, value.slot);
}

static inline void exec_put(exec_frame *frame, exec_value value, uint64_t word)
{
    *(exec_word *)exec_at(frame, value.slot) =
        exec_extend(word, value.type->shift, value.type->is_signed);
}

/* Fills a slot from a value in memory. */
static inline void exec_fill(exec_frame *frame, exec_value value, const void *bytes)
{
    memmove(exec_at(frame, value.slot), bytes, value.type->size);
    if (value.type->shift)
        exec_put(frame, value, exec_get(frame, value));
}

static inline void *exec_alloc(exec_machine *machine, size_t size)
{
    return sty_pool_alloc_zeroed(&machine->pool, size ? size : 1);
}

/* types.c */

/* NULL gives the void type. */
const exec_type *exec_type_of(exec_machine *machine, const zot_object *type);
/* Whether it has the format of the host's `long double`. */
bool exec_is_long_double(const exec_type *type);

/* threads.c */

void exec_start_threads(exec_machine *machine);
/* The calling thread's state, made if need be. NULL for `machine` means that it exists. */
exec_thread *exec_this_thread(exec_machine *machine);
/* Takes storage from the top of the stack. */
char *exec_reserve(exec_thread *thread, size_t size, size_t alignment);
/* Reports an error at the step that the thread has reached, and ends the process. */
_Noreturn void exec_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* loop.c */

/* Makes a frame the thread's innermost, and compiles its procedure if need be. */
exec_frame *exec_push(exec_thread *thread, exec_procedure *procedure, exec_frame *outer);
/* Runs the innermost frame to its return, and gives the slots of its results. */
const exec_values *exec_run(exec_frame *frame);
/* Gives up all frames inside one whose procedure lands, and goes on at that op. */
_Noreturn void exec_land(exec_frame *frame, const exec_op *op);
_Noreturn void exec_jump_out(exec_frame *frame, const exec_label *label);

/* native.c */

void exec_call_native(exec_frame *frame, exec_site *site, void *address);
/* An address that native code can call too. */
const exec_callee *exec_callee_of(exec_procedure *procedure, exec_frame *outer);
/* Calls from outside the loop. `arguments` point to the values, and `result` may be NULL. */
void exec_call(const exec_callee *callee, void *const *arguments, size_t count, void *result);

/* varargs.c */

/* Lays out the arguments that the callee has no parameters for, as `va_arg` finds them. */
void exec_pass_rest(exec_frame *callee, exec_frame *caller, const exec_values *arguments);
exec_performer exec_va_start, exec_va_arg, exec_va_copy;

/* linkage.c */

/* Notes what a definition, or a declaration, says to the linker. */
void exec_note_linkage(exec_machine *machine, const zot_object *object);
/* The symbol that has the definition, through aliases and other names; or else the last of them. */
const zot_object *exec_resolve(exec_machine *machine, const zot_object *symbol);
/* Finds a symbol outside the program. A weak one that is missing is found at NULL. */
bool exec_find_native(const exec_machine *machine, const zot_object *symbol, void **address);
/* NULL unless the symbol, which is resolved, is of a procedure that is to be interpreted. */
exec_procedure *exec_procedure_of(exec_machine *machine, const zot_object *symbol);

/* library.c */

/* A function or variable of the host, or NULL. */
void *exec_find_in_library(const char *name);
exec_performer exec_setjmp;

/* statics.c */

/* In bytes. */
size_t exec_alignment_of_variable(const zot_object *symbol);

/* The storage of a variable with a definition, or of a register. The initializer is queued. */
char *exec_storage_of(exec_machine *machine, const zot_object *symbol);
/* Gives the address of the thread's copy of the variable in `data`. */
exec_performer exec_find_thread_local;

/* procedures.c */

/* Compiles it unless that is done, and fills the variables that it is the first to name. */
void exec_prepare(exec_procedure *procedure);
/* Takes a definition to classes that have a meaning, unless another definition holds it. */
void exec_lower(exec_machine *machine, zot_object *definition);

/* general.c: these need the lock. */

bool exec_read(exec_machine *machine, const exec_type *type, const void *bytes, suif_value *value);

#endif
