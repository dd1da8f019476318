/* What a patch must know later, taken from the preprocessed text: which of the user's files went
 * into it, and which words a macro would replace if a directive were added to them. */
#include "expressions.h"
#include "includes.h"

#include <ctype.h>
#include <passes/language.h>

typedef struct findings {
    STY_VECTOR(const char *) paths;
    sty_map seen; /* paths and macros */
    sty_ion macros;
} findings;

static bool is_first(findings *found, const char *interned)
{
    bool is_new = false;
    sty_map_enter(&found->seen, interned, &is_new);
    return is_new;
}

/* `# 1 "name" 1` enters a file, and a further 3 says that it is the system's. */
static void note_marker(cr_reader *r, findings *found, const char *p)
{
    const char *path = cr_take_path(r->lexicon, &p);
    if (strncmp(p, "\" 1\n", 4) == 0 && is_first(found, path))
        STY_PUSH(&found->paths, path);
}

/* Whether a directive could have the word: it is the program's, or one that printers bring. */
static bool may_be_printed(const cr_reader *r, cr_text word)
{
    const char *text = sty_lexicon_find(r->lexicon, word.bytes, word.size);
    if (text && sty_serial(text) < r->names.count && r->names.items[sty_serial(text)])
        return true;
    return islower((unsigned char)*word.bytes) &&
           cr_is_among(word.bytes, word.size,
                       "auto char collapse const default double dynamic firstprivate float for "
                       "guided if int lastprivate long max min none nowait num_threads omp ordered "
                       "parallel private reduction runtime schedule shared short signed sizeof "
                       "static unsigned void volatile");
}

static void note_macro(cr_reader *r, findings *found, const char *p, const char *end)
{
    cr_text word = cr_next_word(&p, end);
    if (!word.bytes || !may_be_printed(r, word))
        return;
    bool is_itself =
        (size_t)(end - p) == word.size + 1 && memcmp(p + 1, word.bytes, word.size) == 0;
    const char *name = sty_intern_bytes(r->lexicon, word.bytes, word.size + (*p == '('));
    if (!is_itself && is_first(found, name))
        sty_print(&found->macros, "%s%s", found->macros.size > 0 ? " " : "", name);
}

void cr_note_sources(cr_reader *r)
{
    findings found = {0};
    if (strcmp(pyg_file_block_name(r->file), "-") == 0)
        return;
    for (const char *line = r->text_start, *end;
         (end = memchr(line, '\n', (size_t)(r->text_end - line))); line = end + 1) {
        if (*line != '#')
            continue;
        const char *quote = line[1] == ' ' ? memchr(line, '"', (size_t)(end - line)) : NULL;
        if (quote && line == r->text_start)
            STY_PUSH(&found.paths, cr_take_path(r->lexicon, &quote));
        else if (quote)
            note_marker(r, &found, quote);
        else if (strncmp(line, "#define ", strlen("#define ")) == 0)
            note_macro(r, &found, line + strlen("#define "), end);
    }
    suif_note_sources(r->file, found.paths.items, found.paths.count);
    if (found.macros.size > 0 && pyg_file_block_sources(r->file))
        pyg_file_block_set_macros(r->file, sty_ion_text(&found.macros));
    STY_RELEASE(&found.paths);
    sty_map_release(&found.seen);
    sty_ion_release(&found.macros);
}
