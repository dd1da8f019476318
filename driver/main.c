/* The suif command: picks a subcommand, and runs it where neither depth nor lack of memory can
 * crash it. */
#include "driver.h"

#include <errno.h>
#include <sty/process.h>
#include <sty/spelling.h>
#include <unistd.h>
#include <zot/file.h>

enum { SUMMARY_MARGIN = 18 };

static const driver_command *const commands[] = {
    &driver_run,  &driver_link,     &driver_dump, &driver_verify, &driver_info,
    &driver_diff, &driver_query,    &driver_exec, &driver_reduce, &driver_cc,
    &driver_list, &driver_describe, &driver_new,
};

typedef struct invocation {
    driver_call call;
    char *const *arguments;
    driver_status status;
} invocation;

static void print_overview(sty_ion *out)
{
    sty_put(out, "usage: suif COMMAND [ARGUMENT]...\n\n"
                 "Reads programs, keeps them in IR files, transforms them, and prints them "
                 "back.\n\ncommands:\n");
    for (size_t i = 0; i < STY_COUNT(commands); i++) {
        const driver_command *command = commands[i];
        char *usage = sty_format("  %s %s%s%s", command->name, command->operand,
                                 command->second_operand ? " " : "",
                                 command->second_operand ? command->second_operand : "");
        sty_put(out, usage);
        driver_put_paragraph(out, command->summary, strlen(usage), SUMMARY_MARGIN);
        sty_free(usage);
    }
    sty_put(out, "\noptions:\n"
                 "  -h, --help      show this help; after a command, show that command's\n"
                 "  --version       show the version\n\n"
                 "example:\n"
                 "  suif run prog.c -o prog.suif\n"
                 "  suif run prog.suif -p instrument-loops -o timed.c\n");
}

static const driver_command *find_command(sty_therapist *doc, const char *name)
{
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < STY_COUNT(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        sty_guess_consider(&guess, commands[i]->name);
    }
    sty_guess_consider(&guess, "--help");
    sty_guess_consider(&guess, "--version");
    sty_error(doc, STY_NOWHERE, "unknown %s '%s'%s", name[0] == '-' ? "option" : "command", name,
              guess.best ? sty_guess_hint(&guess) : "; see 'suif --help'");
    return NULL;
}

static driver_status show_help(driver_call *call, const char *topic)
{
    const driver_command *command = topic ? find_command(call->doc, topic) : NULL;
    if (command)
        driver_print_help(&call->out, command);
    else if (!topic)
        print_overview(&call->out);
    return command || !topic ? DRIVER_SUCCESS : DRIVER_MISUSE;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* Through a link such as suif-cc, cc or gcc. */
static bool is_called_as_compiler(const char *program)
{
    size_t size = program ? strlen(program) : 0;
    return size >= 2 && strcmp(program + size - 2, "cc") == 0;
}

static driver_status perform(driver_call *call, const driver_command *command, char *const *words)
{
    call->session = suif_session_new(call->doc);
    if (!call->session)
        return DRIVER_FAILURE;
    call->words = words;
    bool is_raw = command->takes_any_words && !(words[0] && !words[1] && asks_for_help(words[0]));
    if (!is_raw && !driver_parse(call, command, words))
        return sty_error_count(call->doc) > 0 ? DRIVER_MISUSE : DRIVER_SUCCESS;
    /* Under exec, signals belong to the program that is run. */
    if (command != &driver_exec)
        driver_watch_for_faults(call, command, !is_called_as_compiler(call->program));
    return is_raw || driver_load(call) ? command->run(call) : DRIVER_FAILURE;
}

static driver_status dispatch(driver_call *call, char *const *arguments)
{
    if (is_called_as_compiler(call->program))
        return perform(call, &driver_cc, arguments);
    const char *word = arguments[0];
    if (!word) {
        call->out = sty_ion_to_descriptor(STDERR_FILENO);
        print_overview(&call->out);
        return DRIVER_MISUSE;
    }
    if (asks_for_help(word) || strcmp(word, "help") == 0)
        return show_help(call, arguments[1]);
    if (strcmp(word, "--version") == 0) {
        sty_print(&call->out, "suif %s (file format %d)\n", SUIF_VERSION, ZOT_FORMAT_VERSION);
        return DRIVER_SUCCESS;
    }
    const driver_command *command = find_command(call->doc, word);
    if (!command)
        return DRIVER_MISUSE;
    return perform(call, command, arguments + 1);
}

static void invoke(void *data)
{
    invocation *now = data;
    driver_call *call = &now->call;
    now->status = dispatch(call, now->arguments);
    if (!sty_ion_flush(&call->out) && call->out.error != EPIPE) {
        sty_error(call->doc, STY_IN_FILE("<stdout>"), "cannot write: %s",
                  strerror(call->out.error));
        now->status = DRIVER_FAILURE;
    }
}

/* The system frees the program faster than we can, but the leak checker needs to see it done. */
static void release(driver_call *call)
{
    driver_stop_watching();
    suif_pipeline_free(call->pipeline);
    STY_RELEASE(&call->more_inputs);
    STY_RELEASE(&call->passes);
    STY_RELEASE(&call->settings);
    STY_RELEASE(&call->preprocessor);
    STY_RELEASE(&call->loads);
    STY_RELEASE(&call->required);
    STY_RELEASE(&call->watched);
    STY_RELEASE(&call->libraries);
    STY_RELEASE(&call->pipeline_files);
    sty_ion_release(&call->out);
    if (!FREES_AT_EXIT)
        return;
    suif_session_free(call->session);
    sty_therapist_free(call->doc);
}

int main(int count, char **arguments)
{
    driver_prepare_heap();
    invocation now = {
        .call = {.doc = sty_therapist_new("suif"),
                 .program = arguments[0],
                 .out = sty_ion_to_descriptor(STDOUT_FILENO)},
        .arguments = arguments + (count > 0),
    };
    if (!sty_run_deep(invoke, &now)) {
        sty_error(now.call.doc, STY_NOWHERE, "out of memory");
        now.status = DRIVER_FAILURE;
    }
    release(&now.call);
    return (int)now.status;
}
