/* Two passes with a mistake in each, to show how suif reports them. */
#include <passes/plugin.h>
#include <passes/rewrite.h>
#include <signal.h>
#include <zot/walk.h>

static bool use_undeclared(suif_run *run, zot_object *procedure)
{
    ZOT_EACH (loop, procedure, &suif_loop_class)
        if (!suif_insert_before(run, loop, "getpid();", NULL))
            return false;
    return true;
}

static bool crash(suif_run *run, zot_object *procedure)
{
    return raise(SIGFPE) == 0;
}

static const suif_pass passes[] = {
    {.name = "undeclared", .help = "Calls what is not declared.", .procedure = use_undeclared},
    {.name = "crash", .help = "Dies of a signal.", .procedure = crash},
};

static bool register_all(suif_session *session)
{
    return suif_add_pass(session, &passes[0]) && suif_add_pass(session, &passes[1]);
}

SUIF_PLUGIN(register_all)
