/* Dialect properties: checking them, requiring them and supplying them. */
#ifndef FRAMEWORK_REQUIREMENTS_H
#define FRAMEWORK_REQUIREMENTS_H

#include "pipeline.h"

/* What is known of one property in one program. */
typedef struct framework_finding {
    const suif_property *property;
    const char *culprit;   /* the class of an object that breaks it, or NULL */
    sty_position where;    /* of that object */
    const char *procedure; /* that holds it, or NULL */
    bool is_missing;       /* set by framework_examine: it is broken, or nothing can vouch for it */
    const suif_pass *needer; /* whose spared procedures are not judged; may be NULL */
    bool is_partial;         /* there was such a procedure */
    const char *reason;      /* what follows the culprit in a message; may be empty */
} framework_finding;

/* property.c */

/* Whether the file set has a record that can be trusted. */
bool framework_is_known_to_hold(const zot_object *file_set, const suif_property *property);

/* checking.c */

bool framework_has_checker(const suif_property *property);
/* For a property with `is_of_files`. NULL if it holds. */
const zot_object *framework_find_breaking_file(const suif_property *property,
                                               const zot_object *file_set);
/* Fills in a finding of which only the property and needer are set. With `only`, objects are judged
 * in those definitions alone. False, with a report, if the program cannot be read or is unsound. */
bool framework_run_checker(suif_pipeline *pipeline, const zot_object *file_set, const char *only,
                           framework_finding *finding);
/* As suif_verify, but blames the run that has just ended, unless that is NULL. */
bool framework_verify(const suif_session *session, const zot_object *file_set,
                      const suif_run *claimant);
/* Whether the object stands between the root and the definitions of its files. */
bool framework_is_outline(const zot_object *object);

/* requirements.c */

bool framework_preserves(const suif_pass *pass, const char *property);
/* The transformation at `index`, or just past the last of them, the pipeline's `result`. */
const suif_pass *framework_stage(const suif_pipeline *pipeline, size_t index);
/* What messages call it. The caller frees the text. */
char *framework_name_stage(const suif_pipeline *pipeline, const suif_pass *pass);
/* Finds whether the program has a property that a stage needs, and records nothing. False, with a
 * report, if that cannot be told. */
bool framework_examine(suif_pipeline *pipeline, const zot_object *file_set, const suif_pass *pass,
                       const char *name, framework_finding *finding);
/* What can be told of the properties from the descriptors alone. */
bool framework_check_order(const suif_pipeline *pipeline);
/* Settles every requirement that falls to the input. */
bool framework_check_input(suif_pipeline *pipeline, zot_object *file_set);
/* Settles the requirements of the stage that is about to start. */
bool framework_check_needs(suif_pipeline *pipeline, const suif_pass *pass, zot_object *file_set);
/* Brings the record up to date after a run that succeeded. */
void framework_record_effects(const suif_run *run, zot_object *file_set);

/* supply.c */

/* Lists the passes that the plan may have added. */
void framework_enlist_suppliers(suif_pipeline *pipeline);
bool framework_can_supply(const suif_pipeline *pipeline, const suif_pass *needer,
                          const char *property);
/* Runs the passes that supply what a stage lacks, as far as there are any. */
bool framework_supply(suif_pipeline *pipeline, zot_object **file_set, size_t index);

/* sources.c */
void framework_forget_sources(zot_object *file_set);

#endif
