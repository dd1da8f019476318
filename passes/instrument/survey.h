/* The sites of a procedure where instrument-loops may add code, in the order of its text. */
#ifndef INSTRUMENT_SURVEY_H
#define INSTRUMENT_SURVEY_H

#include <passes/pass.h>
#include <sty/map.h>

/* A procedure, or a loop within an OpenMP construct, which needs a frame that is its thread's. */
typedef struct region {
    zot_object *root;
    zot_object *frame, *list;     /* made when first needed, and the statements that it serves */
    zot_object *last_declaration; /* of the frame, and then of the counters */
} region;

typedef enum site_kind { LOOP, RETURN, LABEL, CASE, SETJMP } site_kind;

/* Where a statement stands. Regions and loops are indices, and NONE if there is none. */
typedef struct place {
    size_t region, loop;
    size_t switch_loop; /* the loop around the nearest switch */
    bool in_setjmp_switch;
    const char *obstacle; /* why nothing may be added here */
} place;

typedef struct site {
    site_kind kind;
    zot_object *statement;
    place at;
    zot_object *counters; /* of a loop */
} site;

typedef struct jump {
    const zot_object *label;
    place from; /* with no region unless its source is known */
} jump;

typedef struct survey {
    suif_run *run;
    zot_object *procedure;
    STY_VECTOR(region) regions;
    STY_VECTOR(site) sites;
    STY_VECTOR(jump) jumps;
    zot_objects others; /* that may refer to a label in some way that is not known */
    sty_map label_sites;
    sty_map landings;              /* the labels that other loops jump to */
    const zot_object *last_setjmp; /* the statement */
    bool is_fortran, takes_do_once;
} survey;

#define NONE SIZE_MAX

/* A quick look at the parts of a C procedure. If false, a survey would find and say nothing. */
bool instrument_needs_survey(const suif_run *run, const zot_objects *parts);
/* Fills in `all`, and notes the loops that must be skipped. False if there is nothing to do. */
bool instrument_survey(survey *all, suif_run *run, zot_object *procedure);
/* The remark for a loop that has been done. */
void instrument_remark(const survey *all, const zot_object *loop, const char *procedure);
void instrument_release_survey(survey *all);

#endif
