/* Passes that crash, or break the IR, in the procedure that their option `in` names. */
#include <passes/plugin.h>
#include <passes/property.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <suif/c_classes.h>
#include <sys/mman.h>
#include <zot/walk.h>

enum { FRAME = 128 << 10 };

static void *touch_forbidden_page(void *data)
{
    *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0) = 1;
    return data;
}

static int descend(const volatile char *above)
{
    volatile char frame[FRAME];
    frame[0] = *above;
    return frame[0] ? descend(frame) + frame[0] : 0;
}

static bool crash(suif_run *run, zot_object *procedure)
{
    if (strcmp(pyg_sto_name(pyg_definition_symbol(procedure)), suif_option_string(run, "in")) != 0)
        return true;
    pthread_t thread;
    switch (*suif_option_string(run, "how")) {
    case 'a': abort();
    case 'b': return raise(SIGBUS) == 0;
    case 'f': return raise(SIGFPE) == 0;
    case 'i': return raise(SIGILL) == 0;
    case 'o': return descend(&(char){1}) > 0;
    case 't':
        return pthread_create(&thread, NULL, touch_forbidden_page, NULL) == 0 &&
               pthread_join(thread, NULL) == 0;
    case 'v':
        return pyg_statement_list_append_statements(pyg_procedure_body(procedure),
                                                    suif_c_new_break(suif_run_context(run)));
    default: return touch_forbidden_page(run) != NULL;
    }
}

static bool crash_in_program(suif_run *run, zot_object *file_set)
{
    return touch_forbidden_page(run) != file_set;
}

static const zot_object *crash_without_victim(const zot_object *file_set)
{
    ZOT_EACH (procedure, file_set, &pyg_procedure_class)
        if (strcmp(pyg_sto_name(pyg_definition_symbol(procedure)), "victim") == 0)
            return NULL;
    return touch_forbidden_page(NULL);
}

static const suif_property has_victim = {.name = "has_victim",
                                         .help = "Its checker crashes if it does not hold.",
                                         .find_breach = crash_without_victim};

static bool record(suif_run *run, zot_object *file_set)
{
    (void)run;
    suif_record_property(file_set, has_victim.name);
    return true;
}

static const suif_option options[] = {
    {.name = "in", .type = SUIF_OPTION_STRING, .default_value = "victim", .help = "The procedure."},
    {.name = "how",
     .type = SUIF_OPTION_CHOICE,
     .default_value = "segv",
     .help = "The fault.",
     .choices = "segv abort bus fpe ill overflow thread verify"},
    {0},
};

static const suif_pass passes[] = {
    {"crash", "Crashes.", .options = options, .preserves = "*", .procedure = crash,
     .is_local = true},
    {"crash-nonlocal", "Crashes.", .options = options, .preserves = "*", .procedure = crash},
    {"crash-program", "Crashes.", .program = crash_in_program},
    {"set-trap", "Records has_victim.", .preserves = "*", .program = record},
};

static bool register_all(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(passes); i++)
        if (!suif_add_pass(session, &passes[i]))
            return false;
    return suif_add_property(session, &has_victim);
}

SUIF_PLUGIN(register_all)
