/* What the passes on loops ask of a procedure: who accesses what inside a statement, and whether
 * control can come into its middle. It describes the procedure as it was when it was made. */
#ifndef NORMALIZE_LOOPS_SURVEY_H
#define NORMALIZE_LOOPS_SURVEY_H

#include <passes/flow.h>
#include <sty/map.h>

typedef struct loops_survey {
    const suif_flow *flow;
    sty_map last_access;    /* for each object, one more than the number of its last access */
    uint32_t *earlier;      /* for each access, its object's one before, or SUIF_NONE */
    sty_map label_mentions; /* how often each label is named */
} loops_survey;

typedef STY_VECTOR(uint32_t) loops_accesses;

void loops_start_survey(loops_survey *survey, suif_run *run, zot_object *procedure);
void loops_end_survey(loops_survey *survey);
/* Appends the accesses that the object itself makes. */
void loops_collect_accesses(const loops_survey *survey, const zot_object *object,
                            loops_accesses *into);
/* The label that the object places, of its possible two; or NULL. */
zot_object *loops_label_placed_by(const zot_object *object, unsigned which);
/* Whether a jump or a `switch` outside the loop, or a computed jump, may lead into it. */
bool loops_is_entered_inside(const loops_survey *survey, const zot_object *loop);

bool loops_register_normalize(suif_session *session);
bool loops_register_outline(suif_session *session);

#endif
