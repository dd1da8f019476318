/* Snippets go to the language of the file that they are for, which does all the parsing. */
#include "rewriting.h"
#include "run.h"

#include <suif/types.h>

static bool has_c_types(const suif_run *run, const zot_object *file_set)
{
    return STY_WANT(suif_run_therapist(run),
                    pyg_find_information(file_set, &suif_c_information_class), STY_NOWHERE,
                    "pass '%s' writes code, but the program has no c_information_block",
                    run->pass->name);
}

zot_object *suif_parse_snippet(suif_run *run, zot_object *where, suif_snippet_kind kind,
                               const char *text, zot_object *const *holes)
{
    sty_therapist *doc = suif_run_therapist(run);
    const zot_object *file = suif_file_of(where);
    if (!file) {
        sty_error(doc, STY_NOWHERE, "pass '%s' has a snippet for a place that is in no file",
                  run->pass->name);
        return NULL;
    }
    if (!has_c_types(run, zot_root(file)))
        return NULL;
    suif_language language = framework_language_at(suif_run_session(run), file);
    if (!language.parse) {
        sty_error(doc, zot_position(where), "pass '%s' cannot write snippets in language '%s'",
                  run->pass->name, language.name);
        return NULL;
    }
    return language.parse(run, where, kind, text, holes ? holes : (zot_object *const[]){NULL});
}

zot_object *suif_int(suif_run *run, int64_t value)
{
    if (!has_c_types(run, run->file_set))
        return NULL;
    zot_context *context = suif_run_context(run);
    sty_int number = sty_int_from_i64(zot_lexicon(context), value);
    zot_object *type = NULL;
    static const suif_c_type_name widening[] = {SUIF_TYPE_INT, SUIF_TYPE_LONG, SUIF_TYPE_LONG_LONG};
    for (size_t i = 0; i < STY_COUNT(widening); i++) {
        type = suif_c_type(run->file_set, widening[i]);
        if (sty_int_fits(number, (unsigned)suif_type_size(type), true))
            break;
    }
    zot_object *constant = suif_new_constant(context, type);
    suif_constant_set_value(constant, number);
    return constant;
}

zot_object *suif_string(suif_run *run, const char *text)
{
    if (!has_c_types(run, run->file_set))
        return NULL;
    zot_object *element = suif_c_type(run->file_set, SUIF_TYPE_CHAR);
    zot_object *type = suif_array_of(run->file_set, element, (int64_t)strlen(text) + 1);
    return suif_c_new_string(suif_run_context(run), type, text);
}
