/* One walk finds what a conversion must know before it takes a procedure apart. */
#include <passes/effects.h>
#include <passes/remark.h>

#include "forms.h"

/* Whether it has a pragma. */
static bool survey(fm_job *job, zot_objects *procedures)
{
    bool has_pragma = false;
    ZOT_EACH (object, job->procedure, NULL) {
        switch (zot_id(object)) {
        case SUIF_LOAD_ADDRESS:
            if (pyg_is_label(suif_load_address_symbol(object)))
                STY_PUSH(&job->addressed, suif_load_address_symbol(object));
            break;
        case SUIF_LABEL_LOCATION:
            sty_map_enter(&job->placed, suif_label_location_label(object), NULL);
            break;
        case PYG_PROCEDURE: STY_PUSH(procedures, object); break;
        default: has_pragma = has_pragma || pyg_is_pragma(object);
        }
    }
    return has_pragma;
}

bool fm_each_procedure(suif_run *run, zot_object *procedure, bool generates,
                       void (*work)(fm_job *job))
{
    static const char reason[] = "code under an OpenMP or OpenACC directive keeps its shape";
    fm_job job = {.run = run,
                  .context = suif_run_context(run),
                  .file_set = suif_run_file_set(run),
                  .procedure = procedure};
    zot_objects procedures = {0};
    const zot_object *directive = survey(&job, &procedures) ? suif_find_directive(procedure) : NULL;
    if (directive && generates)
        suif_skip(run, directive, reason);
    else if (directive)
        suif_remark(run, directive, "unchanged", reason);
    /* Inner procedures come first, since dead code that is dropped may hold one. */
    while (!directive && procedures.count) {
        job.procedure = STY_POP(&procedures);
        work(&job);
    }
    STY_RELEASE(&procedures);
    STY_RELEASE(&job.addressed);
    sty_map_release(&job.placed);
    return true;
}
