/* Array sections: what a part of a model may use, may define, and is sure to define.
 *
 * A section is a suif_reference whose indices and counts span the loops inside the part, and name
 * only values that hold all through it. Results belong to the study. */
#ifndef SUIF_SECTIONS_H
#define SUIF_SECTIONS_H

#include <passes/model.h>

#pragma GCC visibility push(default)

typedef struct suif_section {
    suif_reference reference;
    const suif_part *witness; /* one of the references that it stands for */
} suif_section;

typedef struct suif_section_list {
    const suif_section *items;
    uint32_t count;
} suif_section_list;

/* Tracked variables are left out. One base may have several sections in a list. */
typedef struct suif_sections {
    suif_section_list used, defined; /* no less than the truth */
    suif_section_list exposed;       /* those of `used` that may be read before they are defined */
    suif_section_list killed;        /* no more than is defined whenever the part runs to its end */
} suif_sections;

/* Of one whole run of the part. */
const suif_sections *suif_sections_of(const suif_part *part);
/* Of one iteration, in terms of the loop's counter. */
const suif_sections *suif_sections_of_iteration(const suif_part *loop);

/* What giving each thread its own copy of an untracked variable would take. */
typedef struct suif_privacy {
    /* NULL if no iteration reads what another wrote, all accesses go to the copy, and the value
     * after the loop is dead or can be had from the last iteration. Otherwise why not. */
    const char *why_not;
    const suif_part *culprit; /* a reference to blame, or NULL */
    bool needs_first_value, needs_last_value;
} suif_privacy;

suif_privacy suif_privacy_of(const suif_part *loop, const zot_object *variable);

#pragma GCC visibility pop
#endif
