/* Parts a program into procedures, globals and the rest, and prints each. */
#include "report.h"

#include <zot/print.h>
#include <zot/verify.h>
#include <zot/walk.h>

/* Stands for the last item until that is made. */
static const size_t REST = SIZE_MAX;

typedef struct camera {
    report_snapshot *shot;
    STY_VECTOR(const zot_object *) parts; /* to print */
    STY_VECTOR(size_t) owners;            /* the item of each */
    sty_map taken;                        /* the parts */
} camera;

/* Copies a line of the text form up to its positions, which begin at an `@` outside quotes. */
static void put_without_positions(const char *line, size_t size, sty_ion *out)
{
    size_t end = 0;
    for (char quote = '\0'; end < size && (quote || line[end] != '@'); end++) {
        if (quote && line[end] == '\\' && end + 1 < size)
            end++;
        else if (line[end] == quote)
            quote = '\0';
        else if (!quote && (line[end] == '"' || line[end] == '\''))
            quote = line[end];
    }
    while (end > 0 && line[end - 1] == ' ')
        end--;
    sty_put_bytes(out, line, end);
    sty_put_char(out, '\n');
}

static void drop_positions(sty_ion *text)
{
    sty_ion bare = {0};
    for (const char *line = sty_ion_text(text); *line;) {
        size_t size = strcspn(line, "\n");
        put_without_positions(line, size, &bare);
        line += size + (line[size] == '\n');
    }
    sty_ion_release(text);
    *text = bare;
}

static void assign(camera *it, const zot_object *part, size_t item)
{
    sty_map_enter(&it->taken, part, NULL);
    STY_PUSH(&it->parts, part);
    STY_PUSH(&it->owners, item);
}

static void print_parts(camera *it)
{
    report_snapshot *shot = it->shot;
    STY_VECTOR(sty_ion *) outs = {0};
    for (size_t i = 0; i < it->owners.count; i++) {
        size_t item = it->owners.items[i];
        STY_PUSH(&outs, &shot->items.items[item == REST ? shot->items.count - 1 : item].text);
    }
    zot_print_parts(it->parts.items, outs.items, outs.count);
    STY_RELEASE(&outs);
    for (size_t i = 0; i < shot->items.count; i++)
        drop_positions(&shot->items.items[i].text);
}

/* Items of one name in one file are told apart by their order. */
static size_t add_item(camera *it, report_kind kind, const char *name, const zot_object *object)
{
    const zot_object *file = zot_enclosing(object, &pyg_file_block_class);
    report_item item = {.kind = kind, .name = name, .where = zot_position(object)};
    sty_ion key = {0};
    sty_print(&key, "%d %s\n%s", (int)kind, name, file ? pyg_file_block_name(file) : "");
    for (bool is_new = false; !is_new; sty_put_char(&key, '\n')) {
        item.key = zot_intern_for(object, sty_ion_text(&key));
        sty_map_enter(&it->shot->indexes, item.key, &is_new);
    }
    sty_ion_release(&key);
    sty_map_find(&it->shot->indexes, item.key)->number = it->shot->items.count;
    STY_PUSH(&it->shot->items, item);
    return it->shot->items.count - 1;
}

static void add_definition(camera *it, const zot_object *definition)
{
    const zot_object *symbol = pyg_definition_symbol(definition);
    bool is_named = pyg_is_symbol(symbol) && zot_owner(symbol);
    size_t item = add_item(it, pyg_is_procedure(definition) ? REPORT_PROCEDURE : REPORT_GLOBAL,
                           is_named ? pyg_sto_name(symbol) : "", definition);
    if (is_named)
        assign(it, symbol, item);
    assign(it, definition, item);
}

static bool holds_items(const zot_object *object)
{
    if (pyg_is_table(object) || pyg_is_definition_block(object))
        return true;
    ZOT_EACH_CHILD (child, object)
        if (pyg_is_definition_block(child))
            return true;
    return false;
}

/* The record of properties is the framework's work, and would make every pass a change. */
static void add_others(camera *it, const zot_object *holder)
{
    ZOT_EACH_CHILD (child, holder) {
        if (sty_map_find(&it->taken, child) || pyg_is_dialect_information(child))
            continue;
        if (holds_items(child))
            add_others(it, child);
        else if (pyg_is_variable(child) && pyg_sto_origin(child) != PYG_STO_ORIGIN_SYSTEM)
            assign(it, child, add_item(it, REPORT_GLOBAL, pyg_sto_name(child), child));
        else
            assign(it, child, REST);
    }
}

/* The first `count` items are the definitions, and the last is the rest. */
static void add_source(suif_run *run, const zot_object *file_set, size_t count,
                       report_snapshot *shot)
{
    sty_ion *parts = sty_alloc_zeroed(count + 1, sizeof *parts);
    shot->has_source = framework_list_source(run, file_set, parts, &STY_LAST(&shot->items).source);
    for (size_t i = 0; i < count; i++)
        shot->items.items[i].source = parts[i];
    sty_free(parts);
}

report_snapshot report_take_snapshot(suif_run *run, const zot_object *file_set)
{
    report_snapshot shot = {.is_sound = zot_verify(file_set)};
    camera it = {.shot = &shot};
    zot_objects definitions = {0};
    pyg_collect_definitions(file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++)
        add_definition(&it, definitions.items[i]);
    add_others(&it, file_set);
    add_item(&it, REPORT_REST, "", file_set);
    print_parts(&it);
    if (shot.is_sound)
        add_source(run, file_set, definitions.count, &shot);
    sty_map_release(&it.taken);
    STY_RELEASE(&it.parts);
    STY_RELEASE(&it.owners);
    STY_RELEASE(&definitions);
    return shot;
}

void report_release_snapshot(report_snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->items.count; i++) {
        sty_ion_release(&snapshot->items.items[i].text);
        sty_ion_release(&snapshot->items.items[i].source);
    }
    STY_RELEASE(&snapshot->items);
    sty_map_release(&snapshot->indexes);
    *snapshot = (report_snapshot){0};
}
