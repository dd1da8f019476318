/* Succeeds if the library and the generated classes work together. */
#include <deep/upper.h>

#include <passes/session.h>

int main(void)
{
    sty_therapist *doc = sty_therapist_new("consumer");
    suif_session *session = suif_session_new(doc);
    zot_context *context = suif_session_context(session);
    bool works = zot_add_dialect(context, &upper_dialect) &&
                 lower_is_lower_statement(upper_new_upper_statement(context, 1));
    suif_session_free(session);
    sty_therapist_free(doc);
    return works ? 0 : 1;
}
