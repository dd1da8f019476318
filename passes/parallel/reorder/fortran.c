/* What a Fortran DO has that other loops lack: limits that are evaluated once, a terminal label and
 * a name. */
#include "loops.h"

#include <passes/rewrite.h>
#include <suif/build.h>
#include <suif/fortran.h>
#include <zot/walk.h>

bool reorder_must_save_limits(suif_run *run, const suif_part *loop)
{
    sty_ion unheard = {0};
    bool must = suif_f_is_do(loop->code) && !reorder_has_fixed_header(run, loop, loop, &unheard);
    sty_ion_release(&unheard);
    return must;
}

static bool save(suif_run *run, zot_object *loop, zot_object *limit, const char *stem)
{
    if (suif_is_constant(limit))
        return true;
    zot_object *variable = suif_fresh_variable(
        run, loop, stem, suif_unqualified(pyg_symbol_type(suif_for_index(loop))));
    zot_object *saving = variable && zot_replace(limit, suif_make_read(variable))
                             ? suif_make_assign(variable, limit)
                             : NULL;
    if (saving)
        pyg_set_position(saving, zot_position(loop));
    return saving && zot_insert_before(loop, saving);
}

bool reorder_save_limits(suif_run *run, zot_object *loop)
{
    return save(run, loop, suif_for_lower(loop), "first") &&
           save(run, loop, suif_for_upper(loop), "limit") &&
           (!suif_f_is_general_do(loop) || save(run, loop, suif_for_step(loop), "step"));
}

/* ASSIGN may name a label that nothing then jumps to. */
static bool is_assigned(const zot_object *label, const zot_object *loop)
{
    ZOT_EACH (use, zot_enclosing(loop, &pyg_procedure_class), &suif_f_label_argument_class)
        if (suif_f_label_argument_label(use) == label)
            return true;
    return false;
}

static bool is_terminal_label(const zot_object *statement)
{
    const zot_object *location = suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL;
    const zot_object *loop =
        suif_is_label_location(location) ? zot_owner(zot_owner(statement)) : NULL;
    return suif_f_is_do(loop) && suif_f_do_terminal(loop) == suif_label_location_label(location) &&
           !is_assigned(suif_f_do_terminal(loop), loop);
}

bool reorder_is_terminator(const zot_object *statement)
{
    bool is_continue = suif_is_eval(statement) && !suif_eval_instructions(statement);
    return is_terminal_label(is_continue ? zot_previous(statement) : statement);
}

/* Comments go to the statement that bore the label, or else to the end of the body. */
static void hand_on_comments(zot_object *from, zot_object *heir)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(from)) {
        if (pyg_is_comment(annote) && pyg_is_statement_list(heir))
            pyg_comment_set_placement(annote, PYG_COMMENT_PLACEMENT_AT_END);
        pyg_azot_append_annotes(heir, zot_detach(annote));
    }
}

void reorder_drop_terminator(zot_object *loop)
{
    if (!suif_f_is_do(loop) || !suif_f_do_terminal(loop))
        return;
    zot_object *body = suif_loop_body(loop), *label = pyg_statement_list_statements(body);
    while (label && !is_terminal_label(label))
        label = zot_next(label);
    zot_object *bearer = label ? zot_next(label) : NULL;
    bool is_continue = reorder_is_terminator(bearer);
    suif_f_do_set_terminal(loop, NULL);
    if (label)
        hand_on_comments(label, bearer && !is_continue ? bearer : body);
    if (is_continue) {
        hand_on_comments(bearer, body);
        zot_discard(bearer);
    }
    zot_discard(label);
}

void reorder_drop_name(zot_object *construct)
{
    if (suif_f_is_do(construct))
        suif_f_do_set_construct(construct, NULL);
    else if (suif_f_is_if(construct))
        suif_f_if_set_construct(construct, NULL);
}
