/* `suif run --report`: the explorer, with what each pass of a pipeline did. */
#ifndef HTML_REPORT_H
#define HTML_REPORT_H

#include <passes/report.h>
#include <sty/map.h>

/* The rest is types, declarations and all else that is outside definitions. */
typedef enum report_kind { REPORT_PROCEDURE, REPORT_GLOBAL, REPORT_REST } report_kind;

typedef struct report_item {
    report_kind kind;
    const char *name;
    const char *key; /* interned; the same for the same item in another snapshot */
    sty_position where;
    sty_ion text;   /* in the text form, less positions */
    sty_ion source; /* empty if it has none */
} report_item;

/* A program at one moment, as texts that outlive it. A zeroed one is empty. */
typedef struct report_snapshot {
    STY_VECTOR(report_item) items;
    sty_map indexes; /* by key */
    bool is_sound, has_source;
} report_snapshot;

/* report_snapshot.c */

/* The program must be loaded, and is left as it is. */
report_snapshot report_take_snapshot(suif_run *run, const zot_object *file_set);
void report_release_snapshot(report_snapshot *snapshot);

/* report_changes.c */

/* Writes a JSON list of the items that differ. Their diffs are cut to about `budget` bytes. */
void report_put_changes(const report_snapshot *before, const report_snapshot *after, size_t budget,
                        sty_ion *out);

#endif
