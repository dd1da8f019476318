/* Where remarks go: to the therapist as notes, and to a file as JSON Lines. */
#include "pipeline.h"

#include <jansson.h>

enum { LONGEST_CHARACTER = 4, ASCII_END = 0x80 };

static json_t *made(json_t *value)
{
    if (!value)
        sty_out_of_memory();
    return value;
}

/* How many bytes the UTF-8 character at `text` has, or 0 if there is none. Jansson is the judge. */
static size_t character_size(const char *text)
{
    for (size_t size = 1; size <= LONGEST_CHARACTER && text[size - 1]; size++) {
        json_t *trial = json_stringn(text, size);
        json_decref(trial);
        if (trial)
            return size;
    }
    return 0;
}

/* JSON is UTF-8, so any other byte is spelt as in C: \xE9. The caller frees the result. */
static char *as_unicode(const char *text)
{
    sty_ion out = {0};
    while (*text) {
        size_t size = (unsigned char)*text < ASCII_END ? 1 : character_size(text);
        if (size > 0)
            sty_put_bytes(&out, text, size);
        else
            sty_print(&out, "\\x%02X", (unsigned char)*text);
        text += size > 0 ? size : 1;
    }
    char *copy = sty_copy_text(sty_ion_text(&out));
    sty_ion_release(&out);
    return copy;
}

static json_t *text_value(const char *text)
{
    char *unicode = as_unicode(text);
    json_t *value = json_string_nocheck(unicode);
    sty_free(unicode);
    return made(value);
}

void framework_put_json_string(const char *text, sty_ion *out)
{
    json_t *value = text_value(text);
    size_t size = json_dumpb(value, NULL, 0, JSON_ENCODE_ANY);
    out->size += json_dumpb(value, sty_ion_room(out, size), size, JSON_ENCODE_ANY);
    json_decref(value);
}

static json_t *detail_value(const suif_detail *detail)
{
    if (detail->text)
        return text_value(detail->text);
    if (!detail->texts)
        return made(json_integer(detail->number));
    json_t *list = made(json_array());
    for (const char *const *text = detail->texts; *text; text++)
        if (json_array_append_new(list, text_value(*text)) != 0)
            sty_out_of_memory();
    return list;
}

static void add_members(json_t *object, const suif_detail *details)
{
    for (const suif_detail *detail = details; detail && detail->key; detail++) {
        char *key = as_unicode(detail->key);
        if (!json_object_get(object, key) &&
            json_object_set_new_nocheck(object, key, detail_value(detail)) != 0)
            sty_out_of_memory();
        sty_free(key);
    }
}

char *framework_remark_json(const framework_remark *remark, const char *reason,
                            const suif_detail *details)
{
    sty_position where = remark->where;
    json_t *object = made(json_object());
    add_members(object,
                SUIF_DETAILS({"pass", .text = remark->pass},
                             {"file", .text = where.file ? where.file : ""},
                             {"line", .number = where.line}, {"column", .number = where.column},
                             {"verdict", .text = remark->verdict}, {"reason", .text = reason}));
    add_members(object, details);
    size_t size = json_dumpb(object, NULL, 0, 0);
    char *line = sty_alloc_zeroed(size + 1, 1);
    if (size == 0 || json_dumpb(object, line, size, 0) != size)
        sty_out_of_memory();
    json_decref(object);
    return line;
}

void framework_word_remark(const suif_pipeline *pipeline, framework_remark *remark,
                           const char *reason, const suif_detail *details)
{
    if (pipeline->plan.explains)
        remark->note = sty_format("%s: %s [%s]", remark->verdict, reason, remark->pass);
    else if (remark->is_skip)
        remark->note = sty_copy_text(reason);
    if (pipeline->plan.remarks || pipeline->plan.report)
        remark->json = framework_remark_json(remark, reason, details);
    remark->verdict = NULL;
}

void framework_put_remark(suif_pipeline *pipeline, framework_remark *remark)
{
    pipeline->report.is_deaf = true;
    if (remark->note)
        sty_note(pipeline->doc, remark->where, "%s", remark->note);
    pipeline->report.is_deaf = false;
    if (remark->json && pipeline->report.file)
        sty_print(&pipeline->report.remarks, "%s\n", remark->json);
    if (remark->json && pipeline->remark_file)
        sty_print(sty_output_ion(pipeline->remark_file), "%s\n", remark->json);
    sty_free(remark->note);
    sty_free(remark->json);
    remark->note = remark->json = NULL; /* if memory runs out, the list is published again */
}

bool framework_open_remarks(suif_pipeline *pipeline)
{
    if (!pipeline->plan.remarks || pipeline->remark_file)
        return true;
    pipeline->remark_file = sty_output_open(pipeline->doc, pipeline->plan.remarks);
    return pipeline->remark_file;
}

bool framework_close_remarks(suif_pipeline *pipeline, bool keep)
{
    framework_publish_remarks(pipeline);
    if (pipeline->remark_file && keep &&
        !framework_reader_has_left(pipeline->remark_file, pipeline->plan.remarks))
        return framework_hold_output(pipeline, &pipeline->remark_file);
    sty_output_abandon(pipeline->remark_file);
    pipeline->remark_file = NULL;
    return true;
}
