/* The tokens of the grammar, and the scanner that makes them. */
#ifndef C_READ_TOKENS_H
#define C_READ_TOKENS_H

#include "comments.h"
#include "grammar.h"

/* plain_tokens.c */

/* Takes the token at the reader's cursor. */
int cr_yylex(CR_YYSTYPE *value, sty_position *at, cr_reader *r);
/* Sets up a table that makes names quicker to find, which pays for a whole file. */
void cr_remember_names(cr_reader *r);

/* scanner.l: as cr_yylex, without its short cuts. */
int cr_scan_by_rules(CR_YYSTYPE *value, sty_position *at, cr_reader *r);

/* Notes a token that the parser gets, and gives its position. */
static inline void cr_place_token(cr_reader *r, cr_text text, sty_position *at)
{
    r->token = text.bytes;
    if (r->comments)
        *at = cr_pass_token(r, text);
    else
        *at = (sty_position){r->path, r->line, (uint32_t)(text.bytes - r->line_start) + 1};
}

#endif
