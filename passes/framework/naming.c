/* Finding definitions by name. */
#include <passes/language.h>
#include <passes/naming.h>
#include <strings.h>
#include <sty/spelling.h>

bool framework_answers_to(const zot_object *definition, const char *name)
{
    const zot_object *symbol = pyg_definition_symbol(definition);
    const char *own = pyg_is_sto(symbol) ? pyg_sto_name(symbol) : "";
    return strcasecmp(own, name) == 0 && (strcmp(own, name) == 0 || suif_is_in_fortran(definition));
}

bool framework_find_definitions(const zot_object *file_set, const char *name, zot_objects *into)
{
    zot_objects all = {0};
    pyg_collect_definitions(file_set, &all);
    size_t before = into->count;
    for (size_t i = 0; i < all.count; i++)
        if (framework_answers_to(all.items[i], name))
            STY_PUSH(into, all.items[i]);
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; into->count == before && i < all.count; i++)
        sty_guess_consider(&guess, pyg_sto_name(pyg_definition_symbol(all.items[i])));
    STY_RELEASE(&all);
    return STY_WANT(zot_therapist(zot_context_of(file_set)), into->count > before, STY_NOWHERE,
                    "the program does not define '%s'%s", name, sty_guess_hint(&guess));
}
