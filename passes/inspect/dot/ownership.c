/* The tree of objects, with the references among them laid over it. */
#include "dot.h"

#include <zot/file.h>
#include <zot/walk.h>

static void add_object(dot_writer *w, const zot_object *object, size_t number)
{
    const zot_class *cls = zot_class_of(object);
    sty_put(&w->text, zot_shown_name(cls));
    dot_begin_node(w, number,
                   cls->is_generic             ? DOT_UNKNOWN
                   : pyg_is_sto(object)        ? DOT_FILL("#fbefff")
                   : pyg_is_statement(object)  ? DOT_MARKED
                   : pyg_is_definition(object) ? DOT_FILL("#dafbe1")
                                               : DOT_PLAIN);
    for (unsigned field = 0; field < zot_field_count(object); field++)
        if (dot_put_field(w, object, field))
            dot_add_row(w, 0);
    if (pyg_is_statement(object) && zot_position(object).line > 0) {
        sty_print(&w->text, "at line %u", (unsigned)zot_position(object).line);
        dot_add_row(w, 0);
    }
    dot_end_node(w);
}

/* Nearly every object names a type, so those edges would hide the tree. */
static void add_references(dot_writer *w, const sty_map *numbers, const zot_object *object)
{
    for (unsigned field = 0; field < zot_field_count(object); field++) {
        size_t count = zot_field_at(object, field)->kind == ZOT_REF ? zot_count(object, field) : 0;
        for (size_t i = 0; i < count; i++) {
            const zot_object *target = zot_get_zref(object, field, i).target;
            const sty_map_entry *to = target ? sty_map_find(numbers, target) : NULL;
            if (to && !pyg_is_type(target))
                dot_add_edge(w, sty_map_find(numbers, object)->number, to->number,
                             "style=dashed constraint=false color=\"" DOT_PURPLE "70\"");
        }
    }
}

static void add_tree(dot_writer *w, sty_map *numbers, const zot_object *root)
{
    ZOT_EACH (object, root, NULL) {
        size_t number = numbers->count;
        sty_map_enter(numbers, object, NULL)->number = number;
        add_object(w, object, number);
        if (object == root)
            continue;
        const zot_object *owner = zot_owner(object);
        sty_put(&w->text, zot_field_at(owner, zot_owner_field(object))->name);
        dot_add_edge(w, sty_map_find(numbers, owner)->number, number, DOT_PLAIN);
    }
}

/* Types are shown as source only while `fault` is empty. */
static void check_types(dot_writer *w)
{
    if (w->is_confined && !dot_is_sound(w, NULL))
        return;
    for (size_t i = 0; i < w->roots.count && dot_is_sound(w, w->roots.items[i]);)
        i++;
}

bool dot_draw_ownership(dot_writer *w)
{
    for (size_t i = 0; i < w->roots.count; i++)
        if (!zot_load_all(w->roots.items[i]))
            return false;
    check_types(w);
    sty_map numbers = {0};
    for (size_t i = 0; i < w->roots.count; i++)
        add_tree(w, &numbers, w->roots.items[i]);
    for (size_t i = 0; i < w->roots.count; i++)
        ZOT_EACH (object, w->roots.items[i], NULL)
            add_references(w, &numbers, object);
    sty_map_release(&numbers);
    return true;
}
