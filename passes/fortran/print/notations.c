/* A parallel loop in the notation of OpenMP, HPF or Cray. A notation that cannot say one of the
 * loop's clauses leaves it serial. */
#include "printer.h"

#include <pyg/annotes.h>

#define CLAUSE(name) SUIF_OMP_CLAUSE_KIND_##name
#define REDUCES(name) SUIF_OMP_CLAUSE_OPERATOR_##name

/* What a directive says, in no notation. */
typedef struct sharing {
    const zot_object *loop, *condition;
    fp_objects fresh, reduced;
    sty_map listed;
    bool keeps_last;
} sharing;

static void list(sharing *it, fp_objects *into, const zot_object *variable)
{
    bool is_new = false;
    sty_map_enter(&it->listed, variable, &is_new);
    if (is_new)
        STY_PUSH(into, variable);
}

const char *fp_openmp_obstacle(const zot_object *directive)
{
    ZOT_EACH (item, directive, &suif_omp_item_class)
        if (suif_omp_item_first(item) || suif_omp_item_count(item))
            return "a clause in Fortran cannot name a part of an array";
    return suif_omp_shares_loop(directive) && !fp_is_counted(zot_owner(directive))
               ? "it is not a DO with an index"
               : NULL;
}

static const char *read_clause(sharing *it, const zot_object *clause, fp_notation notation)
{
    suif_omp_clause_kind_kind kind = suif_omp_clause_kind(clause);
    bool is_hpf = notation == FP_HPF;
    switch (kind) {
    case CLAUSE(IF):
        it->condition = suif_omp_clause_value(clause);
        return is_hpf && !pyg_find_generic_annote(clause, "only_for_speed")
                   ? "HPF has no clause for its condition"
                   : NULL;
    case CLAUSE(DEFAULT):
        return suif_omp_clause_choice(clause) == SUIF_OMP_CLAUSE_CHOICE_PRIVATE
                   ? "the notation has no default that is private"
                   : NULL;
    case CLAUSE(SHARED):
    case CLAUSE(NUM_THREADS):
    case CLAUSE(SCHEDULE):
    case CLAUSE(COLLAPSE): return NULL;
    case CLAUSE(PRIVATE):
    case CLAUSE(LASTPRIVATE):
    case CLAUSE(REDUCTION): break;
    case CLAUSE(ORDERED): return "the notation cannot keep a part of it in order";
    default: return "the notation cannot give private copies a first value";
    }
    if (kind == CLAUSE(REDUCTION) && !is_hpf)
        return "Cray's notation has no reductions";
    it->keeps_last |= kind == CLAUSE(LASTPRIVATE);
    ZOT_EACH_IN_LIST (item, suif_omp_clause_items(clause)) {
        const zot_object *variable = suif_omp_item_variable(item);
        if (is_hpf && kind == CLAUSE(LASTPRIVATE) && variable != suif_for_index(it->loop))
            return "HPF cannot keep the last value of a private variable";
        if (!is_hpf || variable != suif_for_index(it->loop))
            list(it, kind == CLAUSE(REDUCTION) ? &it->reduced : &it->fresh, variable);
    }
    return NULL;
}

static const char *read_openmp(sharing *it, const zot_object *directive, fp_notation notation)
{
    const char *obstacle = NULL;
    ZOT_EACH_IN_LIST (clause, suif_omp_directive_clauses(directive))
        obstacle = obstacle ? obstacle : read_clause(it, clause, notation);
    ZOT_EACH (annote, suif_loop_body(it->loop), &pyg_annote_class)
        if (!obstacle && suif_is_openmp(annote) &&
            !(suif_omp_is_directive(annote) &&
              suif_omp_directive_kind(annote) == SUIF_OMP_DIRECTIVE_KIND_PARALLEL_FOR))
            obstacle = "it holds other directives of OpenMP";
    return obstacle;
}

/* OpenMP makes the indices of inner loops private without a word. */
static void list_indices(sharing *it)
{
    ZOT_EACH (part, suif_loop_body(it->loop), &pyg_szot_class) {
        if (suif_is_for(part))
            list(it, &it->fresh, suif_for_index(part));
        else if (suif_f_is_implied_do(part) && !suif_f_implied_do_symbols(part) &&
                 !suif_f_is_forall(zot_owner(part)))
            list(it, &it->fresh, suif_f_implied_do_index(part));
    }
}

static void print_variables(fp_printer *p, const char *opening, const fp_objects *variables,
                            const zot_object *loop)
{
    for (size_t i = 0; i < variables->count; i++) {
        fp_put(p, i == 0 ? opening : ", ");
        fp_put_name(p, variables->items[i], loop);
    }
    fp_put(p, variables->count > 0 ? ")" : "");
}

static void print_hpf(fp_printer *p, const sharing *it)
{
    fp_put(p, "independent");
    print_variables(p, ", new(", &it->fresh, it->loop);
    print_variables(p, ", reduction(", &it->reduced, it->loop);
    fp_end_directive(p, "!hpf$");
}

static void print_cray(fp_printer *p, sharing *it)
{
    fp_objects shared = {0};
    list(it, &it->fresh, suif_for_index(it->loop));
    ZOT_EACH (load, it->loop, &suif_load_variable_class) {
        const zot_object *variable = suif_load_variable_symbol(load);
        const zot_object *holder = zot_owner(zot_owner(variable));
        if (!suif_f_is_forall(holder) && !suif_f_is_implied_do(holder) &&
            !(suif_is_call(zot_owner(load)) && suif_call_callee(zot_owner(load)) == load))
            list(it, &shared, variable);
    }
    fp_put(p, "do all");
    if (it->condition) {
        fp_put(p, " if(");
        fp_print_condition(p, it->condition, FP_ANYTHING);
        fp_put(p, ")");
    }
    print_variables(p, " shared(", &shared, it->loop);
    print_variables(p, " private(", &it->fresh, it->loop);
    fp_put(p, it->keeps_last ? " savelast" : "");
    fp_end_directive(p, "!mic$");
    STY_RELEASE(&shared);
}

static suif_omp_clause_operator_kind intrinsic_reduction(const char *name)
{
    for (unsigned kind = REDUCES(AND); kind <= REDUCES(MAXIMUM); kind++)
        if (strcmp(name, fp_reduction_sign((suif_omp_clause_operator_kind)kind)) == 0)
            return (suif_omp_clause_operator_kind)kind;
    return strstr(name, "max")   ? REDUCES(MAXIMUM)
           : strstr(name, "min") ? REDUCES(MINIMUM)
                                 : REDUCES(NONE);
}

static suif_omp_clause_operator_kind reduction_by(const zot_object *e)
{
    static const suif_omp_clause_operator_kind operations[] = {
        [SUIF_F_OPERATION_OPERATOR_ADD] = REDUCES(ADD),
        [SUIF_F_OPERATION_OPERATOR_SUBTRACT] = REDUCES(ADD),
        [SUIF_F_OPERATION_OPERATOR_MULTIPLY] = REDUCES(MULTIPLY),
        [SUIF_F_OPERATION_OPERATOR_AND] = REDUCES(LOGICAL_AND),
        [SUIF_F_OPERATION_OPERATOR_OR] = REDUCES(LOGICAL_OR),
        [SUIF_F_OPERATION_OPERATOR_EQUIVALENT] = REDUCES(EQUIVALENT),
        [SUIF_F_OPERATION_OPERATOR_NOT_EQUIVALENT] = REDUCES(NOT_EQUIVALENT)};
    switch (zot_id(e)) {
    case SUIF_ADD:
    case SUIF_SUBTRACT: return REDUCES(ADD);
    case SUIF_MULTIPLY: return REDUCES(MULTIPLY);
    case SUIF_LOGICAL_AND: return REDUCES(LOGICAL_AND);
    case SUIF_LOGICAL_OR: return REDUCES(LOGICAL_OR);
    case SUIF_F_OPERATION: return operations[suif_f_operation_operator(e)];
    case SUIF_F_INTRINSIC: return intrinsic_reduction(suif_f_intrinsic_name(e));
    default: return REDUCES(NONE);
    }
}

/* HPF leaves the operator to the loop's assignments, which must agree. */
static suif_omp_clause_operator_kind reduction_of(const zot_object *loop,
                                                  const zot_object *variable)
{
    suif_omp_clause_operator_kind found = REDUCES(NONE);
    ZOT_EACH (assignment, loop, &suif_f_assign_class) {
        const zot_object *target = suif_f_assign_target(assignment);
        while (suif_f_whole(target))
            target = suif_f_whole(target);
        if (!suif_is_load_variable(target) || suif_load_variable_symbol(target) != variable)
            continue;
        suif_omp_clause_operator_kind kind =
            reduction_by(fp_unconverted(suif_f_assign_value(assignment)));
        if (kind == REDUCES(NONE) || (found != REDUCES(NONE) && found != kind))
            return REDUCES(NONE);
        found = kind;
    }
    return found;
}

/* Whether anything but a loop of its own may read the index. */
static bool outlives(const zot_object *index, const zot_object *loop)
{
    if (pyg_is_parameter(index) || pyg_variable_definition(index))
        return true;
    const zot_object *unit = zot_owner(zot_owner(index));
    ZOT_EACH (load, unit, &suif_load_variable_class) {
        if (suif_load_variable_symbol(load) != index)
            continue;
        const zot_object *body = load;
        while ((body = zot_enclosing(body, &pyg_cfo_class)) &&
               !(suif_is_for(zot_owner(body)) && suif_for_index(zot_owner(body)) == index))
            continue;
        if (!body)
            return true;
    }
    return unit != suif_site_of(loop).procedure;
}

static const char *print_as_openmp(fp_printer *p, const sharing *it)
{
    for (size_t i = 0; i < it->reduced.count; i++)
        if (reduction_of(it->loop, it->reduced.items[i]) == REDUCES(NONE))
            return "OpenMP has no operator for one of its reductions";
    fp_put(p, "parallel do");
    print_variables(p, " private(", &it->fresh, it->loop);
    if (!sty_map_find(&it->listed, suif_for_index(it->loop)) && it->keeps_last) {
        fp_put(p, " lastprivate(");
        fp_put_name(p, suif_for_index(it->loop), it->loop);
        fp_put(p, ")");
    }
    for (size_t i = 0; i < it->reduced.count; i++) {
        fp_put(p, " reduction(");
        fp_put(p, fp_reduction_sign(reduction_of(it->loop, it->reduced.items[i])));
        fp_put(p, ":");
        fp_put_name(p, it->reduced.items[i], it->loop);
        fp_put(p, ")");
    }
    fp_end_directive(p, "!$omp");
    return NULL;
}

static const char *print_independent(fp_printer *p, sharing *it, const zot_object *directive)
{
    for (size_t i = 0; i < suif_f_independent_fresh_count(directive); i++)
        list(it, &it->fresh, suif_f_independent_fresh_at(directive, i));
    for (size_t i = 0; i < suif_f_independent_reductions_count(directive); i++)
        list(it, &it->reduced, suif_f_independent_reductions_at(directive, i));
    if (p->notation == FP_AS_WRITTEN || p->notation == FP_HPF) {
        print_hpf(p, it);
        return NULL;
    }
    if (!fp_is_counted(it->loop) ||
        suif_f_category_of(pyg_symbol_type(suif_for_index(it->loop))) != SUIF_F_INTEGER)
        return "it is not a DO with an integer index";
    it->keeps_last = outlives(suif_for_index(it->loop), it->loop);
    if (p->notation == FP_OPENMP)
        return print_as_openmp(p, it);
    if (it->reduced.count > 0)
        return "Cray's notation has no reductions";
    list_indices(it);
    print_cray(p, it);
    return NULL;
}

static const char *print_shared(fp_printer *p, sharing *it, const zot_object *directive)
{
    const char *obstacle = fp_openmp_obstacle(directive);
    bool is_translated = p->notation == FP_HPF || p->notation == FP_CRAY;
    if (!obstacle && is_translated)
        obstacle = read_openmp(it, directive, p->notation);
    if (obstacle)
        return obstacle;
    if (is_translated)
        list_indices(it);
    if (p->notation == FP_HPF)
        print_hpf(p, it);
    else if (p->notation == FP_CRAY)
        print_cray(p, it);
    else
        fp_print_openmp(p, directive);
    return NULL;
}

/* Of a loop's two directives, the one that is in the wanted notation speaks, or else OpenMP's. */
static bool is_outspoken(const fp_printer *p, const zot_object *directive)
{
    const zot_object *loop = zot_owner(directive);
    if (p->notation == FP_AS_WRITTEN || !pyg_find_annote(loop, &suif_f_independent_class) ||
        !pyg_find_annote(loop, &suif_omp_directive_class))
        return false;
    return suif_f_is_independent(directive) != (p->notation == FP_HPF);
}

void fp_print_parallel(fp_printer *p, const zot_object *directive)
{
    if (is_outspoken(p, directive))
        return;
    sharing it = {.loop = zot_owner(directive)};
    const char *obstacle = suif_f_is_independent(directive) ? print_independent(p, &it, directive)
                                                            : print_shared(p, &it, directive);
    if (obstacle)
        STY_PUSH(&p->notes, (struct fp_note){it.loop, obstacle});
    STY_RELEASE(&it.fresh);
    STY_RELEASE(&it.reduced);
    sty_map_release(&it.listed);
}
