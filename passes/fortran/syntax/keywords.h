/* The words that start a statement or name an attribute. */
#ifndef FORTRAN_KEYWORDS_H
#define FORTRAN_KEYWORDS_H

#include "parser.h"

typedef struct fs_keyword {
    const char *text; /* a blank in it may be left out */
    int token;        /* 0 if it is refused */
    fs_kind kind;     /* of its node */
    uint32_t number;  /* of its node; or the year of the standard that it is refused as */
} fs_keyword;

/* The longest keyword that `text` starts with, and its size there; or NULL. Only in fixed form may
 * a name run on from it. */
const fs_keyword *fs_find_keyword(const char *text, bool is_fixed, size_t *size);
/* The size of `words` at the start of `text`, or 0. */
size_t fs_match_words(const char *text, const char *words);
void fs_refuse_keyword(fs_parser *p, sty_position at, const fs_keyword *keyword);

#endif
