/* The passes that change the order of a loop's iterations. */
#include "loops.h"

#include <passes/builtin.h>

bool suif_register_reorder(suif_session *session)
{
    return reorder_register_distribute(session) && reorder_register_interchange(session);
}
