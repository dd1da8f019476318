/* A directive for a line of the user's own Fortran. It needs no END line, so it serves loops that
 * share a terminal statement too. The DO must start its line, and no jump may pass the directive.
 */
#include "printer.h"

#include <ctype.h>
#include <strings.h>

enum { CONTINUATION_COLUMN = 5, DEEPEST_HOST = 3 };

static const char *line_before(const char *source, const char *line)
{
    const char *newline = memrchr(source, '\n', (size_t)(line - 1 - source));
    return newline ? newline + 1 : source;
}

static bool is_comment(const char *line, bool is_fixed)
{
    return (is_fixed && *line && strchr("cC*", *line)) ||
           strchr("!\r\n", line[strspn(line, " \t")]);
}

/* Whether the line of free form ends in an ampersand, perhaps before a comment. */
static bool is_continued(const char *line)
{
    char quote = '\0', last = ' ';
    for (; *line && *line != '\n' && (quote || *line != '!'); line++) {
        if (quote ? *line == quote : *line == '\'' || *line == '"')
            quote = (char)(quote ? '\0' : *line);
        if (!isspace((unsigned char)*line))
            last = *line;
    }
    return last == '&';
}

static bool continues(const char *source, const char *line, bool is_fixed)
{
    if (is_fixed) {
        size_t size = strcspn(line, "\t\n");
        return size <= CONTINUATION_COLUMN
                   ? line[size] == '\t' && line[size + 1] >= '1' && line[size + 1] <= '9'
                   : !strchr(" 0", line[CONTINUATION_COLUMN]);
    }
    while (line > source && is_comment(line = line_before(source, line), false))
        continue;
    return !is_comment(line, false) && is_continued(line);
}

/* Whether the line is a label, a name and a colon, both optional, and then DO. */
static bool starts_with_do(const char *line, const zot_object *loop)
{
    const char *at = line + strspn(line, " \t0123456789");
    size_t column = zot_position(loop).column;
    if (column > 0 && memchr(line, ';', strnlen(line, column - 1)))
        return false;
    if (fp_loop_name(loop)) {
        at += strcspn(at, ":\n");
        at += *at == ':' ? 1 + strspn(at + 1, " \t") : 0;
    }
    return tolower((unsigned char)*at) == 'd' &&
           tolower((unsigned char)at[1 + strspn(at + 1, " \t")]) == 'o';
}

static bool is_renumbered(const char *source)
{
    for (const char *at = source; (at = strchr(at, '#')); at++) {
        const char *word = at + 1 + strspn(at + 1, " \t");
        if ((at == source || at[-1] == '\n') &&
            (strncmp(word, "line", strlen("line")) == 0 || isdigit((unsigned char)*word)))
            return true;
    }
    return false;
}

static bool is_jumped_to(const fp_printer *p, const zot_object *loop, const char *line)
{
    const zot_object *before = fp_sole_instruction(zot_previous(loop));
    size_t blanks = strspn(line, " \t0");
    return isdigit((unsigned char)line[blanks]) &&
           (!suif_is_label_location(before) ||
            fp_has_fact(p->scope, suif_label_location_label(before), FP_JUMPED_TO));
}

static const char *obstacle_of_line(const fp_printer *p, const zot_object *directive,
                                    const char *source, const char *line)
{
    const zot_object *loop = zot_owner(directive);
    if (is_renumbered(source))
        return "its file has '#line', so its line is not known";
    if (!starts_with_do(line, loop) || continues(source, line, p->is_fixed))
        return "it does not start its line, or comes from a macro";
    if (is_jumped_to(p, loop, line))
        return "a jump to its label would pass the directive";
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(loop))
        if (pyg_is_pragma(annote) && suif_is_openmp(annote))
            return "another directive stands before it";
    return fp_openmp_obstacle(directive);
}

/* The source knows nothing of what a pass added, or the printer would rename. */
static char *obstacle_of_names(fp_printer *p, const zot_object *directive)
{
    ZOT_EACH (part, directive, NULL) {
        const zot_object *variable = suif_omp_is_item(part)        ? suif_omp_item_variable(part)
                                     : suif_is_load_variable(part) ? suif_load_variable_symbol(part)
                                                                   : NULL;
        if (variable && (fp_has_fact(p->scope, variable, FP_ADDED) || !fp_find_name(p, variable)))
            return sty_format("its directive needs '%s', which cannot be named there",
                              pyg_sto_name(variable));
    }
    if (p->refusal)
        return sty_format("%s", p->refusal);
    return p->must_retry ? sty_format("its directive needs a name that is hidden there") : NULL;
}

static size_t open_scopes(fp_printer *p, const zot_object *inner, fp_scope *scopes, size_t room)
{
    const zot_object *unit = zot_owner(inner);
    while (unit && !pyg_is_procedure(unit) && !suif_f_is_module(unit))
        unit = zot_owner(unit);
    if (!unit || room == 0)
        return 0;
    size_t count = open_scopes(p, unit, scopes + 1, room - 1);
    fp_open_scope(p, scopes, unit);
    return count + 1;
}

char *fp_write_directive(const zot_object *directive, const char *source, const char *line,
                         sty_ion *out)
{
    fp_plan plan = {0};
    fp_scope scopes[DEEPEST_HOST];
    sty_ion text = {0};
    fp_printer p = fp_start(zot_root(directive), suif_file_of(directive), &plan, &text);
    size_t count = open_scopes(&p, directive, scopes, DEEPEST_HOST);
    const char *misplaced = obstacle_of_line(&p, directive, source, line);
    size_t margin = p.is_fixed ? 0 : strspn(line, " \t");
    margin = margin < FP_WIDEST - FP_FREE_WIDTH ? margin : 0;
    fp_print_openmp(&p, directive);
    char *obstacle = misplaced ? sty_format("%s", misplaced) : obstacle_of_names(&p, directive);
    for (const char *at = sty_ion_text(&text), *end; !obstacle && (end = strchr(at, '\n'));
         at = end + 1) {
        sty_put_bytes(out, line, margin);
        sty_put_bytes(out, at, (size_t)(end - at) + 1);
    }
    while (count-- > 0)
        fp_close_scope(&p);
    sty_ion_release(&text);
    fp_release(&p);
    fp_release_plan(&plan);
    return obstacle;
}
