/* Statement labels and jumps. A label keeps the number that is its name, or takes a free one. */
#include "printer.h"

#include <stdlib.h>

enum { LONGEST_LABEL = 5, LAST_LABEL = 99999, LABEL_STEP = 10 };

/* The number that is the label's name, or 0. */
static unsigned own_number(const zot_object *label)
{
    const char *name = pyg_sto_name(label);
    size_t size = strspn(name, "0123456789");
    return size <= LONGEST_LABEL && !name[size] ? (unsigned)strtoul(name, NULL, 10) : 0;
}

static bool claim(fp_printer *p, const zot_object *label, unsigned number)
{
    bool is_free = false;
    sty_map_enter(&p->scope->used_numbers, sty_intern_bytes(p->lexicon, &number, sizeof number),
                  &is_free);
    if (is_free)
        sty_map_enter(&p->scope->numbers, label, NULL)->number = number;
    return is_free;
}

unsigned fp_label_number(fp_printer *p, const zot_object *label)
{
    fp_scope *scope = p->scope;
    if (!scope)
        return own_number(label);
    for (size_t i = 0; i < scope->labels.count; i++)
        if (own_number(scope->labels.items[i]))
            claim(p, scope->labels.items[i], own_number(scope->labels.items[i]));
    scope->labels.count = 0;
    /* The steps go through every number, the round ones first. */
    while (!sty_map_find(&scope->numbers, label)) {
        if (scope->used_numbers.count >= LAST_LABEL) {
            fp_refuse(p, label, "its unit has no free label");
            return 1;
        }
        scope->last_number = (scope->last_number + LABEL_STEP - 1) % LAST_LABEL + 1;
        claim(p, label, scope->last_number);
    }
    return (unsigned)sty_map_find(&scope->numbers, label)->number;
}

void fp_put_label(fp_printer *p, const zot_object *label)
{
    unsigned number = fp_label_number(p, label);
    if (number)
        fp_put_number(p, number);
    else
        fp_put(p, pyg_sto_name(label));
}

const zot_object *fp_loop_left_by(const zot_object *jump, const zot_object *label)
{
    bool is_innermost = true;
    for (const zot_object *loop = jump; (loop = zot_enclosing(loop, &suif_loop_class));) {
        if (suif_loop_break_label(loop) == label || suif_loop_continue_label(loop) == label) {
            /* The others end with a test or a step of their own, which CYCLE would miss. */
            bool is_exact = suif_loop_break_label(loop) == label || zot_id(loop) == SUIF_WHILE ||
                            fp_is_counted(loop);
            return zot_id(loop) && is_exact && (is_innermost || fp_loop_name(loop)) ? loop : NULL;
        }
        is_innermost = false;
    }
    return NULL;
}

void fp_print_jump(fp_printer *p, const zot_object *jump, const zot_object *label)
{
    const zot_object *loop = fp_loop_left_by(jump, label);
    if (loop) {
        fp_close_construct(p, suif_loop_break_label(loop) == label ? "exit" : "cycle",
                           fp_loop_name(loop));
        return;
    }
    fp_put(p, "go to ");
    fp_put_label(p, label);
    fp_end_line(p);
}

void fp_print_location(fp_printer *p, const zot_object *label)
{
    bool is_target = fp_has_fact(p->scope, label, FP_JUMPED_TO);
    if (is_target || own_number(label))
        fp_place_label(p, fp_label_number(p, label), is_target);
}

void fp_print_loop_label(fp_printer *p, const zot_object *label)
{
    if (label && fp_has_fact(p->scope, label, FP_JUMPED_TO))
        fp_print_location(p, label);
}
