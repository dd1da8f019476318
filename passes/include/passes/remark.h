/* Remarks: what a pass did or left undone at a place in the program, and why.
 *
 *     suif_remark(run, loop, "unrolled", "it runs %d times", count);
 *     suif_remark_with(run, loop, "unrolled", SUIF_DETAILS({"factor", .number = 4}), "it is hot");
 *
 * --explain shows them as notes, and --remarks writes them as JSON Lines. Remarks come out
 * when their pass ends, in the order of the definitions. */
#ifndef SUIF_REMARK_H
#define SUIF_REMARK_H

#include <passes/pass.h>

#pragma GCC visibility push(default)

/* One more member of a remark's JSON object. Its value is `text` or else `texts`, or if both are
 * NULL, `number`. It cannot replace a member that every remark has. */
typedef struct suif_detail {
    const char *key;
    const char *text;
    const char *const *texts; /* ended by NULL */
    int64_t number;
    void *reserved[2]; /* for later members: leave it zero */
} suif_detail;

#define SUIF_DETAILS(...) ((const suif_detail[]){__VA_ARGS__, {0}})

/* The verdict is a word for programs to match, and the format gives the reason. `where` may be
 * NULL. Everything is copied. */
void suif_remark(suif_run *run, const zot_object *where, const char *verdict, const char *format,
                 ...) __attribute__((format(printf, 4, 5)));
/* `details` is ended by one with no key. */
void suif_remark_with(suif_run *run, const zot_object *where, const char *verdict,
                      const suif_detail *details, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
/* False if remarks go nowhere, so that a pass can spare the work of wording them. */
bool suif_wants_remarks(const suif_run *run);

#pragma GCC visibility pop
#endif
