/* The pass `print-buildit`, and the order of its work. */
#include "buildit.h"

#include <passes/builtin.h>
#include <zot/clone.h>

void bi_refuse(bi_writer *w, const zot_object *where, const char *what)
{
    if (w->has_failed)
        return;
    w->has_failed = true;
    const zot_object *place = w->at && !pyg_is_szot(where) ? w->at : where;
    sty_error(suif_run_therapist(w->run), zot_position(place), "BuildIt cannot express %s",
              what ? what : zot_class_of(where)->name);
}

static void release(void *state)
{
    bi_writer *w = state;
    sty_map *maps[] = {&w->c_names, &w->symbol_names, &w->reserved, &w->taken,
                       &w->names,   &w->body_names,   &w->declared, &w->used_fields,
                       &w->statics, &w->times,        &w->helpers,  &w->labels};
    sty_ion *texts[] = {&w->undefs,  &w->tags,    &w->namers,   &w->aliases,
                        &w->proxies, &w->globals, &w->functions};
    for (size_t i = 0; i < STY_COUNT(maps); i++)
        sty_map_release(maps[i]);
    for (size_t i = 0; i < STY_COUNT(texts); i++)
        sty_ion_release(texts[i]);
    STY_RELEASE(&w->groups);
    STY_RELEASE(&w->request.givens);
    *w = (bi_writer){0};
}

static void settle_names(bi_writer *w)
{
    bi_tag_groups(w);
    ZOT_EACH (procedure, w->file_set, &pyg_procedure_class)
        if (!pyg_definition_is_system(procedure))
            bi_separate_locals(w, procedure);
}

static void write_program(bi_writer *w, sty_ion *out)
{
    sty_ion outline = {0};
    zot_objects procedures = {0};
    w->has_failed = !suif_print_skeleton(w->run, w->file_set, &outline, &procedures);
    bi_survey_names(w);
    for (size_t i = 0; i < procedures.count && !w->has_failed; i++)
        bi_write_procedure(w, procedures.items[i], false);
    bi_write_proxies(w);
    sty_ion_text(&outline);
    if (!w->has_failed)
        bi_write_file(w, &outline, &procedures, out);
    STY_RELEASE(&procedures);
    sty_ion_release(&outline);
}

static bool write_buildit(suif_run *run, zot_object *file_set, sty_ion *out)
{
    bi_writer *w = suif_run_state(run);
    *w = (bi_writer){
        .run = run, .context = suif_run_context(run), .file_set = zot_clone(file_set, NULL)};
    if (!w->file_set)
        return false;
    bi_prepare(w);
    bi_survey_names(w);
    const char *option = suif_option_string(run, "static");
    if (!w->has_failed && option && *option)
        bi_take_request(w, option);
    if (!w->has_failed) {
        settle_names(w);
        write_program(w, out);
    }
    bool is_written = !w->has_failed;
    zot_discard(w->file_set);
    release(w);
    return is_written;
}

bool suif_register_buildit(suif_session *session)
{
    static const suif_option options[] = {
        {.name = "static",
         .type = SUIF_OPTION_STRING,
         .default_value = "",
         .help = "FUNCTION.PARAMETER,...: parameters whose values the generator is given."},
        {0},
    };
    static const suif_pass pass = {
        .name = "print-buildit",
        .help = "Writes the program as staged C++ for BuildIt, with a driver that prints it as C.",
        .kind = SUIF_BACK_END,
        .options = options,
        .needs = "no_fortran no_phi",
        .format = "buildit",
        .extensions = "cpp",
        .write = write_buildit,
        .state_size = sizeof(bi_writer),
        .release = release,
    };
    return suif_add_pass(session, &pass);
}
