/* What analyses add to a page: the graphs of procedures, and verdicts on loops. */
#include "data.h"

#include <passes/choices.h>
#include <passes/flow.h>
#include <passes/trial.h>

static void put_choices(html_data *data, const suif_block *block, sty_ion *out)
{
    uint32_t count = block->decision ? block->successors.count : 0;
    html_put_number(out, count);
    if (count == 0)
        return;
    sty_ion names = {0};
    framework_name_choices(data->run, block, &names);
    const char *name = sty_ion_text(&names);
    for (uint32_t i = 0; i < count; i++, name += strlen(name) + 1)
        html_put_string(data, out, name);
    sty_ion_release(&names);
}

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
    put_choices(data, block, out);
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
