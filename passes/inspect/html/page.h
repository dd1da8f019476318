/* The explorer: one HTML file that holds a program, its sources and the script that shows them. */
#ifndef HTML_PAGE_H
#define HTML_PAGE_H

#include <passes/pass.h>

typedef struct html_source {
    const char *path;     /* interned, as positions spell it */
    const char *obstacle; /* why it is not shown, or NULL */
    sty_ion text;
} html_source;

/* A zeroed one is empty. */
typedef STY_VECTOR(html_source) html_sources;

/* Reads the files that the loaded program's positions name, if they are still what was read. A pass
 * that changes code makes the program forget them, so gather them before it. */
void html_gather_sources(const zot_object *file_set, html_sources *into);
void html_release_sources(html_sources *sources);

/* Any member may be left out, and all are borrowed. */
typedef struct html_page {
    const html_sources *sources; /* by default they are gathered now */
    const zot_objects *only;     /* the definitions whose contents are shown; by default all */
    const char *extra;           /* JSON, which the script gets as `explorer.extra` */
    bool omits_verdicts;
} html_page;

/* The program need not be sound, and is left as it is, but loaded. Call it on the deep stack.
 * False, with a report, if a unit cannot be read. */
bool html_write_page(suif_run *run, zot_object *file_set, const html_page *page, sty_ion *out);

#endif
