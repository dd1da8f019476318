/* What the steps of the linker share. All inputs are first moved into one file set. Types are then
 * merged, and after them the external symbols, whose types can by then be compared. Fortran's
 * modules and externals have rules of their own, in passes/fortran/modules/link.c. */
#ifndef LINK_LINKER_H
#define LINK_LINKER_H

#include <pyg/program.h>
#include <pyg/scope.h>
#include <sty/map.h>
#include <suif/c_types.h>
#include <zot/clone.h>
#include <zot/walk.h>

/* Of two definitions the higher prevails. Two strong ones conflict. */
typedef enum link_strength {
    LINK_DECLARED,
    LINK_INLINE_ONLY, /* for inlining, and no external definition */
    LINK_WEAK,
    LINK_TENTATIVE,
    LINK_STRONG
} link_strength;

/* What one input says of an external symbol. */
typedef struct link_view {
    zot_object *symbol;
    const char *label; /* its name for the assembler, if that is given */
    zot_objects declarators;
    zot_objects uses;  /* the instructions that name it */
    zot_object *alias; /* an attribute of the program that makes another name for it */
    link_strength strength;
    bool has_weak_pragma;
    bool is_overload;         /* as clang has them; its name in assembly depends on its type */
    struct link_view *keeper; /* the view whose symbol stands for this one */
} link_view;

typedef STY_VECTOR(link_view) link_views;

/* For each file, the pragmas among its definitions, and what refers to an external there. */
typedef STY_VECTOR(zot_objects) link_mentions;

/* mentions.c: both redirect the whole file set. The first fills `mentions`. For the second, the
 * keys are external symbols, and nothing may have been added to or taken from the definitions
 * since. */

bool link_redirect_types(zot_object *file_set, const sty_map *targets, link_mentions *mentions);
bool link_redirect_symbols(zot_object *file_set, const sty_map *targets,
                           const link_mentions *mentions);
void link_release_mentions(link_mentions *mentions);

/* merge.c */

/* Gives `kept` the annotation, unless it has an equal one or it is a comment. */
void link_move_annote(zot_object *annote, zot_object *kept);
void link_move_annotes(zot_object *lost, zot_object *kept);

/* information.c: the blocks of all inputs stand in one list until they are merged. */

bool link_check_targets(zot_object *const *file_sets, size_t count);
/* Leaves the first file set with the dialect properties that all have. */
void link_intersect_properties(zot_object *const *file_sets, size_t count);
/* False, with a report, if the inputs differ in their C types. `sources` maps blocks to names. */
bool link_merge_information(zot_object *file_set, const sty_map *sources);

/* types.c and hints.c */

bool link_merge_types(zot_object *file_set, link_mentions *mentions);
/* Maps types to interned text that tells them apart beyond their own fields: for a group with no
 * tag, what it was declared for; for a typedef, its attributes. */
void link_find_hints(const zot_object *file_set, sty_map *hints);

/* views.c */

/* A view for each external symbol, in order. */
link_views link_survey(const zot_object *file_set, const link_mentions *mentions);
void link_release_views(link_views *views);

/* agreement.c */

/* Whether two declarations can mean one thing, if each file keeps to its own type. */
bool link_types_agree(const zot_object *a, const zot_object *b);

/* adapt.c: references to the view's symbol have gone to its keeper's by then. */

/* Turns a definition that another overrules into a declaration. */
void link_withdraw_definition(link_view *view);
void link_remove_attribute(link_view *view, const char *name);
/* Keeps what the view's file means, when its symbol is about to get another type. */
void link_preserve_view(zot_object *file_set, link_view *view, const zot_object *merged_type);

/* symbols.c */

bool link_merge_symbols(zot_object *file_set, const link_mentions *mentions);

#endif
