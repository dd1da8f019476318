/* Each construct becomes a block in its statement's place, with calls of the runtime around the
 * statement. A combined construct is a region whose clauses about data go to the inner half. */
#include "threads.h"

static void lower_block(threads_construct *job)
{
    threads_open_copies(job, job->statement, false);
    threads_append(job, job->statement);
    threads_close_copies(job);
}

/* Sections are the iterations of a dynamic loop. The first needs no directive. */
static void lower_sections(threads_construct *job)
{
    if (!suif_is_scope(job->statement)) {
        threads_refuse(job, "'sections' needs a block");
        return;
    }
    threads_open_copies(job, job->statement, false);
    zot_object *type = suif_c_type(job->file_set, SUIF_TYPE_UNSIGNED_LONG_LONG);
    zot_object *number = threads_declare(job, "section", type, NULL), *section = NULL;
    int count = 0;
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(suif_scope_body(job->statement))) {
        zot_object *opening = threads_directive(statement, SUIF_OMP_DIRECTIVE_KIND_SECTION);
        if (opening || !section) {
            zot_object *test = threads_expression(job, SUIF_HOLES(number), "$1 == %d", count++);
            if (!test)
                return;
            section = pyg_new_statement_list(zot_context_of(statement));
            zot_insert_before(statement, suif_make_if(test, section, NULL));
        }
        zot_discard(opening);
        pyg_statement_list_append_statements(section, zot_detach(statement));
    }
    threads_emit(job, SUIF_HOLES(number, job->statement),
                 "__suif_omp_loop(%d, %d, 1, 0); while (__suif_omp_next(&$1)) $2;", count,
                 THREADS_DYNAMIC);
    threads_close_copies(job);
}

static void lower_single(threads_construct *job)
{
    zot_object *outer = job->block, *inner = threads_new_block(job);
    zot_object *is_chosen =
        threads_declare(job, "is_chosen", suif_c_type(job->file_set, SUIF_TYPE_INT),
                        threads_expression(job, NULL, "__suif_omp_single()"));
    if (!is_chosen)
        return;
    threads_append(job, suif_make_if(suif_make_read(is_chosen), inner, NULL));
    job->block = inner;
    lower_block(job);
    job->block = outer;
    threads_broadcast(job, SUIF_OMP_CLAUSE_KIND_COPYPRIVATE, is_chosen);
}

static void lower_master(threads_construct *job)
{
    threads_emit(job, SUIF_HOLES(job->statement), "if (__suif_omp_get_thread_num() == 0) $1;");
}

/* The lock of a name is a weak variable, so it is one for the whole program. */
static void lower_critical(threads_construct *job)
{
    const char *name = suif_omp_directive_name(job->directive);
    char *lock = sty_format("__suif_omp_critical%s%s", name ? "_" : "", name ? name : "");
    if (!pyg_lookup(job->block, lock, &pyg_variable_class)) {
        zot_object *item = job->block;
        while (!pyg_is_file_block(zot_owner(zot_owner(item))))
            item = zot_owner(item);
        char *text = sty_format("__attribute__((__weak__)) unsigned %s;", lock);
        job->has_failed = !suif_insert_before(job->run, item, text, NULL);
        sty_free(text);
    }
    threads_emit(job, SUIF_HOLES(job->statement),
                 "__suif_omp_set_lock(&%s); $1; __suif_omp_unset_lock(&%s);", lock, lock);
    sty_free(lock);
}

static void lower_ordered(threads_construct *job)
{
    threads_emit(job, SUIF_HOLES(job->statement), "__suif_omp_ordered(); $1;");
}

typedef struct recipe {
    void (*lower)(threads_construct *job);
    bool starts_team, ends_in_barrier;
    const char *text; /* for a directive that stands alone */
} recipe;

static const recipe recipes[] = {
    [SUIF_OMP_DIRECTIVE_KIND_PARALLEL] = {lower_block, .starts_team = true},
    [SUIF_OMP_DIRECTIVE_KIND_FOR] = {threads_lower_loop, .ends_in_barrier = true},
    [SUIF_OMP_DIRECTIVE_KIND_PARALLEL_FOR] = {threads_lower_loop, .starts_team = true},
    [SUIF_OMP_DIRECTIVE_KIND_SECTIONS] = {lower_sections, .ends_in_barrier = true},
    [SUIF_OMP_DIRECTIVE_KIND_PARALLEL_SECTIONS] = {lower_sections, .starts_team = true},
    [SUIF_OMP_DIRECTIVE_KIND_SINGLE] = {lower_single, .ends_in_barrier = true},
    [SUIF_OMP_DIRECTIVE_KIND_MASTER] = {.lower = lower_master},
    [SUIF_OMP_DIRECTIVE_KIND_CRITICAL] = {.lower = lower_critical},
    [SUIF_OMP_DIRECTIVE_KIND_ATOMIC] = {.lower = threads_lower_atomic},
    [SUIF_OMP_DIRECTIVE_KIND_ORDERED] = {.lower = lower_ordered},
    [SUIF_OMP_DIRECTIVE_KIND_BARRIER] = {.text = "__suif_omp_barrier();"},
    [SUIF_OMP_DIRECTIVE_KIND_FLUSH] = {.text = "__sync_synchronize();"},
    [SUIF_OMP_DIRECTIVE_KIND_THREADPRIVATE] = {.text = NULL},
};

/* Evaluates the size of the team, and goes on in a block that the team is to run. */
static void open_region(threads_construct *job, threads_regions *regions)
{
    const zot_object *condition = suif_omp_find_clause(job->directive, SUIF_OMP_CLAUSE_KIND_IF);
    const zot_object *wanted =
        suif_omp_find_clause(job->directive, SUIF_OMP_CLAUSE_KIND_NUM_THREADS);
    zot_object *size = wanted ? suif_omp_clause_value(wanted) : NULL;
    if (condition)
        size = threads_expression(job, SUIF_HOLES(suif_omp_clause_value(condition), size),
                                  "$1 ? %s : 1", size ? "$2" : "0");
    if (size)
        size = threads_declare(job, "team_size", suif_c_type(job->file_set, SUIF_TYPE_INT), size);
    zot_object *region = threads_new_block(job);
    pyg_set_position(region, zot_position(job->block));
    threads_append(job, region);
    STY_PUSH(regions, (threads_region){region, size});
    job->block = region;
    job->is_combined = suif_omp_directive_kind(job->directive) != SUIF_OMP_DIRECTIVE_KIND_PARALLEL;
    threads_broadcast(job, SUIF_OMP_CLAUSE_KIND_COPYIN, NULL);
}

static bool lower_alone(suif_run *run, zot_object *directive, const char *text)
{
    zot_object *carrier = zot_owner(directive);
    if (suif_omp_directive_kind(directive) == SUIF_OMP_DIRECTIVE_KIND_THREADPRIVATE)
        for (size_t i = 0; i < suif_omp_directive_variables_count(directive); i++)
            pyg_variable_set_is_thread_local(suif_omp_directive_variables_at(directive, i), true);
    zot_discard(directive);
    if (text && !suif_insert_before(run, carrier, text, NULL))
        return false;
    if (suif_is_eval(carrier) && suif_is_mark(suif_eval_instructions(carrier)) &&
        !pyg_azot_annotes(carrier))
        zot_discard(carrier);
    return true;
}

/* What stands above the directive, outer directives included, goes to the block. */
static void take_place(threads_construct *job, zot_object *directive)
{
    job->block = threads_new_block(job);
    pyg_set_position(job->block, zot_position(job->statement));
    while (pyg_azot_annotes(job->statement) != directive)
        pyg_azot_append_annotes(job->block, zot_detach(pyg_azot_annotes(job->statement)));
    zot_detach(directive);
    zot_replace(job->statement, job->block);
}

bool threads_lower(suif_run *run, zot_object *directive, threads_regions *regions)
{
    if (suif_omp_directive_kind(directive) == SUIF_OMP_DIRECTIVE_KIND_SECTION)
        return true;
    const recipe *how = &recipes[suif_omp_directive_kind(directive)];
    if (!how->lower)
        return lower_alone(run, directive, how->text);
    threads_construct job = {.run = run,
                             .file_set = suif_run_file_set(run),
                             .directive = directive,
                             .statement = zot_owner(directive)};
    take_place(&job, directive);
    if (how->starts_team)
        open_region(&job, regions);
    how->lower(&job);
    if (how->ends_in_barrier && !suif_omp_find_clause(directive, SUIF_OMP_CLAUSE_KIND_NOWAIT))
        threads_emit(&job, NULL, "__suif_omp_barrier();");
    zot_discard(directive);
    STY_RELEASE(&job.copies);
    return !job.has_failed;
}
