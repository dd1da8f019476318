/* `annotate-ranges` writes on each statement what is known of integer variables just before it.
 *
 * The model gives values to reads. A variable has the value of a read nearby, if nothing on the
 * way between can change it. */
#include <passes/builtin.h>
#include <passes/model.h>
#include <passes/session.h>
#include <pyg/annotes.h>
#include <suif/types.h>
#include <zot/walk.h>

#define ANNOTATION "ranges"

typedef struct history {
    suif_number_vector reads, writes; /* numbers of parts, ascending */
    const suif_sym *value;            /* before the statement at hand, or NULL */
} history;

typedef struct ranger {
    const suif_model *model;
    history *histories; /* by variable of the flow */
    suif_number_vector labels;
    const suif_atom *subject; /* the name whose limits are sought, or NULL */
} ranger;

typedef struct finding {
    zot_object *statement, *note;
} finding;
typedef STY_VECTOR(finding) finding_vector;

/* The place of the first number that is not below `least`. */
static size_t place_of(const suif_number_vector *numbers, uint32_t least)
{
    size_t low = 0;
    for (size_t high = numbers->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (numbers->items[middle] < least)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_any(const suif_number_vector *numbers, uint32_t first, uint32_t end)
{
    return place_of(numbers, first) < place_of(numbers, end);
}

static history *history_of(const ranger *job, const zot_object *variable)
{
    uint32_t number =
        pyg_is_variable(variable) ? suif_variable_number(job->model->flow, variable) : SUIF_MEMORY;
    return number != SUIF_MEMORY && suif_is_integer_type(suif_bare_type(pyg_symbol_type(variable)))
               ? &job->histories[number]
               : NULL;
}

static void record(ranger *job, const suif_part *part)
{
    history *it;
    if (part->kind == SUIF_PART_LABEL) {
        STY_PUSH(&job->labels, part->number);
    } else if (part->kind == SUIF_PART_LOOP && (it = history_of(job, part->as_loop.header.index))) {
        STY_PUSH(&it->writes, part->number);
    } else if (part->kind == SUIF_PART_REFERENCE &&
               (it = history_of(job, part->reference.variable))) {
        if (part->reference.is_write)
            STY_PUSH(&it->writes, part->number);
        else if (zot_id(part->code) == SUIF_LOAD_VARIABLE)
            STY_PUSH(&it->reads, part->number);
    }
}

/* Whether the variable is the same at the starts of two parts. */
static bool is_unchanged(const ranger *job, const history *it, const suif_part *earlier,
                         const suif_part *later)
{
    while (!suif_part_holds(earlier, later) && !suif_part_holds(earlier->parent, later))
        earlier = earlier->parent;
    uint32_t end = later->number;
    for (const suif_part *loop = later->loop; loop && loop->number >= earlier->number;
         loop = loop->loop)
        end = loop->end;
    return !has_any(&it->writes, earlier->number, end) &&
           !has_any(&job->labels, earlier->number, end);
}

static const suif_sym *value_before(const ranger *job, const history *it,
                                    const suif_part *statement)
{
    const suif_part *const *parts = job->model->parts;
    size_t next = place_of(&it->reads, statement->number);
    const suif_part *after = next < it->reads.count ? parts[it->reads.items[next]] : NULL;
    const suif_part *before = next > 0 ? parts[it->reads.items[next - 1]] : NULL;
    const suif_sym *value = NULL;
    if (after && is_unchanged(job, it, statement, after))
        value = suif_sym_of_instruction(job->model, after->code);
    if (!value && before && is_unchanged(job, it, before, statement))
        value = suif_sym_of_instruction(job->model, before->code);
    return value;
}

/* A range may name the variables that are older than its own, by the values that they now have. */
static bool is_unwanted(void *data, const suif_atom *atom)
{
    const ranger *job = data;
    if (!atom->unknown)
        return false;
    const history *it = history_of(job, atom->unknown->source);
    return !it || suif_sym_atom(it->value) != atom ||
           strcmp(atom->unknown->text, pyg_sto_name(atom->unknown->source)) != 0 ||
           (job->subject && atom->number >= job->subject->number);
}

/* The ends of a machine word say nothing. */
static const suif_sym *telling(const suif_sym *limit)
{
    int64_t value;
    return suif_sym_is_integer(limit, &value) && (value > INT32_MAX / 2 || value < INT32_MIN / 2)
               ? NULL
               : limit;
}

static void print_interval(sty_ion *out, const char *prefix, suif_limits limits)
{
    if (!telling(limits.least) && !telling(limits.most))
        return;
    sty_print(out, "%s[", prefix);
    suif_print_sym(telling(limits.least), out);
    sty_put(out, ", ");
    suif_print_sym(telling(limits.most), out);
    sty_put_char(out, ']');
}

static void print_range(ranger *job, const suif_facts *facts, const zot_object *variable,
                        sty_ion *out)
{
    suif_algebra *algebra = job->model->algebra;
    const suif_sym *value = history_of(job, variable)->value;
    const suif_atom *atom = suif_sym_atom(value);
    job->subject = atom && atom->unknown && atom->unknown->source == variable ? atom : NULL;
    /* The model knows the widest unsigned values only up to wrapping. */
    if (!job->subject && !suif_type_is_signed(suif_bare_type(pyg_symbol_type(variable))) &&
        !suif_proves_at_most(algebra, facts, suif_sym_integer(algebra, 0), value))
        return;
    suif_limits limits = suif_limits_of(algebra, facts, value, is_unwanted, job);
    if (!limits.least || limits.least != limits.most) {
        print_interval(out, "", limits);
        return;
    }
    suif_print_sym(limits.least, out);
    if (!suif_sym_is_integer(limits.least, NULL))
        print_interval(out, ", in ", suif_limits_of(algebra, facts, value, NULL, NULL));
}

/* NULL if nothing is known. */
static zot_object *describe(ranger *job, const suif_part *statement)
{
    const suif_flow *flow = job->model->flow;
    zot_context *context = zot_context_of(statement->code);
    zot_object *note = NULL;
    sty_ion text = {0};
    for (uint32_t i = 0; i < flow->variable_count; i++)
        job->histories[i].value = value_before(job, &job->histories[i], statement);
    for (uint32_t i = 0; i < flow->variable_count; i++) {
        const zot_object *variable = flow->variables[i];
        text.size = 0;
        if (job->histories[i].value &&
            pyg_lookup(zot_owner(statement->code), pyg_sto_name(variable), &pyg_variable_class) ==
                variable)
            print_range(job, statement->facts, variable, &text);
        if (text.size == 0)
            continue;
        note = note ? note : pyg_new_generic_annote(context, ANNOTATION);
        pyg_put_brick(note,
                      pyg_new_string_brick(context, pyg_sto_name(variable), sty_ion_text(&text)));
    }
    sty_ion_release(&text);
    return note;
}

static void find_ranges(const suif_model *model, finding_vector *findings)
{
    uint32_t count = model->flow->variable_count;
    ranger job = {.model = model, .histories = sty_alloc_zeroed(count, sizeof(history))};
    for (uint32_t i = 0; i < model->part_count; i++)
        record(&job, model->parts[i]);
    for (uint32_t i = 0; i < model->part_count; i++) {
        const suif_part *part = model->parts[i];
        bool is_statement =
            part->kind == SUIF_PART_STATEMENT && pyg_is_statement_list(zot_owner(part->code));
        zot_object *note = is_statement ? describe(&job, part) : NULL;
        if (note)
            STY_PUSH(findings, (finding){part->code, note});
    }
    for (uint32_t i = 0; i < count; i++) {
        STY_RELEASE(&job.histories[i].reads);
        STY_RELEASE(&job.histories[i].writes);
    }
    STY_RELEASE(&job.labels);
    sty_free(job.histories);
}

static bool is_own_procedure(const zot_object *definition)
{
    return pyg_is_procedure(definition) && !pyg_definition_is_system(definition);
}

static bool annotate(suif_run *run, zot_object *file_set)
{
    zot_objects definitions = {0};
    pyg_collect_definitions(file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++)
        if (is_own_procedure(definitions.items[i]))
            ZOT_EACH (statement, definitions.items[i], &pyg_statement_class)
                zot_discard(pyg_find_generic_annote(statement, ANNOTATION));
    suif_study *study = suif_study_new(run);
    finding_vector findings = {0};
    for (size_t i = 0; i < definitions.count; i++)
        if (is_own_procedure(definitions.items[i]))
            find_ranges(suif_model_of(study, definitions.items[i]), &findings);
    suif_study_free(study);
    for (size_t i = 0; i < findings.count; i++)
        pyg_azot_append_annotes(findings.items[i].statement, findings.items[i].note);
    STY_RELEASE(&findings);
    STY_RELEASE(&definitions);
    return true;
}

static const suif_pass pass = {
    .name = "annotate-ranges",
    .help = "Writes the symbolic ranges of integer variables on each statement, for `suif dump`.",
    .preserves = "*",
    .keeps_code = true,
    .program = annotate,
};

bool suif_register_ranges(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
