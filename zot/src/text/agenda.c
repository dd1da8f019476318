/* The tasks that have had to wait, and those that are too long to inline. */
#include "agenda.h"

#include "pick.h"

void text_postpone(writer *w, task_kind kind, const zot_object *object, const void *detail,
                   unsigned level, unsigned allowed)
{
    STY_PUSH(&w->tasks,
             (task){(uint8_t)kind, (uint8_t)level, (uint8_t)allowed, object, .detail = detail});
}

void text_put_clause(text_page *page, const char *word)
{
    if (strcmp(word, "else") == 0 && page->line.bytes[page->line.size - 1] != '}')
        text_new_line(page);
    else
        sty_put_char(&page->line, ' ');
    sty_put(&page->line, word);
}

void text_put_bare_name(writer *w, const zot_object *reference)
{
    const text_name *name = text_target_name(w->printer, reference);
    if (name->is_class_word)
        text_put_quoted(&w->page.line, name->label, sty_length(name->label), '\'');
    else
        text_put_word(&w->page.line, name->spelling);
}

void text_put_prefix(sty_ion *line, const char *operator)
{
    if (line->size > 0 && line->bytes[line->size - 1] == *operator&& strchr("+-&", *operator))
        sty_put_char(line, ' ');
    sty_put(line, operator);
}

void text_print_text(text_printer *printer)
{
    writer w = {.printer = printer, .page = {.out = printer->out}};
    printer->out = &w.page.line;
    text_postpone(&w, NEW_LINE, NULL, NULL, 0, 0);
    text_postpone(&w, PUT_OBJECT, printer->root, NULL, TEXT_ANY_LEVEL,
                  printer->root->owner ? TEXT_ON_LINE : 0);
    while (w.tasks.count > 0 && !printer->has_failed) {
        task job = STY_POP(&w.tasks);
        size_t first = w.first_planned = w.tasks.count;
        perform(&w, &job);
        for (size_t last = w.tasks.count; first + 1 < last; first++, last--) {
            job = w.tasks.items[first];
            w.tasks.items[first] = w.tasks.items[last - 1];
            w.tasks.items[last - 1] = job;
        }
    }
    printer->out = w.page.out;
    text_page_release(&w.page);
    STY_RELEASE(&w.tasks);
}
