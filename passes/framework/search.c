/* Search and replace. For each match the replacement is spelt out as a plain snippet: `$...`
 * becomes as many holes as it matched, and a hole for a part that was left out becomes nothing. */
#include "rewriting.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct filling {
    sty_ion text;
    zot_objects holes;
} filling;

static void put_hole(filling *out, zot_object *object)
{
    size_t index = 0;
    while (index < out->holes.count && out->holes.items[index] != object)
        index++;
    if (index == out->holes.count)
        STY_PUSH(&out->holes, object);
    sty_print(&out->text, "$%zu", index + 1);
}

/* An empty list of arguments takes a comma with it. Returns what is left of the text. */
static const char *put_rest(filling *out, const suif_pattern *pattern, const char *after)
{
    for (size_t i = 0; i < pattern->rest.count; i++) {
        if (i > 0)
            sty_put(&out->text, pyg_is_statement(pattern->rest.items[i]) ? "\n" : ", ");
        put_hole(out, pattern->rest.items[i]);
    }
    if (pattern->rest.count > 0)
        return after;
    size_t end = out->text.size;
    while (end > 0 && isspace((unsigned char)out->text.bytes[end - 1]))
        end--;
    const char *next = after + strspn(after, " \t\n");
    if (end > 0 && out->text.bytes[end - 1] == ',')
        out->text.size = end - 1;
    else if (*next == ',')
        return next + 1;
    return after;
}

/* The size of the quoted text, or else 1. */
static size_t piece_size(const char *text)
{
    if (*text != '"' && *text != '\'')
        return 1;
    size_t size = 1;
    while (text[size] && text[size] != *text)
        size += text[size] == '\\' && text[size + 1] ? 2 : 1;
    return size + (text[size] != '\0');
}

static bool fill(suif_run *run, filling *out, const suif_pattern *pattern, const char *text)
{
    sty_therapist *doc = suif_run_therapist(run);
    out->text.size = out->holes.count = 0;
    for (const char *at = text; *at;) {
        if (strncmp(at, "$...", 4) == 0) {
            STY_NEED(doc, pattern->rest_terms == 1, STY_NOWHERE,
                     "the replacement '%s' needs a pattern with exactly one '$...'", text);
            at = put_rest(out, pattern, at + 4);
        } else if (at[0] == '$' && isdigit((unsigned char)at[1])) {
            char *end = NULL;
            unsigned long hole = strtoul(at + 1, &end, 10);
            STY_NEED(doc, hole <= SUIF_LAST_HOLE && pattern->holes[hole].is_bound, STY_NOWHERE,
                     "the replacement '%s' has '$%lu', which the pattern lacks", text, hole);
            if (pattern->holes[hole].object)
                put_hole(out, pattern->holes[hole].object);
            at = end;
        } else {
            sty_put_bytes(&out->text, at, piece_size(at));
            at += piece_size(at);
        }
    }
    STY_PUSH(&out->holes, NULL);
    return true;
}

static bool is_searched(const zot_object *object)
{
    return !pyg_is_table(object) && !pyg_is_annote(object) &&
           !(pyg_is_definition(object) && pyg_definition_is_system(object)) &&
           !(suif_c_is_declaration(object) && suif_c_declaration_is_system(object));
}

/* Backwards, this list has everything after what it owns. Replacing one object frees only those
 * after it in the list, and the conversions around it, which are left out. */
static zot_objects candidates(zot_object *root)
{
    zot_objects all = {0};
    for (zot_object *at = zot_walk_next(root, NULL, root); at;) {
        bool enters = is_searched(at);
        if (enters && !framework_is_implicit(at))
            STY_PUSH(&all, at);
        at = (enters ? zot_walk_next : zot_walk_skip)(root, NULL, at);
    }
    return all;
}

bool suif_replace_all(suif_run *run, zot_object *root, const char *pattern, const char *replacement)
{
    suif_pattern *sought = suif_pattern_new(run, root, pattern);
    if (!sought)
        return false;
    zot_objects all = candidates(root);
    filling filled = {0};
    bool going = true;
    while (going && all.count > 0) {
        zot_object *object = STY_POP(&all);
        going = !suif_match(sought, object) ||
                (fill(run, &filled, sought, replacement) &&
                 suif_replace(run, object, sty_ion_text(&filled.text), filled.holes.items));
    }
    sty_ion_release(&filled.text);
    STY_RELEASE(&filled.holes);
    STY_RELEASE(&all);
    suif_pattern_free(sought);
    return going;
}
