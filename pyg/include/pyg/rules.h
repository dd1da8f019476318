/* For the verify hooks of dialects. */
#ifndef PYG_RULES_H
#define PYG_RULES_H

#include <zot/hooks.h>

#pragma GCC visibility push(default)

/* Reports the object's class and name, then `fault`, at its position. Returns false. */
bool pyg_reject(const zot_object *object, const char *fault) __attribute__((cold));

/* Yields the condition, and rejects the object unless it holds. */
#define PYG_RULE(object, condition, fault) ((condition) || pyg_reject(object, fault))

#pragma GCC visibility pop
#endif
