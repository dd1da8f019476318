/* The header of a whole text: its dialects, and the classes that a reader might not have. */
#include "printer.h"

static void put_string(sty_ion *out, const char *before, const char *text)
{
    sty_put(out, before);
    text_put_quoted(out, text, strlen(text), '"');
}

static void put_strings(sty_ion *out, const char *before, const char *const *list)
{
    for (size_t i = 0; list && list[i]; i++)
        put_string(out, i == 0 ? before : ", ", list[i]);
    if (list && list[0])
        sty_put_char(out, ']');
}

static void describe_field(sty_ion *out, const text_field *field)
{
    const zot_field *about = &field->about;
    const struct {
        bool is_set;
        const char *text;
    } flags[] = {{about->is_list, ", list: true"},
                 {about->is_optional, ", optional: true"},
                 {about->is_required, ", required: true"},
                 {about->is_position, ", position: true"},
                 {about->is_deferred, ", deferred: true"}};
    sty_put(out, "  field ");
    text_put_name(out, field->name);
    sty_print(out, "(kind: %s", zot_kind_name(about->kind));
    if (about->cls)
        put_string(out, ", class: ", about->cls->tag);
    if (about->kind == ZOT_ENUM)
        put_strings(out, ", values: [", about->values);
    if (about->default_integer != 0) {
        sty_put(out, ", default: ");
        sty_put_number(out, about->default_integer);
    }
    if (about->default_string && (about->is_optional || *about->default_string))
        put_string(out, ", default: ", about->default_string);
    for (size_t i = 0; i < STY_COUNT(flags); i++)
        sty_put(out, flags[i].is_set ? flags[i].text : "");
    sty_put(out, ")\n");
}

static void describe_class(sty_ion *out, const text_style *style)
{
    const zot_class *cls = style->plan->shape.cls;
    sty_print(out, "class %s", style->form.word);
    put_string(out, "(tag: ", cls->tag);
    put_string(out, ", dialect: ", cls->dialect->name);
    sty_print(out, ", version: %u", (unsigned)cls->dialect->version);
    put_strings(out, ", properties: [", cls->properties);
    if (cls->syntax && *cls->syntax)
        put_string(out, ", syntax: ", cls->syntax);
    sty_put(out, ") {\n");
    for (unsigned i = 0; i < style->field_count; i++)
        describe_field(out, &style->fields[i]);
    sty_put(out, "}\n");
}

/* A description builds on those of the class's ancestors, which come before it. */
static void use_ancestors(const text_styles *styles)
{
    for (size_t i = styles->all.count; i-- > 0;) {
        text_style *style = styles->all.items[i];
        style->is_used |= !style->is_built_in;
        if (style->is_used && style->parent)
            style->parent->is_used = true;
    }
}

static bool is_listed(const text_styles *styles, const zot_dialect *dialect)
{
    for (size_t i = 0; i < styles->all.count; i++)
        if (styles->all.items[i]->is_used &&
            styles->all.items[i]->plan->shape.cls->dialect == dialect)
            return true;
    return false;
}

static bool adds_nothing(void *data, const zot_plan *plan)
{
    const text_styles *styles = data;
    const text_style *style = plan ? text_known_style(styles, plan) : NULL;
    if (!style || !style->is_built_in)
        return false;
    for (; style && !style->is_used; style = style->parent)
        if (!is_listed(styles, style->plan->shape.cls->dialect))
            return false;
    return true;
}

bool text_header_is_known(text_printer *printer)
{
    text_styles *styles = &printer->names.styles;
    use_ancestors(styles);
    return !printer->has_strange_class &&
           zot_all_stored_plans(styles->context, adds_nothing, styles);
}

void text_put_header(text_styles *styles, sty_ion *out)
{
    use_ancestors(styles);
    sty_map listed = {0};
    for (size_t i = 0; i < styles->all.count; i++) {
        const zot_dialect *dialect = styles->all.items[i]->plan->shape.cls->dialect;
        if (!styles->all.items[i]->is_used)
            continue;
        const char *name = sty_intern(styles->words, dialect->name);
        bool is_new;
        sty_map_enter(&listed, name, &is_new);
        if (!is_new)
            continue;
        sty_put(out, "dialect ");
        text_put_name(out, name);
        sty_print(out, "(version: %u)\n", (unsigned)dialect->version);
    }
    sty_map_release(&listed);
    for (size_t i = 0; i < styles->all.count; i++)
        if (!styles->all.items[i]->is_built_in)
            describe_class(out, styles->all.items[i]);
    sty_put_char(out, '\n');
}
