/* Gives comments and blank lines to what the parser builds, and columns to tokens. All of it does
 * nothing in a reader that has not surveyed its text. */
#ifndef C_READ_COMMENTS_H
#define C_READ_COMMENTS_H

#include "declarations.h"

#include <time.h>

/* Surveys the text that the reader is about to parse. `made` is as for cr_survey. */
void cr_start_comments(cr_reader *r, const char *text, size_t size, const struct timespec *made);
/* Gives the file what is left, and releases the survey. */
void cr_finish_comments(cr_reader *r);

/* For the scanner: the position of a token in the current line. */
sty_position cr_position_at(cr_reader *r, const char *token);
/* For the scanner: as cr_position_at, for a token that the parser gets. */
sty_position cr_pass_token(cr_reader *r, cr_text token);
/* Where the last token that the parser has accepted ends. */
uint32_t cr_progress(const cr_reader *r);

/* A list of items opens after the last token. `owner`, if not NULL, takes a comment beside that. */
void cr_open_comments(cr_reader *r, zot_object *owner);
/* As cr_open_comments, for the current scope. */
void cr_open_block_comments(cr_reader *r);
/* An item of the innermost list has just ended. It takes what is before, in and beside it. */
void cr_comment_item(cr_reader *r, zot_object *item);
/* The list has ended, and `owner` takes what follows its last item. */
void cr_close_comments(cr_reader *r, zot_object *owner);
/* Adds to `pragmas` what comes before the one that has just been read. */
cr_list cr_comment_pragma(cr_reader *r, cr_list pragmas, sty_position at);
/* For the scanner: the record of an `#include` takes what stands between it and the last item. */
void cr_comment_include(cr_reader *r, zot_object *record);
/* Discards such a record, which may be NULL, and leaves its comments to what follows it. */
void cr_discard_include(cr_reader *r, zot_object *record);
/* At the opening brace of a function. */
void cr_comment_parameters(cr_reader *r);

#endif
