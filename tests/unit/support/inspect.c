#include "inspect.h"

#include "capture.h"

#include <passes/pipeline.h>
#include <zot/walk.h>

void inspect(const char *path, const char *text, const char *schema,
             bool (*look)(suif_run *run, zot_object *file_set))
{
    inspect_after(NULL, path, text, schema, look);
}

void inspect_after(const char *passes, const char *path, const char *text, const char *schema,
                   bool (*look)(suif_run *run, zot_object *file_set))
{
    write_text_file(path, text);
    sty_therapist *doc = sty_therapist_new("test");
    capture heard;
    capture_start(&heard, doc);
    suif_session *session = suif_session_new(doc);
    if (schema) {
        write_text_file("extra.yaml", schema);
        assert_non_null(zot_load_dialect(suif_session_context(session), "extra.yaml"));
    }
    suif_pass pass = {.name = "look", .help = "Looks.", .program = look};
    assert_true(suif_add_pass(session, &pass));
    suif_plan plan = {.input = path,
                      .passes = passes ? SUIF_WORDS(passes, "look") : SUIF_WORDS("look")};
    suif_pipeline *pipeline = suif_pipeline_new(session, &plan);
    if (!pipeline || !suif_pipeline_run(pipeline) || *capture_text(&heard))
        fail_msg("%.2000s\nfails:\n%s", text, capture_text(&heard));
    suif_pipeline_free(pipeline);
    suif_session_free(session);
    capture_stop(&heard);
    sty_therapist_free(doc);
}

zot_object *procedure_named(const zot_object *file_set, const char *name)
{
    ZOT_EACH (procedure, file_set, &pyg_procedure_class)
        if (strcmp(pyg_sto_name(pyg_definition_symbol(procedure)), name) == 0)
            return procedure;
    fail_msg("'%s' is not defined", name);
    return NULL;
}
