/* The classes that have objects, under their ancestors, each with the fields that it adds. */
#include "dot.h"

#include <zot/file.h>
#include <zot/walk.h>

typedef struct tally {
    const zot_class *cls;
    size_t objects, parent;
    const zot_object *sample; /* or NULL. Fields that came from a file are known only to objects. */
} tally;

typedef struct census {
    STY_VECTOR(tally) classes; /* parents first */
    sty_map numbers;
} census;

static size_t enter_class(census *c, const zot_class *cls)
{
    const sty_map_entry *known = sty_map_find(&c->numbers, cls);
    if (known)
        return known->number;
    size_t parent = cls->parent ? enter_class(c, cls->parent) : 0;
    sty_map_enter(&c->numbers, cls, NULL)->number = c->classes.count;
    STY_PUSH(&c->classes, (tally){cls, 0, parent, NULL});
    return c->classes.count - 1;
}

static void add_class(dot_writer *w, const census *c, size_t number)
{
    const tally *each = &c->classes.items[number];
    const zot_class *cls = each->cls;
    sty_print(&w->text, "%s (%s%s)", cls->name, cls->dialect ? cls->dialect->name : "",
              cls->is_generic ? ", not loaded" : "");
    if (each->objects > 0)
        sty_print(&w->text, ": %zu", each->objects);
    dot_begin_node(w, number,
                   cls->is_generic     ? DOT_UNKNOWN
                   : each->objects > 0 ? DOT_MARKED
                                       : DOT_PLAIN);
    const zot_object *above = cls->parent ? c->classes.items[each->parent].sample : NULL;
    unsigned count = each->sample ? zot_field_count(each->sample) : cls->field_count;
    for (unsigned i = cls->parent ? cls->parent->field_count : 0; i < count; i++) {
        const zot_field *field = each->sample ? zot_field_at(each->sample, i) : &cls->fields[i];
        if (above && zot_find_field(above, field->name) >= 0)
            continue;
        sty_print(&w->text, "%s: %s%s%s%s", field->name, zot_kind_name((zot_kind)field->kind),
                  field->cls ? " " : "", field->cls ? field->cls->name : "",
                  field->is_list       ? "[]"
                  : field->is_optional ? "?"
                                       : "");
        dot_add_row(w, 0);
    }
    dot_end_node(w);
    if (cls->parent)
        dot_add_edge(w, each->parent, number, "dir=back arrowtail=empty arrowsize=1");
}

bool dot_draw_classes(dot_writer *w)
{
    for (size_t i = 0; i < w->roots.count; i++)
        if (!zot_load_all(w->roots.items[i]))
            return false;
    census c = {0};
    for (size_t i = 0; i < w->roots.count; i++) {
        ZOT_EACH (object, w->roots.items[i], NULL) {
            size_t number = enter_class(&c, zot_class_of(object));
            c.classes.items[number].objects++;
            c.classes.items[number].sample = object;
        }
    }
    for (size_t i = 0; i < c.classes.count; i++)
        add_class(w, &c, i);
    sty_map_release(&c.numbers);
    STY_RELEASE(&c.classes);
    return true;
}
