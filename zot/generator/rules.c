/* Rules and dialect properties, as initializers. */
#include "generator.h"

void zotgen_rules_member(sty_ion *out, const zot_rule *rule)
{
    static const char *const kinds[] = {"ZOT_FORBID", "ZOT_INSIDE", "ZOT_HOLDS", "ZOT_COUNT"};
    size_t depth = 0;
    for (; rule; rule = rule->next, depth++) {
        sty_print(
            out,
            "\n    .%s = &(const zot_rule){.kind = %s, .field = %d, .least = %uU, .most = %uU,",
            depth == 0 ? "rules" : "next", kinds[rule->kind], rule->field, rule->least, rule->most);
        if (rule->subject)
            zotgen_expand(out, " .subject = &$c_class,", rule->subject, NULL);
        sty_put(out, " .classes = (const zot_class *const[]){");
        for (const zot_class *const *cls = rule->classes; *cls; cls++)
            zotgen_expand(out, "&$c_class, ", *cls, NULL);
        sty_put(out, "NULL},");
    }
    for (; depth > 0; depth--)
        sty_put(out, "},");
}

void zotgen_properties_member(sty_ion *out, const zot_property *property)
{
    size_t depth = 0;
    for (; property; property = property->next, depth++) {
        sty_print(out,
                  "\n    .%s = &(const zot_property){.name = \"%s\", .is_checkable = %d, .doc = ",
                  depth == 0 ? "properties" : "next", property->name, property->is_checkable);
        zotgen_string(out, property->doc);
        sty_put_char(out, ',');
        zotgen_texts_member(out, "includes", property->includes);
        zotgen_rules_member(out, property->rules);
    }
    for (; depth > 0; depth--)
        sty_put(out, "},");
}
