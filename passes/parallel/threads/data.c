/* The data clauses. A private variable is a new local of the construct's block, which takes the
 * original's place in the body. Inner constructs are plain code by then, so they follow. */
#include "threads.h"

static bool is_array(const zot_object *variable)
{
    return suif_is_array_type(suif_bare_type(pyg_symbol_type(variable)));
}

threads_copy *threads_add_copy(threads_construct *job, zot_object *variable)
{
    for (size_t i = 0; i < job->copies.count; i++)
        if (job->copies.items[i].original == variable)
            return &job->copies.items[i];
    STY_PUSH(&job->copies, (threads_copy){.original = variable});
    return &job->copies.items[job->copies.count - 1];
}

static void note_item(threads_construct *job, const zot_object *clause, const zot_object *item,
                      zot_object *body)
{
    zot_object *variable = suif_omp_item_variable(item);
    switch (suif_omp_clause_kind(clause)) {
    case SUIF_OMP_CLAUSE_KIND_PRIVATE: threads_add_copy(job, variable); break;
    case SUIF_OMP_CLAUSE_KIND_FIRSTPRIVATE:
        if (!is_array(variable) || !(suif_qualifiers(pyg_symbol_type(variable)) & SUIF_CONST))
            threads_add_copy(job, variable)->is_first = true;
        break;
    case SUIF_OMP_CLAUSE_KIND_LASTPRIVATE: threads_add_copy(job, variable)->is_last = true; break;
    case SUIF_OMP_CLAUSE_KIND_REDUCTION: {
        threads_copy *copy = threads_add_copy(job, variable);
        if (copy->reduction)
            threads_refuse(job, "a variable is in two of its reductions");
        copy->reduction = clause;
        threads_open_reduction(job, copy, item, body);
        break;
    }
    default: break;
    }
}

static void copy_array(threads_construct *job, zot_object *to, zot_object *from, const char *guard)
{
    threads_emit(job, SUIF_HOLES(to, from),
                 "%s __builtin_memcpy((void *)$1, (void *)$2, sizeof $1);", guard);
}

static zot_object *find_declarator(const zot_object *variable)
{
    ZOT_EACH (declarator, zot_owner(zot_owner(variable)), &suif_c_declarator_class)
        if (suif_c_declarator_subject(declarator) == variable)
            return declarator;
    return NULL;
}

/* A local whose uses have gone to a copy should not make the compiler warn. */
static void excuse_disuse(zot_object *variable)
{
    if (!variable || pyg_is_global_table(zot_owner(variable)))
        return;
    zot_object *carrier = pyg_is_parameter(variable) ? variable : find_declarator(variable);
    if (carrier && !pyg_find_annote(carrier, &suif_c_attribute_class))
        pyg_azot_append_annotes(carrier,
                                suif_c_new_attribute(zot_context_of(carrier), "__unused__"));
}

static void declare_copy(threads_construct *job, threads_copy *copy)
{
    zot_object *original = copy->original;
    bool is_assigned = copy->is_first && !is_array(original);
    copy->copy = threads_declare(job, pyg_sto_name(original), pyg_symbol_type(original),
                                 is_assigned ? original : NULL);
    if (copy->copy)
        pyg_variable_set_min_alignment(copy->copy, pyg_variable_min_alignment(original));
    if (copy->is_first && !is_assigned)
        copy_array(job, copy->copy, original, "");
}

/* Whether a quick thread could change an original before a slow one has read it. */
static bool can_overtake(const threads_construct *job, const threads_copy *copy)
{
    bool starts_team = job->is_combined ||
                       suif_omp_directive_kind(job->directive) == SUIF_OMP_DIRECTIVE_KIND_PARALLEL;
    if (copy->is_first && (copy->is_last || starts_team))
        return true;
    if (copy->is_last || copy->reduction)
        ZOT_EACH_IN_LIST (clause, suif_omp_directive_clauses(job->directive))
            if (threads_mentions(clause, copy->original))
                return true;
    return false;
}

void threads_open_copies(threads_construct *job, zot_object *body, bool needs_barrier)
{
    ZOT_EACH_IN_LIST (clause, suif_omp_directive_clauses(job->directive))
        ZOT_EACH_IN_LIST (item, suif_omp_clause_items(clause))
            note_item(job, clause, item, body);
    sty_map copies = {0};
    for (size_t i = 0; i < job->copies.count; i++) {
        threads_copy *copy = &job->copies.items[i];
        if (!copy->reduction)
            declare_copy(job, copy);
        if (!copy->reduction && !copy->is_first)
            excuse_disuse(copy->original);
        if (!threads_mentions(body, copy->original))
            excuse_disuse(copy->copy);
        if (copy->copy)
            sty_map_put(&copies, copy->original, copy->copy);
        needs_barrier |= can_overtake(job, copy);
    }
    job->has_failed = job->has_failed || !zot_redirect(body, &copies);
    sty_map_release(&copies);
    if (needs_barrier)
        threads_emit(job, NULL, "__suif_omp_barrier();");
}

void threads_close_copies(threads_construct *job)
{
    static const char guard[] = "if (__suif_omp_ran_last())";
    bool has_reductions = false;
    for (size_t i = 0; i < job->copies.count; i++) {
        const threads_copy *copy = &job->copies.items[i];
        if (copy->is_last && is_array(copy->original))
            copy_array(job, copy->original, copy->copy, guard);
        else if (copy->is_last)
            threads_emit(job, SUIF_HOLES(copy->original, copy->copy), "%s $1 = $2;", guard);
        has_reductions |= copy->reduction != NULL;
    }
    if (!has_reductions)
        return;
    threads_emit(job, NULL, "__suif_omp_set_lock(&__suif_omp_atomic);");
    for (size_t i = 0; i < job->copies.count; i++)
        if (job->copies.items[i].reduction)
            threads_combine(job, &job->copies.items[i]);
    threads_emit(job, NULL, "__suif_omp_unset_lock(&__suif_omp_atomic);");
}

void threads_broadcast(threads_construct *job, suif_omp_clause_kind_kind kind,
                       zot_object *is_source)
{
    ZOT_EACH_IN_LIST (clause, suif_omp_directive_clauses(job->directive))
        if (suif_omp_clause_kind(clause) == kind)
            ZOT_EACH_IN_LIST (item, suif_omp_clause_items(clause))
                threads_emit(job, SUIF_HOLES(suif_omp_item_variable(item), is_source),
                             "__suif_omp_broadcast(%s, (void *)&$1, sizeof $1);",
                             is_source ? "$2" : "__suif_omp_get_thread_num() == 0");
}
