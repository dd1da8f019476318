/* The directives that a preprocessor leaves: line markers, and pragmas. */
#include "expressions.h"
#include "includes.h"

#include <ctype.h>
#include <stdlib.h>

static const char *skip_blanks(const char *p)
{
    return p + strspn(p, " \t\r");
}

static size_t word_size(const char *p)
{
    size_t size = 0;
    while (isalnum((unsigned char)p[size]) || p[size] == '_')
        size++;
    return size;
}

/* Moves past `word` and the blanks after it, if it is next. */
static bool take_word(const char **p, const char *word)
{
    size_t size = word_size(*p);
    if (size != strlen(word) || memcmp(*p, word, size) != 0)
        return false;
    *p = skip_blanks(*p + size);
    return true;
}

/* Reads the escape after a backslash in a file's name. */
static char take_escape(const char **p)
{
    if (**p < '0' || **p > '7') {
        char c = *(*p)++;
        return (char)(c == 'n' ? '\n' : c == 't' ? '\t' : c);
    }
    int code = 0;
    for (int i = 0; i < 3 && **p >= '0' && **p <= '7'; i++)
        code = code * 8 + *(*p)++ - '0';
    return (char)code;
}

const char *cr_take_path(sty_lexicon *lexicon, const char **p)
{
    const char *start = ++*p;
    *p += strcspn(start, "\"\\");
    if (**p != '\\')
        return sty_intern_bytes(lexicon, start, (size_t)(*p - start));
    sty_ion name = {0};
    for (*p = start; **p && **p != '"';) {
        char c = *(*p)++;
        if (c == '\\' && **p)
            c = take_escape(p);
        sty_put_char(&name, c);
    }
    const char *path = sty_intern(lexicon, sty_ion_text(&name));
    sty_ion_release(&name);
    return path;
}

/* `# 12 "file" flags`. gcc also flags the expansion of a system header's macro as system text, so
 * the flag counts only where the file changes. */
static void follow_marker(cr_reader *r, const char *p)
{
    uint32_t line = 0;
    while (isdigit((unsigned char)*p))
        line = line * 10 + (uint32_t)(*p++ - '0');
    r->line = line - 1;
    p = skip_blanks(p);
    if (*p != '"')
        return;
    const char *path = cr_take_path(r->lexicon, &p);
    if (path != r->path)
        r->is_system = strchr(p, '3') != NULL;
    if (r->includes)
        cr_note_marker(r, path, p);
    r->path = path;
}

static void pop_packing(cr_reader *r, const char *label)
{
    size_t count = r->packs.count;
    while (label && count > 0 && r->packs.items[count - 1].label != label)
        count--;
    if (count > 0)
        r->packs.count = count;
    if (r->packs.count > 0)
        r->pack = STY_POP(&r->packs).bits;
}

/* `pack(n)`, `pack()`, `pack(push[, label][, n])` and `pack(pop[, label])`. */
static bool obey_pack(cr_reader *r, const char *p)
{
    if (*p != '(')
        return false;
    p = skip_blanks(p + 1);
    bool pushes = take_word(&p, "push"), pops = !pushes && take_word(&p, "pop");
    const char *label = NULL;
    long bytes = pushes || pops ? -1 : 0;
    while (*p != ')') {
        p = skip_blanks(p + (*p == ','));
        size_t size = word_size(p);
        if (isdigit((unsigned char)*p) && !pops)
            bytes = strtol(p, NULL, 0);
        else if (size > 0 && (pushes || pops) && !isdigit((unsigned char)*p))
            label = sty_intern_bytes(r->lexicon, p, size);
        else
            return false;
        p = skip_blanks(p + size);
    }
    /* Compilers warn of any other number, and ignore the pragma. */
    if (bytes > 16 || (bytes > 0 && (bytes & (bytes - 1))))
        return true;
    if (pushes)
        STY_PUSH(&r->packs, (cr_packing){label, r->pack});
    if (pops)
        pop_packing(r, label);
    else if (bytes >= 0)
        r->pack = (unsigned)bytes * 8;
    return true;
}

static zot_object *read_pragma(cr_reader *r, const char *text, sty_position at)
{
    const char *p = text;
    if (take_word(&p, "pack")) {
        if (!obey_pack(r, p))
            cr_error(r, at, "'#pragma pack' takes 'push', 'pop', or a power of two up to 16");
        return NULL;
    }
    if (take_word(&p, "scalar_storage_order"))
        r->stores_big_endian = take_word(&p, "big");
    else if (take_word(&p, "ms_struct"))
        return cr_error(r, at, "'#pragma ms_struct' is not supported");
    size_t size = strlen(text);
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    return cr_new_pragma(r, sty_intern_bytes(r->lexicon, text, size));
}

zot_object *cr_directive(cr_reader *r, cr_text line, sty_position at)
{
    if (skip_blanks(r->line_start) != line.bytes)
        return cr_error(r, at, "'#' does not belong in a C program here");
    const char *p = skip_blanks(line.bytes + 1);
    if (r->includes && cr_note_directive(r, line, p, at))
        return NULL;
    if (isdigit((unsigned char)*p) || take_word(&p, "line"))
        follow_marker(r, p);
    else if (take_word(&p, "pragma"))
        return read_pragma(r, p, at);
    else if (*p && (r->snippet || !cr_is_among(p, word_size(p), "define undef ident sccs")))
        cr_error(r, at, "'#%.*s' is for the preprocessor, which has run already", (int)word_size(p),
                 p);
    return NULL;
}

bool cr_pragma_leads(const zot_object *pragma)
{
    const char *p = pyg_pragma_text(pragma);
    if (take_word(&p, "omp") || take_word(&p, "acc"))
        return !cr_is_among(p, word_size(p),
                            "barrier cancel cancellation depobj end flush requires scan taskwait "
                            "taskyield threadprivate update wait");
    if (take_word(&p, "GCC") || take_word(&p, "clang"))
        return cr_is_among(p, word_size(p), "ivdep loop novector unroll");
    return cr_is_among(p, word_size(p), "ivdep loop nounroll novector simd unroll vector");
}
