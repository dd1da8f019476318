/* The reference page of a dialect, in Markdown. */
#include "generator.h"

static void put_cell(sty_ion *out, const char *text)
{
    for (; text && *text; text++) {
        if (*text == '|')
            sty_put_char(out, '\\');
        sty_put_char(out, (char)(*text == '\n' ? ' ' : *text));
    }
}

static void put_default(sty_ion *out, const zot_field *field)
{
    if (field->is_list || field->is_required)
        return;
    if (field->kind == ZOT_BOOLEAN)
        sty_put(out, field->default_integer ? "true" : "false");
    else if (field->kind == ZOT_ENUM)
        sty_put(out, field->values[field->default_integer]);
    else if (field->kind <= ZOT_INTEGER)
        sty_put_number(out, field->default_integer);
    else
        put_cell(out, field->default_string);
}

static void put_field(sty_ion *out, const zot_class *cls, const zot_field *field)
{
    sty_print(out, "| `%s` | %s%s%s", field->name, field->is_list ? "list of " : "",
              field->is_optional ? "optional " : "", zot_kind_name(field->kind));
    if (field->cls)
        sty_print(out, " `%s`", field->cls->name);
    for (const char *const *value = field->values; value && *value; value++)
        sty_print(out, "%s `%s`", value == field->values ? ":" : ",", *value);
    sty_put(out, " | ");
    put_default(out, field);
    zotgen_expand(out,
                  field->is_list && field->kind != ZOT_OWN ? " | `$c_$f_at` | " : " | `$c_$f` | ",
                  cls, field);
    put_cell(out, field->doc);
    sty_put(out, " |\n");
}

static void put_class(sty_ion *out, const zot_class *cls)
{
    sty_print(out, "\n## %s\n\nTag: `%s`%s", cls->name, cls->tag,
              cls->is_abstract ? " (abstract)" : "");
    for (const char *const *property = cls->properties; *property; property++)
        sty_print(out, "%s `%s`", property == cls->properties ? ". Properties:" : ",", *property);
    sty_put(out, ".\n");
    if (cls->doc)
        sty_print(out, "\n%s\n", cls->doc);
    if (!cls->is_abstract) {
        sty_put(out, "\n    ");
        zotgen_constructor(out, cls);
        sty_put(out, ";\n");
    }
    if (zotgen_first_own_field(cls) < cls->field_count)
        sty_put(
            out,
            "\n| field | kind | default | accessor | meaning |\n| --- | --- | --- | --- | --- |\n");
    for (unsigned i = zotgen_first_own_field(cls); i < cls->field_count; i++)
        put_field(out, cls, &cls->fields[i]);
}

void zotgen_reference(sty_ion *out, const zot_dialect *dialect)
{
    sty_print(out, "# Dialect %s, version %u\n\nHeader: `<%s>`.\n", dialect->name, dialect->version,
              dialect->header);
    if (dialect->doc)
        sty_print(out, "\n%s\n", dialect->doc);
    for (const zot_class *const *cls = dialect->classes; *cls; cls++)
        put_class(out, *cls);
}
