/* The table from numbers to objects, and its inverse. */
#include "exports.h"

static sty_map *numbers_of(zio_exports *exports)
{
    for (; exports->indexed < exports->objects.count; exports->indexed++) {
        const zot_object *object = exports->objects.items[exports->indexed];
        if (object)
            sty_map_enter(&exports->numbers, object, NULL)->number = exports->indexed;
    }
    return &exports->numbers;
}

uint32_t zio_export(zio_exports *exports, zot_object *object)
{
    bool added;
    sty_map_entry *entry = sty_map_enter(numbers_of(exports), object, &added);
    if (added) {
        entry->number = exports->indexed++;
        STY_PUSH(&exports->objects, object);
        if (!exports->is_temporary)
            object->flags |= ZOT_FLAG_STORED;
    }
    return (uint32_t)entry->number;
}

bool zio_find_export(zio_exports *exports, const zot_object *object, uint32_t *number)
{
    const sty_map_entry *entry = sty_map_find(numbers_of(exports), object);
    *number = entry ? (uint32_t)entry->number : 0;
    return entry != NULL;
}

void zio_forget_export(zio_exports *exports, const zot_object *object)
{
    uint32_t number;
    if (!zio_find_export(exports, object, &number))
        return;
    exports->objects.items[number] = NULL;
    exports->has_lost = true;
    sty_map_remove(&exports->numbers, object);
}

void zio_release_exports(zio_exports *exports)
{
    STY_RELEASE(&exports->objects);
    sty_map_release(&exports->numbers);
}
