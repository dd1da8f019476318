/* Passes trust their input, and a stored file may hold anything. So stored IR is verified before a
 * pass sees it: the globals at the start, and each unit when it is first loaded, which spares
 * decoding it twice. */
#include "requirements.h"

#include <zot/file.h>
#include <zot/verify.h>
#include <zot/walk.h>

static bool verify_outline(suif_pipeline *pipeline, const zot_object *outline)
{
    ZOT_EACH_CHILD (child, outline) {
        if (pyg_is_definition(child) && !zot_is_loaded(child))
            sty_map_enter(&pipeline->unverified, child, NULL);
        else if (!(framework_is_outline(child) ? verify_outline(pipeline, child)
                                               : zot_verify(child)))
            return false;
    }
    return zot_verify_object(outline);
}

bool framework_admit_globals(suif_pipeline *pipeline, const zot_object *file_set)
{
    if (pipeline->is_unverified && !verify_outline(pipeline, file_set))
        return false;
    pipeline->is_unverified = false;
    return true;
}

static bool verify_if_due(suif_pipeline *pipeline, const zot_object *definition)
{
    return !sty_map_remove(&pipeline->unverified, definition) || zot_verify(definition);
}

bool framework_admit(suif_pipeline *pipeline, const zot_object *definition)
{
    return zot_load(definition) && verify_if_due(pipeline, definition);
}

bool framework_admit_all(suif_pipeline *pipeline, const zot_object *file_set, bool load)
{
    if (load && !zot_load_all(file_set))
        return false;
    if (pipeline->is_unverified) {
        pipeline->is_unverified = !zot_verify(file_set);
        return !pipeline->is_unverified;
    }
    zot_objects definitions = {0};
    if (pipeline->unverified.count > 0)
        pyg_collect_definitions(file_set, &definitions);
    bool sound = true;
    for (size_t i = 0; sound && i < definitions.count; i++)
        sound = verify_if_due(pipeline, definitions.items[i]);
    STY_RELEASE(&definitions);
    return sound;
}
