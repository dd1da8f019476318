/* Help texts and the documentation in schemas, laid out for a terminal. */
#include "driver.h"

enum { WIDTH = 80 };

void driver_put_paragraph(sty_ion *out, const char *text, size_t column, size_t margin)
{
    static const char blanks[] = " \n";
    text = text ? text + strspn(text, blanks) : "";
    for (bool first = true; *text; first = false) {
        size_t size = strcspn(text, blanks);
        if (first ? column > 0 && column >= margin : column + 1 + size > WIDTH) {
            sty_put_char(out, '\n');
            column = 0;
        }
        size_t spaces = column < margin ? margin - column : column > 0;
        sty_put_spaces(out, spaces);
        sty_put_bytes(out, text, size);
        column += spaces + size;
        text += size + strspn(text + size, blanks);
    }
    sty_put_char(out, '\n');
}
