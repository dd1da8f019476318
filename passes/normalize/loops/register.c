/* The normalizers that act on whole loops. */
#include "survey.h"

#include <passes/builtin.h>

bool suif_register_loop_normalizers(suif_session *session)
{
    return loops_register_normalize(session) && loops_register_outline(session);
}
