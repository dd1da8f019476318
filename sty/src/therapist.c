/* Reports reach the listener one at a time. The default listener composes a whole diagnostic
 * before writing it, so that those of several processes do not mix. */
#include <sty/harmless.h>
#include <sty/therapist.h>

#include "descriptor.h"
#include "excerpt.h"
#include "lock.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#define BOLD "\033[1m"
#define PLAIN "\033[0m"

struct sty_therapist {
    sty_listener *listener, *bystander;
    void *listener_data, *bystander_data;
    atomic_size_t errors;
    pthread_mutex_t lock; /* recursive, as a listener may report */
    char program[];
};

typedef struct report {
    sty_therapist *doc;
    sty_severity severity;
    sty_position where;
    const char *message;
} report;

typedef struct diversion {
    const sty_therapist *doc;
    sty_listener *listener;
    void *data;
} diversion;

static _Thread_local diversion diverted;

static const struct {
    const char *name, *colour;
} severities[] = {
    [STY_NOTE] = {"note", "\033[1;36m"},
    [STY_WARNING] = {"warning", "\033[1;35m"},
    [STY_ERROR] = {"error", "\033[1;31m"},
};

static bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void put_position(sty_ion *out, const sty_therapist *doc, sty_position where)
{
    const char *name = where.file ? where.file : doc->program;
    sty_put_harmless(out, name, strlen(name));
    if (where.file && where.line > 0) {
        sty_print(out, ":%u", where.line);
        if (where.column > 0)
            sty_print(out, ":%u", where.column);
    }
}

static void put_lines(sty_ion *out, const char *text)
{
    do {
        size_t size = strcspn(text, "\n");
        sty_put_harmless(out, text, size);
        sty_put_char(out, '\n');
        text += size + (text[size] == '\n');
    } while (*text);
}

static void print_diagnostic(void *data, sty_severity severity, sty_position where,
                             const char *message)
{
    bool colour = wants_colour();
    sty_ion text = {0};
    sty_put(&text, colour ? BOLD : "");
    put_position(&text, data, where);
    sty_print(&text, ": %s%s:%s ", colour ? severities[severity].colour : "",
              severities[severity].name, colour ? PLAIN : "");
    put_lines(&text, message);
    sty_put_excerpt(&text, where, colour ? "\033[1;32m^" PLAIN : "^");
    sty_write_all(STDERR_FILENO, text.bytes, text.size);
    sty_ion_release(&text);
}

sty_therapist *sty_therapist_new(const char *program)
{
    size_t size = strlen(program) + 1;
    sty_therapist *doc = sty_alloc(sizeof *doc + size);
    memcpy(doc->program, program, size);
    atomic_init(&doc->errors, 0);
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&doc->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);
    sty_therapist_listen(doc, NULL, NULL);
    sty_therapist_overhear(doc, NULL, NULL);
    return doc;
}

void sty_therapist_free(sty_therapist *doc)
{
    if (!doc)
        return;
    pthread_mutex_destroy(&doc->lock);
    sty_free(doc);
}

void sty_therapist_listen(sty_therapist *doc, sty_listener *listener, void *data)
{
    pthread_mutex_lock(&doc->lock);
    doc->listener = listener ? listener : print_diagnostic;
    doc->listener_data = listener ? data : doc;
    pthread_mutex_unlock(&doc->lock);
}

void sty_therapist_overhear(sty_therapist *doc, sty_listener *listener, void *data)
{
    pthread_mutex_lock(&doc->lock);
    doc->bystander = listener;
    doc->bystander_data = data;
    pthread_mutex_unlock(&doc->lock);
}

void sty_therapist_divert(const sty_therapist *doc, sty_listener *listener, void *data)
{
    diverted = (diversion){listener ? doc : NULL, listener, data};
}

size_t sty_error_count(const sty_therapist *doc)
{
    return atomic_load(&doc->errors);
}

static void deliver(void *data)
{
    const report *heard = data;
    const sty_therapist *doc = heard->doc;
    doc->listener(doc->listener_data, heard->severity, heard->where, heard->message);
    if (doc->bystander)
        doc->bystander(doc->bystander_data, heard->severity, heard->where, heard->message);
}

void sty_vreport(sty_therapist *doc, sty_severity severity, sty_position where, const char *format,
                 va_list arguments)
{
    if (severity == STY_ERROR && doc != diverted.doc)
        atomic_fetch_add(&doc->errors, 1);
    sty_ion message = {0};
    sty_vprint(&message, format, arguments);
    if (doc == diverted.doc)
        diverted.listener(diverted.data, severity, where, sty_ion_text(&message));
    else
        sty_run_locked(&doc->lock, deliver,
                       &(report){doc, severity, where, sty_ion_text(&message)});
    sty_ion_release(&message);
}

bool sty_error(sty_therapist *doc, sty_position where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sty_vreport(doc, STY_ERROR, where, format, arguments);
    va_end(arguments);
    return false;
}

void sty_warning(sty_therapist *doc, sty_position where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sty_vreport(doc, STY_WARNING, where, format, arguments);
    va_end(arguments);
}

void sty_note(sty_therapist *doc, sty_position where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sty_vreport(doc, STY_NOTE, where, format, arguments);
    va_end(arguments);
}
