/* suif exec: the interpreter. */
#include "driver.h"

static const sty_option options[] = {
    STY_OPTION(OPTION_TRACE, "--trace", NULL, NULL, "show each step on standard error"),
    STY_OPTION(OPTION_MAX_STEPS, "--max-steps", NULL, "N", "stop with an error after N steps"),
    STY_OPTION(OPTION_LIBRARY, "--library", NULL, "FILE",
               "a shared library to call; may be repeated"),
    STY_OPTION(OPTION_PASS, "-p", "--passes", "PASS[,PASS]",
               "passes to run first, in order; may be repeated"),
    STY_OPTION(OPTION_AUTO, "--auto", NULL, NULL, "add passes that supply missing properties"),
};

static driver_status exec(driver_call *call)
{
    if (!driver_plan(call))
        return DRIVER_MISUSE;
    driver_words arguments = {0};
    STY_PUSH(&arguments, call->operand);
    for (char *const *word = call->passed_words; word && *word; word++)
        STY_PUSH(&arguments, *word);
    STY_PUSH(&arguments, NULL);
    STY_PUSH(&call->libraries, NULL);
    call->execution.arguments = arguments.items;
    call->execution.libraries = call->libraries.items;
    suif_exec(call->pipeline, &call->execution);
    STY_RELEASE(&arguments);
    return DRIVER_FAILURE;
}

const driver_command driver_exec = {
    .name = "exec",
    .operand = "FILE...",
    .summary = "run a program in the interpreter",
    .details = "Links the files and runs their main, whatever form the code is in. The words after "
               "-- are the program's arguments, and its exit status is passed on. This is no "
               "sandbox: the program can do all that you can.",
    .options = options,
    .option_count = STY_COUNT(options),
    .reads_program = true,
    .passes_words_on = true,
    .run = exec,
};
