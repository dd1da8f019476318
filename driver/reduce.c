/* suif reduce: the reducer. */
#include "driver.h"

#include <passes/reduce.h>
#include <stdlib.h>

static const sty_option options[] = {
    STY_OPTION(OPTION_TEST, "--test", NULL, "SCRIPT",
               "exits with 0 if the file that it gets is interesting"),
    STY_OPTION(OPTION_OUTPUT, "-o", "--output", "FILE", "where the best result so far is kept"),
    STY_OPTION(OPTION_TIMEOUT, "--timeout", NULL, "SECONDS",
               "a run of the script that takes longer fails"),
    STY_OPTION(OPTION_TO, "--to", NULL, "KIND", "the kind of the output, where no extension tells"),
};

static bool check_usage(driver_call *call, suif_reduction *reduction)
{
    STY_NEED(call->doc, call->script && call->plan.output, STY_NOWHERE,
             "'reduce' needs %s; see 'suif reduce --help'",
             call->script ? "-o OUT" : "--test SCRIPT");
    STY_NEED(call->doc, call->more_inputs.count == 0, STY_NOWHERE,
             "'reduce' takes one FILE; join several with 'suif link' first");
    char *end = NULL;
    *reduction = (suif_reduction){call->script, call->timeout ? strtod(call->timeout, &end) : 0};
    return STY_WANT(call->doc, !end || (!*end && reduction->seconds > 0), STY_NOWHERE,
                    "--timeout takes a number of seconds above 0, not '%s'", call->timeout);
}

static driver_status reduce(driver_call *call)
{
    suif_reduction reduction;
    if (!check_usage(call, &reduction) || !driver_plan(call))
        return DRIVER_MISUSE;
    return driver_outcome(suif_reduce(call->session, &call->plan, &reduction));
}

const driver_command driver_reduce = {
    .name = "reduce",
    .operand = "FILE",
    .summary = "shrink a program while a script accepts it",
    .details = "Makes FILE smaller for as long as 'SCRIPT CANDIDATE' exits with 0. A candidate is "
               "a valid program in a temporary folder, with the name and the kind of FILE. The "
               "output always holds the best result so far, so it is safe to stop with Ctrl-C. "
               "Both --test and -o are required.",
    .options = options,
    .option_count = STY_COUNT(options),
    .reads_program = true,
    .run = reduce,
};
