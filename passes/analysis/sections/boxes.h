/* What the files of this folder share. A section is worked on as a box: a span of indices in each
 * dimension of some reference. */
#ifndef SECTIONS_BOXES_H
#define SECTIONS_BOXES_H

#include <passes/sections.h>
#include <sty/map.h>

/* A reference with more dimensions is taken to touch anything in its base. */
enum { SECTIONS_MAX_RANK = 10 };

typedef struct sections_box {
    const suif_part *witness; /* gives the base, strides and size */
    /* Of a box that is sure to be defined: it is so if this truth holds. NULL for always. */
    const suif_sym *guard;
    const suif_places *places;            /* of a box that may be touched */
    suif_limits spans[SECTIONS_MAX_RANK]; /* one that ends before it starts is empty */
} sections_box;

typedef STY_VECTOR(sections_box) sections_box_vector;
typedef struct sections_boxes {
    const sections_box *items;
    uint32_t count;
} sections_boxes;

typedef bool sections_atom_test(void *data, const suif_atom *atom);

/* boxes.c */

/* The variable or pointer, or NULL. */
const void *sections_base(const suif_reference *reference);
/* Whether its base and strides are known, so that a box can say where it is. */
bool sections_is_shaped(const suif_reference *reference);
/* Whether boxes of the two can be compared a dimension at a time. */
bool sections_are_alike(const suif_reference *a, const suif_reference *b);
uint32_t sections_rank(const sections_box *box);
sections_box sections_box_of(const suif_part *reference);
/* The reference's dimensions go into the pool. */
suif_section sections_publish(const sections_box *box, bool is_exact, sty_pool *pool);
/* Whether `a - b` is an integer. */
bool sections_distance(suif_algebra *algebra, const suif_sym *a, const suif_sym *b,
                       int64_t *distance);
/* Whether `inner` is within `outer`, as can be seen without facts. */
bool sections_contains(const sections_box *outer, const sections_box *inner);
/* The truth of `a <= b`. */
const suif_sym *sections_at_most(suif_algebra *algebra, const suif_sym *a, const suif_sym *b);

/* outline.c */

/* Numbers of parts; empty if `least > most`. */
typedef struct sections_hull {
    uint32_t least, most;
} sections_hull;

typedef struct sections_links {
    const suif_part *previous, *last;
    sections_hull sources; /* of the jumps that land in the part */
    sections_hull targets; /* of the jumps in it */
} sections_links;

/* The exact writes of one base in a model. */
typedef struct sections_writes {
    const void *base;
    uint32_t *numbers; /* ascending */
    uint32_t count;
    const struct sections_writes *next; /* in the order of their first writes */
} sections_writes;

typedef struct sections_outline {
    const sections_links *links; /* for each part */
    const sections_writes *writes;
} sections_outline;

const sections_outline *sections_outline_of(const suif_model *model);
/* NULL if there are none. */
const sections_writes *sections_writes_of(const suif_model *model, const void *base);
bool sections_has_write(const sections_writes *writes, const suif_part *part);
sections_hull sections_join(sections_hull a, sections_hull b);
static inline bool sections_is_within(sections_hull hull, uint32_t first, uint32_t end)
{
    return hull.least > hull.most || (first <= hull.least && hull.most < end);
}

/* kills.c: each of these appends what is sure to be defined. */

/* By the children of `parent` that come before `child`, whenever that runs; or by all of them
 * whenever the parent reaches its end, if `child` is NULL. Parts before `first` do not count. */
void sections_kill_before(const sections_writes *writes, const suif_part *parent,
                          const suif_part *child, uint32_t first, sections_box_vector *out);
/* By the part, whenever it runs to its end. */
void sections_kill(const sections_writes *writes, const suif_part *part, sections_box_vector *out);
/* By a procedure's root or an iteration of a loop, however that is left. */
void sections_kill_surely(const sections_writes *writes, const suif_part *part,
                          sections_box_vector *out);
/* By the iterations of a counted loop from `first` to `last`. */
void sections_kill_over(const sections_writes *writes, const suif_part *loop, const suif_sym *first,
                        const suif_sym *last, sections_box_vector *out);

/* cover.c */

/* The definitions that count: those in `part`, or in one iteration of it, from number `first` on.
 */
typedef struct sections_scope {
    const suif_part *part;
    bool is_iteration;
    bool exposes_variables; /* in gathering, a read of a named variable is not worth a proof */
    uint32_t first;
} sections_scope;

/* Whether the boxes hold all that the reference touches wherever the facts hold. */
bool sections_cover(const sections_box_vector *kills, const suif_reference *reference,
                    const suif_model *model, const suif_facts *facts);
/* Whether the read may get a value that was not defined in the scope, where the facts hold. */
bool sections_is_exposed(const suif_part *read, sections_scope scope, const suif_facts *facts);

/* sections.c */

typedef struct sections_may {
    sections_box_vector exposed, covered, defined;
} sections_may;

/* Gathers the untracked references of the scope that `is_kept`, if given, accepts. Their spans are
 * widened until no atom that `is_unwanted` is left. The caller releases the result. */
sections_may sections_gather(sections_scope scope, bool (*is_kept)(const suif_part *reference),
                             sections_atom_test *is_unwanted, void *data);
void sections_release(sections_may *may);
/* What the reference may touch in a whole run of the loop. */
sections_box sections_box_over(const suif_part *loop, const suif_part *reference);
/* Appends what the scope is sure to define, for every base. */
void sections_find_killed(sections_scope scope, sections_box_vector *out);

/* calls.c */

/* Whether a read under a call only gets what the callee has itself defined. */
bool sections_is_covered_by_callee(const suif_part *read);
/* The definition that a call names, or NULL. */
zot_object *sections_callee_of(const suif_part *call);

/* liveness.c */

/* Whether a reference may touch the variable, by name or otherwise. */
bool sections_may_touch(const suif_part *reference, const zot_object *variable);
/* Whether it outlasts a call of its procedure. */
bool sections_is_static(const zot_object *variable);
/* Whether what the loop leaves in the variable may be read outside the loop. */
bool sections_is_live_after(const suif_part *loop, const zot_object *variable);

#endif
