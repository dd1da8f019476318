/* One walk finds what a conversion must know before it takes a procedure apart. */
#include "forms.h"

static void survey(fm_job *job, zot_objects *procedures)
{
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
        default: break;
        }
    }
}

bool fm_each_procedure(suif_run *run, zot_object *procedure, void (*work)(fm_job *job))
{
    fm_job job = {.run = run,
                  .context = suif_run_context(run),
                  .file_set = suif_run_file_set(run),
                  .procedure = procedure};
    zot_objects procedures = {0};
    survey(&job, &procedures);
    /* Inner procedures come first, since dead code that is dropped may hold one. */
    while (procedures.count) {
        job.procedure = STY_POP(&procedures);
        work(&job);
    }
    STY_RELEASE(&procedures);
    STY_RELEASE(&job.addressed);
    sty_map_release(&job.placed);
    return true;
}
