/* Fortran's part of a link. Its global names meet only each other, and never a name of C. */
#include "imports.h"

#include <fortran/link.h>
#include <pyg/program.h>
#include <pyg/scope.h>
#include <zot/clone.h>

static sty_therapist *doc_of(const zot_object *object)
{
    return zot_therapist(zot_context_of(object));
}

static bool report_twins(const zot_object *second, const zot_object *first, const char *what,
                         const char *name)
{
    sty_error(doc_of(second), zot_position(second), "%s'%s' is defined twice", what, name);
    sty_note(doc_of(first), zot_position(first), "the other definition of '%s' is here", name);
    return false;
}

static const char *file_name_of(const zot_object *object)
{
    return pyg_file_block_name(zot_enclosing(object, &pyg_file_block_class));
}

static bool report_stale(const zot_object *copy, const zot_object *keeper, const char *culprit)
{
    sty_error(doc_of(copy), STY_IN_FILE(file_name_of(copy)),
              "this was read with another version of module '%s'%s%s%s; read it again",
              fm_name_of(copy), *culprit ? ", which differs in '" : "", culprit,
              *culprit ? "'" : "");
    if (suif_f_module_is_imported(keeper))
        sty_note(doc_of(copy), STY_IN_FILE(file_name_of(keeper)),
                 "this was read with the other version, and may be the older one");
    else
        sty_note(doc_of(copy), zot_position(keeper), "module '%s' is here", fm_name_of(keeper));
    return false;
}

/* Chooses the real module of each name, or else its first copy. */
static bool elect_modules(const zot_object *file_set, zot_objects *modules, sty_map *keepers)
{
    bool are_unique = true;
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(pyg_file_set_externals(file_set))) {
        zot_object *module =
            suif_f_is_module_symbol(symbol) ? suif_f_module_symbol_module(symbol) : NULL;
        if (!suif_f_is_module(module))
            continue;
        STY_PUSH(modules, module);
        const zot_object *keeper = sty_map_get(keepers, pyg_sto_name(symbol));
        bool is_real = !suif_f_module_is_imported(module);
        if (keeper && is_real && !suif_f_module_is_imported(keeper))
            are_unique = report_twins(module, keeper, "module ", pyg_sto_name(symbol));
        else if (!keeper || is_real)
            sty_map_put(keepers, pyg_sto_name(symbol), module);
    }
    return are_unique;
}

typedef struct merger {
    sty_map keepers; /* by name */
    sty_map visited, leaving, partners;
    zot_objects copies; /* those that are leaving */
} merger;

/* A copy is matched once all that it and its keeper refer to has been. */
static bool settle(merger *m, zot_object *module)
{
    bool is_new = false;
    sty_map_enter(&m->visited, module, &is_new);
    if (!is_new)
        return true;
    zot_object *keeper = sty_map_get(&m->keepers, fm_name_of(module));
    zot_objects needed = {0};
    fm_list_dependencies(module, &needed);
    bool agree = !keeper || settle(m, keeper);
    for (size_t i = 0; agree && i < needed.count; i++)
        agree = settle(m, needed.items[i]);
    STY_RELEASE(&needed);
    if (!agree || !keeper || keeper == module)
        return agree;
    sty_map_enter(&m->leaving, module, NULL);
    STY_PUSH(&m->copies, module);
    const char *culprit = NULL;
    return fm_match(module, keeper, &m->partners, &culprit) ||
           report_stale(module, keeper, culprit);
}

bool fm_link_modules(zot_object *file_set)
{
    merger m = {0};
    zot_objects modules = {0};
    bool agree = elect_modules(file_set, &modules, &m.keepers);
    for (size_t i = 0; agree && i < modules.count; i++)
        agree = settle(&m, modules.items[i]);
    for (size_t i = 0; agree && i < m.copies.count; i++) {
        const zot_object *copy = m.copies.items[i];
        zot_object *keeper = sty_map_get(&m.keepers, fm_name_of(copy));
        sty_map_put(&m.partners, suif_f_module_symbol(copy), suif_f_module_symbol(keeper));
        fm_rescue_types(copy, keeper, &m.leaving, &m.partners);
    }
    zot_objects waste = {0};
    for (size_t i = 0; agree && i < m.copies.count; i++) {
        STY_PUSH(&waste, zot_detach(suif_f_module_symbol(m.copies.items[i])));
        STY_PUSH(&waste, zot_detach(m.copies.items[i]));
    }
    agree = agree && zot_redirect(file_set, &m.partners);
    while (waste.count > 0)
        zot_discard(STY_POP(&waste));
    STY_RELEASE(&waste);
    STY_RELEASE(&modules);
    STY_RELEASE(&m.copies);
    sty_map_release(&m.keepers);
    sty_map_release(&m.visited);
    sty_map_release(&m.leaving);
    sty_map_release(&m.partners);
    return agree;
}

static zot_object *definition_of(const zot_object *symbol)
{
    return suif_f_is_external(symbol) ? pyg_procedure_symbol_definition(symbol) : NULL;
}

static bool is_main_program(const zot_object *symbol)
{
    const zot_object *unit = definition_of(symbol) ? suif_f_unit_of(definition_of(symbol)) : NULL;
    return unit && suif_f_unit_kind(unit) == SUIF_F_UNIT_KIND_PROGRAM;
}

/* Nothing can call a main program, so its name meets no other. */
static bool is_linked(const zot_object *symbol)
{
    return suif_f_is_common(symbol) || (suif_f_is_external(symbol) && !is_main_program(symbol));
}

static bool elect_externals(const zot_object *externals, sty_map *keepers)
{
    const zot_object *program = NULL;
    bool are_unique = true;
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(externals)) {
        const zot_object *definition = definition_of(symbol);
        if (is_main_program(symbol) && program) {
            are_unique = sty_error(doc_of(symbol), zot_position(definition),
                                   "this is a second main program");
            sty_note(doc_of(symbol), zot_position(program), "the first is here");
        } else if (is_main_program(symbol)) {
            program = definition;
        } else if (is_linked(symbol)) {
            const zot_object *keeper = sty_map_get(keepers, pyg_sto_name(symbol));
            if (definition && definition_of(keeper))
                are_unique =
                    report_twins(definition, definition_of(keeper), "", pyg_sto_name(symbol));
            else if (definition || !keeper)
                sty_map_put(keepers, pyg_sto_name(symbol), symbol);
        }
    }
    return are_unique;
}

static void absorb(zot_object *lost, zot_object *kept)
{
    if (suif_f_is_common(lost) && pyg_variable_is_thread_local(lost))
        pyg_variable_set_is_thread_local(kept, true);
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(lost))
        if (zot_is_referenced(annote) || !pyg_find_annote(kept, zot_class_of(annote)))
            pyg_azot_append_annotes(kept, zot_detach(annote));
    zot_discard(lost);
}

bool fm_link_externals(zot_object *file_set)
{
    const zot_object *externals = pyg_file_set_externals(file_set);
    sty_map keepers = {0}, partners = {0};
    bool agree = elect_externals(externals, &keepers);
    ZOT_EACH_IN_LIST (symbol, agree ? pyg_table_symbols(externals) : NULL) {
        zot_object *keeper = is_linked(symbol) ? sty_map_get(&keepers, pyg_sto_name(symbol)) : NULL;
        if (keeper && keeper != symbol && zot_class_of(keeper) == zot_class_of(symbol))
            sty_map_put(&partners, symbol, keeper);
    }
    agree = agree && zot_redirect(file_set, &partners);
    ZOT_EACH_IN_LIST (symbol, agree ? pyg_table_symbols(externals) : NULL)
        if (sty_map_find(&partners, symbol))
            absorb(symbol, sty_map_get(&partners, symbol));
    sty_map_release(&keepers);
    sty_map_release(&partners);
    return agree;
}
