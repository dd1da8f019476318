/* The C spelling of what a schema describes. */
#include "generator.h"

#include <ctype.h>

void zotgen_upper(sty_ion *out, const char *text)
{
    for (; *text; text++)
        sty_put_char(out, (char)toupper((unsigned char)*text));
}

void zotgen_string(sty_ion *out, const char *text)
{
    if (!text) {
        sty_put(out, "NULL");
        return;
    }
    sty_put_char(out, '"');
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c > '~' || strchr("\"\\?", *c))
            sty_print(out, "\\%03o", *c);
        else
            sty_put_char(out, (char)*c);
    }
    sty_put_char(out, '"');
}

static const char *type_pattern(const zot_field *field)
{
    static const char *const types[] = {
        [ZOT_BOOLEAN] = "bool ",    [ZOT_ENUM] = "$c_$f_kind ",    [ZOT_NATURAL] = "uint32_t ",
        [ZOT_INTEGER] = "int64_t ", [ZOT_STRING] = "const char *", [ZOT_BITS] = "const char *",
        [ZOT_REF] = "zot_object *", [ZOT_OWN] = "zot_object *",
    };
    return field->is_big ? "sty_int " : types[field->kind];
}

void zotgen_expand(sty_ion *out, const char *pattern, const zot_class *cls, const zot_field *field)
{
    for (; *pattern; pattern++) {
        if (*pattern != '$') {
            sty_put_char(out, *pattern);
            continue;
        }
        switch (*++pattern) {
        case 'p': sty_put(out, cls->dialect->prefix); break;
        case 'P': zotgen_upper(out, cls->dialect->prefix); break;
        case 'k': sty_put(out, cls->c_name); break;
        case 'K': zotgen_upper(out, cls->c_name); break;
        case 'c': zotgen_expand(out, "$p_$k", cls, field); break;
        case 'C': zotgen_expand(out, "$P_$K", cls, field); break;
        case 'f': sty_put(out, field->name); break;
        case 'F': zotgen_upper(out, field->name); break;
        case 'o': sty_put_number(out, field->offset); break;
        default: zotgen_expand(out, type_pattern(field), cls, field); break;
        }
    }
}

unsigned zotgen_first_own_field(const zot_class *cls)
{
    return cls->parent ? cls->parent->field_count : 0;
}

const zot_class *zotgen_field_owner(const zot_class *cls, unsigned index)
{
    while (index < zotgen_first_own_field(cls))
        cls = cls->parent;
    return cls;
}

/* The suffix keeps a parameter apart from keywords and from the constructor's own names. */
void zotgen_constructor(sty_ion *out, const zot_class *cls)
{
    zotgen_expand(out, "zot_object *$p_new_$k(zot_context *context", cls, NULL);
    for (unsigned i = 0; i < cls->field_count; i++)
        if (cls->fields[i].is_required)
            zotgen_expand(out, ", $t$f_", zotgen_field_owner(cls, i), &cls->fields[i]);
    sty_put_char(out, ')');
}
