/* Finding what a loop shares with its procedure, and whether it can do without the rest. */
#include "outline.h"

#include <passes/chains.h>
#include <pyg/program.h>
#include <pyg/scope.h>
#include <suif/c_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

typedef struct planner {
    const loops_survey *survey;
    outline_plan *plan;
    sty_map seen;
    const zot_object *user; /* whose references are being followed */
    bool is_in_type;        /* they are those of a type or static initializer, not of code */
    const char *obstacle;
    sty_map accesses; /* the numbers of the loop's accesses, as pointers into the flow */
} planner;

static bool is_listed(const char *name, const char *const *list)
{
    while (*list && strcmp(*list, name) != 0)
        list++;
    return *list;
}

static bool is_bound_to_frame(const char *name)
{
    static const char *const names[] = {"alloca",
                                        "__builtin_alloca",
                                        "__builtin_alloca_with_align",
                                        "__builtin_apply_args",
                                        "__builtin_frame_address",
                                        "__builtin_return",
                                        "__builtin_return_address",
                                        "__builtin_va_arg_pack",
                                        "__builtin_va_arg_pack_len",
                                        "__builtin_va_start",
                                        NULL};
    return is_listed(name, names);
}

static bool changes_compilation(const zot_object *attribute)
{
    static const char *const names[] = {
        "target", "__target__", "target_clones", "optimize", "__optimize__", "naked", NULL};
    return is_listed(suif_c_attribute_name(attribute), names);
}

const char *outline_check_procedure(const zot_object *procedure)
{
    ZOT_EACH (part, procedure, NULL) {
        if (suif_c_is_attribute(part) && changes_compilation(part))
            return "its procedure has an attribute that changes how it is compiled";
        if (suif_c_is_declarator(part) && suif_c_declarator_asm_name(part))
            return "its procedure gives a variable an assembler name";
    }
    return NULL;
}

/* Whether a `break` or `continue` belongs to something in the loop. */
static bool stays_in(const zot_object *loop, const zot_object *jump)
{
    for (const zot_object *at = jump; at != loop; at = zot_owner(at)) {
        const zot_object *owner = zot_owner(at);
        if (pyg_is_cfo(at) &&
            (suif_is_loop(owner) || (suif_c_is_switch(owner) && suif_c_is_break(jump))))
            return true;
    }
    return false;
}

static const char *check_part(const zot_object *loop, const zot_object *part)
{
    static const char *const frame = "it uses the frame of its procedure";
    switch (zot_id(part)) {
    case 0:
        return pyg_is_statement(part) || pyg_is_instruction(part) || pyg_is_cfg_node(part)
                   ? "it holds code of an unknown class"
                   : NULL;
    case PYG_PROCEDURE: return "it defines a nested procedure";
    case SUIF_VA_START: return frame;
    case SUIF_C_BUILTIN: return is_bound_to_frame(suif_c_builtin_name(part)) ? frame : NULL;
    case SUIF_LOAD_ADDRESS:
        if (pyg_is_label(suif_load_address_symbol(part)))
            return "it takes the address of a label";
        return is_bound_to_frame(pyg_sto_name(suif_load_address_symbol(part))) ? frame : NULL;
    case SUIF_JUMP_INDIRECT:
    case SUIF_JUMP_INDIRECT_CFGN: return "it has a computed jump";
    case SUIF_RETURN:
        if (zot_next(part) || zot_previous(part) || !suif_is_eval(zot_owner(part)))
            return "it returns from code that is not a statement";
        return suif_return_values(part) && zot_next(suif_return_values(part))
                   ? "it returns several results"
                   : NULL;
    case SUIF_C_BREAK:
    case SUIF_C_CONTINUE: return stays_in(loop, part) ? NULL : "its header leaves an outer loop";
    default: return NULL;
    }
}

static void follow_tree(planner *job, const zot_object *root, bool is_in_type);
static void follow(void *data, zot_object *target);

static void follow_type(planner *job, zot_object *type)
{
    if (!pyg_is_type(type) || !suif_type_is_variably_modified(type)) {
        STY_PUSH(&job->plan->fixed_types, type);
        follow_tree(job, type, true);
    } else if (suif_is_array_type(type) && suif_array_type_lower_expression(type)) {
        job->obstacle = "it uses an array with a variable lower bound";
    } else if (suif_is_array_type(type) || suif_is_pointer_type(type) || suif_is_named_type(type) ||
               pyg_is_qualified_type(type)) {
        zot_each_reference(type, follow, job);
        STY_PUSH(&job->plan->varying_types, type);
    } else {
        job->obstacle = "it uses a local structure or function type of variable size";
    }
}

/* A pointer would lead every thread to one thread's copy. */
static void follow_thread_local(planner *job, zot_object *variable)
{
    if (suif_type_is_variably_modified(pyg_symbol_type(variable)))
        job->obstacle = "it uses a thread-local variable of a variably modified type";
    follow(job, pyg_symbol_type(variable));
    const zot_object *definition = pyg_variable_definition(variable);
    if (definition && pyg_variable_definition_initializer(definition))
        follow_tree(job, pyg_variable_definition_initializer(definition), true);
    STY_PUSH(&job->plan->thread_locals, variable);
}

static void follow(void *data, zot_object *target)
{
    planner *job = data;
    outline_plan *plan = job->plan;
    if (!pyg_is_sto(target) || suif_is_field(target) || sty_map_find(&plan->inside, target) ||
        pyg_is_global_table(zot_owner(target)))
        return;
    bool is_new = false, is_type = pyg_is_type(target) || suif_is_enumerator(target);
    if (job->is_in_type && !is_type) {
        if (zot_enclosing(target, &pyg_type_class) == NULL)
            job->obstacle = "a type or static initializer that it uses names a local";
        return;
    }
    sty_map_enter(&job->seen, target, &is_new);
    if (!is_new)
        return;
    if (is_type) {
        follow_type(job, target);
    } else if (pyg_is_label(target)) {
        STY_PUSH(&plan->exits, target);
    } else if (pyg_is_variable(target) && pyg_variable_is_thread_local(target) &&
               plan->is_concurrent) {
        follow_thread_local(job, target);
    } else if (pyg_is_variable(target)) {
        follow(job, pyg_symbol_type(target));
        STY_PUSH(&plan->captures, (outline_capture){.variable = target});
    } else {
        job->obstacle = "it uses a nested procedure or a register";
    }
}

static void follow_tree(planner *job, const zot_object *root, bool is_in_type)
{
    bool was_in_type = job->is_in_type;
    job->is_in_type = is_in_type;
    ZOT_EACH (part, root, NULL)
        zot_each_reference(part, follow, job);
    job->is_in_type = was_in_type;
}

static void list_parts(planner *job)
{
    outline_plan *plan = job->plan;
    loops_accesses accesses = {0};
    ZOT_EACH (part, plan->statement, NULL) {
        job->obstacle = job->obstacle ? job->obstacle : check_part(plan->statement, part);
        loops_collect_accesses(job->survey, part, &accesses);
        if (pyg_is_sto(part))
            sty_map_enter(&plan->inside, part, NULL);
        if (pyg_is_variable(part) && pyg_variable_definition(part))
            STY_PUSH(&plan->statics, pyg_variable_definition(part));
        if (suif_is_return(part))
            STY_PUSH(&plan->returns, part);
        for (unsigned which = 0; which < 2; which++) {
            zot_object *label = loops_label_placed_by(part, which);
            bool is_new = false;
            if (label && sty_map_enter(&plan->inside, label, &is_new) && is_new)
                STY_PUSH(&plan->labels, label);
        }
    }
    for (size_t i = 0; i < accesses.count; i++)
        sty_map_enter(&job->accesses, &job->survey->flow->accesses[accesses.items[i]], NULL);
    STY_RELEASE(&accesses);
}

static bool is_in_loop(const planner *job, uint32_t access)
{
    return sty_map_find(&job->accesses, &job->survey->flow->accesses[access]);
}

/* Whether a value passes between the version and code outside the loop: forward to a read there, or
 * backward to a write. */
static bool crosses(const planner *job, uint32_t start, bool is_forward, sty_map *visited)
{
    const suif_chains *chains = suif_chains_of(job->survey->flow);
    STY_VECTOR(uint32_t) pending = {0};
    bool found = false;
    STY_PUSH(&pending, start);
    while (pending.count > 0 && !found) {
        uint32_t number = STY_POP(&pending);
        bool is_new = false;
        if (number == SUIF_NONE ||
            (sty_map_enter(visited, &chains->versions[number], &is_new) && !is_new))
            continue;
        const suif_version *version = &chains->versions[number];
        for (uint32_t i = 0; is_forward && i < version->reads.count && !found; i++)
            found = !is_in_loop(job, version->reads.items[i]);
        if (!is_forward && version->kind != SUIF_MERGED)
            found = version->kind == SUIF_AT_ENTRY || !is_in_loop(job, version->access);
        suif_numbers next = is_forward ? version->users : version->inputs;
        for (uint32_t i = 0; i < next.count; i++)
            STY_PUSH(&pending, next.items[i]);
    }
    STY_RELEASE(&pending);
    return found;
}

enum { IS_WRITTEN = 1, COMES_IN = 2, GOES_OUT = 4 };

/* Gives each tracked variable that the loop touches its set of the flags above. */
static void trace_values(const planner *job, sty_map *traffic)
{
    const suif_flow *flow = job->survey->flow;
    sty_map visited[2] = {{0}, {0}};
    for (const sty_map_entry *entry = sty_map_next(&job->accesses, NULL); entry;
         entry = sty_map_next(&job->accesses, entry)) {
        const suif_access *access = entry->key;
        if (access->variable == SUIF_MEMORY)
            continue;
        bool writes = access->kind != SUIF_READ;
        size_t flag = writes ? GOES_OUT : COMES_IN;
        size_t *flags = &sty_map_enter(traffic, flow->variables[access->variable], NULL)->number;
        uint32_t version = suif_chains_of(flow)->version_of[access - flow->accesses];
        *flags |= writes ? IS_WRITTEN : 0;
        if (!(*flags & flag) && crosses(job, version, writes, &visited[writes]))
            *flags |= flag;
    }
    sty_map_release(&visited[0]);
    sty_map_release(&visited[1]);
}

static outline_passing choose_passing(const planner *job, const zot_object *variable, size_t flags,
                                      bool may_run_again)
{
    const zot_object *type = pyg_symbol_type(variable);
    if (suif_variable_number(job->survey->flow, variable) == SUIF_MEMORY ||
        suif_is_array_type(suif_bare_type(type)) || suif_type_has_variable_size(type))
        return OUTLINE_SHARED;
    if (job->plan->is_concurrent)
        return (flags & IS_WRITTEN) || !suif_type_is_scalar(type) ? OUTLINE_SHARED : OUTLINE_INPUT;
    if ((flags & GOES_OUT) || ((flags & IS_WRITTEN) && (flags & COMES_IN) && may_run_again))
        return suif_type_is_scalar(type) ? OUTLINE_OUTPUT : OUTLINE_SHARED;
    return flags & COMES_IN ? OUTLINE_INPUT : OUTLINE_PRIVATE;
}

static void check_shared_use(void *data, zot_object *target)
{
    planner *job = data;
    const zot_object *user = job->user;
    const sty_map_entry *entry = sty_map_find(&job->seen, target);
    if (!entry || entry->number != OUTLINE_SHARED)
        return;
    size_t count = pyg_is_instruction(user) ? pyg_instruction_destinations_count(user) : 0;
    bool is_root = !pyg_is_instruction(zot_owner(user)) && !zot_next(user) && !zot_previous(user);
    if (count > 0 ? count > 1 || !is_root || !suif_is_eval(zot_owner(user))
                  : !suif_is_load_variable(user) && !suif_is_load_address(user))
        job->obstacle = "it names a variable where a pointer to it would not do";
}

static void choose_passings(planner *job)
{
    outline_plan *plan = job->plan;
    sty_map traffic = {0};
    trace_values(job, &traffic);
    bool may_run_again = job->survey->label_mentions.count > 0 ||
                         zot_enclosing(plan->statement, &pyg_cfg_class) ||
                         zot_enclosing(plan->statement, &suif_loop_class);
    for (size_t i = 0; i < plan->captures.count; i++) {
        outline_capture *capture = &plan->captures.items[i];
        const sty_map_entry *entry = sty_map_find(&traffic, capture->variable);
        capture->passing =
            choose_passing(job, capture->variable, entry ? entry->number : 0, may_run_again);
        sty_map_find(&job->seen, capture->variable)->number = capture->passing;
    }
    sty_map_release(&traffic);
    ZOT_EACH (part, plan->statement, NULL) {
        job->user = part;
        zot_each_reference(part, check_shared_use, job);
    }
}

const char *outline_make_plan(const loops_survey *survey, outline_plan *plan)
{
    planner job = {.survey = survey, .plan = plan};
    list_parts(&job);
    if (!job.obstacle && loops_is_entered_inside(survey, plan->statement))
        job.obstacle = "a jump leads into its body";
    if (!job.obstacle) {
        follow_tree(&job, plan->statement, false);
        for (size_t i = 0; i < plan->statics.count; i++)
            follow_tree(&job, plan->statics.items[i], true);
    }
    if (!job.obstacle)
        choose_passings(&job);
    sty_map_release(&job.seen);
    sty_map_release(&job.accesses);
    return job.obstacle;
}

void outline_release_plan(outline_plan *plan)
{
    sty_map_release(&plan->inside);
    STY_RELEASE(&plan->captures);
    STY_RELEASE(&plan->statics);
    STY_RELEASE(&plan->thread_locals);
    STY_RELEASE(&plan->labels);
    STY_RELEASE(&plan->exits);
    STY_RELEASE(&plan->returns);
    STY_RELEASE(&plan->fixed_types);
    STY_RELEASE(&plan->varying_types);
}
