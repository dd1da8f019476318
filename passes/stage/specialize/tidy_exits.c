/* States that agree share their code, so that many tests may lead to one `return`:
 *
 *     if (a) { if (b) goto fail; f(); }            if (a) { if (b) return 0; f(); }
 *
 * The same goes for the `break` of a `do ... while (0)`, which is then no longer needed. */
#include <suif/build.h>
#include <zot/clone.h>
#include <zot/references.h>
#include <zot/walk.h>

#include "tidy_steps.h"

enum { MAX_COPIED = 24 }; /* objects */

typedef struct finder {
    zot_object *procedure;
    sty_map exits; /* for a label, a list with no owner: what leaves the procedure from there */
} finder;

static zot_object *label_placed_by(const zot_object *statement)
{
    const zot_object *core = tidy_core(statement);
    return core && zot_id(core) == SUIF_LABEL_LOCATION ? suif_label_location_label(core) : NULL;
}

static bool runs_once(const zot_object *statement)
{
    int64_t value;
    return zot_id(statement) == SUIF_DO_WHILE && tidy_is_plain(statement) &&
           !suif_loop_continue_label(statement) &&
           tidy_small_constant(suif_do_while_condition(statement), &value) && value == 0;
}

static zot_object *first_statement(const zot_object *list)
{
    return list && zot_id(list) == PYG_STATEMENT_LIST ? pyg_statement_list_statements(list) : NULL;
}

/* What runs after a statement: the next, or the procedure itself for its end; NULL if unknown. */
static const zot_object *follower_of(const zot_object *statement)
{
    for (unsigned depth = 0; !zot_next(statement); depth++) {
        statement = zot_owner(zot_owner(statement));
        if (pyg_is_procedure(statement))
            return statement;
        if ((zot_id(statement) != SUIF_IF && !runs_once(statement)) || depth == MAX_COPIED)
            return NULL;
    }
    return zot_next(statement);
}

/* A copy of the code after the statement, if that is short and straight, and returns. */
static zot_object *copy_exit(const finder *f, const zot_object *at)
{
    zot_object *copy = pyg_new_statement_list(zot_context_of(at));
    const zot_object *type = pyg_symbol_type(pyg_definition_symbol(f->procedure));
    for (unsigned size = 0; (at = follower_of(at)) && ++size <= MAX_COPIED;) {
        if (at == f->procedure && !suif_type_result(type)) {
            pyg_statement_list_append_statements(copy, suif_make_return(f->procedure, NULL));
            return copy;
        }
        const zot_object *core = tidy_core(at);
        if (label_placed_by(at))
            continue;
        for (zot_object *part = (zot_object *)core; part && size <= MAX_COPIED;
             part = zot_walk_next(core, NULL, part))
            size += pyg_is_instruction(part) ? 1 : MAX_COPIED;
        if (!core || size > MAX_COPIED)
            break;
        pyg_statement_list_append_statements(copy, zot_clone(at, NULL));
        if (zot_id(core) == SUIF_RETURN)
            return copy;
        if (suif_effects(zot_root(at), at) & SUIF_JUMPS)
            break;
    }
    zot_discard(copy);
    return NULL;
}

static void find_exits(finder *f, const zot_object *body)
{
    ZOT_EACH (statement, body, &pyg_statement_class) {
        zot_object *label =
            suif_is_loop(statement) ? suif_loop_break_label(statement) : label_placed_by(statement);
        zot_object *exit = label ? copy_exit(f, statement) : NULL;
        if (exit)
            sty_map_put(&f->exits, label, exit);
    }
}

static void move_before(zot_object *anchor, const zot_object *list)
{
    ZOT_EACH_IN_LIST (statement, first_statement(list))
        zot_insert_before(anchor, zot_detach(statement));
    zot_discard(anchor);
}

/* `on_break` is the label that a plain `break` goes to, or NULL. */
static void replace_jumps(const finder *f, const zot_object *list, const zot_object *on_break)
{
    ZOT_EACH_IN_LIST (statement, first_statement(list)) {
        const zot_object *core = tidy_core(statement), *inner = on_break;
        if (core && zot_id(core) == SUIF_JUMP && suif_jump_target(core) != on_break) {
            zot_object *copy = zot_clone(sty_map_get(&f->exits, suif_jump_target(core)), NULL);
            if (copy)
                move_before(statement, copy);
            zot_discard(copy);
            continue;
        }
        if (suif_is_loop(statement))
            inner = runs_once(statement) ? NULL : suif_loop_break_label(statement);
        else if (zot_id(statement) == SUIF_SCOPE)
            inner = label_placed_by(zot_last(first_statement(suif_scope_body(statement))));
        ZOT_EACH_CHILD (part, statement)
            replace_jumps(f, part, inner);
    }
}

/* Takes out the place of a label that no jump names any more. */
static void remove_place(const finder *f, zot_object *statement)
{
    zot_object *label =
        runs_once(statement) ? suif_loop_break_label(statement) : label_placed_by(statement);
    if (!label || !sty_map_find(&f->exits, label) || zot_reference_count(label) != 1)
        return;
    if (!runs_once(statement))
        zot_discard(statement);
    else if (zot_id(suif_loop_body(statement)) == PYG_STATEMENT_LIST)
        move_before(statement, suif_loop_body(statement));
    if (!zot_is_referenced(label))
        zot_discard(label);
}

void tidy_copy_exits(zot_object *procedure)
{
    finder f = {.procedure = procedure};
    zot_object *body = pyg_procedure_body(procedure);
    find_exits(&f, body);
    replace_jumps(&f, body, NULL);
    ZOT_EACH_UPWARD (statement, body, &pyg_statement_class)
        remove_place(&f, statement);
    for (sty_map_entry *entry = NULL; (entry = sty_map_next(&f.exits, entry));)
        zot_discard(entry->pointer);
    sty_map_release(&f.exits);
    zot_object *last = zot_last(first_statement(body)), *core = tidy_core(last);
    if (suif_is_return(core) && !suif_return_values(core))
        zot_discard(last);
}
