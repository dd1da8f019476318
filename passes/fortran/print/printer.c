/* The pass `print-fortran`: the form, attempts, refusals, and the items of a file. */
#include "printer.h"

#include "../modules/order.h"

#include <ctype.h>
#include <passes/builtin.h>
#include <passes/report.h>
#include <strings.h>

void fp_refuse(fp_printer *p, const zot_object *where, const char *why)
{
    if (p->refusal)
        return;
    p->refusal = sty_format("cannot print %s as Fortran%s%s", zot_class_of(where)->name,
                            *why ? ": " : "", why);
    p->refusal_position = zot_position(where);
}

void fp_refuse_class(fp_printer *p, const zot_object *object)
{
    const zot_class *cls = zot_class_of(object), *known = zot_loaded_ancestor(cls);
    if (p->excerpt_limit)
        sty_print(&p->line, "<%s>", cls->name);
    char *why = cls->is_generic && known
                    ? sty_format("it is a generic_%s, as dialect '%s' is not loaded", known->name,
                                 cls->dialect->name)
                    : NULL;
    fp_refuse(p, object, why ? why : "");
    sty_free(why);
}

static bool was_fixed(const zot_object *file)
{
    const zot_object *source = file ? pyg_find_annote(file, &suif_f_source_class) : NULL;
    return source && suif_f_source_is_fixed_form(source);
}

fp_printer fp_start(zot_object *file_set, const zot_object *file, fp_plan *plan, sty_ion *out)
{
    const zot_object *source = file ? pyg_find_annote(file, &suif_f_source_class) : NULL;
    return (fp_printer){.file_set = file_set,
                        .lexicon = zot_lexicon(zot_context_of(file_set)),
                        .plan = plan,
                        .out = out,
                        .is_fixed = was_fixed(file),
                        .was_fixed = was_fixed(file),
                        .is_upper = source && suif_f_source_is_upper_case(source)};
}

void fp_release(fp_printer *p)
{
    sty_ion_release(&p->line);
    STY_RELEASE(&p->literals);
    STY_RELEASE(&p->besides);
    STY_RELEASE(&p->notes);
    sty_map_release(&p->held);
    sty_free(p->refusal);
}

void fp_release_plan(void *plan)
{
    fp_plan *it = plan;
    fm_release_names(&it->modules);
    sty_map_release(&it->yielding);
    sty_map_release(&it->renamed);
    sty_map_release(&it->globals);
}

static void print_item(fp_printer *p, const zot_object *item)
{
    switch (zot_id(item)) {
    case PYG_PROCEDURE:
    case SUIF_F_MODULE: fp_print_unit(p, item); break;
    case PYG_VARIABLE_DEFINITION: fp_print_global(p, item); break;
    case SUIF_EVAL:
        if (suif_is_mark(fp_sole_instruction(item)))
            fp_print_statement(p, item);
        else
            fp_refuse(p, item, "it is outside any procedure");
        break;
    default: fp_refuse_class(p, item);
    }
}

/* `root` is a file block or the file set. A file's last comments follow its last item. */
static void print_items(fp_printer *p, const zot_object *root)
{
    zot_objects items = {0};
    fm_order_units(root, &items);
    for (size_t i = 0; i < items.count; i++) {
        const zot_object *block = zot_owner(items.items[i]), *next = zot_next(items.items[i]);
        if (!zot_previous(items.items[i]))
            fp_print_comments(p, block, PYG_COMMENT_PLACEMENT_BEFORE);
        print_item(p, items.items[i]);
        while (suif_f_is_module(next) && suif_f_module_is_imported(next))
            next = zot_next(next);
        if (!next)
            fp_print_comments(p, block, PYG_COMMENT_PLACEMENT_AT_END);
    }
    STY_RELEASE(&items);
}

static void open_file(fp_printer *p, const zot_object *file)
{
    const char *language = pyg_file_block_language(file);
    const zot_object *block = pyg_file_block_definitions(file);
    if (*language && strcmp(language, "fortran") != 0 && !p->refusal) {
        p->refusal = sty_format("cannot print it as Fortran: its language is %s", language);
        p->refusal_position = STY_IN_FILE(pyg_file_block_name(file));
    }
    fp_print_comments(p, file, PYG_COMMENT_PLACEMENT_BEFORE);
    if (!pyg_definition_block_items(block))
        fp_print_comments(p, block, PYG_COMMENT_PLACEMENT_AT_END);
}

static bool is_one_of(const char *extension, const char *const *list)
{
    while (*list && strcasecmp(extension, *list) != 0)
        list++;
    return *list != NULL;
}

static bool wants_fixed_form(const suif_run *run, const zot_object *file)
{
    static const char *const fixed[] = {"f", "for", "ftn", "f77", "fpp", NULL};
    static const char *const free_form[] = {"f90", "f95", "f03", "f08", NULL};
    const char *form = suif_option_string(run, "form");
    const char *extension = suif_run_output_extension(run);
    if (is_one_of(extension, fixed) || is_one_of(extension, free_form))
        return is_one_of(extension, fixed);
    return strcmp(form, "auto") == 0 ? was_fixed(file) : strcmp(form, "fixed") == 0;
}

static fp_notation wanted_notation(const suif_run *run)
{
    static const char *const names[] = {
        [FP_AS_WRITTEN] = "keep", [FP_OPENMP] = "openmp", [FP_HPF] = "hpf", [FP_CRAY] = "cray"};
    unsigned i = FP_CRAY;
    while (i > 0 && strcmp(names[i], suif_option_string(run, "directives")) != 0)
        i--;
    return (fp_notation)i;
}

static void report(suif_run *run, const fp_printer *p)
{
    if (p->refusal) {
        sty_error(suif_run_therapist(run), p->refusal_position, "%s", p->refusal);
        return;
    }
    for (size_t i = 0; i < p->notes.count; i++)
        suif_skip(run, p->notes.items[i].loop, "the loop is left serial: %s",
                  p->notes.items[i].reason);
}

/* Prints every file if `only_file` is NULL. Each retry has one more name yield, so they end. */
static bool write_file(suif_run *run, const zot_object *only_file, sty_ion *out)
{
    zot_object *file_set = suif_run_file_set(run);
    const zot_object *first = only_file ? only_file : pyg_file_set_files(file_set);
    const char *extension = suif_run_output_extension(run);
    sty_ion text = {0};
    bool must_retry = true, is_printed = false;
    while (must_retry) {
        text.size = 0;
        fp_printer p = fp_start(file_set, first, suif_run_state(run), &text);
        p.is_fixed = wants_fixed_form(run, first);
        p.is_preprocessed = isupper((unsigned char)*extension) || strcmp(extension, "fpp") == 0;
        p.notation = wanted_notation(run);
        p.puts_fences = framework_wants_fences(run);
        for (const zot_object *file = first; file; file = only_file ? NULL : zot_next(file))
            open_file(&p, file);
        if (!p.refusal)
            print_items(&p, only_file ? only_file : file_set);
        must_retry = p.must_retry;
        is_printed = !p.refusal;
        if (!must_retry)
            report(run, &p);
        fp_release(&p);
    }
    if (is_printed)
        sty_put_bytes(out, text.bytes, text.size);
    sty_ion_release(&text);
    return is_printed;
}

static bool write_program(suif_run *run, zot_object *file_set, sty_ion *out)
{
    (void)file_set;
    return write_file(run, NULL, out);
}

static const char *choose_extension(const suif_run *run, const zot_object *file)
{
    return wants_fixed_form(run, file) ? "f" : "f90";
}

bool suif_register_fortran_printer(suif_session *session)
{
    static const suif_option options[] = {
        {.name = "form",
         .type = SUIF_OPTION_CHOICE,
         .default_value = "auto",
         .help =
             "The source form where the output has no extension that tells; `auto` is the input's.",
         .choices = "auto fixed free"},
        {.name = "directives",
         .type = SUIF_OPTION_CHOICE,
         .default_value = "keep",
         .help = "The notation for parallel loops.",
         .choices = "keep openmp hpf cray"},
        {0},
    };
    static const suif_pass pass = {
        .name = "print-fortran",
        .help = "Writes the program as Fortran.",
        .kind = SUIF_BACK_END,
        .options = options,
        .format = "fortran",
        .extensions = "f90 f95 f03 f08 f for ftn f77 fpp",
        .write = write_program,
        .write_file = write_file,
        .extension_of = choose_extension,
        .state_size = sizeof(fp_plan),
        .release = fp_release_plan,
    };
    static const suif_language language = {
        .name = "fortran", .print = fp_print_excerpt, .write_directive = fp_write_directive};
    return suif_add_pass(session, &pass) && suif_add_language(session, &language);
}
