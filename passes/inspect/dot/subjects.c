/* What is drawn. A dump takes IR that does not verify, and the analyses and printers do not, so
 * each subject is checked before they see it. */
#include "dot.h"

#include <zot/verify.h>
#include <zot/walk.h>

void dot_list_procedures(const dot_writer *w, zot_objects *into)
{
    zot_objects all = {0};
    if (!w->is_confined)
        pyg_collect_definitions(w->roots.items[0], &all);
    const zot_objects *chosen = w->is_confined ? &w->roots : &all;
    for (size_t i = 0; i < chosen->count; i++)
        if (pyg_is_procedure(chosen->items[i]) &&
            (w->is_confined || !pyg_definition_is_system(chosen->items[i])))
            STY_PUSH(into, chosen->items[i]);
    STY_RELEASE(&all);
}

typedef struct finding {
    sty_ion *message;
    sty_position where;
} finding;

static void keep_first(void *data, sty_severity severity, sty_position where, const char *message)
{
    finding *first = data;
    if (severity != STY_ERROR || first->message->size > 0)
        return;
    sty_put(first->message, message);
    first->where = where;
}

static bool verify_globals(const zot_object *file_set)
{
    for (const zot_object *at = file_set; at;) {
        if (!pyg_is_definition(at) && !zot_verify_object(at))
            return false;
        at = pyg_is_definition(at) ? zot_walk_skip(file_set, NULL, at)
                                   : zot_walk_next(file_set, NULL, at);
    }
    return true;
}

bool dot_is_sound(dot_writer *w, const zot_object *subject)
{
    sty_therapist *doc = suif_run_therapist(w->run);
    finding first = {.message = &w->fault};
    w->fault.size = 0;
    sty_therapist_divert(doc, keep_first, &first);
    bool passed = subject ? zot_verify(subject) : verify_globals(suif_run_file_set(w->run));
    sty_therapist_divert(doc, NULL, NULL);
    if (passed && w->fault.size == 0)
        return true;
    sty_warning(doc, first.where, "drawing less, since the IR does not verify: %s",
                sty_ion_text(&w->fault));
    return false;
}

void dot_add_fault(dot_writer *w)
{
    sty_put(&w->text, "does not verify");
    dot_add_notice(w, 0, DOT_FILL("#ffebe9"), sty_ion_text(&w->fault));
}

static void number_table(dot_writer *w, const zot_object *table)
{
    sty_map counts = {0};
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table)) {
        const char *name = pyg_sto_name(symbol);
        /* A variable with no name is a literal, and is printed as one. */
        if (!pyg_is_register(symbol) && !(pyg_is_variable(symbol) && *name))
            continue;
        size_t number = ++sty_map_enter(&counts, name, NULL)->number;
        if (number == 1 && *name)
            continue;
        STY_PUSH(&w->renamings, (dot_renaming){symbol, name});
        char *numbered = sty_format("%s#%zu", name, number);
        pyg_sto_set_name(symbol, numbered);
        sty_free(numbered);
    }
    sty_map_release(&counts);
}

void dot_number_versions(dot_writer *w, const zot_object *procedure)
{
    ZOT_EACH (table, procedure, &pyg_table_class)
        number_table(w, table);
}

void dot_restore_names(dot_writer *w)
{
    while (w->renamings.count > 0) {
        dot_renaming last = STY_POP(&w->renamings);
        pyg_sto_set_name(last.symbol, last.name);
    }
    STY_RELEASE(&w->renamings);
}
