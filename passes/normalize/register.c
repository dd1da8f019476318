/* Adds the normalizers and their properties. A new pass is a line here and one in normalize.h. */
#include "normalize.h"

#include <passes/builtin.h>

static const suif_property *const properties[] = {
    &normalize_single_return,
    &normalize_single_call,
    &normalize_single_assignment,
    &normalize_single_declarator,
    NULL,
};

static const suif_pass *const passes[] = {
    &normalize_single_return_pass,
    &normalize_single_call_pass,
    &normalize_single_assignment_pass,
    &normalize_single_declarator_pass,
    &normalize_inline_pass,
    NULL,
};

bool suif_register_normalizers(suif_session *session)
{
    for (const suif_property *const *property = properties; *property; property++)
        if (!suif_add_property(session, *property))
            return false;
    for (const suif_pass *const *pass = passes; *pass; pass++)
        if (!suif_add_pass(session, *pass))
            return false;
    return true;
}
