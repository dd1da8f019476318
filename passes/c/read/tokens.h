/* The tokens of the grammar, and the scanner that makes them. */
#ifndef C_READ_TOKENS_H
#define C_READ_TOKENS_H

#include "grammar.h"

int cr_yylex(CR_YYSTYPE *value, sty_position *at, void *scanner);

#endif
