/* The entry points of the families that come with suif. Each adds its passes, languages and
 * properties through the public interface, as a plugin does. This is the one private header that
 * families share. */
#ifndef FRAMEWORK_BUILTIN_H
#define FRAMEWORK_BUILTIN_H

#include <passes/pass.h>

bool suif_register_builtins(suif_session *session);

bool suif_register_forms(suif_session *session);
bool suif_register_standard_properties(suif_session *session);
bool suif_register_standard_meanings(suif_session *session);
bool suif_register_c_reader(suif_session *session);
bool suif_register_c_printer(suif_session *session);
bool suif_register_c_patterns(suif_session *session);
bool suif_register_lower_c(suif_session *session);
bool suif_register_normalizers(suif_session *session);
bool suif_register_instrument_loops(suif_session *session);
bool suif_register_strip_annotes(suif_session *session);
bool suif_register_gc_symbols(suif_session *session);
bool suif_register_loop_normalizers(suif_session *session);
bool suif_register_ssa(suif_session *session);
bool suif_register_optimizers(suif_session *session);
bool suif_register_form_passes(suif_session *session);

#endif
