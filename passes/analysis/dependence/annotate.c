/* `annotate-dependences` writes the graph of each outermost loop on it, a line for each edge. */
#include <passes/builtin.h>
#include <passes/dependence.h>
#include <passes/marks.h>
#include <passes/session.h>
#include <passes/snippet.h>
#include <pyg/annotes.h>
#include <stdio.h>
#include <zot/walk.h>

#define ANNOTATION "dependences"
enum { LONGEST_TEXT = 60 };

static const char *const kinds[] = {
    [SUIF_FLOW] = "flow", [SUIF_ANTI] = "anti", [SUIF_OUTPUT] = "output"};
static const char *const doubts[] = {[SUIF_DEPENDENT] = "",
                                     [SUIF_NOT_DISPROVED] = ", not disproved",
                                     [SUIF_MAY_ALIAS] = ", may alias",
                                     [SUIF_OVER_BUDGET] = ", over budget"};
/* By the set of directions. */
static const char *const directions[] = {"*", "<", "=", "<=", ">", "<>", ">=", "*"};

static void print_end(sty_ion *out, const suif_run *run, const suif_part *part)
{
    if (part->kind == SUIF_PART_REFERENCE && part->reference.access != SUIF_NONE) {
        sty_put(out, pyg_sto_name(part->reference.variable));
    } else {
        char *text = suif_source_text(run, part->code, LONGEST_TEXT);
        sty_put(out, text);
        sty_free(text);
    }
    const zot_object *place = part->code;
    while (place && !zot_position(place).line)
        place = zot_owner(place);
    if (place)
        sty_print(out, " at %u", (unsigned)zot_position(place).line);
}

static void print_edge(sty_ion *out, const suif_run *run, const suif_dependence_graph *graph,
                       const suif_dependence *edge)
{
    sty_print(out, "%s ", kinds[edge->kind]);
    print_end(out, run, edge->source);
    sty_put(out, " -> ");
    print_end(out, run, edge->sink);
    sty_print(out, ", level %u, direction (", (unsigned)edge->level);
    for (uint32_t i = 0; i < edge->vector_length; i++)
        sty_print(out, "%s%s", i ? ", " : "", directions[edge->vector[i].directions]);
    sty_put(out, "), distance (");
    for (uint32_t i = 0; i < edge->vector_length; i++) {
        sty_put(out, i ? ", " : "");
        if (edge->vector[i].has_distance)
            sty_put_number(out, edge->vector[i].distance);
        else
            sty_put_char(out, '?');
    }
    sty_print(out, ")%s", doubts[edge->certainty]);
    if (suif_option_boolean(run, "relations")) {
        size_t size = out->size;
        sty_put(out, ": ");
        if (!suif_print_relation(graph, edge, out))
            out->size = size;
    }
}

static zot_object *describe(suif_run *run, const suif_dependence_graph *graph)
{
    zot_context *context = suif_run_context(run);
    zot_object *note = pyg_new_generic_annote(context, ANNOTATION);
    pyg_put_brick(note, graph->is_complete ? pyg_new_integer_brick(context, "edges",
                                                                   sty_int_small(graph->edge_count))
                                           : pyg_new_string_brick(context, "edges", "too many"));
    sty_ion text = {0};
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        char name[sizeof "4294967295"];
        snprintf(name, sizeof name, "%u", (unsigned)i + 1);
        text.size = 0;
        print_edge(&text, run, graph, &graph->edges[i]);
        pyg_generic_annote_append_bricks(note,
                                         pyg_new_string_brick(context, name, sty_ion_text(&text)));
    }
    sty_ion_release(&text);
    return note;
}

typedef struct finding {
    zot_object *code, *note;
} finding;
typedef STY_VECTOR(finding) finding_vector;

/* A loop with too many edges gives way to those inside it. */
static void find(suif_run *run, const suif_model *model, finding_vector *findings)
{
    for (uint32_t i = 0; i < model->part_count; i++) {
        const suif_part *part = model->parts[i];
        if (part->kind != SUIF_PART_LOOP || !part->code || !suif_is_marked(part->code))
            continue;
        const suif_dependence_graph *graph = suif_dependences_of(part);
        STY_PUSH(findings, (finding){part->code, describe(run, graph)});
        if (graph->is_complete)
            i = part->end - 1;
    }
}

static void remove_earlier(zot_object *procedure)
{
    zot_objects notes = {0};
    ZOT_EACH (note, procedure, &pyg_generic_annote_class)
        if (strcmp(pyg_generic_annote_name(note), ANNOTATION) == 0)
            STY_PUSH(&notes, note);
    while (notes.count > 0)
        zot_discard(STY_POP(&notes));
    STY_RELEASE(&notes);
}

static bool annotate(suif_run *run, zot_object *file_set)
{
    zot_objects definitions = {0}, procedures = {0};
    pyg_collect_definitions(file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++)
        if (pyg_is_procedure(definitions.items[i]) &&
            !pyg_definition_is_system(definitions.items[i])) {
            STY_PUSH(&procedures, definitions.items[i]);
            remove_earlier(definitions.items[i]);
        }
    suif_study *study = suif_study_new(run);
    finding_vector findings = {0};
    for (size_t i = 0; i < procedures.count; i++)
        find(run, suif_model_of(study, procedures.items[i]), &findings);
    suif_study_free(study);
    for (size_t i = 0; i < findings.count; i++)
        if (pyg_is_azot(findings.items[i].code))
            pyg_azot_append_annotes(findings.items[i].code, findings.items[i].note);
        else
            zot_discard(findings.items[i].note);
    STY_RELEASE(&findings);
    STY_RELEASE(&procedures);
    STY_RELEASE(&definitions);
    return true;
}

static const suif_option options[] = {
    {.name = "relations",
     .type = SUIF_OPTION_BOOLEAN,
     .default_value = "false",
     .help = "Add each exact relation, in isl's notation."},
    {0},
};

static const suif_pass pass = {
    .name = "annotate-dependences",
    .help = "Writes the data dependences of each loop nest on it, for `suif dump`.",
    .options = options,
    .preserves = "*",
    .keeps_code = true,
    .program = annotate,
};

bool suif_register_dependences(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
