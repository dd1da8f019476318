#include "printing.h"

#include "folder.h"

#include <sty/file.h>
#include <sty/process.h>

int start_printing(void **state)
{
    printing *it = sty_alloc_zeroed(1, sizeof *it);
    it->doc = sty_therapist_new("test");
    it->session = suif_session_new(it->doc);
    it->context = suif_session_context(it->session);
    capture_start(&it->heard, it->doc);
    *state = it;
    return enter_fresh_folder(&it->folder);
}

int stop_printing(void **state)
{
    printing *it = *state;
    int status = remove_fresh_folder(&it->folder);
    capture_stop(&it->heard);
    suif_session_free(it->session);
    sty_therapist_free(it->doc);
    sty_ion_release(&it->text);
    sty_free(it);
    return status;
}

static zot_object *read_file(printing *it, const char *path)
{
    suif_pipeline *pipeline = suif_pipeline_new(it->session, &(suif_plan){.input = path});
    zot_object *file_set = pipeline ? suif_pipeline_read(pipeline) : NULL;
    suif_pipeline_free(pipeline);
    if (!file_set)
        fail_msg("%s\n%s", capture_text(&it->heard), sty_ion_text(&it->text));
    return file_set;
}

static bool write_file(printing *it, zot_object *file_set, const char *path, sty_ion *text)
{
    suif_pipeline *pipeline = suif_pipeline_new(it->session, &(suif_plan){.output = path});
    bool done = pipeline && suif_pipeline_write(pipeline, file_set);
    suif_pipeline_free(pipeline);
    text->size = 0;
    return done && sty_read_file(it->doc, path, text);
}

void read_c(printing *it, const char *source)
{
    write_text_file("in.c", source);
    it->file_set = read_file(it, "in.c");
}

const char *print_c(printing *it)
{
    sty_ion again = {0};
    if (!write_file(it, it->file_set, "out.c", &it->text) ||
        !write_file(it, read_file(it, "out.c"), "again.c", &again))
        fail_msg("%s", capture_text(&it->heard));
    assert_string_equal(sty_ion_text(&again), sty_ion_text(&it->text));
    sty_ion_release(&again);
    return sty_ion_text(&it->text);
}

const char *refusal(printing *it)
{
    capture_clear(&it->heard);
    assert_false(write_file(it, it->file_set, "out.c", &it->text));
    assert_int_equal(it->heard.errors, 1);
    return capture_text(&it->heard);
}

int run_printed(printing *it)
{
    const char *const *compile = SUIF_WORDS("cc", "-w", "-trigraphs", "out.c", "-o", "out", "-lm");
    if (sty_run_command(it->doc, &(sty_command){.arguments = compile}) != 0)
        fail_msg("%s", sty_ion_text(&it->text));
    return sty_run_command(it->doc, &(sty_command){.arguments = SUIF_WORDS("./out")});
}

zot_object *named(const printing *it, const char *name)
{
    ZOT_EACH (sto, it->file_set, &pyg_sto_class)
        if (strcmp(pyg_sto_name(sto), name) == 0)
            return sto;
    fail_msg("nothing is named %s", name);
    return NULL;
}

zot_object *nth(const printing *it, const zot_class *cls, size_t index)
{
    ZOT_EACH (object, pyg_file_set_files(it->file_set), cls)
        if (index-- == 0)
            return object;
    fail_msg("too few objects of class %s", cls->name);
    return NULL;
}

zot_object *c_type(const printing *it, suif_c_type_name name)
{
    return suif_c_type(it->file_set, name);
}

zot_object *constant_of(const printing *it, suif_c_type_name type, int64_t value)
{
    zot_object *constant = suif_new_constant(it->context, c_type(it, type));
    suif_constant_set_value(constant, sty_int_from_i64(zot_lexicon(it->context), value));
    return constant;
}

zot_object *value_of(const printing *it, const char *name)
{
    zot_object *symbol = named(it, name);
    return suif_new_load_variable(it->context, pyg_symbol_type(symbol), symbol);
}
