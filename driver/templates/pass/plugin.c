/* The pass my-name. To begin with, it makes each loop announce itself:
 *
 *     while (n > 0) ...     becomes     { printf("%s at line %d\n", "loop", 7); } while (n > 0) ...
 *
 * `suif dump --format tree input.c` shows the objects of a program with their classes, and
 * `suif describe CLASS` their fields. */
#include <passes/plugin.h>
#include <passes/snippet.h>
#include <zot/walk.h>

static bool announce_loops(suif_run *run, zot_object *procedure)
{
    const char *word = suif_option_string(run, "word");
    ZOT_EACH (loop, procedure, &suif_loop_class) {
        zot_object *line = suif_int(run, zot_position(loop).line);
        if (!suif_insert_before(run, loop,
                                "{ int printf(const char *, ...);"
                                "  printf(\"%s at line %d\\n\", $1, $2); }",
                                SUIF_HOLES(suif_string(run, word), line)))
            return false;
    }
    return true;
}

static const suif_option options[] = {
    {.name = "word", .type = SUIF_OPTION_STRING, .default_value = "loop", .help = "What to say."},
    {0},
};

static const suif_pass pass = {
    .name = "my-name",
    .help = "Makes each loop announce itself.",
    .options = options,
    .procedure = announce_loops,
};

static bool register_all(suif_session *session)
{
    return suif_add_pass(session, &pass);
}

SUIF_PLUGIN(register_all)
