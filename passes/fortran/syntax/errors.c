/* What the user is told about bad text. */
#include "parser.h"

void fs_error(fs_parser *p, sty_position at, const char *format, ...)
{
    if (p->is_faulty || p->has_stopped)
        return;
    sty_ion message = {0};
    va_list arguments;
    va_start(arguments, format);
    sty_vprint(&message, format, arguments);
    va_end(arguments);
    if (p->is_trial) {
        p->first_error = sty_copy_text(sty_ion_text(&message));
        p->first_error_at = at;
    } else {
        sty_error(p->doc, at, "%s", sty_ion_text(&message));
    }
    sty_ion_release(&message);
    p->is_faulty = true;
    p->has_stopped = ++p->errors == FS_MAX_ERRORS || p->is_trial;
}

void fs_refuse(fs_parser *p, sty_position at, const char *feature, const char *standard)
{
    if (standard)
        fs_error(p, at, "%s is Fortran %s, which suif does not read", feature, standard);
    else
        fs_error(p, at, "%s is an extension that suif does not read", feature);
    p->has_stopped = true;
}

static void put_token(const fs_parser *p, const fs_token *token, sty_ion *out)
{
    enum { LONGEST = 40 };
    if (token->start == p->text.size) {
        sty_put(out, "at the end of the statement");
    } else if (p->text.bytes[token->start] == FS_QUOTED) {
        sty_put(out, "before the string");
    } else {
        sty_put(out, "before '");
        for (size_t i = token->start; i < token->end && i < token->start + LONGEST; i++)
            sty_put_char(out, p->places.items[i].written);
        sty_put_char(out, '\'');
    }
}

void fs_report_unexpected(fs_parser *p, const char *const *expected, size_t count)
{
    const fs_token *token = &p->tokens.items[p->next_token - 1];
    sty_ion message = {0};
    for (size_t i = 0; i < count; i++)
        sty_print(&message, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", expected[i]);
    sty_put_char(&message, ' ');
    put_token(p, token, &message);
    fs_error(p, p->places.items[token->start].at, "expected %s", sty_ion_text(&message));
    sty_ion_release(&message);
}
