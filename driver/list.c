/* suif list: the names that `describe` can explain. */
#include "driver.h"

#include <passes/property.h>
#include <sty/spelling.h>

enum { MARGIN = 20 };

static void put_entry(sty_ion *out, const char *name, const char *help)
{
    sty_put(out, name);
    driver_put_paragraph(out, help, strlen(name), MARGIN);
}

static void list_passes(const suif_session *session, sty_ion *out)
{
    static const suif_pass_kind order[] = {SUIF_FRONT_END, SUIF_TRANSFORM, SUIF_BACK_END};
    const suif_pass *pass = NULL;
    for (size_t kind = 0; kind < STY_COUNT(order); kind++)
        for (size_t i = 0; (pass = suif_pass_at(session, i)); i++)
            if (pass->kind == order[kind])
                put_entry(out, pass->name, pass->help);
}

static void list_dialects(const suif_session *session, sty_ion *out)
{
    const zot_dialect *dialect = NULL;
    for (size_t i = 0; (dialect = zot_dialect_at(suif_session_context(session), i)); i++)
        put_entry(out, dialect->name, dialect->doc);
}

static void list_classes(const suif_session *session, sty_ion *out)
{
    const zot_dialect *dialect = NULL;
    for (size_t i = 0; (dialect = zot_dialect_at(suif_session_context(session), i)); i++)
        for (const zot_class *const *cls = dialect->classes; *cls; cls++)
            sty_print(out, "%-32s %-6s %s\n", (*cls)->name, dialect->name, (*cls)->tag);
}

static void list_properties(const suif_session *session, sty_ion *out)
{
    const suif_property *property = NULL;
    for (size_t i = 0; (property = suif_property_at(session, i)); i++)
        put_entry(out, property->name, property->help);
}

static const struct {
    const char *name;
    void (*print)(const suif_session *session, sty_ion *out);
} topics[] = {
    {"passes", list_passes},
    {"dialects", list_dialects},
    {"classes", list_classes},
    {"properties", list_properties},
};

static driver_status list(driver_call *call)
{
    sty_guess guess = {.wanted = call->operand};
    for (size_t i = 0; i < STY_COUNT(topics); i++) {
        if (strcmp(topics[i].name, call->operand) == 0) {
            topics[i].print(call->session, &call->out);
            return DRIVER_SUCCESS;
        }
        sty_guess_consider(&guess, topics[i].name);
    }
    sty_error(call->doc, STY_NOWHERE,
              "'list' takes passes, dialects, classes or properties, not '%s'%s", call->operand,
              sty_guess_hint(&guess));
    return DRIVER_MISUSE;
}

const driver_command driver_list = {
    .name = "list",
    .operand = "TOPIC",
    .summary = "list the passes, dialects, classes or properties",
    .details = "TOPIC is passes, dialects, classes or properties. 'suif describe NAME' tells more "
               "of each name.",
    .takes_load = true,
    .run = list,
};
