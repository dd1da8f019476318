/* A plugin for dialects that stay in YAML: hooks for a class, and a pass that needs a property. */
#include <passes/plugin.h>

static int64_t budget_of(const zot_object *timed)
{
    return sty_int_to_i64(zot_get(timed, (unsigned)zot_find_field(timed, "budget"), 0).integer);
}

static bool verify(const zot_object *timed, sty_therapist *doc)
{
    return STY_WANT(doc, budget_of(timed) >= 0, zot_position(timed), "a budget cannot be negative");
}

static void print(const zot_object *timed, sty_ion *out)
{
    sty_print(out, "%lld ms", (long long)budget_of(timed));
}

static bool do_nothing(suif_run *run, zot_object *file_set)
{
    return run && file_set;
}

static bool register_all(suif_session *session)
{
    static const zot_hooks hooks = {.verify = verify, .print = print};
    static const suif_pass pass = {.name = "need-strict",
                                   .help = "Does nothing.",
                                   .needs = "strict",
                                   .preserves = "*",
                                   .program = do_nothing};
    return zot_add_hooks_by_name(suif_session_context(session), "timed_statement", &hooks) &&
           suif_add_pass(session, &pass);
}

SUIF_PLUGIN(register_all)
