/* Passes. A pass is a constant descriptor, added to a session; a run is one use of it. */
#ifndef SUIF_PASS_H
#define SUIF_PASS_H

#include <suif/program.h>

#pragma GCC visibility push(default)

typedef struct suif_session suif_session;
typedef struct suif_run suif_run;

typedef enum suif_pass_kind { SUIF_TRANSFORM, SUIF_FRONT_END, SUIF_BACK_END } suif_pass_kind;
typedef enum suif_option_type {
    SUIF_OPTION_BOOLEAN,
    SUIF_OPTION_INTEGER,
    SUIF_OPTION_STRING,
    SUIF_OPTION_CHOICE
} suif_option_type;

typedef struct suif_option {
    const char *name;
    suif_option_type type;
    const char *default_value; /* as a user would type it */
    const char *help;
    const char *choices; /* separated by spaces */
    void *reserved[2];   /* for later members: leave it zero */
} suif_option;

/* Lists of names are separated by spaces, and any member that is not needed may be left out.
 * A function that fails reports why, and returns false or NULL. */
typedef struct suif_pass {
    const char *name;
    const char *help;
    suif_pass_kind kind;
    const suif_option *options; /* ended by one with no name */
    bool takes_any_option;

    /* Dialect properties. `preserves` may be "*": all that it does not destroy. */
    const char *needs, *preserves, *destroys, *generates;
    /* A transformation leaves the code as its source has it, and changes only annotations. */
    bool keeps_code;
    /* What a transformation needs among the preprocessor's arguments when it is in the pipeline. */
    const char *preprocessor_argument;

    /* For a front or back end: the KIND of --from, --to and --set KIND.KEY, and its extensions,
     * with or without their dots. */
    const char *format, *extensions;
    /* The format holds any IR, sound or not: what is read from it is verified before a pass sees
     * it, and what is written to it need not have been. */
    bool stores_ir;
    /* It is kept away from terminals. */
    bool is_binary;
    /* A front end reads one input into a new file set. */
    zot_object *(*read)(suif_run *run, const char *path);
    /* A back end finds every unit loaded, unless it sets `loads_itself`. */
    bool (*write)(suif_run *run, zot_object *file_set, sty_ion *out);
    bool loads_itself;
    /* A back end that can fill a folder writes one file block, to stand by itself. */
    bool (*write_file)(suif_run *run, const zot_object *file_block, sty_ion *out);
    /* The extension of that file, with no dot, if it is not always the first of `extensions`. */
    const char *(*extension_of)(const suif_run *run, const zot_object *file_block);

    /* A transformation's memory model is all in memory if it has `program`. Otherwise it is one
     * definition at a time: `begin`, then `procedure` or `variable` on each definition outside
     * system headers, loaded for the call, then `end`.
     *
     * Those two may run on several threads, with the result that they have on one. A call may edit
     * its definition, read globals and add to them, and follow references into other bodies. If it
     * would change more than its own body, it is given up on the spot and made again alone. So it
     * must act only on the IR, the run and the therapist, keep nothing in static variables, and
     * take its memory from sty; or else call zot_work_alone first. */
    bool (*program)(suif_run *run, zot_object *file_set);
    bool (*begin)(suif_run *run, zot_object *file_set);
    bool (*procedure)(suif_run *run, zot_object *definition);
    bool (*variable)(suif_run *run, zot_object *definition);
    bool (*end)(suif_run *run, zot_object *file_set);
    /* Gives a reason to leave a procedure as it is, or NULL. Such a procedure is skipped, and need
     * not have the properties that the pass needs. The pass must give no procedure such a reason.
     */
    const char *(*spares)(const zot_object *procedure);

    /* The size of the zeroed block that suif_run_state gives, and what frees its contents. */
    size_t state_size;
    void (*release)(void *state);
    /* A pass with state runs on one thread, unless it promises here that `procedure` and `variable`
     * change the state only after calling zot_work_alone. */
    bool is_thread_safe;
    /* Lets it be fused with its neighbours in the plan, so that it may get one procedure before the
     * pass before it has had the next. It promises that `procedure` looks into no other definition,
     * changes no global but by interning types, and speaks only in remarks and errors; and that
     * `begin`, which may be called again, only fills in the state from the globals. */
    bool is_local;

    void *reserved[8]; /* for later members: leave it zero */
} suif_pass;

/* The descriptor is borrowed for the life of the session. False if its name is taken. */
bool suif_add_pass(suif_session *session, const suif_pass *pass);

/* A run, and all that these give, is borrowed until the pass has ended. */
suif_session *suif_run_session(const suif_run *run);
zot_context *suif_run_context(const suif_run *run);
sty_therapist *suif_run_therapist(const suif_run *run);
/* NULL in a front end. */
zot_object *suif_run_file_set(const suif_run *run);
/* The block of the pass's `state_size`. */
void *suif_run_state(const suif_run *run);
/* Appends a copy of the bytes to the run's results. They may point to interned strings, globals and
 * definitions, but not into a body or to memory that the call allocated. */
void suif_keep_result(suif_run *run, const void *bytes, size_t size);
/* The results so far, in the order of the definitions, for `end`. Borrowed, and aligned for any
 * type. */
const void *suif_run_results(const suif_run *run, size_t *size);
/* The KIND of the pipeline's output, such as "c" or "patch"; "" if it has none. */
const char *suif_run_output_format(const suif_run *run);
/* The extension of that output, less its dot, or else the word given to --to; or "". */
const char *suif_run_output_extension(const suif_run *run);
/* Whether the run is confined to the definitions of one name. */
bool suif_run_is_confined(const suif_run *run);
/* Tells the user what the pass leaves undone, in a remark with the verdict "skipped" that is always
 * shown. The pass then generates nothing. */
void suif_skip(suif_run *run, const zot_object *where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The value of one of the pass's options, already checked against its type. */
bool suif_option_boolean(const suif_run *run, const char *name);
int64_t suif_option_integer(const suif_run *run, const char *name);
/* Borrowed. NULL if it has neither a value nor a default. */
const char *suif_option_string(const suif_run *run, const char *name);
/* The keys that were set for the pass, in order and with any repeats: how one that
 * `takes_any_option` finds them. Borrowed. NULL after the last. */
const char *suif_option_key(const suif_run *run, size_t index);
/* The arguments for a preprocessor, such as -I, -D and -std=, in order, ended by NULL. */
const char *const *suif_preprocessor_arguments(const suif_run *run);

#pragma GCC visibility pop
#endif
