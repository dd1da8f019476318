/* interchange-loops: perfectly nested loops change places, for short strides in the innermost or
 * to bring a parallel one outward.
 *
 *     for (j = 0; j < m; j++)           for (i = 0; i < n; i++)
 *         for (i = 0; i < n; i++)           for (j = 0; j < m; j++)
 *             a[i][j] += 1;                     a[i][j] += 1;
 */
#include "band.h"

#include <passes/remark.h>
#include <suif/fortran.h>
#include <zot/walk.h>

typedef struct interchanger {
    suif_run *run;
    reorder_aim aim;
    int64_t line;
    bool has_met_line;
    sty_map judged;
    STY_VECTOR(reorder_permutation) plans;
} interchanger;

/* The loop that is all of the body, perhaps inside blocks that declare nothing; or NULL. */
static zot_object *only_loop_in(const zot_object *body)
{
    zot_object *first = pyg_is_statement_list(body) ? pyg_statement_list_statements(body) : NULL;
    const zot_object *rest = first ? zot_next(first) : NULL;
    while (reorder_is_terminator(rest))
        rest = zot_next(rest);
    if (!first || rest)
        return NULL;
    if (zot_id(first) == SUIF_SCOPE && !zot_first_child(suif_scope_symbols(first)))
        return only_loop_in(suif_scope_body(first));
    return suif_is_loop(first) ? first : NULL;
}

/* The test that a loop runs needs the sign of its step. */
static bool may_move(suif_run *run, const suif_part *loop, sty_ion *why)
{
    if (!suif_f_is_general_do(loop->code))
        return reorder_is_regular(run, loop, why);
    sty_put(why, "its step is not an integer constant");
    return false;
}

static bool extend(suif_run *run, reorder_band *band, sty_ion *why)
{
    const suif_part *last = band->loops[band->count - 1];
    const zot_object *code = only_loop_in(suif_loop_body(last->code));
    if (!code) {
        sty_put(why, "its body is not just a loop");
        return false;
    }
    const suif_part *next = suif_part_of(last->model, code);
    sty_put(why, "the loop inside it cannot move: ");
    if (!may_move(run, next, why) || !reorder_has_fixed_header(run, next, band->loops[0], why))
        return false;
    band->loops[band->count++] = next;
    return true;
}

static bool find_band(const interchanger *job, const suif_part *loop, reorder_band *band,
                      sty_ion *why)
{
    uint32_t most = job->aim == REORDER_SWAP ? 2 : REORDER_MOST_LOOPS;
    *band = (reorder_band){{loop}, 1};
    if (!may_move(job->run, loop, why))
        return false;
    while (band->count < most && extend(job->run, band, why))
        continue;
    if (band->count > 1)
        why->size = 0;
    return band->count > 1;
}

static void judge(void *data, const suif_part *loop)
{
    interchanger *job = data;
    if (sty_map_find(&job->judged, loop))
        return;
    if (job->line && zot_position(loop->code).line != job->line) {
        suif_remark(job->run, loop->code, "kept", "it is not the loop that was named");
        return;
    }
    job->has_met_line = true;
    reorder_band band;
    reorder_order order = {{0}};
    sty_ion why = {0};
    bool changes = find_band(job, loop, &band, &why) &&
                   reorder_choose(job->run, &band, job->aim, &order, &why);
    if (changes)
        STY_PUSH(&job->plans, reorder_prepare(job->run, &band, order));
    for (uint32_t i = 0; i < band.count; i++) {
        sty_map_enter(&job->judged, band.loops[i], NULL);
        suif_remark(job->run, band.loops[i]->code,
                    changes && order.at[i] != i ? "interchanged" : "kept", "%s",
                    sty_ion_text(&why));
    }
    if (job->line && !changes)
        suif_skip(job->run, loop->code, "this loop is not interchanged: %s", sty_ion_text(&why));
    sty_ion_release(&why);
}

static bool interchange(suif_run *run, zot_object *file_set)
{
    (void)file_set;
    interchanger job = {.run = run, .line = suif_option_integer(run, "line")};
    job.aim = job.line                                                   ? REORDER_SWAP
              : strcmp(suif_option_string(run, "prefer"), "stride") == 0 ? REORDER_STRIDE
                                                                         : REORDER_PARALLEL;
    suif_study *study = suif_study_new(run);
    reorder_each_loop(run, study, judge, &job);
    suif_study_free(study);
    if (job.line && !job.has_met_line)
        suif_skip(run, NULL, "no loop that could move starts at line %lld", (long long)job.line);
    bool succeeded = true;
    while (succeeded && job.plans.count > 0)
        succeeded = reorder_permute(run, &STY_POP(&job.plans));
    STY_RELEASE(&job.plans);
    sty_map_release(&job.judged);
    return succeeded;
}

static const suif_option options[] = {
    {.name = "prefer",
     .type = SUIF_OPTION_CHOICE,
     .default_value = "stride",
     .help = "What counts most: short strides innermost, or a parallel loop outermost.",
     .choices = "stride parallel"},
    {.name = "line",
     .type = SUIF_OPTION_INTEGER,
     .default_value = "0",
     .help = "Only swap the loop that starts on this line with the one inside it."},
    {0},
};

static const suif_pass pass = {
    .name = "interchange-loops",
    .help = "Reorders perfectly nested loops, for short strides or outer parallelism.",
    .options = options,
    .preserves = REORDER_PRESERVES,
    .program = interchange,
};

bool reorder_register_interchange(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
