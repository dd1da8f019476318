/* The pass `print-c`: attempts, refusals, and the items of a file. */
#include "printer.h"
#include "declarations.h"
#include "names.h"
#include "standard.h"
#include "statements.h"
#include "text.h"

#include <passes/builtin.h>
#include <passes/remark.h>
#include <passes/report.h>

void cp_refuse(cp_printer *p, const zot_object *where, const char *why)
{
    if (p->refusal)
        return;
    p->refusal =
        sty_format("cannot print %s as C%s%s", zot_class_of(where)->name, *why ? ": " : "", why);
    p->refusal_position = zot_position(where);
}

void cp_refuse_class(cp_printer *p, const zot_object *object)
{
    if (p->excerpt_limit)
        sty_print(p->out, "<%s>", zot_class_of(object)->name);
    const zot_class *cls = zot_class_of(object), *known = zot_loaded_ancestor(cls);
    char *why = cls->is_generic && known
                    ? sty_format("it is a generic_%s, as dialect '%s' is not loaded", known->name,
                                 cls->dialect->name)
                    : NULL;
    cp_refuse(p, object, why ? why : "");
    sty_free(why);
}

void cp_decide(cp_printer *p, cp_decision decision, const zot_object *object)
{
    bool is_new = false;
    sty_map_enter(&p->plan->decided[decision], object, &is_new);
    p->must_retry |= is_new;
}

/* A variable's definition is printed where a declarator claims it, if one does. */
static void note_claims(cp_printer *p, const zot_object *items)
{
    for (const zot_object *item = items; item; item = zot_next(item)) {
        if (!suif_c_is_declaration(item))
            continue;
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(item))
            if (suif_c_declarator_is_definition(declarator))
                cp_entity_of(p, suif_c_declarator_subject(declarator))->is_claimed = true;
    }
}

static void print_fenced(cp_printer *p, const zot_object *procedure)
{
    if (p->plan->puts_fences)
        framework_put_fence(procedure, p->out);
    cp_print_procedure(p, procedure);
    if (p->plan->puts_fences)
        framework_put_fence(NULL, p->out);
}

static void print_item(cp_printer *p, const zot_object *item)
{
    size_t size = p->out->size;
    bool wanted_blank_line = p->wants_blank_line;
    p->in_header = p->plan->headers.are_included && cp_is_header_item(item);
    cp_begin_item(p);
    switch (zot_id(item)) {
    case SUIF_C_INCLUDE: cp_print_include(p, item); break;
    case PYG_PROCEDURE:
        if (!cp_skips_definition(p, item))
            print_fenced(p, item);
        break;
    case PYG_VARIABLE_DEFINITION:
        if (!cp_literal_of(p, pyg_definition_symbol(item)) &&
            !cp_entity_of(p, pyg_definition_symbol(item))->is_claimed)
            cp_print_variable_definition(p, item);
        break;
    case SUIF_EVAL:
        ZOT_EACH_IN_LIST (instruction, suif_eval_instructions(item))
            if (zot_id(instruction) != SUIF_MARK)
                cp_refuse(p, instruction, "it is outside any procedure");
        cp_print_statement(p, item);
        break;
    case SUIF_C_DECLARATION:
    case SUIF_C_STATIC_ASSERT:
    case SUIF_C_ASM: cp_print_statement(p, item); break;
    default: cp_refuse_class(p, item);
    }
    cp_end_item(p);
    if (p->in_header) {
        p->out->size = size;
        p->wants_blank_line = wanted_blank_line;
        p->in_header = false;
    }
}

static void print_file(cp_printer *p, const zot_object *file)
{
    const zot_object *definitions = pyg_file_block_definitions(file);
    sty_ion closing = {0};
    cp_begin_item(p);
    cp_print_leading(p, file);
    cp_confine_pragmas(p, file, &closing);
    cp_print_leading(p, definitions);
    cp_end_item(p);
    note_claims(p, pyg_definition_block_items(definitions));
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(definitions))
        print_item(p, item);
    cp_begin_item(p);
    cp_print_closing(p, definitions);
    cp_print_closing(p, file);
    cp_print_trailing(p, file);
    cp_put(p, sty_ion_text(&closing));
    sty_ion_release(&closing);
    cp_end_item(p);
}

void cp_release(cp_printer *p)
{
    for (size_t i = 0; i < p->buffers.count; i++)
        sty_ion_release(p->buffers.items[i]);
    STY_RELEASE(&p->buffers);
    STY_RELEASE(&p->parked);
    STY_RELEASE(&p->marks);
    STY_RELEASE(&p->includes);
    STY_RELEASE(&p->deferred);
    sty_ion_release(&p->scratch);
    sty_map_release(&p->entities);
    sty_map_release(&p->names);
    sty_map_release(&p->scopes);
    sty_map_release(&p->counters);
    sty_map_release(&p->inlined);
    sty_map_release(&p->labels);
    sty_map_release(&p->ordered);
    sty_map_release(&p->held);
    STY_RELEASE(&p->holds);
    sty_map_release(&p->numbered_lists);
    sty_pool_release(&p->pool);
    sty_free(p->refusal);
}

static void for_each_file(cp_printer *p, void (*visit)(cp_printer *p, const zot_object *file))
{
    if (p->plan->only_file)
        visit(p, p->plan->only_file);
    else
        ZOT_EACH_IN_LIST (file, pyg_file_set_files(p->file_set))
            visit(p, file);
}

typedef enum outcome { PRINTED, REFUSED, UNDECIDED } outcome;

static outcome attempt(zot_object *file_set, cp_plan *plan, sty_ion *text)
{
    zot_context *context = zot_context_of(file_set);
    cp_printer p = {.file_set = file_set, .lexicon = zot_lexicon(context), .plan = plan};
    text->size = 0;
    p.out = text;
    if (plan->outlined)
        plan->outlined->count = 0;
    cp_reserve_keywords(&p);
    p.file_scope = cp_open_scope(&p, pyg_file_set_symbols(file_set));
    if (plan->mixes_types)
        cp_put(&p, "#pragma GCC optimize(\"no-strict-aliasing\")\n");
    if (plan->headers.are_included && plan->headers.openers.count == 0) {
        for_each_file(&p, cp_survey_headers);
        cp_compare_settings(&p);
    }
    if (!p.must_retry)
        for_each_file(&p, print_file);
    if (!p.must_retry && !p.refusal)
        cp_add_macros(&p, text);

    outcome result = p.must_retry ? UNDECIDED : p.refusal ? REFUSED : PRINTED;
    if (result == PRINTED && plan->marks_lines)
        cp_resolve_marks(&p, text);
    if (result == REFUSED)
        sty_error(zot_therapist(context), p.refusal_position, "%s", p.refusal);
    cp_release(&p);
    return result;
}

static bool chosen_standard_lacks_inline(const suif_run *run)
{
    static const char *const strict_c90[] = {"-std=c89", "-std=c90", "-std=iso9899:1990",
                                             "-std=iso9899:199409"};
    for (const char *const *argument = suif_preprocessor_arguments(run); *argument; argument++)
        for (size_t i = 0; i < STY_COUNT(strict_c90); i++)
            if (strcmp(*argument, strict_c90[i]) == 0)
                return true;
    return false;
}

static void forget_decisions(cp_plan *plan)
{
    sty_map_release(&plan->names);
    for (size_t i = 0; i < CP_DECISIONS; i++)
        sty_map_release(&plan->decided[i]);
    cp_release_carriers(plan);
}

static bool print_as_planned(suif_run *run, zot_object *file_set, cp_plan *plan, sty_ion *out)
{
    plan->avoids_inline = chosen_standard_lacks_inline(run);
    sty_ion text = {0};
    outcome result = UNDECIDED;
    /* This ends, as each retry adds a decision and an object takes each kind only once. */
    while (result == UNDECIDED && plan->headers.are_included)
        result = attempt(file_set, plan, &text);
    if (plan->headers.obstacle) {
        suif_remark(run, plan->headers.obstacle_place, "expanded", "headers are expanded: %s",
                    plan->headers.obstacle);
        forget_decisions(plan);
    }
    while (result == UNDECIDED)
        result = attempt(file_set, plan, &text);
    if (result == PRINTED && plan->outlined)
        result = cp_finish_outline(plan, file_set, sty_ion_text(&text), out) ? PRINTED : REFUSED;
    else if (result == PRINTED)
        sty_put_bytes(out, text.bytes, text.size);
    sty_ion_release(&text);
    forget_decisions(plan);
    cp_release_headers(&plan->headers);
    return result == PRINTED;
}

static bool print_program(suif_run *run, sty_ion *out)
{
    cp_plan *plan = suif_run_state(run);
    plan->marks_lines = suif_option_boolean(run, "lines");
    plan->headers =
        (cp_headers){.are_included = strcmp(suif_option_string(run, "headers"), "include") == 0};
    return print_as_planned(run, suif_run_file_set(run), plan, out);
}

static bool write_c(suif_run *run, zot_object *file_set, sty_ion *out)
{
    if (pyg_file_set_files_count(file_set) > 1)
        cp_plan_joining(file_set, suif_run_state(run));
    return print_program(run, out);
}

static bool write_file(suif_run *run, const zot_object *file, sty_ion *out)
{
    cp_plan *plan = suif_run_state(run);
    plan->only_file = file;
    plan->puts_fences = framework_wants_fences(run);
    return print_program(run, out);
}

/* What is known of the whole program is kept from one file to the next. */
static void release_plan(void *state)
{
    cp_plan *plan = state;
    sty_map_release(&plan->taken);
    sty_map_release(&plan->declarators);
    sty_map_release(&plan->labels);
    sty_map_release(&plan->holders);
}

static bool print_skeleton(suif_run *run, zot_object *file_set, sty_ion *out,
                           zot_objects *procedures)
{
    zot_objects outlined = {0};
    cp_plan plan = {.headers.are_included = true, .outlined = &outlined};
    if (pyg_file_set_files_count(file_set) > 1)
        cp_plan_joining(file_set, &plan);
    bool is_printed = print_as_planned(run, file_set, &plan, out);
    for (size_t i = 0; is_printed && i < outlined.count; i++)
        STY_PUSH(procedures, outlined.items[i]);
    STY_RELEASE(&outlined);
    release_plan(&plan);
    return is_printed;
}

bool suif_register_c_printer(suif_session *session)
{
    static const suif_option options[] = {
        {.name = "lines",
         .type = SUIF_OPTION_BOOLEAN,
         .default_value = "false",
         .help = "Add #line, so that a debugger shows the original."},
        {.name = "headers",
         .type = SUIF_OPTION_CHOICE,
         .default_value = "include",
         .help = "Give back the #include lines of system headers, or print what they declare.",
         .choices = "include expand"},
        {0},
    };
    static const suif_pass pass = {
        .name = "print-c",
        .help = "Writes the program as C.",
        .kind = SUIF_BACK_END,
        .options = options,
        .needs = "no_fortran no_phi",
        .format = "c",
        .extensions = "c",
        .write = write_c,
        .write_file = write_file,
        .state_size = sizeof(cp_plan),
        .release = release_plan,
    };
    static const suif_language language = {
        .name = "c", .print = cp_print_excerpt, .write_directive = cp_write_directive};
    suif_set_skeleton_printer(session, print_skeleton);
    return suif_add_pass(session, &pass) && suif_add_language(session, &language);
}
