/* Reporting what is wrong, and placing what is right. */
#include "reader.h"

#include <passes/language.h>

enum { MAX_ERRORS = 20 };

void *fr_error(fr_reader *r, sty_position at, const char *format, ...)
{
    sty_therapist *doc = zot_therapist(r->context);
    r->has_failed = true;
    if (++r->error_count == MAX_ERRORS + 1)
        sty_note(doc, STY_IN_FILE(at.file), "giving up after %d errors", MAX_ERRORS);
    if (r->error_count > MAX_ERRORS)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    bool is_in_snippet = r->snippet && at.file == r->snippet_file;
    sty_vreport(doc, STY_ERROR, is_in_snippet ? r->snippet_place : at, format, arguments);
    va_end(arguments);
    if (is_in_snippet)
        suif_show_place(doc, "snippet", r->snippet, at.line, at.column);
    return NULL;
}

void *fr_refuse_later(fr_reader *r, sty_position at, const char *feature, const char *standard)
{
    return fr_error(r, at, "%s is Fortran %s, which suif does not read", feature, standard);
}

zot_object *fr_placed(zot_object *object, const fs_node *node)
{
    if (object)
        pyg_set_position(object, node->at);
    return object;
}
