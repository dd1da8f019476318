/* suif cc: a stand-in for the C compiler. */
#include "driver.h"

#include <passes/compiler.h>

/* These are for the help. The library finds them among the compiler's. */
static const sty_option options[] = {
    STY_OPTION(OPTION_PASS, "--passes", NULL, "PASS[,PASS]",
               "passes to run, after those of SUIF_PASSES"),
    STY_OPTION(OPTION_PIPELINE, "--pipeline", NULL, "FILE", "passes and their options, from YAML"),
    STY_OPTION(OPTION_SET, "--set", NULL, "PASS.KEY=VALUE", "an option of a pass"),
    STY_OPTION(OPTION_AUTO, "--auto", NULL, NULL, "add passes that supply missing properties"),
    STY_OPTION(OPTION_VERIFY_EACH, "--verify-each", NULL, NULL,
               "check the program after every pass"),
    STY_OPTION(OPTION_EXPLAIN, "--explain", NULL, NULL, "show the remarks of the passes as notes"),
    STY_OPTION(OPTION_OUTPUT, "--keep-ir", NULL, "DIR", "save the IR of each source in DIR"),
    STY_OPTION(OPTION_SET, "--warnings", NULL, "LEVEL",
               "parser, or all, which compiles the original too"),
};

static driver_status compile(driver_call *call)
{
    return (driver_status)suif_compile(call->session, (const char *const *)call->words);
}

const driver_command driver_cc = {
    .name = "cc",
    .operand = "ARG...",
    .summary = "compile as gcc does, with each C file sent through the passes",
    .details = "Takes gcc's arguments, sends each C file through the IR and the passes in "
               "SUIF_PASSES, and hands the result to the compiler in SUIF_CC, whose exit status "
               "it passes on. Errors, warnings and dependency files come from the original "
               "source. The options below may stand among the arguments or in SUIF_PASSES. The "
               "command suif-cc is the same.",
    .options = options,
    .option_count = STY_COUNT(options),
    .takes_load = true,
    .takes_any_words = true,
    .run = compile,
};
