/* The entry points of the families that come with suif. Each adds its passes, languages and
 * properties through the public interface, as a plugin does. */
#ifndef FRAMEWORK_BUILTIN_H
#define FRAMEWORK_BUILTIN_H

#include <passes/pass.h>

bool suif_register_builtins(suif_session *session);

#define SUIF_BUILTIN(name) bool suif_register_##name(suif_session *session);
#include "builtin.inc"
#undef SUIF_BUILTIN

#endif
