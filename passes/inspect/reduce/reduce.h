/* The search proposes edits, and the judge tries each in a child process. So an edit that goes
 * wrong needs no undoing, and a printer that crashes on a candidate costs only that candidate. */
#ifndef REDUCE_REDUCE_H
#define REDUCE_REDUCE_H

#include "edits.h"

#include <passes/reduce.h>
#include <signal.h>

/* children.c */

/* How a child ended, if not with a status. */
enum { REDUCE_NOT_STARTED = -1, REDUCE_TOO_SLOW = -2, REDUCE_INTERRUPTED = -3 };
enum { REDUCE_SIGNALLED = 128 };

/* While it is open, the signals that end a program are held, and are heard only in waiting. */
typedef struct reduce_nursery {
    char *folder; /* for temporary files */
    sigset_t held, old_mask;
    struct sigaction old_child_action;
    int signal; /* the one that arrived, or 0 */
} reduce_nursery;

double reduce_now(void);
bool reduce_open_nursery(reduce_nursery *nursery, sty_therapist *doc);
/* Removes the folder, and lets any signal take effect. */
void reduce_close_nursery(reduce_nursery *nursery);
/* These give the exit status, REDUCE_SIGNALLED plus a signal, or one of the constants above;
 * `errno` tells why a child was not started. A program reads nothing, and writes to the file `log`.
 */
int reduce_call(reduce_nursery *nursery, int (*work)(const void *data), const void *data,
                double seconds);
int reduce_spawn(reduce_nursery *nursery, const char *const *arguments, const char *log,
                 double seconds);
/* For a child whose crash is tolerated: no handler of its parent speaks, and no core is left. */
void reduce_crash_quietly(void);

typedef enum reduce_reading { REDUCE_CLEAN, REDUCE_WARNED, REDUCE_UNREADABLE } reduce_reading;

/* A kind of file that every candidate is written as. */
typedef struct reduce_form {
    const suif_pass *reader;
    const char *path;
    STY_VECTOR(const char *) settings, preprocessor;
    sty_ion bytes;                /* of the latest candidate */
    sty_map read_back;            /* a reduce_reading, by digest */
    reduce_reading worst_reading; /* that of the whole program */
    size_t best_lines;
} reduce_form;

enum { REDUCE_MOST_FORMS = 3 };

typedef struct reduce_job {
    suif_session *session;
    sty_therapist *doc;
    const suif_plan *plan;
    const char *script, *log;
    double script_seconds, own_seconds;
    reduce_nursery nursery;
    zot_object *root; /* the best so far */
    size_t weight;
    /* The script's is first. Then the output's and the source language's, if they are others. */
    reduce_form forms[REDUCE_MOST_FORMS];
    size_t form_count;
    const reduce_form *output;
    sty_map verdicts; /* the script's status less REDUCE_INTERRUPTED, by digest */
    size_t runs, refusals, timeouts, crashes, gains;
    bool has_failed;
    /* For progress. */
    const char *step;
    double started, shown;
    bool is_live;
} reduce_job;

static inline bool reduce_is_over(const reduce_job *job)
{
    return job->has_failed || job->nursery.signal;
}

/* forms.c */

/* Takes `text`, and gives a copy that lasts as long as the session. */
const char *reduce_keep(const reduce_job *job, char *text);
/* Adds a form whose file has that name, or for NULL one that suits it. NULL on failure. */
reduce_form *reduce_add_form(reduce_job *job, const suif_pass *reader, const char *name);
void reduce_drop_form(reduce_job *job);
/* Writes the program after the edit, which may be NULL, in each form from `first` on, and fills in
 * their bytes. False if it is not valid, or no lighter. */
bool reduce_write_forms(reduce_job *job, const reduce_edit *edit, size_t first, bool is_quiet);
reduce_reading reduce_read_back(reduce_job *job, reduce_form *form);
/* Interned, and the same for the same bytes. */
const char *reduce_digest(const reduce_job *job, const sty_ion *bytes);

/* judge.c */

/* The status of the script on a file of these bytes, as reduce_spawn gives it. */
int reduce_run_script(reduce_job *job, const sty_ion *bytes);
/* Makes the forms' bytes the best so far. */
void reduce_save(reduce_job *job);
/* Makes the edit if the result is valid and the script accepts it. */
bool reduce_try(reduce_job *job, const reduce_edit *edit);

/* search.c */
void reduce_search(reduce_job *job);

/* progress.c */

/* On a terminal, keeps one line up to date. */
void reduce_show_progress(reduce_job *job);
void reduce_clear_progress(const reduce_job *job);
/* A line that stays. */
void reduce_tell(reduce_job *job, const char *title);

#endif
