/* The tasks of the text style. One that nothing precedes is performed as it is planned. Beyond a
 * fixed depth an object waits instead, and so does all that follows it, on a stack that stands in
 * for further recursion. Tasks are put there in the order of the text, and then reversed. */
#ifndef ZOT_TEXT_AGENDA_H
#define ZOT_TEXT_AGENDA_H

#include "page.h"
#include "printer.h"

enum { WRAP_COLUMN = 96, ARROW_COLUMN = 56, DEEPEST_DESCENT = 24 };

typedef enum task_kind {
    PUT_TEXT,
    PUT_WORD, /* text that is interned */
    PUT_INFIX,
    PUT_PREFIX, /* an operator that must not join the one before it */
    PUT_CLAUSE, /* the word before one */
    PUT_GAP,    /* a space, or a line break if the line is long */
    PUT_KEY,
    PUT_VALUE, /* of a field that owns nothing */
    PUT_NAME,  /* of a field's target, where a class word could stand too */
    PUT_OBJECT,
    PUT_ITEMS, /* an object and those after it, between commas */
    PUT_LINES, /* the same, a line each */
    PUT_NOTES,
    PUT_COMMA,
    PUT_POSITION,
    NEW_LINE,
    INDENT,
    OUTDENT,
    LEAVE_SCOPE
} task_kind;

typedef struct task {
    uint8_t kind;
    uint8_t level;   /* the loosest that may stand here without parentheses */
    uint8_t allowed; /* see text_pick */
    const zot_object *object;
    union {
        const char *text;
        const text_field *field;
        const zot_class *slot;
        const void *detail; /* any of those */
    };
} task;

typedef struct writer {
    text_printer *printer;
    text_page page;
    STY_VECTOR(task) tasks;
    size_t first_planned; /* where the tasks that the current one adds start */
    unsigned descent;     /* how many objects are being planned, one inside another */
} writer;

/* print_text.c */
void text_plan_object(writer *w, const zot_object *outer, const zot_class *slot, unsigned level,
                      unsigned allowed);
void text_plan_list(writer *w, task_kind kind, const zot_object *item, const zot_class *slot);

/* agenda.c */

/* Takes a task in pieces, so that no caller has to build one in memory. */
void text_postpone(writer *w, task_kind kind, const zot_object *object, const void *detail,
                   unsigned level, unsigned allowed);
void text_put_clause(text_page *page, const char *word);
void text_put_bare_name(writer *w, const zot_object *reference);
void text_put_prefix(sty_ion *line, const char *operator);

static inline void put_gap(text_page *page, size_t limit)
{
    if (page->line.size < limit) {
        sty_put_char(&page->line, ' ');
        return;
    }
    text_new_line(page);
    sty_put_spaces(&page->line, 4);
}

/* Inlined where a task is planned, only the case of its kind is left. */
TEXT_INLINE void perform(writer *w, const task *job)
{
    text_page *page = &w->page;
    switch ((task_kind)job->kind) {
    case PUT_TEXT: sty_put(&page->line, job->text); break;
    case PUT_WORD: text_put_word(&page->line, job->text); break;
    case PUT_INFIX:
        sty_put_char(&page->line, ' ');
        text_put_word(&page->line, job->text);
        sty_put_char(&page->line, ' ');
        break;
    case PUT_PREFIX: text_put_prefix(&page->line, job->text); break;
    case PUT_KEY:
        if (job->field->is_plain)
            text_put_word(&page->line, job->field->name);
        else
            text_put_name(&page->line, job->field->name);
        sty_put(&page->line, ": ");
        break;
    case PUT_VALUE: text_put_field(w->printer, job->object, job->field); break;
    case PUT_NAME: text_put_bare_name(w, text_child(job->object, job->field)); break;
    case PUT_OBJECT:
        w->descent++;
        text_plan_object(w, job->object, job->slot, job->level, job->allowed);
        w->descent--;
        break;
    case PUT_ITEMS:
    case PUT_LINES:
    case PUT_NOTES: text_plan_list(w, (task_kind)job->kind, job->object, job->slot); break;
    case PUT_COMMA:
        sty_put_char(&page->line, ',');
        put_gap(page, WRAP_COLUMN);
        break;
    case PUT_GAP: put_gap(page, ARROW_COLUMN); break;
    case PUT_CLAUSE: text_put_clause(page, job->text); break;
    case PUT_POSITION:
        text_note_position(page, job->object,
                           text_style_of(&w->printer->names.styles, job->object));
        break;
    case INDENT: page->depth++; break;
    case OUTDENT: page->depth--; /* falls through */
    case NEW_LINE: text_new_line(page); break;
    case LEAVE_SCOPE:
        page->knows_file &= job->object != w->printer->head;
        text_leave(w->printer, job->object);
        break;
    }
}

/* After a failure all tasks wait, and are dropped. */
static inline bool is_up_to_date(const writer *w)
{
    return w->tasks.count == w->first_planned && !w->printer->has_failed;
}

TEXT_INLINE void plan_task(writer *w, task job)
{
    if (is_up_to_date(w) && (job.kind != PUT_OBJECT || w->descent < DEEPEST_DESCENT))
        perform(w, &job);
    else
        text_postpone(w, (task_kind)job.kind, job.object, job.detail, job.level, job.allowed);
}

TEXT_INLINE void plan(writer *w, task_kind kind, const zot_object *object, const text_field *field)
{
    plan_task(w, (task){.kind = kind, .object = object, .field = field});
}

TEXT_INLINE void plan_text(writer *w, const char *text)
{
    plan_task(w, (task){.kind = PUT_TEXT, .text = text});
}

TEXT_INLINE void plan_word(writer *w, const char *interned)
{
    plan_task(w, (task){.kind = PUT_WORD, .text = interned});
}

#endif
