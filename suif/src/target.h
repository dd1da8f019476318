/* The target machine of a program. */
#ifndef SUIF_TARGET_H
#define SUIF_TARGET_H

#include <pyg/program.h>
#include <suif/classes.h>

/* The target machine block, or NULL if there is none or `file_set` is no file set. */
static inline const zot_object *suif_target_of(const zot_object *file_set)
{
    return pyg_is_file_set(file_set) ? pyg_find_information(file_set, &suif_target_class) : NULL;
}

static inline bool suif_target_is(const zot_object *target, const char *name)
{
    return strcmp(suif_target_name(target), name) == 0;
}

#endif
