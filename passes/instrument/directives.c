/* What the pragmas on a statement allow to be added in and around it. Those of the compiler, such
 * as `GCC unroll`, stay with their loop and need no care. */
#include "instrument.h"

#include <ctype.h>
#include <suif/fortran.h>
#include <suif/openmp.h>

static bool is_word_part(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* What follows the first use of the word, or NULL. */
static const char *after_word(const char *text, const char *word)
{
    size_t size = strlen(word);
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !is_word_part(at[-1])) && !is_word_part(at[size]))
            return at + size;
    return NULL;
}

static bool opens_with(const char *text, const char *word)
{
    text += strspn(text, " \t(");
    return after_word(text, word) == text + strlen(word);
}

static bool has_any(const char *text, const char *const *words)
{
    while (*words && !after_word(text, *words))
        words++;
    return *words;
}

static instrument_directive classify(const char *text)
{
    static const char *const rigid[] = {"collapse", "tile",   "unroll", "inscan", "target",
                                        "teams",    "atomic", "order",  "loop",   NULL};
    static const char *const looping[] = {"for", "simd", "taskloop", NULL};
    if (opens_with(text, "acc"))
        return INSTRUMENT_RIGID;
    if (!opens_with(text, "omp"))
        return INSTRUMENT_SERIAL;
    const char *sharing = after_word(text, "default"), *ordered = after_word(text, "ordered");
    if (has_any(text, rigid) || (sharing && !opens_with(sharing, "shared")) ||
        (ordered && ordered[strspn(ordered, " \t")] == '('))
        return INSTRUMENT_RIGID;
    return has_any(text, looping) ? INSTRUMENT_PARALLEL_LOOP : INSTRUMENT_PARALLEL;
}

static instrument_directive classify_directive(const zot_object *directive)
{
    const zot_object *sharing = suif_omp_find_clause(directive, SUIF_OMP_CLAUSE_KIND_DEFAULT);
    if (suif_omp_directive_kind(directive) == SUIF_OMP_DIRECTIVE_KIND_ATOMIC ||
        suif_omp_find_clause(directive, SUIF_OMP_CLAUSE_KIND_COLLAPSE) ||
        (sharing && suif_omp_clause_choice(sharing) != SUIF_OMP_CLAUSE_CHOICE_SHARED))
        return INSTRUMENT_RIGID;
    return suif_omp_shares_loop(directive) ? INSTRUMENT_PARALLEL_LOOP : INSTRUMENT_PARALLEL;
}

static bool opens_region(const zot_object *annote)
{
    return pyg_is_pragma(annote)
               ? after_word(pyg_pragma_text(annote), "parallel") != NULL
               : suif_omp_directive_kind(annote) == SUIF_OMP_DIRECTIVE_KIND_PARALLEL;
}

/* In `omp parallel` directly over `omp for`, the second says what happens to the loop. In
 * `omp single` over `omp taskloop` the first decides whether it runs, so only that counts. */
instrument_directive instrument_directive_of(const zot_object *statement)
{
    instrument_directive found = INSTRUMENT_SERIAL;
    bool is_selective = false;
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(statement)) {
        instrument_directive next = suif_omp_is_directive(annote)   ? classify_directive(annote)
                                    : suif_f_is_independent(annote) ? INSTRUMENT_PARALLEL_LOOP
                                    : suif_f_is_directive(annote)   ? INSTRUMENT_SERIAL
                                    : pyg_is_pragma(annote) ? classify(pyg_pragma_text(annote))
                                                            : INSTRUMENT_SERIAL;
        is_selective |= next == INSTRUMENT_PARALLEL && !opens_region(annote);
        found = next > found ? next : found;
    }
    return found == INSTRUMENT_PARALLEL_LOOP && is_selective ? INSTRUMENT_PARALLEL : found;
}

bool instrument_is_unread_construct(const zot_object *annote)
{
    const char *text = suif_f_is_directive(annote) ? pyg_pragma_text(annote) : "";
    return (opens_with(text, "omp") || opens_with(text, "acc")) &&
           !after_word(text, "threadprivate");
}

void instrument_move_opening_pragmas(zot_object *from, zot_object *to)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(from))
        if (pyg_is_pragma(annote) && opens_with(pyg_pragma_text(annote), "STDC"))
            pyg_azot_append_annotes(to, zot_detach(annote));
}
