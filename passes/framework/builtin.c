/* What every session starts with. A new built-in pass is a line here and one in builtin.h. */
#include "builtin.h"

static bool (*const registrars[])(suif_session *session) = {
    suif_register_standard_properties,
    suif_register_standard_meanings,
    suif_register_forms,
    suif_register_c_reader,
    suif_register_c_printer,
    suif_register_c_patterns,
    suif_register_lower_c,
    suif_register_instrument_loops,
    suif_register_normalizers,
    suif_register_strip_annotes,
    suif_register_gc_symbols,
    suif_register_loop_normalizers,
    suif_register_ssa,
    suif_register_optimizers,
    suif_register_form_passes,
};

bool suif_register_builtins(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(registrars); i++)
        if (!registrars[i](session))
            return false;
    return true;
}
