/* Reporting what is wrong, and placing what is right. */
#include "entities.h"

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

bool fr_refuse_later_intrinsic(fr_reader *r, const fs_node *name)
{
    static const struct {
        const char *name, *standard;
    } intrinsics[] = {
        {"extends_type_of", "2003"}, {"same_type_as", "2003"},
        {"image_index", "2008"},     {"lcobound", "2008"},
        {"num_images", "2008"},      {"this_image", "2008"},
        {"ucobound", "2008"},        {"coshape", "2018"},
        {"failed_images", "2018"},   {"get_team", "2018"},
        {"image_status", "2018"},    {"out_of_range", "2018"},
        {"reduce", "2018"},          {"stopped_images", "2018"},
        {"team_number", "2018"},     {"selected_logical_kind", "2023"},
    };
    for (size_t i = 0; i < STY_COUNT(intrinsics); i++)
        if (strcmp(name->text, intrinsics[i].name) == 0) {
            char *feature = sty_format("the intrinsic '%s'", name->text);
            fr_refuse_later(r, name->at, feature, intrinsics[i].standard);
            sty_free(feature);
            return true;
        }
    return false;
}

zot_object *fr_placed(zot_object *object, const fs_node *node)
{
    if (object)
        pyg_set_position(object, node->at);
    return object;
}
