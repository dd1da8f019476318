/* Loops: C's three as they were written, and the counted loop of Standard SUIF. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "statements.h"
#include "text.h"

#include <passes/effects.h>
#include <passes/flow.h>
#include <suif/shapes.h>
#include <zot/walk.h>

/* True if the line is left open after a brace. */
static bool print_loop_body(cp_printer *p, const zot_object *loop)
{
    const zot_object *label = suif_loop_continue_label(loop);
    cp_exits outer = cp_swap_exits(p, suif_loop_break_label(loop), label);
    bool is_open = true;
    if (label) {
        cp_open_block(p, NULL);
        cp_print_contents(p, suif_loop_body(loop));
        cp_print_loop_label(p, label);
        cp_close_block(p);
    } else {
        is_open = cp_print_body(p, suif_loop_body(loop), false);
    }
    p->exits = outer;
    return is_open;
}

static void finish_with_body(cp_printer *p, const zot_object *loop)
{
    if (print_loop_body(p, loop))
        cp_end_line(p);
}

static void print_do_while(cp_printer *p, const zot_object *loop)
{
    cp_start_line(p);
    cp_put(p, "do");
    if (print_loop_body(p, loop))
        cp_char(p, ' ');
    else
        cp_start_line(p);
    cp_print_head(p, "while", suif_do_while_condition(loop));
    cp_char(p, ';');
    cp_end_line(p);
}

static bool is_clause(cp_printer *p, const zot_object *start)
{
    if (!start)
        return true;
    if (zot_id(start) == SUIF_C_DECLARATION)
        return cp_is_one_declaration(p, start);
    if (zot_id(start) != SUIF_EVAL)
        return false;
    const zot_object *first = suif_eval_instructions(start);
    return !first || (!zot_next(first) && cp_is_expression(first));
}

/* A first part that C's `for` cannot hold goes before the loop, in a block with it. */
static void print_c_for(cp_printer *p, const zot_object *loop)
{
    const zot_object *start = suif_c_for_start(loop);
    bool is_inside = is_clause(p, start);
    if (!is_inside && suif_is_shared_loop(loop))
        cp_refuse(p, loop, "its first part is not one that OpenMP allows");
    cp_start_line(p);
    if (!is_inside) {
        cp_open_block(p, NULL);
        cp_print_statement(p, start);
        cp_start_line(p);
    }
    cp_open_scope(p, suif_c_for_symbols(loop));
    cp_put(p, "for (");
    if (is_inside && suif_c_is_declaration(start))
        cp_print_clause(p, start);
    else if (is_inside && start && suif_eval_instructions(start))
        cp_print_expression(p, cp_as_discarded(suif_eval_instructions(start)), CP_ANYTHING);
    cp_char(p, ';');
    if (suif_c_for_condition(loop)) {
        cp_char(p, ' ');
        cp_print_expression(p, cp_as_condition(suif_c_for_condition(loop)), CP_AT(CP_ASSIGNMENT));
    }
    cp_char(p, ';');
    if (suif_c_for_step(loop)) {
        cp_char(p, ' ');
        cp_print_expression(p, cp_as_discarded(suif_c_for_step(loop)), CP_ANYTHING);
    }
    cp_char(p, ')');
    finish_with_body(p, loop);
    cp_close_scope(p);
    if (!is_inside) {
        cp_close_block(p);
        cp_end_line(p);
    }
}

static bool is_constant(const zot_object *e)
{
    sty_int value = {0};
    return cp_writes_nothing(e) && (zot_id(e) == SUIF_CONSTANT || suif_evaluate_integer(e, &value));
}

typedef struct mention {
    const zot_object *variable;
    bool is_found;
} mention;

static void note_mention(void *data, zot_object *target)
{
    mention *search = data;
    search->is_found |= target == search->variable;
}

/* Whether the instruction, which names a scalar, stands where it is sure to be only read. */
static bool is_only_read(const zot_object *e)
{
    const zot_object *user = zot_owner(e);
    if (zot_id(e) != SUIF_LOAD_VARIABLE || !cp_writes_nothing(e))
        return false;
    switch (zot_id(user)) {
    case SUIF_C_ASSIGN: return e != suif_c_assign_target(user);
    case SUIF_C_COMPOUND_ASSIGN: return e != suif_c_compound_assign_target(user);
    case SUIF_C_SUBSCRIPT: return true;
    case SUIF_REAL_PART: return false;
    default: return zot_class_of(user)->dialect == suif_add_class.dialect;
    }
}

static bool is_kept_by(cp_printer *p, const zot_object *loop, const zot_object *variable)
{
    zot_object *procedure = zot_enclosing(loop, &pyg_procedure_class);
    if (!procedure || p->excerpt_limit || variable == suif_for_index(loop))
        return false;
    if (!p->flow || p->flow->procedure != procedure)
        p->flow = suif_make_flow(procedure, &p->pool);
    mention search = {variable, suif_variable_number(p->flow, variable) == SUIF_MEMORY};
    ZOT_EACH (part, suif_loop_body(loop), NULL)
        if (!search.is_found && !is_only_read(part))
            zot_each_reference(part, note_mention, &search);
    return !search.is_found;
}

/* Whether the limit would give the same value if it were evaluated in each iteration. */
static bool is_steady(cp_printer *p, const zot_object *loop, const zot_object *limit)
{
    if (is_constant(limit))
        return true;
    if (suif_effects(p->file_set, limit) != 0)
        return false;
    ZOT_EACH (read, limit, &suif_load_variable_class)
        if (!is_kept_by(p, loop, suif_load_variable_symbol(read)))
            return false;
    return true;
}

/* OpenMP lets no limit of a loop name its index. */
static bool needs_own_start(const zot_object *loop)
{
    mention search = {suif_for_index(loop), false};
    if (suif_is_shared_loop(loop))
        ZOT_EACH (part, suif_for_lower(loop), NULL)
            zot_each_reference(part, note_mention, &search);
    return search.is_found;
}

static bool has_steady_limits(cp_printer *p, const zot_object *loop)
{
    return !needs_own_start(loop) && is_steady(p, loop, suif_for_upper(loop)) &&
           is_steady(p, loop, suif_for_step(loop));
}

static void print_limit(cp_printer *p, const zot_object *e, const char *temporary,
                        cp_context context)
{
    if (temporary)
        cp_put(p, temporary);
    else
        cp_print_expression(p, e, context);
}

static void print_step(cp_printer *p, const zot_object *index, const zot_object *step,
                       const char *temporary)
{
    const zot_object *type = pyg_symbol_type(index);
    if (cp_is_odd(type)) {
        cp_put(p, " = ");
        cp_open_wrapping(p, type);
        sty_print(p->out, "(%s + ", cp_use(p, index));
        cp_print_cast_prefix(p, cp_working_type(p, type, false));
        print_limit(p, step, temporary, CP_BELOW(CP_CAST));
        cp_char(p, ')');
        cp_close_wrapping(p, type);
        return;
    }
    sty_int value = {0};
    int64_t amount = !temporary && suif_evaluate_integer(step, &value) ? sty_int_to_i64(value) : 0;
    if (amount == 1 || amount == -1) {
        cp_put(p, amount == 1 ? "++" : "--");
    } else {
        cp_put(p, " += ");
        print_limit(p, step, temporary, CP_ARGUMENT);
    }
}

/* Limits that could change while it runs are kept in variables of their own. */
static void print_counted(cp_printer *p, const zot_object *loop)
{
    static const char *const comparisons[] = {" < ", " <= ", " > ", " >= ", " != "};
    const zot_object *index = suif_for_index(loop);
    const zot_object *limits[] = {suif_for_lower(loop), suif_for_upper(loop), suif_for_step(loop)};
    const char *names[] = {NULL, NULL, NULL};
    bool needs_block = !has_steady_limits(p, loop);
    if (needs_block) {
        static const char *const stems[] = {"lower", "upper", "step"};
        bool keeps_order = cp_is_repeatable(limits[0]) && cp_is_repeatable(limits[1]) &&
                           cp_is_repeatable(limits[2]);
        cp_start_line(p);
        cp_open_block(p, NULL);
        for (size_t i = keeps_order && !needs_own_start(loop) ? 1 : 0; i < STY_COUNT(limits); i++)
            if (!is_constant(limits[i]))
                names[i] = cp_print_temporary(p, limits[i], stems[i]);
    }
    if (suif_is_shared_loop(loop)) {
        if (cp_is_odd(pyg_symbol_type(index)))
            cp_refuse(p, loop, "OpenMP has no loop whose index has this width");
        cp_print_leading(p, loop);
    }
    cp_start_line(p);
    const char *name = cp_use_destination(p, index, pyg_symbol_type(index));
    cp_put(p, "for (");
    if (!is_only_read(limits[0]) || suif_load_variable_symbol(limits[0]) != index || names[0]) {
        sty_print(p->out, "%s = ", name);
        print_limit(p, cp_as_assigned(p, limits[0], pyg_symbol_type(index)), names[0], CP_ARGUMENT);
    }
    sty_print(p->out, "; %s%s", name, comparisons[suif_for_comparison(loop)]);
    print_limit(p, limits[1], names[1], CP_BELOW(CP_SHIFT));
    sty_print(p->out, "; %s", name);
    print_step(p, index, limits[2], names[2]);
    cp_char(p, ')');
    finish_with_body(p, loop);
    if (needs_block) {
        cp_close_block(p);
        cp_end_line(p);
    }
}

bool cp_is_plain_loop(cp_printer *p, const zot_object *loop)
{
    if (suif_loop_break_label(loop))
        return false;
    if (suif_c_is_for(loop))
        return is_clause(p, suif_c_for_start(loop));
    return !suif_is_for(loop) || has_steady_limits(p, loop);
}

void cp_print_loop(cp_printer *p, const zot_object *loop)
{
    switch (zot_id(loop)) {
    case SUIF_DO_WHILE: print_do_while(p, loop); break;
    case SUIF_C_FOR: print_c_for(p, loop); break;
    case SUIF_FOR: print_counted(p, loop); break;
    default:
        cp_start_line(p);
        cp_print_head(p, "while", suif_while_condition(loop));
        finish_with_body(p, loop);
    }
    cp_print_loop_label(p, suif_loop_break_label(loop));
}
