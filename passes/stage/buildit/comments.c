/* Lines, and the program's comments on them. */
#include "buildit.h"

void bi_start_line(bi_writer *w)
{
    sty_put_spaces(w->out, (size_t)4 * w->indent);
}

void bi_line(bi_writer *w, const char *text)
{
    bi_start_line(w);
    sty_print(w->out, "%s\n", text);
}

/* Each line becomes a `//` comment, which must not end in a backslash. */
static void write_comment(bi_writer *w, const char *text, bool is_beside)
{
    for (bool is_first = true; *text; is_first = false) {
        text += strspn(text, " \t\r\n");
        if (!is_first && *text == '*')
            text += 1 + strspn(text + 1, " \t");
        size_t size = strcspn(text, "\r\n"), kept = size;
        while (kept > 0 && (unsigned char)text[kept - 1] <= ' ')
            kept--;
        if (kept > 0) {
            if (is_beside && w->out->size > 0 && w->out->bytes[w->out->size - 1] == '\n')
                w->out->bytes[w->out->size - 1] = ' ';
            else
                bi_start_line(w);
            sty_print(w->out, "// %.*s%s\n", (int)kept, text,
                      strchr("\\/", text[kept - 1]) ? "." : "");
            is_beside = false;
        }
        text += size;
    }
}

void bi_write_comments(bi_writer *w, const zot_object *object, pyg_comment_placement_kind placement)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object)) {
        if (pyg_is_comment(annote) && pyg_comment_placement(annote) == placement)
            write_comment(w, pyg_comment_text(annote), placement == PYG_COMMENT_PLACEMENT_BESIDE);
        else if (suif_c_is_blank_line(annote) && placement == PYG_COMMENT_PLACEMENT_BEFORE &&
                 w->indent > 0)
            sty_put_char(w->out, '\n');
    }
}

void bi_finish_line(bi_writer *w, const zot_object *object)
{
    sty_put_char(w->out, '\n');
    bi_write_comments(w, object, PYG_COMMENT_PLACEMENT_BESIDE);
    bi_write_comments(w, object, PYG_COMMENT_PLACEMENT_AFTER);
}
