/* Carrying out a plan. With all that may be needed, `for (i = a, j = 0; i != n; i++) body` is
 *
 *     if (test) {
 *         k_start = k;
 *         i = a, j = 0; i_first = i; i_limit = n;
 *         if (i_first < i_limit)
 *             #pragma omp parallel for lastprivate(i) private(k)
 *             for (i = i_first; i < i_limit; i++) { k = k_start + gain; body }
 *     } else {
 *         the loop as it was
 *     }
 */
#include "syntax.h"

#include <passes/rewrite.h>
#include <pyg/annotes.h>
#include <suif/build.h>
#include <suif/constant.h>
#include <zot/clone.h>

typedef struct editor {
    par_plan *plan;
    zot_object *file_set;
    zot_context *context;
    zot_object *loop;
    zot_object *whole; /* the statement that stands where the loop stood */
    zot_object
        *block; /* where new variables go: a scope that ends with the loop, or its procedure */
} editor;

/* Puts `outer` in the place of `inner`, which goes to the end of `list`. */
static bool wrap(editor *e, zot_object *inner, zot_object *outer, zot_object *list)
{
    if (!outer)
        return false;
    pyg_set_position(outer, zot_position(e->loop));
    if (e->whole == inner) {
        pyg_move_annotes(inner, outer);
        e->whole = outer;
    }
    return zot_replace(inner, outer) && pyg_statement_list_append_statements(list, inner);
}

static bool add_serial_version(editor *e)
{
    zot_object *list = pyg_new_statement_list(e->context), *test = e->plan->test;
    zot_object *choice = suif_make_if(test, list, pyg_new_statement_list(e->context));
    e->plan->test = NULL;
    return wrap(e, e->loop, choice, list) &&
           pyg_statement_list_append_statements(suif_if_else_part(choice),
                                                zot_clone(e->loop, NULL));
}

static bool insert_before(zot_object *anchor, zot_object *statement)
{
    if (!statement)
        return false;
    pyg_set_position(statement, zot_position(anchor));
    return zot_insert_before(anchor, statement);
}

/* Takes the value, and gives what reads it back from a new variable, or the value if constant. */
static zot_object *keep(editor *e, const zot_object *variable, const char *suffix,
                        zot_object *value)
{
    sty_int constant = {0};
    if (!value || suif_evaluate_integer(value, &constant))
        return value;
    const char *stem = par_format(e->plan, "%s_%s", pyg_sto_name(variable), suffix);
    zot_object *kept = suif_add_local(e->block, suif_fresh_name(e->loop, stem),
                                      suif_unqualified(pyg_instruction_type(value)));
    return insert_before(e->loop, suif_make_assign(kept, value)) ? suif_make_read(kept) : NULL;
}

/* Takes what the loop does before its first test out into a block around it. The values of clauses
 * are in terms of what was before that. */
static bool open_block(editor *e)
{
    par_plan *plan = e->plan;
    if (plan->is_fortran) {
        e->block = pyg_procedure_body(plan->model->procedure);
        plan->test = keep(e, plan->loop->as_loop.header.index, "is_parallel", plan->test);
        return true;
    }
    zot_object *start = NULL, *symbols = NULL, *list = pyg_new_statement_list(e->context);
    if (plan->needs_new_header)
        par_take_start(e->loop, &start, &symbols);
    e->block = suif_new_scope(e->context, symbols ? symbols : pyg_new_table(e->context), list);
    if (!wrap(e, e->loop, e->block, list))
        return false;
    plan->test = keep(e, plan->loop->as_loop.header.index, "is_parallel", plan->test);
    for (size_t i = 0; i < plan->copies.count; i++) {
        par_copy *copy = &plan->copies.items[i];
        copy->first = keep(e, copy->variable, "first", copy->first);
        copy->count = keep(e, copy->variable, "count", copy->count);
    }
    return !start || zot_insert_before(e->loop, start);
}

static zot_object *make_step(editor *e, const suif_counter *header, bool *rises)
{
    zot_object *wide = suif_c_type(e->file_set, SUIF_TYPE_LONG_LONG);
    sty_int amount = sty_int_small(1);
    if ((!header->step || suif_evaluate_integer(header->step, &amount)) &&
        sty_int_fits(amount, 31, true)) {
        int64_t step =
            header->is_step_subtracted ? -sty_int_to_i64(amount) : sty_int_to_i64(amount);
        *rises = step > 0;
        return suif_make_integer(suif_c_type(e->file_set, SUIF_TYPE_INT), step);
    }
    zot_object *step = suif_make_convert(wide, zot_clone(header->step, NULL));
    *rises = !header->is_step_subtracted == sty_int_fits(amount, 63, false);
    return keep(e, header->index, "step",
                header->is_step_subtracted ? suif_new_negate(e->context, wide, step) : step);
}

static bool pass_over_if_empty(editor *e, suif_for_comparison_kind comparison, zot_object *lower,
                               zot_object *upper)
{
    const zot_class *const tests[] = {[SUIF_FOR_COMPARISON_LESS] = &suif_less_class,
                                      [SUIF_FOR_COMPARISON_LESS_EQUAL] = &suif_less_equal_class,
                                      [SUIF_FOR_COMPARISON_GREATER] = &suif_greater_class,
                                      [SUIF_FOR_COMPARISON_GREATER_EQUAL] =
                                          &suif_greater_equal_class};
    zot_object *list = pyg_new_statement_list(e->context);
    zot_object *test =
        par_as_truth(e->plan, suif_make_binary(e->file_set, tests[comparison], lower, upper));
    return wrap(e, e->loop, suif_make_if(test, list, NULL), list);
}

/* A DO keeps its header, with limits that are worked out beforehand. */
static bool settle_limits(editor *e)
{
    const suif_counter *header = &e->plan->loop->as_loop.header;
    zot_object *lower = keep(e, header->index, "first", zot_detach(header->lower));
    zot_object *upper = keep(e, header->index, "limit", zot_detach(header->upper));
    if (!lower || !upper || !suif_for_set_lower(e->loop, lower) ||
        !suif_for_set_upper(e->loop, upper))
        return false;
    return !e->plan->needs_an_iteration ||
           (insert_before(e->loop, suif_make_assign(header->index, zot_clone(lower, NULL))) &&
            pass_over_if_empty(e, header->comparison, zot_clone(lower, NULL),
                               zot_clone(upper, NULL)));
}

static bool replace_header(editor *e)
{
    const suif_counter *header = &e->plan->loop->as_loop.header;
    zot_object *old = e->loop, *index = header->index;
    bool is_standard = zot_id(old) == SUIF_FOR, rises = true;
    zot_object *lower =
        keep(e, index, "first", is_standard ? zot_detach(header->lower) : suif_make_read(index));
    zot_object *upper = keep(e, index, "limit", zot_detach(header->upper));
    zot_object *step = make_step(e, header, &rises);
    if (!lower || !upper || !step ||
        (is_standard && !insert_before(old, suif_make_assign(index, zot_clone(lower, NULL)))))
        return false;
    if (zot_id(old) == SUIF_WHILE)
        zot_discard(header->update);
    e->loop = suif_new_for(e->context, zot_detach(suif_loop_body(old)), index, lower,
                           suif_make_convert(pyg_symbol_type(index), upper), step);
    suif_for_set_comparison(e->loop, header->comparison != SUIF_FOR_COMPARISON_NOT_EQUAL
                                         ? header->comparison
                                     : rises ? SUIF_FOR_COMPARISON_LESS
                                             : SUIF_FOR_COMPARISON_GREATER);
    suif_loop_set_continue_label(e->loop, suif_loop_continue_label(old));
    suif_loop_set_break_label(e->loop, suif_loop_break_label(old));
    pyg_set_position(e->loop, zot_position(old));
    if (!zot_replace(old, e->loop))
        return false;
    zot_discard(old);
    return !e->plan->needs_an_iteration ||
           pass_over_if_empty(e, suif_for_comparison(e->loop), zot_clone(lower, NULL),
                              zot_clone(upper, NULL));
}

/* The body as a list of statements. */
static zot_object *body_list(editor *e)
{
    zot_object *body = suif_loop_body(e->loop);
    if (pyg_is_statement_list(body))
        return body;
    zot_object *list = pyg_new_statement_list(e->context);
    suif_loop_set_body(e->loop, list);
    pyg_statement_list_append_statements(
        list, suif_new_scope(e->context, pyg_new_table(e->context), body));
    return list;
}

static bool substitute(editor *e, par_copy *copy)
{
    zot_object *start = keep(e, copy->variable, "start", suif_make_read(copy->variable));
    zot_object *gain = copy->gain;
    copy->gain = NULL;
    if (suif_is_pointer_type(suif_bare_type(pyg_symbol_type(copy->variable))))
        start = suif_make_convert(
            suif_pointer_to(e->file_set, suif_c_type(e->file_set, SUIF_TYPE_CHAR)), start);
    return insert_before(
        pyg_statement_list_statements(body_list(e)),
        suif_make_assign(copy->variable,
                         suif_make_binary(e->file_set, &suif_add_class, start, gain)));
}

static zot_object *clause_for(zot_object *directive, suif_omp_clause_kind_kind kind,
                              par_operator reduction)
{
    ZOT_EACH_IN_LIST (clause, suif_omp_directive_clauses(directive))
        if (suif_omp_clause_kind(clause) == kind && suif_omp_clause_operator(clause) == reduction)
            return clause;
    zot_object *clause = suif_omp_new_clause(zot_context_of(directive), kind);
    suif_omp_clause_set_operator(clause, reduction);
    suif_omp_directive_append_clauses(directive, clause);
    return clause;
}

static void add_item(zot_object *directive, suif_omp_clause_kind_kind kind, par_copy *copy)
{
    zot_object *item = suif_omp_new_item(zot_context_of(directive), copy->variable);
    suif_omp_item_set_first(item, copy->first);
    suif_omp_item_set_count(item, copy->count);
    copy->first = copy->count = NULL;
    suif_omp_clause_append_items(clause_for(directive, kind, copy->reduction), item);
}

static void add_schedule(editor *e, zot_object *schedule)
{
    const par_plan *plan = e->plan;
    if (!plan->chunk) {
        suif_omp_clause_set_choice(schedule, SUIF_OMP_CLAUSE_CHOICE_GUIDED);
        return;
    }
    suif_omp_clause_set_choice(schedule, plan->needs_dynamic_schedule
                                             ? SUIF_OMP_CLAUSE_CHOICE_DYNAMIC
                                             : SUIF_OMP_CLAUSE_CHOICE_STATIC);
    suif_omp_clause_set_value(
        schedule, suif_make_integer(suif_c_type(e->file_set, SUIF_TYPE_INT), plan->chunk));
}

static bool add_directive(editor *e)
{
    par_plan *plan = e->plan;
    const par_operator none = SUIF_OMP_CLAUSE_OPERATOR_NONE;
    zot_object *directive =
        suif_omp_new_directive(e->context, SUIF_OMP_DIRECTIVE_KIND_PARALLEL_FOR);
    for (size_t i = 0; i < plan->copies.count; i++) {
        par_copy *copy = &plan->copies.items[i];
        if (copy->needs_first_value)
            add_item(directive, SUIF_OMP_CLAUSE_KIND_FIRSTPRIVATE, copy);
        if (copy->needs_last_value)
            add_item(directive, SUIF_OMP_CLAUSE_KIND_LASTPRIVATE, copy);
        if (!copy->needs_first_value && !copy->needs_last_value)
            add_item(directive,
                     copy->reduction ? SUIF_OMP_CLAUSE_KIND_REDUCTION
                                     : SUIF_OMP_CLAUSE_KIND_PRIVATE,
                     copy);
    }
    if (plan->chunk || plan->needs_dynamic_schedule)
        add_schedule(e, clause_for(directive, SUIF_OMP_CLAUSE_KIND_SCHEDULE, none));
    if (plan->test)
        suif_omp_clause_set_value(clause_for(directive, SUIF_OMP_CLAUSE_KIND_IF, none), plan->test);
    /* Fortran has a notation with no conditions, which can do without this one. */
    if (plan->test && plan->is_fortran && plan->tests_only_work)
        pyg_annotate(clause_for(directive, SUIF_OMP_CLAUSE_KIND_IF, none), "only_for_speed");
    plan->test = NULL;
    if (plan->rewriting)
        suif_omp_directive_set_rewriting(directive, plan->rewriting);
    return pyg_azot_append_annotes(e->loop, directive);
}

bool par_carry_out(par_plan *plan)
{
    zot_object *file_set = plan->job->file_set, *loop = plan->loop->code;
    editor e = {plan, file_set, zot_context_of(file_set), loop, loop, NULL};
    bool needs_block = plan->needs_new_header;
    for (size_t i = 0; i < plan->copies.count; i++)
        needs_block |= plan->copies.items[i].gain != NULL;
    if ((plan->needs_serial_version && !add_serial_version(&e)) ||
        (needs_block && !open_block(&e)) ||
        (plan->needs_new_header && !(plan->is_fortran ? settle_limits : replace_header)(&e)))
        return false;
    for (size_t i = 0; i < plan->copies.count; i++)
        if (plan->copies.items[i].gain && !substitute(&e, &plan->copies.items[i]))
            return false;
    return add_directive(&e);
}
