/* What the core needs of a store, for a build in which no object comes from a file. */
#include "../core.h"

#include <zot/file.h>

zot_object *zot_follow_forwarder(zot_object *forwarder)
{
    return forwarder;
}
void zot_load_deferred(const zot_object *object)
{
    (void)object;
}
void zot_store_forget(zot_object *object)
{
    (void)object;
}
bool zot_store_is_imported(const zot_object *object, const zot_object *except)
{
    (void)object;
    (void)except;
    return false;
}
zot_object *zot_store_peek(const zot_object *forwarder)
{
    return (zot_object *)forwarder;
}
void zot_free_stores(zot_context *context)
{
    (void)context;
}
bool zot_load(const zot_object *head)
{
    return zot_is_loaded(head);
}
void zot_unload_unchanged(zot_object *head)
{
    (void)head;
}
