/* `annotate-sections`: what each loop and procedure uses and defines, as text for `suif dump`. */
#include "boxes.h"

#include <passes/builtin.h>
#include <pyg/annotes.h>
#include <suif/types.h>

static const char annote_name[] = "sections";

static void print_span(sty_ion *out, suif_algebra *algebra, const suif_dimension *dimension)
{
    int64_t count = 0;
    if (!dimension->index || !dimension->count) {
        sty_put_char(out, '*');
        return;
    }
    suif_print_sym(dimension->index, out);
    if (suif_sym_is_integer(dimension->count, &count) && count == 1)
        return;
    sty_put_char(out, ':');
    suif_print_sym(
        suif_sym_add(algebra, dimension->index, suif_sym_scale(algebra, dimension->count, 1, -1)),
        out);
}

static void print_section(sty_ion *out, const suif_model *model, const suif_reference *reference)
{
    if (!sections_base(reference)) {
        sty_put_char(out, '{');
        suif_print_places(model->points_to, reference->places, out);
        sty_put_char(out, '}');
        return;
    }
    if (reference->variable) {
        const char *name = pyg_sto_name(reference->variable);
        sty_put(out, name ? name : "?");
    } else {
        bool is_bare = suif_sym_atom(reference->pointer) != NULL;
        sty_put(out, is_bare ? "" : "(");
        suif_print_sym(reference->pointer, out);
        sty_put(out, is_bare ? "" : ")");
    }
    for (uint32_t d = 0; d < reference->dimension_count; d++) {
        sty_put_char(out, '[');
        print_span(out, model->algebra, &reference->dimensions[d]);
        sty_put_char(out, ']');
    }
}

static void put_list(zot_object *code, const suif_model *model, const char *name,
                     suif_section_list list)
{
    sty_ion text = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        sty_put(&text, i ? ", " : "");
        print_section(&text, model, &list.items[i].reference);
    }
    zot_object *annote = list.count > 0 ? pyg_annotate(code, annote_name) : NULL;
    if (annote)
        pyg_put_brick(annote,
                      pyg_new_string_brick(zot_context_of(code), name, sty_ion_text(&text)));
    sty_ion_release(&text);
}

typedef struct finding {
    zot_object *code;
    const suif_model *model;
    const suif_sections *sections;
} finding;
typedef STY_VECTOR(finding) finding_vector;

static void find(const suif_model *model, finding_vector *findings)
{
    STY_PUSH(findings, (finding){model->procedure, model, suif_sections_of(model->parts[0])});
    for (uint32_t i = 0; i < model->part_count; i++) {
        const suif_part *part = model->parts[i];
        if (part->kind == SUIF_PART_LOOP && part->code && suif_is_loop(part->code))
            STY_PUSH(findings, (finding){part->code, model, suif_sections_of(part)});
    }
}

static bool annotate(suif_run *run, zot_object *file_set)
{
    suif_study *study = suif_study_new(run);
    zot_objects definitions = {0};
    finding_vector findings = {0};
    pyg_collect_definitions(file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++)
        if (pyg_is_procedure(definitions.items[i]) &&
            !pyg_definition_is_system(definitions.items[i]))
            find(suif_model_of(study, definitions.items[i]), &findings);
    for (const finding *f = findings.items; f && f < findings.items + findings.count; f++) {
        zot_object *earlier = pyg_find_generic_annote(f->code, annote_name);
        if (earlier)
            zot_discard(earlier);
        put_list(f->code, f->model, "USE", f->sections->used);
        put_list(f->code, f->model, "DEF", f->sections->defined);
        put_list(f->code, f->model, "EXPOSED", f->sections->exposed);
        put_list(f->code, f->model, "KILL", f->sections->killed);
    }
    STY_RELEASE(&findings);
    STY_RELEASE(&definitions);
    suif_study_free(study);
    return true;
}

static const suif_pass pass = {
    .name = "annotate-sections",
    .help = "Notes the array sections that each loop and procedure uses and defines.",
    .preserves = "*",
    .keeps_code = true,
    .program = annotate,
};

bool suif_register_sections(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
