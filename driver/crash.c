/* When a pass crashes or breaks the IR: says which, and gives a command that does it again. The
 * command is this one, so that no option can be missed. It is quoted beforehand, and the handler
 * only writes. */
#include "driver.h"

#include <ctype.h>
#include <limits.h>
#include <passes/fault.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIGNAL_STACK = 128 << 10, DECIMAL = 10 };

static const struct {
    int number;
    const char *text;
} crashes[] = {
    {SIGSEGV, "SIGSEGV (a bad access to memory, or a stack overflow)"},
    {SIGBUS, "SIGBUS (a bad access to memory)"},
    {SIGFPE, "SIGFPE (an arithmetic fault)"},
    {SIGILL, "SIGILL (an illegal instruction)"},
    {SIGTRAP, "SIGTRAP (a trap)"},
    {SIGABRT, "SIGABRT (an abort, or a failed assertion)"},
};

/* A handler has no argument to reach it by. */
static struct {
    const driver_call *call;
    const char *start, *rest; /* up to the subcommand, and what follows it */
    const char *harmless;     /* `rest` with no output kept; NULL unless --only may be added */
    bool lacks_format;        /* `harmless` needs a --to */
    bool reads_standard_input;
    struct sigaction old_actions[STY_COUNT(crashes)];
} watch;

static int write_errors(void *data, const char *bytes, size_t size)
{
    (void)data;
    for (ssize_t done; size > 0 && (done = write(STDERR_FILENO, bytes, size)) > 0; bytes += done)
        size -= (size_t)done;
    return 0;
}

static int append(void *ion, const char *bytes, size_t size)
{
    sty_put_bytes(ion, bytes, size);
    return 0;
}

static void say(const char *text)
{
    write_errors(NULL, text, strlen(text));
}

static void say_number(uint32_t number)
{
    char digits[sizeof "4294967295"] = {0}, *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + (number % DECIMAL));
    while (number /= DECIMAL);
    say(first);
}

/* For a POSIX shell. */
static void quote(const char *word, sty_sink *put, void *data)
{
    const char *odd = word;
    while (*odd && isascii(*odd) && (isalnum((unsigned char)*odd) || strchr("+,-./:=@_", *odd)))
        odd++;
    if (*word && !*odd) {
        put(data, word, strlen(word));
        return;
    }
    put(data, "'", 1);
    for (const char *end; (end = strchr(word, '\'')); word = end + 1) {
        put(data, word, (size_t)(end - word));
        put(data, "'\\''", strlen("'\\''"));
    }
    put(data, word, strlen(word));
    put(data, "'", 1);
}

static void say_command(void *data, const suif_fault *fault)
{
    (void)data;
    bool narrows = fault->is_separable && watch.harmless;
    say("suif: note: to reproduce it, run this");
    say(watch.reads_standard_input ? " with the same standard input:\n  " : ":\n  ");
    say(watch.start);
    if (narrows) {
        say(" --only=");
        quote(fault->definition, write_errors, NULL);
    }
    if (narrows && watch.lacks_format && fault->output_format) {
        say(" --to=");
        quote(fault->output_format, write_errors, NULL);
    }
    say(narrows ? watch.harmless : watch.rest);
    say("\n");
}

static void say_crash(const suif_fault *fault, const char *signal_text)
{
    say(fault->where.file ? fault->where.file : "suif");
    if (fault->where.file && fault->where.line) {
        say(":");
        say_number(fault->where.line);
        say(":");
        say_number(fault->where.column);
    }
    say(fault->pass ? ": error: pass '" : ": error: crashed outside any pass");
    if (fault->pass) {
        say(fault->pass);
        say("' crashed");
    }
    if (fault->definition) {
        say(fault->is_procedure ? " in procedure '" : " in variable '");
        say(fault->definition);
        say("'");
    }
    say(": ");
    say(signal_text);
    say("\n");
}

/* The process still dies of the signal, so that its status, a core file and a sanitizer's report
 * are what they would have been. */
static void handle(int number, siginfo_t *information, void *context)
{
    static atomic_flag is_taken = ATOMIC_FLAG_INIT;
    (void)context;
    while (atomic_flag_test_and_set(&is_taken))
        pause();
    suif_unlink_temporaries(watch.call->session);
    suif_fault fault = suif_current_fault(watch.call->session);
    bool is_from_outside = information->si_code == SI_USER && information->si_pid != getpid();
    for (size_t i = 0; !is_from_outside && i < STY_COUNT(crashes); i++)
        if (crashes[i].number == number)
            say_crash(&fault, crashes[i].text);
    if (watch.call->plan.report && !watch.call->folder)
        say("suif: note: no report is written; with --via-disk DIR it outlives a crash\n");
    if (!is_from_outside)
        say_command(NULL, &fault);
    driver_stop_watching();
    (void)raise(number);
}

static const char *keep_text(sty_ion *text)
{
    const char *kept = driver_keep(watch.call, sty_copy_text(sty_ion_text(text)));
    sty_ion_release(text);
    return kept;
}

/* A build runs its compiler in folders that the reader of its log may not know. */
static const char *quote_start(const driver_command *command, bool is_named)
{
    static const char *const variables[] = {"SUIF_PLUGIN_PATH", "SUIF_CC", "SUIF_FC",
                                            "SUIF_PASSES"};
    sty_ion text = {0};
    char path[PATH_MAX] = {0};
    if (command == &driver_cc && getcwd(path, sizeof path)) {
        sty_put(&text, "cd ");
        quote(path, append, &text);
        sty_put(&text, " && ");
    }
    for (size_t i = 0; i < STY_COUNT(variables); i++) {
        const char *value = getenv(variables[i]);
        if (!value)
            continue;
        sty_print(&text, "%s=", variables[i]);
        quote(value, append, &text);
        sty_put_char(&text, ' ');
    }
    /* The processes of --via-disk are started by a name that only they can use. */
    const char *program = watch.call->program;
    memset(path, 0, sizeof path);
    if (strcmp(program, "/proc/self/exe") == 0 && readlink(program, path, sizeof path - 1) > 0)
        program = path;
    quote(program, append, &text);
    if (is_named)
        sty_print(&text, " %s", command->name);
    return keep_text(&text);
}

static const char *quote_rest(const char *const *dropped, size_t count)
{
    sty_ion text = {0};
    for (char *const *word = watch.call->words; *word; word++) {
        /* An option's value is a word, or the end of one. */
        size_t size = strlen(*word), kept = size;
        for (size_t i = 0; i < count; i++)
            if (dropped[i] && strlen(dropped[i]) <= size &&
                dropped[i] == *word + size - strlen(dropped[i]))
                kept = size - strlen(dropped[i]);
        char *changed = sty_format("%.*s%s", (int)kept, *word, kept < size ? "/dev/null" : "");
        sty_put_char(&text, ' ');
        quote(changed, append, &text);
        sty_free(changed);
    }
    return keep_text(&text);
}

static bool reads_standard_input(const driver_call *call, const driver_command *command)
{
    for (char *const *word = call->words; *word; word++)
        if (strcmp(*word, "-") == 0 && *word != call->plan.output &&
            !(command == &driver_cc && word > call->words && strcmp(word[-1], "-o") == 0))
            return true;
    return false;
}

void driver_watch_for_faults(const driver_call *call, const driver_command *command, bool is_named)
{
    static char stack[SIGNAL_STACK];
    watch.call = call;
    watch.start = quote_start(command, is_named);
    watch.rest = quote_rest(NULL, 0);
    /* Once the pass is mended, a run with --only must not replace the whole program's output. */
    const char *const outputs[] = {call->plan.output, call->plan.remarks, call->plan.report};
    watch.harmless = command == &driver_run ? quote_rest(outputs, STY_COUNT(outputs)) : NULL;
    watch.lacks_format = !call->plan.to;
    watch.reads_standard_input = reads_standard_input(call, command);
    suif_listen_for_faults(call->session, say_command, NULL);

    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < STY_COUNT(crashes); i++)
        sigaddset(&action.sa_mask, crashes[i].number);
    for (size_t i = 0; i < STY_COUNT(crashes); i++)
        sigaction(crashes[i].number, &action, &watch.old_actions[i]);
}

void driver_stop_watching(void)
{
    for (size_t i = 0; watch.call && i < STY_COUNT(crashes); i++)
        sigaction(crashes[i].number, &watch.old_actions[i], NULL);
}
