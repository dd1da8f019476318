/* A band is a run of perfectly nested loops whose limits do not change in any of them. Loops are
 * numbered from the outermost, as the source has them. */
#ifndef REORDER_BAND_H
#define REORDER_BAND_H

#include "loops.h"

enum { REORDER_MOST_LOOPS = 5 };

/* Which loop stands at each depth. */
typedef struct reorder_order {
    uint8_t at[REORDER_MOST_LOOPS];
} reorder_order;

typedef struct reorder_band {
    const suif_part *loops[REORDER_MOST_LOOPS];
    uint32_t count;
} reorder_band;

typedef enum reorder_aim { REORDER_STRIDE, REORDER_PARALLEL, REORDER_SWAP } reorder_aim;

/* orders.c */
/* Finds the legal order that best serves the aim; false if it is the present one. Appends the
 * reason either way. REORDER_SWAP is for a band of two. */
bool reorder_choose(suif_run *run, const reorder_band *band, reorder_aim aim, reorder_order *order,
                    sty_ion *why);

/* permute.c */
/* All that it takes to permute a band once the models are gone. */
typedef struct reorder_permutation {
    zot_object *loops[REORDER_MOST_LOOPS];
    suif_counter headers[REORDER_MOST_LOOPS];
    bool needs_test[REORDER_MOST_LOOPS]; /* of whether it runs at all */
    uint32_t count;
    reorder_order order;
    bool saves_limits;  /* of the outermost loop */
    bool keeps_indices; /* some index is read afterwards */
} reorder_permutation;

reorder_permutation reorder_prepare(suif_run *run, const reorder_band *band, reorder_order order);
bool reorder_permute(suif_run *run, reorder_permutation *plan);

#endif
