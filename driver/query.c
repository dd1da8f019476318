/* suif query: finds code by a pattern, a class or a name. */
#include "driver.h"

#include <passes/pattern.h>

static driver_status query(driver_call *call)
{
    if (!driver_plan(call))
        return DRIVER_MISUSE;
    suif_query_outcome outcome = suif_query(call->pipeline, call->second_operand, &call->out);
    return outcome == SUIF_QUERY_BAD_PATTERN ? DRIVER_MISUSE
                                             : driver_outcome(outcome == SUIF_QUERY_DONE);
}

const driver_command driver_query = {
    .name = "query",
    .operand = "FILE...",
    .second_operand = "PATTERN",
    .summary = "find code by a pattern, a class or a name",
    .details = "Prints file:line:column: text for each match in FILE, outside system headers. "
               "PATTERN is an expression or statement with holes, such as 'memcpy($1, $2, "
               "sizeof($3))'; or a class, such as while_statement; or a name whose uses are "
               "wanted. A hole that comes twice matches equal code, $_ matches anything, and $... "
               "any number of arguments or statements. Put -- before a pattern that starts with -.",
    .reads_program = true,
    .run = query,
};
