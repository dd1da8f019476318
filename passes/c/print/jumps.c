/* Labels and the jumps to them. A jump that C can say as `break`, `continue` or `case` is printed
 * so, and a label goes once all its uses have gone that way. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "statements.h"
#include "text.h"

#include <zot/walk.h>

static cp_label *record_of(cp_printer *p, const zot_object *label)
{
    sty_map_entry *entry = sty_map_enter(&p->labels, label, NULL);
    if (!entry->pointer)
        entry->pointer = sty_pool_alloc_zeroed(&p->pool, sizeof(cp_label));
    return entry->pointer;
}

static void count_use(void *data, zot_object *target)
{
    if (pyg_is_label(target))
        record_of(data, target)->uses++;
}

static void note_place(cp_printer *p, const zot_object *label, const zot_object *place)
{
    if (!label)
        return;
    record_of(p, label)->place = place;
    record_of(p, label)->uses--;
}

static void survey(cp_printer *p)
{
    if (!p->unsurveyed)
        return;
    ZOT_EACH (part, p->unsurveyed, NULL) {
        zot_each_reference(part, count_use, p);
        if (suif_is_label_location(part)) {
            note_place(p, suif_label_location_label(part), part);
        } else if (suif_is_loop(part)) {
            note_place(p, suif_loop_break_label(part), part);
            note_place(p, suif_loop_continue_label(part), part);
        }
        for (size_t i = 0;
             suif_c_is_local_labels(part) && i < suif_c_local_labels_labels_count(part); i++)
            record_of(p, suif_c_local_labels_labels_at(part, i))->is_declared = true;
        p->has_c_jumps |= suif_c_is_break(part) || suif_c_is_case(part);
    }
    p->unsurveyed = NULL;
}

cp_label *cp_label_of(cp_printer *p, const zot_object *label)
{
    survey(p);
    return record_of(p, label);
}

/* The procedure that places the label, or else holds it. */
static const zot_object *home_of(cp_printer *p, const zot_object *label)
{
    const zot_object *place = cp_label_of(p, label)->place;
    return zot_enclosing(place ? place : label, &pyg_procedure_class);
}

static void share_label(void *data, zot_object *target)
{
    cp_printer *p = data;
    if (!pyg_is_label(target) || cp_label_of(p, target)->is_declared ||
        home_of(p, target) != zot_owner(p->scope->table))
        return;
    cp_label_of(p, target)->is_declared = true;
    cp_start_line(p);
    sty_print(p->out, "__label__ %s", cp_use_label(p, target));
    cp_end_statement(p);
}

void cp_print_shared_labels(cp_printer *p, const zot_object *procedure)
{
    for (const zot_object *nested = zot_walk_next(procedure, &pyg_procedure_class, procedure);
         nested; nested = zot_walk_skip(procedure, &pyg_procedure_class, nested))
        ZOT_EACH (part, nested, NULL)
            zot_each_reference(part, share_label, p);
}

void cp_absorb_use(cp_printer *p, const zot_object *label)
{
    cp_label *it = cp_label_of(p, label);
    it->is_spare = --it->uses == 0 && !p->excerpt_limit;
}

void cp_start_label_line(cp_printer *p)
{
    p->indent--;
    cp_start_line(p);
    p->indent++;
    p->awaits_statement = true;
}

void cp_print_label(cp_printer *p, const char *name)
{
    cp_start_label_line(p);
    cp_put(p, name);
    cp_char(p, ':');
    cp_end_line(p);
}

void cp_print_range(cp_printer *p, sty_int low, sty_int high)
{
    cp_start_label_line(p);
    cp_put(p, "case ");
    cp_print_number(p, low, CP_ANYTHING);
    if (!sty_int_equal(low, high)) {
        cp_put(p, " ... ");
        cp_print_number(p, high, CP_ANYTHING);
    }
    cp_char(p, ':');
    cp_end_line(p);
}

void cp_print_location(cp_printer *p, const zot_object *location)
{
    const zot_object *label = suif_label_location_label(location);
    const cp_label *it = sty_map_get(&p->labels, label);
    for (const cp_case *each = it ? it->cases : NULL; each; each = each->next)
        cp_print_range(p, each->low, each->high);
    if (it && it->is_default)
        cp_print_label(p, "default");
    if (it && it->is_spare)
        return;
    cp_start_label_line(p);
    cp_put(p, cp_use_label(p, label));
    cp_char(p, ':');
    cp_print_attributes(p, location);
    cp_end_line(p);
}

void cp_print_loop_label(cp_printer *p, const zot_object *label)
{
    if (!label || (!p->excerpt_limit && cp_label_of(p, label)->uses == 0))
        return;
    cp_print_label(p, cp_use_label(p, label));
    cp_settle_labels(p);
}

void cp_settle_labels(cp_printer *p)
{
    if (p->awaits_statement)
        cp_line(p, ";");
    p->awaits_statement = false;
}

void cp_print_goto(cp_printer *p, const char *name)
{
    cp_start_line(p);
    cp_put(p, "goto ");
    cp_put(p, name);
    cp_end_statement(p);
    p->awaits_statement = false;
}

void cp_print_jump(cp_printer *p, const zot_object *label)
{
    if (label != p->exits.on_break && label != p->exits.on_continue) {
        cp_print_goto(p, cp_use_label(p, label));
        return;
    }
    cp_absorb_use(p, label);
    cp_line(p, label == p->exits.on_break ? "break;" : "continue;");
    p->awaits_statement = false;
}

cp_exits cp_swap_exits(cp_printer *p, const zot_object *on_break, const zot_object *on_continue)
{
    cp_exits outer = p->exits;
    p->exits = (cp_exits){on_break, on_continue};
    return outer;
}
