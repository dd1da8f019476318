/* What a page shows beyond the objects: their text, the graphs of procedures and verdicts on loops.
 */
#include "../../framework/trial.h"
#include "data.h"

#include <passes/flow.h>
#include <passes/snippet.h>
#include <suif/c_classes.h>
#include <zot/print.h>

enum { TEXT_LIMIT = 240 };

static void put_block(html_data *data, const suif_flow *flow, const suif_block *block, sty_ion *out)
{
    html_put_object(data, out, block->node);
    html_put_object(data, out, block->decision);
    html_put_number(out, block->step_count);
    for (uint32_t i = 0; i < block->step_count; i++) {
        const zot_object *code = flow->steps[block->first_step + i].code;
        html_put_object(data, out, code);
        if (code)
            sty_map_enter(&data->steps, code, NULL);
    }
    html_put_number(out, block->successors.count);
    for (uint32_t i = 0; i < block->successors.count; i++)
        html_put_number(out, block->successors.items[i]);
}

void html_encode_graphs(html_data *data, sty_ion *out)
{
    sty_ion graph = {0};
    for (size_t i = 0; data->is_sound && i < data->objects.count; i++) {
        zot_object *procedure = data->objects.items[i];
        if (!pyg_is_procedure(procedure) || sty_map_find(&data->omitted, procedure))
            continue;
        sty_pool pool = {0};
        const suif_flow *flow = suif_make_flow(procedure, &pool);
        graph.size = 0;
        html_put_number(&graph, flow->has_hidden_edges);
        for (uint32_t j = 0; j < flow->block_count; j++)
            put_block(data, flow, &flow->blocks[j], &graph);
        html_put_object(data, out, procedure);
        html_put_block(out, graph.bytes, graph.size);
        sty_pool_release(&pool);
    }
    sty_ion_release(&graph);
}

/* The text form on one line, without its positions. It is safe on IR that is not sound. */
static void put_text_form(html_data *data, const zot_object *object, sty_ion *out)
{
    sty_ion text = {0}, line = {0};
    zot_print(object, ZOT_TEXT, &text);
    for (const char *at = sty_ion_text(&text); *at && line.size < TEXT_LIMIT;) {
        at += strspn(at, " \n");
        size_t size = strcspn(at, "\n"), kept = size;
        const char *position = memmem(at, size, "  @", strlen("  @"));
        if (position)
            kept = (size_t)(position - at);
        while (kept > 0 && at[kept - 1] == ' ')
            kept--;
        sty_print(&line, "%s%.*s", line.size > 0 ? " " : "",
                  TEXT_LIMIT < kept ? TEXT_LIMIT : (int)kept, at);
        at += size;
    }
    html_put_string(data, out, sty_ion_text(&line));
    sty_ion_release(&text);
    sty_ion_release(&line);
}

/* Takes the text. That of a declarator leaves out the value that it gives. */
static char *add_first_value(const html_data *data, const zot_object *object, char *text)
{
    if (!suif_c_is_declarator(object) || !suif_c_declarator_initializer(object))
        return text;
    char *value = suif_source_text(data->run, suif_c_declarator_initializer(object), TEXT_LIMIT);
    char *whole = sty_format("%s = %s", text, value);
    sty_free(text);
    sty_free(value);
    return whole;
}

static void put_text(html_data *data, const zot_object *object, sty_ion *out)
{
    char *text = data->is_sound ? suif_source_text(data->run, object, TEXT_LIMIT) : NULL;
    if (text)
        text = add_first_value(data, object, text);
    /* A printer writes <class> for what its language cannot say. */
    if (text && (text[0] != '<' || !pyg_is_szot(object)))
        html_put_string(data, out, text);
    else
        put_text_form(data, object, out);
    sty_free(text);
}

typedef enum wording { SILENT, HOLDS_CODE, WORDED } wording;

/* Text goes to types, to steps, and to the largest pieces of code that hold no list of code. */
void html_encode_texts(html_data *data, sty_ion *out)
{
    uint8_t *wordings = sty_alloc_zeroed(data->objects.count, sizeof *wordings);
    for (size_t i = data->objects.count; i-- > 1;) {
        const zot_object *object = data->objects.items[i];
        if (pyg_is_cfo(object) || pyg_is_definition_block(object) || pyg_is_definition(object))
            wordings[i] = HOLDS_CODE;
        if (wordings[i] == HOLDS_CODE)
            wordings[sty_map_find(&data->indexes, zot_owner(object))->number] = HOLDS_CODE;
    }
    for (size_t i = 1, last = 0; i < data->objects.count; i++) {
        const zot_object *object = data->objects.items[i];
        if (wordings[i] == HOLDS_CODE)
            continue;
        bool is_part = wordings[sty_map_find(&data->indexes, zot_owner(object))->number] == WORDED;
        if (is_part || pyg_is_szot(object))
            wordings[i] = WORDED;
        if ((wordings[i] == WORDED && !is_part) || sty_map_find(&data->steps, object) ||
            (data->is_sound && pyg_is_type(object))) {
            html_put_number(out, i - last);
            put_text(data, object, out);
            last = i;
        }
    }
    sty_free(wordings);
}

typedef struct verdict_list {
    html_data *data;
    sty_ion *out;
} verdict_list;

static void put_verdict(void *list, const zot_object *loop, const char *verdict, const char *reason)
{
    const verdict_list *into = list;
    if (!loop || !sty_map_find(&into->data->indexes, loop))
        return;
    html_put_object(into->data, into->out, loop);
    html_put_string(into->data, into->out, verdict);
    html_put_string(into->data, into->out, reason);
}

void html_encode_verdicts(html_data *data, sty_ion *out)
{
    framework_try_pass(data->run, "parallelize", data->file_set, put_verdict,
                       &(verdict_list){data, out});
}
