/* What the languages that come with suif share. */
#ifndef PASSES_INTERNAL_LANGUAGE_H
#define PASSES_INTERNAL_LANGUAGE_H

#include_next <passes/language.h>

/* One input of a pipeline. */
typedef struct suif_input {
    const char *path;
    const suif_pass *front_end;
    zot_object *file_set; /* NULL unless it has been read; those that store IR are read first */
    bool is_begun;
} suif_input;

/* For a front end whose inputs depend on each other: all of them, borrowed until they are linked.
 * If one has failed, the front end may give up on another with no report of its own. */
const suif_input *suif_list_inputs(const suif_run *run, size_t *count);
/* A zeroed block that a front end keeps from one input to the next. `release` frees its contents
 * after the last, before they are linked. */
void *suif_front_end_memory(suif_run *run, size_t size, void (*release)(void *memory));
/* The innermost of each that is or holds some object, or NULL. */
typedef struct suif_site {
    zot_object *procedure;
    zot_object *table;            /* as pyg_table_at */
    zot_object *loop, *selection; /* within the procedure */
} suif_site;

/* A deep site that is near the one before costs the distance between them, not its depth. */
suif_site suif_site_of(const zot_object *where);
/* As pyg_outer_table, at that cost. */
zot_object *suif_outer_table(const zot_object *table);
bool suif_is_in_fortran(const zot_object *where);
/* Shows, in a note, the line of a snippet or pattern with a caret under a place in it. */
void suif_show_place(sty_therapist *doc, const char *what, const char *text, uint32_t line,
                     uint32_t column);

/* Reads a file that suif_note_sources was told of into the empty `text`. Gives NULL if the block's
 * code is still what that says, and otherwise a constant that tells why not. */
const char *suif_read_source(const zot_object *file, const char *path, sty_ion *text);
/* The service `write_directive` of the directive's language. */
char *suif_write_directive(const suif_run *run, const zot_object *directive, const char *source,
                           const char *line, sty_ion *out);

/* For a back end that writes bodies in its own way: appends a C program as source, with a NUL in
 * place of the body of each procedure outside system headers, and appends those to `procedures`.
 * What the text has to name otherwise is renamed in the file set. False, with a report, on failure.
 */
typedef bool suif_skeleton_printer(suif_run *run, zot_object *file_set, sty_ion *out,
                                   zot_objects *procedures);
suif_skeleton_printer suif_print_skeleton;
/* For the C printer, which does that work. */
void suif_set_skeleton_printer(suif_session *session, suif_skeleton_printer *print);

#endif
