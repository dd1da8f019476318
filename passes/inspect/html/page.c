/* `--format html`. All that comes from the program goes into the page in base 64, so none of it can
 * be taken for markup. The page's policy admits its own scripts and styles, by their hashes, and
 * nothing else. */
#include "data.h"

#include <passes/builtin.h>
#include <passes/naming.h>
#include <zot/file.h>
#include <zot/verify.h>

enum { DIGEST_SIZE = 32 };

static const struct {
    const char *folder, *name, *text, *digest;
} parts[] = {
#include "page.inc"
};

static bool has_extension(size_t part, const char *extension)
{
    const char *dot = strrchr(parts[part].name, '.');
    return dot && strcmp(dot, extension) == 0;
}

static void put_parts(const char *extension, const char *before, const char *after, sty_ion *out)
{
    for (size_t i = 0; i < STY_COUNT(parts); i++)
        if (has_extension(i, extension))
            sty_print(out, "%s%s%s", before, parts[i].text, after);
}

static void put_directive(const char *name, const char *extension, sty_ion *out)
{
    sty_print(out, "; %s", name);
    for (size_t i = 0; i < STY_COUNT(parts); i++) {
        if (!has_extension(i, extension))
            continue;
        sty_put(out, " 'sha256-");
        html_put_base64(out, parts[i].digest, DIGEST_SIZE);
        sty_put_char(out, '\'');
    }
}

static void put_head(sty_ion *out)
{
    sty_put(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                 "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                 "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'");
    put_directive("script-src", ".js", out);
    put_directive("style-src", ".css", out);
    sty_put(out, "\">\n");
    put_parts(".css", "<style>", "</style>\n", out);
    put_parts(".html", "", "", out);
}

/* Empties `bytes`. */
static void put_section(const char *name, sty_ion *bytes, sty_ion *out)
{
    sty_print(out, "<script type=\"application/octet-stream\" id=\"data-%s\">", name);
    html_put_base64(out, bytes->bytes, bytes->size);
    sty_put(out, "</script>\n");
    bytes->size = 0;
}

/* In JSON a `<` can only be inside a string, where it has another spelling. */
static void put_extra(const char *json, sty_ion *out)
{
    sty_put(out, "<script type=\"application/json\" id=\"data-extra\">");
    for (; *json; json++) {
        if (*json == '<')
            sty_put(out, "\\u003c");
        else
            sty_put_char(out, *json);
    }
    sty_put(out, "</script>\n");
}

static void encode_sources(html_data *data, const html_sources *given, sty_ion *out)
{
    html_sources gathered = {0};
    if (!given)
        html_gather_sources(data->file_set, &gathered);
    const html_sources *sources = given ? given : &gathered;
    for (size_t i = 0; i < sources->count; i++) {
        const html_source *source = &sources->items[i];
        html_put_string(data, out, source->path);
        html_put_string(data, out, source->obstacle);
        html_put_block(out, source->text.bytes, source->text.size);
    }
    html_release_sources(&gathered);
}

static void keep_first_error(void *text, sty_severity severity, sty_position where,
                             const char *message)
{
    sty_ion *first = text;
    if (severity != STY_ERROR || first->size > 0)
        return;
    if (where.file && where.line > 0)
        sty_print(first, "%s:%u: ", where.file, (unsigned)where.line);
    sty_put(first, message);
}

/* What goes wrong here is told in the page, and is no failure of the dump. */
static void put_code(html_data *data, const html_page *page, sty_ion *out)
{
    sty_therapist *doc = suif_run_therapist(data->run);
    sty_ion bytes = {0}, fault = {0};
    sty_therapist_divert(doc, keep_first_error, &fault);
    data->is_sound = zot_verify(data->file_set) && fault.size == 0;
    html_encode_graphs(data, &bytes);
    put_section("graphs", &bytes, out);
    html_encode_texts(data, &bytes);
    put_section("texts", &bytes, out);
    if (data->is_sound && !page->omits_verdicts)
        html_encode_verdicts(data, &bytes);
    put_section("verdicts", &bytes, out);
    sty_therapist_divert(doc, NULL, NULL);

    html_put_number(&bytes, data->is_sound);
    html_put_number(&bytes, !page->omits_verdicts);
    html_put_string(data, &bytes, sty_ion_text(&fault));
    for (size_t i = 0; page->only && i < page->only->count; i++)
        html_put_object(data, &bytes, page->only->items[i]);
    put_section("state", &bytes, out);
    sty_ion_release(&bytes);
    sty_ion_release(&fault);
}

bool html_write_page(suif_run *run, zot_object *file_set, const html_page *page, sty_ion *out)
{
    if (!zot_load_all(file_set))
        return false;
    html_data data = {.run = run, .file_set = file_set, .lexicon = sty_lexicon_new()};
    sty_ion bytes = {0}, classes = {0};
    put_head(out);
    encode_sources(&data, page->sources, &bytes);
    put_section("sources", &bytes, out);
    html_number_objects(&data, page->only);
    html_encode_objects(&data, &classes, &bytes);
    put_section("classes", &classes, out);
    put_section("objects", &bytes, out);
    put_code(&data, page, out);
    put_section("strings", &data.strings, out);
    put_extra(page->extra ? page->extra : "null", out);
    put_parts(".js", "<script>", "</script>\n", out);
    sty_put(out, "</html>\n");

    sty_ion_release(&bytes);
    sty_ion_release(&classes);
    sty_ion_release(&data.strings);
    STY_RELEASE(&data.objects);
    sty_map_release(&data.indexes);
    sty_map_release(&data.omitted);
    sty_map_release(&data.steps);
    sty_map_release(&data.string_indexes);
    sty_lexicon_free(data.lexicon);
    return true;
}

static bool dump_html(suif_run *run, zot_object *file_set, sty_ion *out)
{
    const char *only = suif_option_string(run, "only");
    zot_objects chosen = {0};
    html_page page = {.only = only ? &chosen : NULL,
                      .omits_verdicts = !suif_option_boolean(run, "verdicts")};
    bool written = (!only || framework_find_definitions(file_set, only, &chosen)) &&
                   html_write_page(run, file_set, &page, out);
    STY_RELEASE(&chosen);
    return written;
}

bool suif_register_html(suif_session *session)
{
    static const suif_option options[] = {
        {.name = "only",
         .type = SUIF_OPTION_STRING,
         .help = "Show the code of just the definitions of this name."},
        {.name = "verdicts",
         .type = SUIF_OPTION_BOOLEAN,
         .default_value = "true",
         .help = "Show what `parallelize` would say of each loop."},
        {.name = "min-work",
         .type = SUIF_OPTION_INTEGER,
         .help = "As for `parallelize`, in those verdicts."},
        {.name = "reassociate",
         .type = SUIF_OPTION_BOOLEAN,
         .help = "As for `parallelize`, in those verdicts."},
        {0},
    };
    static const suif_pass pass = {
        .name = "dump-html",
        .help = "Writes one web page for exploring the IR beside its source.",
        .kind = SUIF_BACK_END,
        .options = options,
        .format = "html",
        .extensions = "html htm",
        .stores_ir = true,
        .write = dump_html,
        .loads_itself = true,
    };
    return suif_add_pass(session, &pass);
}
