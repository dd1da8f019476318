/* Keeps one half of the lines of a comment that cannot go as a whole. */
#include "edits.h"

#include <string.h>

size_t reduce_count_breaks(const zot_object *object)
{
    size_t count = 0;
    for (const char *rest = pyg_is_comment(object) ? pyg_comment_text(object) : ""; *rest; rest++)
        count += *rest == '\n';
    return count;
}

/* A site's number is 1 for the later half. */
void reduce_find_comments(zot_object *root, size_t level, reduce_sites *into)
{
    if (level > 0)
        return;
    ZOT_EACH (comment, root, &pyg_comment_class)
        for (size_t half = 0; half < 2 && reduce_count_breaks(comment) > 0; half++)
            STY_PUSH(into, (reduce_site){.object = comment, .number = half});
}

bool reduce_halve_comment(zot_object *root, const reduce_site *sites, size_t count)
{
    (void)count;
    const char *text = pyg_comment_text(sites->object), *middle = text;
    for (size_t i = (reduce_count_breaks(sites->object) + 1) / 2; i > 0; i--)
        middle += strcspn(middle, "\n") + 1;
    sty_lexicon *lexicon = zot_lexicon(zot_context_of(root));
    pyg_comment_set_text(sites->object,
                         sites->number
                             ? sty_intern(lexicon, middle)
                             : sty_intern_bytes(lexicon, text, (size_t)(middle - text) - 1));
    return true;
}
