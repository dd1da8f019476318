/* Replacing and freeing code, and knowing when that is safe. */
#include "optimize.h"

#include <passes/effects.h>
#include <sty/map.h>
#include <suif/c_classes.h>
#include <suif/openmp.h>
#include <zot/references.h>
#include <zot/walk.h>

void opt_copy_position(const zot_object *from, zot_object *to)
{
    pyg_set_position(to, (sty_position){.file = pyg_szot_file(from),
                                        .line = pyg_szot_line(from),
                                        .column = pyg_szot_column(from)});
}

void opt_move_annotes(zot_object *from, zot_object *to)
{
    zot_object *first = pyg_azot_annotes(to);
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(from))
        if (first)
            zot_insert_before(first, zot_detach(annote));
        else
            pyg_azot_append_annotes(to, zot_detach(annote));
}

zot_object *opt_replace(zot_object *old, zot_object *fresh)
{
    zot_detach(fresh);
    /* Only a copy gives one value to several destinations. */
    if (pyg_instruction_destinations_count(old) > 1 && zot_id(fresh) != SUIF_COPY)
        fresh = suif_new_copy(zot_context_of(fresh), pyg_instruction_type(fresh), fresh);
    for (size_t i = 0; i < pyg_instruction_destinations_count(old); i++)
        pyg_instruction_append_destinations(fresh, pyg_instruction_destinations_at(old, i));
    opt_move_annotes(old, fresh);
    zot_replace(old, fresh);
    zot_discard(old);
    return fresh;
}

bool opt_has_meaningful_annote(const opt_job *job, const zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, pyg_is_azot(object) ? pyg_azot_annotes(object) : NULL)
        if (pyg_has_property(job->file_set, annote, "affects_meaning"))
            return true;
    return false;
}

bool opt_is_pinned(const opt_job *job, const zot_object *object)
{
    return zot_reference_count(object) || opt_has_meaningful_annote(job, object);
}

static void note_place(void *data, zot_object *target)
{
    *(bool *)data |= pyg_is_label(target) || pyg_is_cfg_node(target);
}

bool opt_is_rooted(opt_job *job, const zot_object *instruction)
{
    bool names_place = false;
    if (zot_id(instruction) == 0)
        zot_each_reference(instruction, note_place, &names_place);
    return names_place || opt_is_pinned(job, instruction) || opt_is_delicate(job, instruction);
}

bool opt_can_drop(opt_job *job, const zot_object *instruction)
{
    if (suif_effects(job->file_set, instruction) & SUIF_SIDE_EFFECTS)
        return false;
    ZOT_EACH (part, instruction, NULL)
        if (pyg_is_instruction(part) ? opt_is_rooted(job, part) : opt_is_pinned(job, part))
            return false;
    return true;
}

static bool has_within(const zot_object *root, const zot_object *part, const zot_class *cls)
{
    while (part != root && !zot_is(part, cls))
        part = zot_owner(part);
    return zot_is(part, cls);
}

/* Whether the part matters even if it never runs. */
static bool must_stay(const opt_job *job, const zot_object *root, const zot_object *part)
{
    switch (zot_id(part)) {
    case 0:
        return pyg_is_annote(part) ? pyg_has_property(job->file_set, part, "affects_meaning")
                                   : !pyg_has_property(job->file_set, part, "no_side_effects");
    case PYG_PRAGMA:
    case SUIF_OMP_DIRECTIVE: return true;
    case SUIF_C_CASE: return !has_within(root, part, &suif_c_switch_class);
    case SUIF_C_DECLARATION:
    case SUIF_C_LOCAL_LABELS:
    case SUIF_C_NESTED_FUNCTION:
        return !has_within(root, part, &suif_scope_class) &&
               !has_within(root, part, &suif_c_for_class);
    default: return false;
    }
}

/* What the code holds or places, with the references to each that the code does not explain. */
typedef struct census {
    sty_map unexplained;
    size_t total;
} census;

static void enlist(census *held, const zot_object *object)
{
    size_t count = object ? zot_reference_count(object) : 0;
    if (!count)
        return;
    bool is_new;
    sty_map_enter(&held->unexplained, object, &is_new)->number = count;
    held->total += is_new ? count : 0;
}

static void explain(void *data, zot_object *target)
{
    census *held = data;
    held->total -= sty_map_find(&held->unexplained, target) != NULL;
}

bool opt_can_discard(const opt_job *job, const zot_object *code)
{
    census held = {0};
    const zot_object *part = code;
    for (; part && !must_stay(job, code, part); part = zot_walk_next(code, NULL, part)) {
        enlist(&held, part);
        if (suif_is_label_location(part))
            enlist(&held, suif_label_location_label(part));
        if (suif_is_loop(part)) {
            enlist(&held, suif_loop_break_label(part));
            enlist(&held, suif_loop_continue_label(part));
        }
    }
    if (!part && held.total)
        ZOT_EACH (user, code, NULL)
            zot_each_reference(user, explain, &held);
    sty_map_release(&held.unexplained);
    return !part && !held.total;
}
