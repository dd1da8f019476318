/* A pass that makes one kind of edit at every match of a pattern, so that scripts can try snippets.
 * `$1` is the match, `$2` its line, `$3` a string and `$4` a fresh integer. */
#include <passes/plugin.h>
#include <passes/rewrite.h>
#include <zot/walk.h>

static bool is_chosen(const suif_run *run, const char *how)
{
    return strcmp(suif_option_string(run, "how"), how) == 0;
}

static bool edit_at(suif_run *run, zot_object *match)
{
    const char *text = suif_option_string(run, "text");
    if (is_chosen(run, "declare"))
        return suif_declare(run, match, text);
    zot_object *type = suif_parse_snippet(run, match, SUIF_TYPE_SNIPPET, "integer(8)", NULL);
    zot_object *fresh = strstr(text, "$4") ? suif_fresh_variable(run, match, "Total", type) : NULL;
    zot_object *const *holes =
        SUIF_HOLES(match, suif_int(run, zot_position(match).line), suif_string(run, "it's"), fresh);
    zot_object *procedure = zot_enclosing(match, &pyg_procedure_class);
    if (is_chosen(run, "replace"))
        return suif_replace(run, match, text, holes);
    if (is_chosen(run, "after"))
        return suif_insert_after(run, match, text, holes);
    return suif_insert_before(run,
                              is_chosen(run, "start")  ? pyg_procedure_body(procedure)
                              : is_chosen(run, "unit") ? procedure
                                                       : match,
                              text, holes);
}

static bool edit(suif_run *run, zot_object *file_set)
{
    zot_object *file = pyg_file_set_files(file_set);
    if (is_chosen(run, "all"))
        return suif_replace_all(run, file, suif_option_string(run, "at"),
                                suif_option_string(run, "text"));
    suif_pattern *pattern = suif_pattern_new(run, file, suif_option_string(run, "at"));
    zot_objects matches = {0};
    ZOT_EACH (object, file, NULL)
        if (pattern && suif_match(pattern, object))
            STY_PUSH(&matches, object);
    bool is_done = pattern;
    while (is_done && matches.count > 0)
        is_done = edit_at(run, STY_POP(&matches));
    STY_RELEASE(&matches);
    suif_pattern_free(pattern);
    return is_done;
}

static const suif_option options[] = {
    {.name = "how",
     .type = SUIF_OPTION_CHOICE,
     .default_value = "all",
     .help = "The edit.",
     .choices = "all replace before after start unit declare"},
    {.name = "at", .type = SUIF_OPTION_STRING, .default_value = "", .help = "A pattern."},
    {.name = "text", .type = SUIF_OPTION_STRING, .default_value = "", .help = "A snippet."},
    {0},
};

static const suif_pass pass = {
    .name = "edit", .help = "Edits each match.", .options = options, .program = edit};

static bool add_pass(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
SUIF_PLUGIN(add_pass)
