/* A plugin with a generated dialect, a property, passes and every kind of hook. */
#include <probing_classes.h>

#include <passes/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <zot/clone.h>
#include <zot/walk.h>

/* Lets tests see whether any of this file's code was run. */
__attribute__((constructor)) static void announce(void)
{
    if (getenv("PROBE_ANNOUNCES"))
        (void)puts("the plugin ran");
}

static bool verify(const zot_object *probe, sty_therapist *doc)
{
    return STY_WANT(doc, probing_probe_serial(probe) > 0, zot_position(probe),
                    "serials start at 1");
}

static void renumber(zot_object *copy, zot_object *root, sty_map *copies)
{
    (void)root;
    (void)copies;
    probing_probe_set_serial(copy, probing_probe_serial(copy) + 1);
}

static void print(const zot_object *probe, sty_ion *out)
{
    sty_print(out, "probe\nnumber %u", probing_probe_serial(probe));
}

static bool spell(const zot_object *probe, const char *language, sty_ion *out)
{
    sty_put(out, "printf(\"probe %d\\n\", $serial);\n$body");
    return strcmp(language, "c") == 0 && probing_probe_serial(probe) < 100;
}

static bool count_letters(zot_context *context, zot_brick stored, zot_brick *value)
{
    (void)context;
    value->integer = sty_int_small((int64_t)strlen(stored.string));
    return true;
}

static const zot_upgrade upgrades[] = {
    {.field = "serial", .from = ZOT_STRING, .convert = count_letters}, {0}};
static const zot_hooks hooks = {.verify = verify,
                                .close_clone = renumber,
                                .print = print,
                                .spell = spell,
                                .upgrades = upgrades};

/* Wraps each loop in a probe, and puts a clone after that. */
static bool probe_loops(suif_run *run, zot_object *procedure)
{
    ZOT_EACH_UPWARD (loop, procedure, &suif_loop_class) {
        zot_object *body = pyg_new_statement_list(suif_run_context(run));
        zot_object *probe = probing_new_probe(suif_run_context(run), 1, body);
        if (!zot_replace(loop, probe) || !pyg_statement_list_append_statements(body, loop) ||
            !zot_insert_after(probe, zot_clone(probe, NULL)))
            return false;
    }
    return true;
}

static const zot_object *find_loop(const zot_object *file_set)
{
    return zot_walk_first(file_set, &suif_loop_class);
}

static bool do_nothing(suif_run *run, zot_object *file_set)
{
    return run && file_set;
}

static const suif_property loop_free = {
    .name = "loop_free", .help = "There is no loop.", .find_breach = find_loop};
static const suif_pass passes[] = {
    {.name = "probe-loops",
     .help = "Probes loops.",
     .needs = "no_probes",
     .procedure = probe_loops},
    {.name = "need-loop-free",
     .help = "Does nothing.",
     .needs = "loop_free",
     .program = do_nothing},
};

static bool register_all(suif_session *session)
{
    if (!suif_add_dialect(session, &probing_dialect))
        return false;
    zot_add_hooks(suif_session_context(session), &probing_probe_class, &hooks);
    return suif_add_property(session, &loop_free) && suif_add_pass(session, &passes[0]) &&
           suif_add_pass(session, &passes[1]);
}

SUIF_PLUGIN(register_all)
