/* Lowering a private copy takes `const` from the members of each structure that it initializes,
 * though the original shares that structure. This gives it back. */
#ifndef SP_MEMBERS_H
#define SP_MEMBERS_H

#include <passes/pass.h>
#include <zot/walk.h>

typedef struct sp_member {
    zot_object *field, *type;
    uint32_t min_alignment;
} sp_member;

typedef STY_VECTOR(sp_member) sp_members;

/* Appends the const members that the program has now. */
void sp_note_members(const zot_object *file_set, sp_members *into);
/* Warns of each that stays without its `const`, as one of the new procedures may assign to it. */
void sp_restore_members(suif_run *run, const sp_members *members, const zot_objects *product);

#endif
