/* The languages of a session. The parts of one language live in different families, so each adds
 * the services that it has. */
#include "rewriting.h"

enum { SHOWN_WIDTH = 160 };

static suif_language gather(const suif_session *session, const char *name)
{
    suif_language all = {.name = name};
    for (size_t i = 0; i < session->languages.count; i++) {
        const suif_language *each = session->languages.items[i];
        if (strcmp(each->name, name) != 0)
            continue;
        all.parse = each->parse ? each->parse : all.parse;
        all.print = each->print ? each->print : all.print;
        all.parse_pattern = each->parse_pattern ? each->parse_pattern : all.parse_pattern;
        all.write_directive = each->write_directive ? each->write_directive : all.write_directive;
    }
    return all;
}

bool suif_add_language(suif_session *session, const suif_language *language)
{
    suif_language known = gather(session, language->name);
    bool repeats = (known.parse && language->parse) || (known.print && language->print) ||
                   (known.parse_pattern && language->parse_pattern) ||
                   (known.write_directive && language->write_directive);
    STY_NEED(session->doc, !repeats, STY_NOWHERE,
             "there is already a language named '%s' with such a service", language->name);
    STY_PUSH(&session->languages, language);
    return true;
}

/* A file that was built rather than read has no language of its own, nor has an interned type. */
suif_language framework_language_at(const suif_session *session, const zot_object *where)
{
    const zot_object *file = suif_file_of(where);
    const char *name = file ? pyg_file_block_language(file) : "";
    return gather(session, *name ? name : "c");
}

bool suif_is_in_fortran(const zot_object *where)
{
    const zot_object *file = suif_file_of(where);
    return file && strcmp(pyg_file_block_language(file), "fortran") == 0;
}

char *framework_source_text(const suif_session *session, const zot_object *object, size_t limit)
{
    suif_language language = framework_language_at(session, object);
    sty_ion text = {0};
    if (language.print)
        language.print(object, limit ? limit : SIZE_MAX, &text);
    else
        sty_print(&text, "<%s>", zot_class_of(object)->name);
    if (limit && text.size > limit) {
        /* Not in the middle of a character. */
        for (text.size = limit; text.size > 0 && (text.bytes[text.size] & 0xc0) == 0x80;)
            text.size--;
        sty_put(&text, "...");
    }
    char *result = sty_format("%s", sty_ion_text(&text));
    sty_ion_release(&text);
    return result;
}

char *suif_source_text(const suif_run *run, const zot_object *object, size_t limit)
{
    return framework_source_text(suif_run_session(run), object, limit);
}

char *suif_write_directive(const suif_run *run, const zot_object *directive, const char *source,
                           const char *line, sty_ion *out)
{
    suif_language language = framework_language_at(suif_run_session(run), directive);
    return language.write_directive ? language.write_directive(directive, source, line, out)
                                    : sty_format("its language has no directives");
}

void suif_set_skeleton_printer(suif_session *session, suif_skeleton_printer *print)
{
    session->print_skeleton = print;
}

bool suif_print_skeleton(suif_run *run, zot_object *file_set, sty_ion *out, zot_objects *procedures)
{
    const zot_object *first = pyg_file_set_files(file_set);
    suif_language language = framework_language_at(suif_run_session(run), first ? first : file_set);
    STY_NEED(suif_run_therapist(run), strcmp(language.name, "c") == 0, STY_NOWHERE,
             "a program in '%s' cannot be printed without its bodies", language.name);
    return suif_run_session(run)->print_skeleton(run, file_set, out, procedures);
}

void suif_show_place(sty_therapist *doc, const char *what, const char *text, uint32_t line,
                     uint32_t column)
{
    for (uint32_t i = 1; i < line && strchr(text, '\n'); i++)
        text = strchr(text, '\n') + 1;
    size_t size = strcspn(text, "\n"), place = column && column <= size ? column - 1 : size;
    size_t start = place > SHOWN_WIDTH ? place - SHOWN_WIDTH / 2 : 0;
    sty_ion shown = {0};
    sty_put_bytes(&shown, text + start, size - start < SHOWN_WIDTH ? size - start : SHOWN_WIDTH);
    sty_note(doc, STY_NOWHERE, "at %u:%zu of the %s:", line, place + 1, what);
    sty_note(doc, STY_NOWHERE, "    %s", sty_ion_text(&shown));
    shown.size = 0;
    for (size_t i = start; i < place; i++)
        if ((text[i] & 0xc0) != 0x80)
            sty_put_char(&shown, text[i] == '\t' ? '\t' : ' ');
    sty_note(doc, STY_NOWHERE, "    %s^", sty_ion_text(&shown));
    sty_ion_release(&shown);
}
