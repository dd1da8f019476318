/* Handlers chosen by class. */
#include <sty/map.h>
#include <zot/visitor.h>
#include <zot/walk.h>

struct zot_visitor {
    STY_VECTOR(zot_handler *) handlers;
    sty_map indices; /* from a class to its place among the handlers */
    zot_handler *last_resort;
};

zot_visitor *zot_visitor_new(void)
{
    return sty_alloc_zeroed(1, sizeof(zot_visitor));
}

void zot_visitor_free(zot_visitor *visitor)
{
    if (!visitor)
        return;
    STY_RELEASE(&visitor->handlers);
    sty_map_release(&visitor->indices);
    sty_free(visitor);
}

void zot_visitor_on(zot_visitor *visitor, const zot_class *cls, zot_handler *handler)
{
    if (!cls) {
        visitor->last_resort = handler;
        return;
    }
    STY_PUSH(&visitor->handlers, handler);
    sty_map_enter(&visitor->indices, cls, NULL)->number = visitor->handlers.count - 1;
}

bool zot_visit(const zot_visitor *visitor, zot_object *object, void *data)
{
    for (const zot_class *cls = zot_class_of(object); cls; cls = cls->parent) {
        const sty_map_entry *entry = sty_map_find(&visitor->indices, cls);
        if (entry)
            return visitor->handlers.items[entry->number](data, object);
    }
    return !visitor->last_resort || visitor->last_resort(data, object);
}

bool zot_visit_tree(const zot_visitor *visitor, zot_object *root, void *data)
{
    ZOT_EACH (object, root, NULL)
        if (!zot_visit(visitor, object, data))
            return false;
    return true;
}
