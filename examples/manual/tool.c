/* The least program that uses the library: it starts a session, and ends it. */
#include <passes/session.h>

int main(void)
{
    sty_therapist *therapist = sty_therapist_new("tool");
    suif_session_free(suif_session_new(therapist));
    sty_therapist_free(therapist);
    return 0;
}
