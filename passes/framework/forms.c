/* The forms that zot gives any IR, as front and back ends: the binary file and the dumps. */
#include "pipeline.h"

#include <passes/builtin.h>
#include <passes/naming.h>
#include <zot/file.h>
#include <zot/flat.h>
#include <zot/print.h>

/* Takes `root`, which may be NULL, and returns it if it is a file set. */
static zot_object *as_program(suif_run *run, const char *path, zot_object *root)
{
    if (!root || pyg_is_file_set(root))
        return root;
    sty_error(suif_run_therapist(run), STY_IN_FILE(path), "holds a %s, not a program",
              zot_class_of(root)->name);
    zot_discard(root);
    return NULL;
}

zot_object *framework_read_binary(suif_run *run, const char *path)
{
    return as_program(run, path, zot_read(suif_run_context(run), path));
}

/* Moves the information blocks that the program lacks from `host`, with the types they name. */
static void complete_from(zot_object *host, zot_object *program)
{
    if (!pyg_find_information(program, &suif_c_information_class))
        ZOT_EACH_IN_LIST (type, pyg_table_types(pyg_file_set_symbols(host)))
            pyg_enter(pyg_file_set_symbols(program), zot_detach(type));
    ZOT_EACH_IN_LIST (block, pyg_file_set_information(host))
        if (!pyg_find_information(program, zot_class_of(block)))
            pyg_file_set_append_information(program, zot_detach(block));
}

/* A text written by hand may leave the target and the types of C to the host. */
static zot_object *read_text(suif_run *run, const char *path)
{
    zot_context *context = suif_run_context(run);
    zot_object *host = suif_make_file_set(context, NULL, NULL);
    zot_object *program = as_program(run, path, zot_read_text_after(context, path, host));
    if (program)
        complete_from(host, program);
    zot_discard(host);
    return program;
}

static zot_object *read_json(suif_run *run, const char *path)
{
    return as_program(run, path, zot_read_flat(suif_run_context(run), path, ZOT_JSON));
}

static zot_object *read_yaml(suif_run *run, const char *path)
{
    return as_program(run, path, zot_read_flat(suif_run_context(run), path, ZOT_YAML));
}

static bool write_binary(suif_run *run, zot_object *file_set, sty_ion *out)
{
    return zot_write_on_threads(file_set, out, run->pipeline->plan.threads);
}

/* One of zot's styles, or one syntax of its flat form. */
typedef struct dump_form {
    bool is_flat;
    zot_style style;
    zot_flat_syntax syntax;
} dump_form;

static bool show(const zot_object *object, dump_form form, sty_ion *out)
{
    return form.is_flat ? zot_write_flat(object, form.syntax, out)
                        : zot_print(object, form.style, out);
}

static bool dump(suif_run *run, zot_object *file_set, dump_form form, sty_ion *out)
{
    const char *only = suif_option_string(run, "only");
    if (!only)
        return show(file_set, form, out);
    zot_objects chosen = {0};
    bool printed = framework_find_definitions(file_set, only, &chosen);
    for (size_t i = 0; printed && i < chosen.count; i++)
        printed = zot_load(chosen.items[i]) && show(chosen.items[i], form, out);
    STY_RELEASE(&chosen);
    return printed;
}

static bool dump_text(suif_run *run, zot_object *file_set, sty_ion *out)
{
    return dump(run, file_set, (dump_form){.style = ZOT_TEXT}, out);
}

static bool dump_tree(suif_run *run, zot_object *file_set, sty_ion *out)
{
    return dump(run, file_set, (dump_form){.style = ZOT_TREE}, out);
}

static bool dump_bricks(suif_run *run, zot_object *file_set, sty_ion *out)
{
    return dump(run, file_set, (dump_form){.style = ZOT_BRICKS}, out);
}

static bool dump_json(suif_run *run, zot_object *file_set, sty_ion *out)
{
    return dump(run, file_set, (dump_form){.is_flat = true, .syntax = ZOT_JSON}, out);
}

static bool dump_yaml(suif_run *run, zot_object *file_set, sty_ion *out)
{
    return dump(run, file_set, (dump_form){.is_flat = true, .syntax = ZOT_YAML}, out);
}

static const suif_option dump_options[] = {
    {.name = "only", .type = SUIF_OPTION_STRING, .help = "Show just the definitions of this name."},
    {0},
};

#define DUMP(style, suffix, text)                                                               \
    {                                                                                           \
        .name = "dump-" #style, .help = (text), .kind = SUIF_BACK_END, .options = dump_options, \
        .format = #style, .extensions = (suffix), .stores_ir = true, .write = dump_##style,     \
        .loads_itself = true                                                                    \
    }

static const suif_pass forms[] = {
    {
        .name = "read-suif",
        .help = "Opens a binary IR file, and leaves its bodies to be read on demand.",
        .kind = SUIF_FRONT_END,
        .format = "suif",
        .extensions = "suif",
        .stores_ir = true,
        .is_binary = true,
        .read = framework_read_binary,
    },
    {
        .name = "write-suif",
        .help = "Writes a binary IR file.",
        .kind = SUIF_BACK_END,
        .format = "suif",
        .extensions = "suif",
        .stores_ir = true,
        .is_binary = true,
        .write = write_binary,
        .loads_itself = true,
    },
    {
        .name = "read-text",
        .help = "Reads the text form of the IR.",
        .kind = SUIF_FRONT_END,
        .format = "text",
        .extensions = "sir",
        .stores_ir = true,
        .read = read_text,
    },
    {
        .name = "read-json",
        .help = "Reads the JSON form of the IR.",
        .kind = SUIF_FRONT_END,
        .format = "json",
        .extensions = "json",
        .stores_ir = true,
        .read = read_json,
    },
    {
        .name = "read-yaml",
        .help = "Reads the YAML form of the IR.",
        .kind = SUIF_FRONT_END,
        .format = "yaml",
        .extensions = "yaml yml",
        .stores_ir = true,
        .read = read_yaml,
    },
    DUMP(json, "json", "Writes the IR as flat JSON, for scripts."),
    DUMP(yaml, "yaml yml", "Writes the IR as YAML, in the shape of the JSON form."),
    DUMP(text, "sir", "Writes the text form of the IR, in which expressions read as expressions."),
    DUMP(tree, NULL, "Shows the IR an object a line, indented by ownership."),
    DUMP(bricks, NULL, "Shows every tag and every brick of the IR."),
};

bool suif_register_forms(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(forms); i++)
        if (!suif_add_pass(session, &forms[i]))
            return false;
    return true;
}
