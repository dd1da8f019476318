/* Registering the families of builtin.inc. */
#include <passes/builtin.h>

static bool (*const registrars[])(suif_session *session) = {
#define SUIF_BUILTIN(name) suif_register_##name,
#include <passes/builtin.inc>
#undef SUIF_BUILTIN
};

bool suif_register_builtins(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(registrars); i++)
        if (!registrars[i](session))
            return false;
    return true;
}
