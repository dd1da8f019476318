/* Each target gives its bytes to one reader in a new session, and then verifies and prints what
 * that accepts. Beyond what the sanitizers see, a fault is a refusal with no error, an error with
 * no refusal, or source code that is read into IR which does not verify. */
#include "fuzz.h"

#include <passes/pipeline.h>
#include <passes/plugin.h>
#include <passes/property.h>
#include <stdio.h>
#include <stdlib.h>
#include <sty/process.h>
#include <zot/print.h>
#include <zot/verify.h>

typedef struct trial {
    const fuzz_target *target;
    sty_therapist *doc;
    suif_session *session;
    bool is_accepted;
} trial;

struct fuzz_target {
    const char *name;
    const char *file; /* whose extension picks the reader */
    bool (*read)(const trial *now);
    bool is_loose;
};

static void expect(bool condition, const char *fault)
{
    if (!condition) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
}

static void print_as(const trial *now, zot_object *file_set, const char *format)
{
    suif_plan plan = {.output = "/dev/null", .to = format};
    suif_pipeline *pipeline = suif_pipeline_new(now->session, &plan);
    expect(pipeline, "a printer is missing");
    size_t errors = sty_error_count(now->doc);
    bool is_printed = suif_pipeline_write(pipeline, file_set);
    expect(is_printed || sty_error_count(now->doc) > errors, "a printer failed with no error");
    suif_pipeline_free(pipeline);
}

static void print_text(const zot_object *object)
{
    sty_ion out = {0};
    zot_print(object, ZOT_TEXT, &out);
    sty_ion_release(&out);
}

static zot_object *read_file(const trial *now)
{
    suif_plan plan = {.input = now->target->file};
    suif_pipeline *pipeline = suif_pipeline_new(now->session, &plan);
    expect(pipeline, "a reader is missing");
    zot_object *root = suif_pipeline_read(pipeline);
    suif_pipeline_free(pipeline);
    return root;
}

static bool verify(const trial *now, const zot_object *file_set)
{
    bool is_valid = suif_verify(now->session, file_set);
    expect(!is_valid || sty_error_count(now->doc) == 0, "an input was accepted after an error");
    return is_valid;
}

static void print_source(const trial *now, zot_object *file_set)
{
    const zot_object *file = pyg_file_set_files(file_set);
    bool is_fortran = file && strcmp(pyg_file_block_language(file), "fortran") == 0;
    print_as(now, file_set, is_fortran ? "fortran" : "c");
}

/* The text form is printed even of invalid IR, since that is how users look for the mistake. */
static bool read_stored(const trial *now)
{
    zot_object *root = read_file(now);
    if (!root)
        return false;
    bool is_valid = verify(now, root);
    print_text(root);
    if (is_valid)
        print_source(now, root);
    return is_valid;
}

static bool read_source(const trial *now)
{
    zot_object *file_set = read_file(now);
    if (!file_set)
        return false;
    expect(verify(now, file_set), "a front end made invalid IR");
    print_source(now, file_set);
    return true;
}

static bool read_schema(const trial *now)
{
    zot_context *context = suif_session_context(now->session);
    size_t known = 0;
    while (zot_dialect_at(context, known))
        known++;
    if (!suif_load(now->session, now->target->file))
        return false;
    const zot_dialect *dialect = zot_dialect_at(context, known);
    for (size_t i = 0; dialect && dialect->classes[i]; i++) {
        if (dialect->classes[i]->is_abstract)
            continue;
        zot_object *object = zot_new(context, dialect->classes[i]);
        expect(object, "a class can have no object");
        zot_verify(object);
        print_text(object);
    }
    return true;
}

static bool read_pipeline(const trial *now)
{
    static const char program[] = "static int twice(int n) { return n + n; }\n"
                                  "int sum(int *a, int n) {\n"
                                  "    int s = 0;\n"
                                  "    for (int i = 0; i < n; i++)\n"
                                  "        s += a[i] > 2 ? twice(a[i]) : 1;\n"
                                  "    return s;\n"
                                  "}\n";
    const char *passes = suif_load_pipeline_file(now->session, now->target->file);
    if (!passes)
        return false;
    fuzz_write_file("program.i", program, sizeof program - 1);
    suif_plan plan = {.input = "program.i", .passes = SUIF_WORDS(passes), .adds_passes = true};
    suif_pipeline *pipeline = suif_pipeline_new(now->session, &plan);
    zot_object *file_set = pipeline ? suif_pipeline_read(pipeline) : NULL;
    bool has_run = file_set && suif_pipeline_transform(pipeline, file_set);
    suif_pipeline_free(pipeline);
    if (has_run) {
        expect(verify(now, file_set), "a pipeline made invalid IR");
        print_source(now, file_set);
    }
    return has_run;
}

static const fuzz_target targets[] = {
    {"binary", "input.suif", read_stored, true},
    {"text", "input.sir", read_stored, false},
    {"json", "input.json", read_stored, false},
    {"yaml", "input.yaml", read_stored, false},
    {"schema", "input.yaml", read_schema, false},
    {"pipeline", "input.yaml", read_pipeline, false},
    {"c", "input.i", read_source, false},
    {"fixed-form", "input.f", read_source, false},
    {"free-form", "input.f90", read_source, false},
};

const char *fuzz_target_name(size_t index)
{
    return index < STY_COUNT(targets) ? targets[index].name : NULL;
}

const fuzz_target *fuzz_find_target(const char *name)
{
    for (size_t i = 0; i < STY_COUNT(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}

static void run_trial(void *data)
{
    trial *now = data;
    now->session = suif_session_new(now->doc);
    expect(now->session, "no session can be started");
    now->is_accepted = now->target->read(now);
    expect(now->is_accepted || sty_error_count(now->doc) > 0, "an input was refused with no error");
    suif_session_free(now->session);
}

static void drop_report(void *data, sty_severity severity, sty_position where, const char *message)
{
    (void)data, (void)severity, (void)where, (void)message;
}

bool fuzz_try(const fuzz_target *target, const void *bytes, size_t size, bool is_loud)
{
    trial now = {.target = target, .doc = sty_therapist_new(target->name)};
    sty_therapist_listen(now.doc, is_loud ? NULL : drop_report, NULL);
    sty_ion file = {0};
    if (target->is_loose)
        fuzz_tighten(now.doc, bytes, size, &file);
    else
        sty_put_bytes(&file, bytes, size);
    fuzz_write_file(target->file, file.bytes, file.size);
    sty_ion_release(&file);
    expect(sty_run_deep(run_trial, &now), "memory ran out");
    sty_therapist_free(now.doc);
    return now.is_accepted;
}
