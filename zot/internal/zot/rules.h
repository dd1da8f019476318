/* Checking and wording rules. */
#ifndef ZOT_INTERNAL_RULES_H
#define ZOT_INTERNAL_RULES_H

#include_next <zot/rules.h>

/* The first rule of a property's list that the object itself breaks, or NULL. */
const zot_rule *zot_broken_rule(const zot_rule *rules, const zot_object *object);
/* One rule in words, with no full stop. */
void zot_put_rule(const zot_rule *rule, sty_ion *out);

#endif
