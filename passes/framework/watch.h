/* What a plan may ask to be shown of a run: checks, dumps, times and the report. */
#ifndef FRAMEWORK_WATCH_H
#define FRAMEWORK_WATCH_H

#include "pipeline.h"

/* watch.c: each does nothing unless the plan asks for it. */

bool framework_verify_after(const suif_run *run, const zot_object *file_set);
/* Takes note of a name given to --print-after. False, with a report, if no run has it. */
bool framework_watch(suif_pipeline *pipeline, const char *name);
bool framework_print_after(const suif_run *run, const zot_object *file_set);
framework_time framework_now(void);
void framework_note_time(const suif_run *run, framework_time start);
/* Prints the times that were noted, and forgets them. */
void framework_print_times(suif_pipeline *pipeline);

/* report.c: each does nothing unless the plan asks for a report. */

/* Opens its file, if that is not open. */
bool framework_open_report(suif_pipeline *pipeline);
/* For what does not pass through the therapist. */
void framework_report_diagnostic(suif_pipeline *pipeline, sty_severity severity, sty_position where,
                                 const char *message);
/* Ends the run's turn. The file set is NULL for a back end. Gives `succeeded`, or false, with a
 * report, if a unit is damaged. */
bool framework_report_turn(const suif_run *run, const zot_object *file_set, bool succeeded);
/* Writes the file. The file set is NULL if none was read. False, with a report, on failure. */
bool framework_close_report(suif_pipeline *pipeline, zot_object *file_set, bool succeeded);
void framework_abandon_report(suif_pipeline *pipeline);

#endif
