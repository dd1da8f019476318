/* --auto: adding the passes that supply what a stage lacks. The choice is made when the stage is
 * about to start, against the program as it then is, so nothing runs that is not needed. A
 * supplier's own needs are supplied in turn, and the shortest chain wins. */
#include "requirements.h"

enum { IMPOSSIBLE = 1 << 20, CLASH = 1 << 10 };

/* A stage, and the suppliers that wait to serve it, innermost first. */
typedef struct demand {
    const suif_pass *pass;
    const struct demand *outer;
} demand;

typedef struct choice {
    suif_run *run;
    size_t cost;
} choice;

void framework_enlist_suppliers(suif_pipeline *pipeline)
{
    const suif_session *session = pipeline->session;
    for (size_t i = 0; pipeline->plan.adds_passes && i < session->passes.count; i++) {
        const suif_pass *pass = session->passes.items[i];
        if (pass->kind == SUIF_TRANSFORM && pass->generates &&
            !(pass->program && pipeline->plan.only))
            STY_PUSH(&pipeline->suppliers, (suif_run){.pipeline = pipeline, .pass = pass});
    }
}

bool framework_can_supply(const suif_pipeline *pipeline, const suif_pass *needer,
                          const char *property)
{
    for (size_t i = 0; i < pipeline->suppliers.count; i++) {
        const suif_pass *pass = pipeline->suppliers.items[i].pass;
        if (pass != needer && framework_lists(pass->generates, property))
            return true;
    }
    return false;
}

static bool is_waiting(const demand *chain, const suif_pass *pass)
{
    while (chain && chain->pass != pass)
        chain = chain->outer;
    return chain;
}

/* How many of the needs of `needer` the supplier would destroy. */
static size_t count_clashes(const suif_pipeline *pipeline, const suif_pass *supplier,
                            const suif_pass *needer)
{
    size_t count = 0;
    FRAMEWORK_EACH_NAME (name, pipeline->session, needer->needs)
        count += framework_lists(supplier->destroys, name) &&
                 !framework_lists(supplier->generates, name);
    return count;
}

/* Finds the cheapest supplier, or none. False if the program cannot be checked. */
static bool choose(suif_pipeline *pipeline, const zot_object *file_set, const demand *chain,
                   const char *property, choice *best)
{
    *best = (choice){.cost = IMPOSSIBLE};
    for (size_t i = 0; i < pipeline->suppliers.count; i++) {
        suif_run *run = &pipeline->suppliers.items[i];
        if (!framework_lists(run->pass->generates, property) || is_waiting(chain, run->pass))
            continue;
        size_t cost = 1 + (CLASH * count_clashes(pipeline, run->pass, chain->pass));
        FRAMEWORK_EACH_NAME (need, pipeline->session, run->pass->needs) {
            framework_finding finding;
            choice inner = {0};
            if (!framework_examine(pipeline, file_set, run->pass, need, &finding) ||
                (finding.is_missing &&
                 !choose(pipeline, file_set, &(demand){run->pass, chain}, need, &inner)))
                return false;
            cost += inner.cost;
        }
        if (cost < best->cost)
            *best = (choice){run, cost};
    }
    return true;
}

/* Of the needs that are missing and can be supplied, finds the one to begin with: that whose
 * supplier undoes most, since the others can then mend it. */
static bool choose_first(suif_pipeline *pipeline, const zot_object *file_set, const demand *chain,
                         framework_finding *first, choice *supplier)
{
    *supplier = (choice){0};
    FRAMEWORK_EACH_NAME (need, pipeline->session, chain->pass->needs) {
        framework_finding finding;
        choice best = {0};
        if (!framework_examine(pipeline, file_set, chain->pass, need, &finding) ||
            (finding.is_missing && !choose(pipeline, file_set, chain, need, &best)))
            return false;
        if (best.run && best.cost > supplier->cost) {
            *supplier = best;
            *first = finding;
        }
    }
    return true;
}

static size_t count_names(const suif_session *session, const char *list)
{
    size_t count = 0;
    while (framework_next_name(session, &list))
        count++;
    return count;
}

/* Suppliers may undo each other's work, or leave their own undone, so the tries are limited. What
 * is still missing after them is refused as it would be without --auto. */
static bool supply(suif_pipeline *pipeline, zot_object **file_set, const demand *chain,
                   size_t index)
{
    size_t needs = count_names(pipeline->session, chain->pass->needs);
    for (size_t tries = needs * needs; tries > 0; tries--) {
        framework_finding lack = {0};
        choice best;
        if (!choose_first(pipeline, *file_set, chain, &lack, &best))
            return false;
        if (!best.run)
            break;
        if (!supply(pipeline, file_set, &(demand){best.run->pass, chain}, index))
            return false;
        char *needer = framework_name_stage(pipeline, chain->pass);
        framework_remark_at(best.run,
                            lack.where.file ? lack.where : STY_IN_FILE(pipeline->plan.input),
                            "added", "%s needs property '%s', which pass '%s' supplies", needer,
                            lack.property->name, best.run->pass->name);
        sty_free(needer);
        framework_publish_remarks(pipeline);
        if (!framework_apply(best.run, file_set, index))
            return false;
    }
    return true;
}

bool framework_supply(suif_pipeline *pipeline, zot_object **file_set, size_t index)
{
    const suif_pass *stage = framework_stage(pipeline, index);
    return pipeline->suppliers.count == 0 ||
           supply(pipeline, file_set, &(demand){.pass = stage}, index);
}
