/* suif describe: everything that goes by a name, from its descriptor. */
#include "driver.h"

#include <passes/property.h>
#include <sty/spelling.h>

enum { INDENT = 2, DETAIL_INDENT = 6, FACT_MARGIN = 16 };

typedef struct search {
    sty_ion *out;
    sty_guess guess;
    size_t matches;
    sty_ion line; /* a list of names, while it is gathered */
} search;

static bool matches(search *query, const char *name)
{
    sty_guess_consider(&query->guess, name);
    return strcmp(name, query->guess.wanted) == 0;
}

static void put_heading(search *query, const char *kind, const char *name, const char *help)
{
    sty_print(query->out, "%s%s %s\n", query->matches++ > 0 ? "\n" : "", kind, name);
    if (help && *help)
        driver_put_paragraph(query->out, help, 0, INDENT);
    sty_put_char(query->out, '\n');
}

static void put_fact(sty_ion *out, const char *label, const char *text)
{
    if (!text || !*text)
        return;
    sty_print(out, "  %s:", label);
    driver_put_paragraph(out, text, INDENT + strlen(label) + 1, FACT_MARGIN);
}

static void put_gathered(search *query, const char *label)
{
    put_fact(query->out, label, sty_ion_text(&query->line));
    query->line.size = 0;
}

static void put_rules(search *query, const zot_rule *rule)
{
    for (; rule; rule = rule->next) {
        zot_put_rule(rule, &query->line);
        put_gathered(query, "rule");
    }
}

static void put_option(sty_ion *out, const suif_pass *pass, const suif_option *option)
{
    static const char *const values[] = {
        [SUIF_OPTION_BOOLEAN] = "true|false",
        [SUIF_OPTION_INTEGER] = "INTEGER",
        [SUIF_OPTION_STRING] = "TEXT",
        [SUIF_OPTION_CHOICE] = "",
    };
    sty_print(out, "\n  --set %s.%s=%s", pass->kind == SUIF_TRANSFORM ? pass->name : pass->format,
              option->name, values[option->type]);
    for (const char *c = option->choices; c && *c; c++)
        sty_put_char(out, (char)(*c == ' ' ? '|' : *c));
    if (option->default_value && *option->default_value)
        sty_print(out, " (default: %s)", option->default_value);
    driver_put_paragraph(out, option->help, DETAIL_INDENT, DETAIL_INDENT);
}

static void describe_pass(search *query, const suif_pass *pass)
{
    static const char *const kinds[] = {
        [SUIF_TRANSFORM] = "transformation",
        [SUIF_FRONT_END] = "front end",
        [SUIF_BACK_END] = "back end",
    };
    sty_ion *out = query->out;
    put_heading(query, "pass", pass->name, pass->help);
    put_fact(out, "kind", kinds[pass->kind]);
    if (pass->kind == SUIF_TRANSFORM)
        put_fact(out, "memory", pass->program ? "all in memory" : "one definition at a time");
    put_fact(out, "format", pass->format);
    put_fact(out, "extensions", pass->extensions);
    put_fact(out, "needs", pass->needs);
    bool keeps_all = pass->preserves && strcmp(pass->preserves, "*") == 0;
    put_fact(out, "preserves", keeps_all ? "all that it does not destroy" : pass->preserves);
    put_fact(out, "destroys", pass->destroys);
    put_fact(out, "generates", pass->generates);
    put_fact(out, "options", pass->takes_any_option ? "any key" : NULL);
    for (const suif_option *option = pass->options; option && option->name; option++)
        put_option(out, pass, option);
}

static void put_field(sty_ion *out, const zot_field *field)
{
    sty_print(out, "    %s: %s%s%s", field->name, field->is_optional ? "optional " : "",
              field->is_list ? "list of " : "", zot_kind_name((zot_kind)field->kind));
    if (field->cls)
        sty_print(out, " %s", field->cls->name);
    for (const char *const *value = field->values; value && *value; value++)
        sty_print(out, "%c%s", value == field->values ? ' ' : '|', *value);
    sty_put(out, field->is_deferred ? ", deferred" : "");
    driver_put_paragraph(out, field->doc, DETAIL_INDENT + INDENT, DETAIL_INDENT + INDENT);
}

static void put_fields(sty_ion *out, const zot_class *cls)
{
    if (cls->parent)
        put_fields(out, cls->parent);
    unsigned first = cls->parent ? cls->parent->field_count : 0;
    if (first < cls->field_count)
        sty_print(out, "\n  fields of %s:\n", cls->name);
    for (unsigned i = first; i < cls->field_count; i++)
        put_field(out, &cls->fields[i]);
}

static void describe_class(search *query, const zot_context *context, const zot_class *cls)
{
    put_heading(query, cls->is_abstract ? "abstract class" : "class", cls->name, cls->doc);
    put_fact(query->out, "tag", cls->tag);
    put_fact(query->out, "dialect", cls->dialect->name);
    put_fact(query->out, "extends", cls->parent ? cls->parent->name : NULL);
    for (const char *const *property = cls->properties; property && *property; property++)
        sty_print(&query->line, "%s ", *property);
    put_gathered(query, "properties");
    const zot_dialect *dialect = NULL;
    for (size_t i = 0; (dialect = zot_dialect_at(context, i)); i++)
        for (const zot_class *const *other = dialect->classes; *other; other++)
            if ((*other)->parent == cls)
                sty_print(&query->line, "%s ", (*other)->name);
    put_gathered(query, "subclasses");
    for (const zot_class *above = cls; above; above = above->parent)
        put_rules(query, above->rules);
    for (const char *const *pair = cls->spellings; pair && *pair; pair += 2) {
        sty_print(&query->line, "in %s, %s", pair[0], pair[1]);
        put_gathered(query, "spelling");
    }
    put_fields(query->out, cls);
}

static void describe_dialect(search *query, const zot_dialect *dialect)
{
    put_heading(query, "dialect", dialect->name, dialect->doc);
    sty_print(&query->line, "%u", dialect->version);
    put_gathered(query, "version");
    for (const zot_dialect *const *other = dialect->required; other && *other; other++)
        sty_print(&query->line, "%s ", (*other)->name);
    put_gathered(query, "requires");
    put_fact(query->out, "varies", dialect->base ? dialect->base->name : NULL);
    for (const zot_property *property = dialect->properties; property; property = property->next)
        sty_print(&query->line, "%s ", property->name);
    put_gathered(query, "declares");
    for (const zot_class *const *cls = dialect->classes; *cls; cls++)
        sty_print(&query->line, "%s ", (*cls)->name);
    put_gathered(query, "classes");
}

static bool has_word(const char *list, const char *word)
{
    size_t size = strlen(word);
    for (const char *at = list; at && (at = strstr(at, word)); at += size)
        if ((at == list || at[-1] == ' ') && (at[size] == ' ' || !at[size]))
            return true;
    return false;
}

static void describe_property(search *query, const suif_session *session,
                              const suif_property *property)
{
    put_heading(query, "dialect property", property->name, property->help);
    const char *checker = property->is_broken_by ? "one definition at a time" : "none";
    put_fact(query->out, "checker", property->find_breach ? "all in memory" : checker);
    put_fact(query->out, "recorded", property->is_fleeting ? "never" : NULL);
    const zot_property *declared = suif_declaration_of(property);
    for (size_t i = 0; declared && declared->includes[i]; i++)
        sty_print(&query->line, "%s ", declared->includes[i]);
    put_gathered(query, "includes");
    put_rules(query, declared ? declared->rules : NULL);
    static const char *const roles[] = {"needed by", "generated by", "destroyed by"};
    for (size_t role = 0; role < STY_COUNT(roles); role++) {
        const suif_pass *pass = NULL;
        for (size_t i = 0; (pass = suif_pass_at(session, i)); i++) {
            const char *const lists[] = {pass->needs, pass->generates, pass->destroys};
            if (has_word(lists[role], property->name))
                sty_print(&query->line, "%s ", pass->name);
        }
        put_gathered(query, roles[role]);
    }
}

static void search_dialects(search *query, const zot_context *context)
{
    const zot_dialect *dialect = NULL;
    for (size_t i = 0; (dialect = zot_dialect_at(context, i)); i++) {
        if (matches(query, dialect->name))
            describe_dialect(query, dialect);
        for (const zot_class *const *cls = dialect->classes; *cls; cls++)
            if (matches(query, (*cls)->name) || strcmp((*cls)->tag, query->guess.wanted) == 0)
                describe_class(query, context, *cls);
    }
}

static driver_status describe(driver_call *call)
{
    search query = {.out = &call->out, .guess.wanted = call->operand};
    search_dialects(&query, suif_session_context(call->session));
    const suif_pass *pass = NULL;
    for (size_t i = 0; (pass = suif_pass_at(call->session, i)); i++)
        if (matches(&query, pass->name) || (pass->format && matches(&query, pass->format)))
            describe_pass(&query, pass);
    const suif_property *property = NULL;
    for (size_t i = 0; (property = suif_property_at(call->session, i)); i++)
        if (matches(&query, property->name))
            describe_property(&query, call->session, property);
    sty_ion_release(&query.line);
    if (query.matches > 0)
        return DRIVER_SUCCESS;
    sty_error(call->doc, STY_NOWHERE, "no pass, class, dialect or property is named '%s'%s",
              call->operand, sty_guess_hint(&query.guess));
    return DRIVER_MISUSE;
}

const driver_command driver_describe = {
    .name = "describe",
    .operand = "NAME",
    .summary = "explain a pass, class, dialect or property",
    .details = "Explains each pass, class, dialect and dialect property that has this NAME. A kind "
               "of file, such as c, stands for its front end and its back end.",
    .takes_load = true,
    .run = describe,
};
