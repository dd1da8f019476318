/* suif run: a pipeline from the command line. */
#include "driver.h"

#include <unistd.h>

static const sty_option options[] = {
    STY_OPTION(OPTION_OUTPUT, "-o", "--output", "FILE",
               "where the result goes; - is standard output"),
    STY_OPTION(OPTION_COMPILE_COMMANDS, "--compile-commands", NULL, "FILE",
               "read the C files of a compile_commands.json"),
    STY_OPTION(OPTION_PASS, "-p", "--passes", "PASS[,PASS]",
               "passes to run, in order; may be repeated"),
    STY_OPTION(OPTION_PIPELINE, "--pipeline", NULL, "FILE", "passes and their options, from YAML"),
    STY_OPTION(OPTION_AUTO, "--auto", NULL, NULL, "add passes that supply missing properties"),
    STY_OPTION(OPTION_REQUIRE, "--require", NULL, "PROPERTY",
               "dialect properties that the result must have"),
    STY_OPTION(OPTION_ONLY, "--only", NULL, "NAME", "run the passes on this definition alone"),
    STY_OPTION(OPTION_VIA_DISK, "--via-disk", NULL, "DIR",
               "a process a pass, and its result a file in DIR"),
    STY_OPTION(OPTION_THREADS, "-j", "--jobs", "N",
               "work on N definitions or project files at once"),
    STY_OPTION(OPTION_VERIFY_EACH, "--verify-each", NULL, NULL,
               "check the program after every pass"),
    STY_OPTION(OPTION_PRINT_AFTER, "--print-after", NULL, "PASS",
               "show the IR after PASS, or after all"),
    STY_OPTION(OPTION_TIME_PASSES, "--time-passes", NULL, NULL, "show how long each pass took"),
    STY_OPTION(OPTION_EXPLAIN, "--explain", NULL, NULL, "show the remarks of the passes as notes"),
    STY_OPTION(OPTION_REMARKS, "--remarks", NULL, "FILE",
               "write the remarks to FILE as JSON Lines"),
    STY_OPTION(OPTION_REPORT, "--report", NULL, "FILE", "write an HTML page on what each pass did"),
    STY_OPTION(OPTION_TO, "--to", NULL, "KIND", "the kind of the output, where no extension tells"),
};

/* The name that we were started by may find another program, or none. */
static const char *own_path(const driver_call *call)
{
    static const char self[] = "/proc/self/exe";
    return access(self, X_OK) == 0 ? self : call->program;
}

static driver_status run(driver_call *call)
{
    if (call->plan.to && !call->plan.output)
        call->plan.output = "-";
    if (!driver_plan(call))
        return DRIVER_MISUSE;
    return driver_outcome(call->folder ? suif_pipeline_run_via_disk(call->pipeline, own_path(call),
                                                                    call->folder, call->loads.items)
                                       : suif_pipeline_run(call->pipeline));
}

const driver_command driver_run = {
    .name = "run",
    .operand = "INPUT...",
    .summary = "read a program, run passes, and write the result",
    .details = "Reads and links the inputs, runs the passes, and writes the result. With -o DIR/ "
               "that is a source file for each that was read. Extensions tell the kinds of "
               "files, and - is .suif unless --from or --to says otherwise. With --to alone the "
               "result goes to standard output. With neither -o nor --to nothing is written. "
               "'suif list passes' shows the passes.",
    .options = options,
    .option_count = STY_COUNT(options),
    .reads_program = true,
    .run = run,
};
