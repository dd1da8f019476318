/* The therapist hears every complaint. By default it prints `file:line:column: error: ...` on
 * standard error, with the source line and a caret. Several threads may report at once. */
#ifndef STY_THERAPIST_H
#define STY_THERAPIST_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)

/* Lines and columns count from 1; columns count bytes. NULL and 0 stand for unknown. */
typedef struct sty_position {
    const char *file;
    uint32_t line, column;
} sty_position;

#define STY_NOWHERE ((sty_position){NULL, 0, 0})
#define STY_IN_FILE(path) ((sty_position){(path), 0, 0})

typedef enum sty_severity { STY_NOTE, STY_WARNING, STY_ERROR } sty_severity;

typedef struct sty_therapist sty_therapist;
/* The message is borrowed for the call. */
typedef void sty_listener(void *data, sty_severity severity, sty_position where,
                          const char *message);

/* `program` is copied, and stands for the position in messages that have none. The caller owns
 * the result. */
sty_therapist *sty_therapist_new(const char *program);
void sty_therapist_free(sty_therapist *doc);
/* Sends reports to `listener` instead of standard error; NULL restores that. */
void sty_therapist_listen(sty_therapist *doc, sty_listener *listener, void *data);
size_t sty_error_count(const sty_therapist *doc);

void sty_vreport(sty_therapist *doc, sty_severity severity, sty_position where, const char *format,
                 va_list arguments) __attribute__((format(printf, 4, 0)));
/* Returns false, so that `return sty_error(...)` reports and fails. */
bool sty_error(sty_therapist *doc, sty_position where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void sty_warning(sty_therapist *doc, sty_position where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void sty_note(sty_therapist *doc, sty_position where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Reports an error unless `condition` holds, and goes on. Yields the condition. */
#define STY_WANT(doc, condition, where, ...) \
    ((condition) ? true : (sty_error(doc, where, __VA_ARGS__), false))
/* Reports an error unless `condition` holds, and then returns false from the calling function. */
#define STY_NEED(doc, condition, where, ...)               \
    do {                                                   \
        if (!STY_WANT(doc, condition, where, __VA_ARGS__)) \
            return false;                                  \
    } while (0)

#pragma GCC visibility pop
#endif
