/* Descriptors hold their lists as names separated by spaces. */
#include "session.h"

const char *framework_next_name(const suif_session *session, const char **list)
{
    if (!*list)
        return NULL;
    const char *start = *list + strspn(*list, " ");
    size_t size = strcspn(start, " ");
    *list = start + size;
    return size > 0 ? sty_intern_bytes(zot_lexicon(session->context), start, size) : NULL;
}

bool framework_lists(const char *list, const char *name)
{
    size_t wanted = strlen(name);
    while (list && *list) {
        size_t size = strcspn(list, " ");
        if (size > 0 && size == wanted && memcmp(list, name, size) == 0)
            return true;
        list += size + strspn(list + size, " ");
    }
    return false;
}

const char *framework_keep(const suif_session *session, char *text)
{
    const char *kept = sty_intern(zot_lexicon(session->context), text);
    sty_free(text);
    return kept;
}
