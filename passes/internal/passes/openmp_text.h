/* The text of an OpenMP directive, read into the dialect. Languages agree on its grammar, and
 * supply their own names and expressions. Nothing here reports: text that the dialect cannot hold
 * is kept by the caller. */
#ifndef PASSES_OPENMP_TEXT_H
#define PASSES_OPENMP_TEXT_H

#include <suif/openmp.h>

/* The text that is left to read. */
typedef struct omp_cursor {
    const char *at, *end;
} omp_cursor;

typedef struct omp_language {
    const char *loop_word; /* `for` or `do` */
    bool has_no_blanks;    /* a keyword may run into the next */
    /* NULL for an operator that the language lacks. */
    const char *(*operator_sign)(suif_omp_clause_operator_kind kind);
    /* These give NULL or false for what the language cannot resolve. */
    zot_object *(*take_variable)(void *reader, omp_cursor *text);
    zot_object *(*read_value)(void *reader, omp_cursor text);
    /* Takes what may follow an item's variable. It may be NULL. */
    bool (*finish_item)(void *reader, omp_cursor *text, zot_object *item);
} omp_language;

/* Each of these first skips blanks. */
bool omp_is_done(omp_cursor *text);
bool omp_take(omp_cursor *text, char sign);
/* The name that is next, which is empty if there is none. */
omp_cursor omp_take_name(omp_cursor *text);
bool omp_take_keyword(const omp_language *language, omp_cursor *text, const char *keyword);

/* Fills a new directive from the text after `omp`. After a failure it is fit only to discard. */
bool omp_read_directive(const omp_language *language, void *reader, omp_cursor text,
                        zot_object *directive);
/* Appends the clauses that are the whole text. */
bool omp_read_clauses(const omp_language *language, void *reader, omp_cursor text,
                      zot_object *directive);

#endif
