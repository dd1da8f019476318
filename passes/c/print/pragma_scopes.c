/* Some pragmas hold to the end of their file. Where files are printed as one, that end has to be
 * written, or they would change the files that follow. */
#include "names.h"

#include <zot/walk.h>

/* A setting of the compiler. Pragmas are given by their first words. */
typedef struct lasting {
    const char *setters[3];
    const char *push, *pop; /* with no `push`, `pop` brings back the default */
} lasting;

static const lasting lastings[] = {
    {{"GCC optimize", "GCC target", "GCC reset_options"}, "GCC push_options", "GCC pop_options"},
    {{"GCC diagnostic"}, "GCC diagnostic push", "GCC diagnostic pop"},
    {{"clang diagnostic"}, "clang diagnostic push", "clang diagnostic pop"},
    {{NULL}, "GCC visibility push", "GCC visibility pop"},
    {{"scalar_storage_order"}, NULL, "scalar_storage_order default"},
    {{"STDC FP_CONTRACT"}, NULL, "STDC FP_CONTRACT DEFAULT"},
    {{"STDC FENV_ACCESS"}, NULL, "STDC FENV_ACCESS DEFAULT"},
    {{"STDC CX_LIMITED_RANGE"}, NULL, "STDC CX_LIMITED_RANGE DEFAULT"},
};

typedef struct leftover {
    size_t pushes; /* that were never popped */
    bool is_set;   /* outside any push */
} leftover;

static bool starts_with_words(const char *text, const char *words)
{
    if (!words)
        return false;
    for (; *words; words += *words == ' ') {
        size_t size = strcspn(words, " ");
        text += strspn(text, " \t");
        if (strncmp(text, words, size) != 0)
            return false;
        text += size;
        words += size;
    }
    return true;
}

static void follow(const lasting *setting, const char *text, leftover *left)
{
    if (starts_with_words(text, setting->push)) {
        left->pushes++;
    } else if (starts_with_words(text, setting->pop)) {
        left->pushes -= left->pushes > 0;
        left->is_set &= setting->push != NULL;
    } else {
        for (size_t i = 0; i < STY_COUNT(setting->setters); i++)
            left->is_set |= left->pushes == 0 && starts_with_words(text, setting->setters[i]);
    }
}

void cp_confine_pragmas(cp_printer *p, const zot_object *file, sty_ion *closing)
{
    if (!p->plan->joins_files || !zot_next(file))
        return;
    leftover left[STY_COUNT(lastings)] = {0};
    ZOT_EACH (pragma, file, &pyg_pragma_class)
        for (size_t i = 0; i < STY_COUNT(lastings); i++)
            follow(&lastings[i], pyg_pragma_text(pragma), &left[i]);
    for (size_t i = 0; i < STY_COUNT(lastings); i++) {
        if (left[i].is_set && lastings[i].push)
            sty_print(p->out, "#pragma %s\n", lastings[i].push);
        for (size_t k = 0; k < left[i].pushes + left[i].is_set; k++)
            sty_print(closing, "#pragma %s\n", lastings[i].pop);
    }
}
