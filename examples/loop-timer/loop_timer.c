/* A pass that makes a program report how long each of its loops took. */
#include <passes/plugin.h>
#include <passes/rewrite.h>

static bool time_loops(suif_run *run, zot_object *procedure)
{
    const char *timed = "{ long start = clock(); $1;"
                        "  dprintf(2, \"loop at line %d: %ld ticks\\n\", $2, clock() - start); }";
    ZOT_EACH (loop, procedure, &suif_loop_class) {
        zot_object *line = suif_int(run, zot_position(loop).line);
        if (!suif_declare(run, loop, "long clock(void); int dprintf(int, const char *, ...);") ||
            !suif_replace(run, loop, timed, SUIF_HOLES(loop, line)))
            return false;
    }
    return true;
}

static const suif_pass pass = {
    .name = "loop-timer", .help = "Times every loop.", .procedure = time_loops};

static bool add_pass(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
SUIF_PLUGIN(add_pass)
