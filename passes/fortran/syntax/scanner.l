/* The tokens of a part of a statement's text, which is as parser.h describes it. Keywords have been
 * taken already, so every word here is a name. */

%option reentrant prefix="fs_yy" extra-type="fs_parser *"
%option 8bit never-interactive nodefault noyywrap noinput nounput
%option noyyalloc noyyrealloc noyyfree

%{
#include "grammar.h"

#define YY_DECL static int scan_tokens(void *yyscanner)
/* With the text in memory, flex can only fail to allocate. */
#define YY_FATAL_ERROR(message) sty_out_of_memory()
#define YY_INPUT(buffer, result, room) ((result) = supply(yyextra, buffer, (size_t)(room)))
#define YY_READ_BUF_SIZE (1 << 30)

#define START p->scanned
#define END (p->scanned + (size_t)yyleng)
#define HERE p->places.items[START].at
#define GIVE(token, node) do { fs_add_token(p, token, START, END, node); START = END; } while (0)
#define OPERATOR(token, which) GIVE(token, fs_operator(p, SUIF_F_OPERATION_OPERATOR_##which, HERE))

static int supply(fs_parser *p, char *buffer, size_t room)
{
    size_t size = p->scan_end - p->supplied < room ? p->scan_end - p->supplied : room;
    memcpy(buffer, p->text.bytes + p->supplied, size);
    p->supplied += size;
    return (int)size;
}
%}

%s GENERICS

NAME      [a-z][a-z0-9_$]*
DIGITS    [0-9]+
KIND      _({NAME}|{DIGITS})
EXPONENT  [edq][-+]?{DIGITS}
DOTTED    \.[a-z]+\.
SYMBOL    [-+*/<>]|"**"|"//"|[=/<>]=

%%
%{
    fs_parser *p = yyextra;
    BEGIN(p->has_generics ? GENERICS : INITIAL);
%}

" "                             { START++; }
{NAME}                          { GIVE(TOKEN_NAME, fs_name(p, START, END)); }
<GENERICS>"operator("({SYMBOL}|{DOTTED})")"|"assignment(=)" {
                                  GIVE(TOKEN_GENERIC, fs_generic(p, START, END)); }
\$({DIGITS}|"..."|[a-z_][a-z0-9_]*("...")?) {
                                  GIVE(p->has_holes ? TOKEN_HOLE : '$', fs_hole(p, START, END)); }

{DIGITS}{KIND}?                 { GIVE(TOKEN_INTEGER, fs_number(p, FS_INTEGER, START, END)); }
    /* The point in `1.eq.n` is the operator's. */
{DIGITS}{DOTTED}                { yyless((int)strcspn(yytext, "."));
                                  GIVE(TOKEN_INTEGER, fs_number(p, FS_INTEGER, START, END)); }
({DIGITS}\.[0-9]*|\.{DIGITS}){EXPONENT}?{KIND}? |
{DIGITS}{EXPONENT}{KIND}?       { GIVE(TOKEN_LITERAL, fs_number(p, FS_REAL, START, END)); }
\.(true|false)\.{KIND}?         { GIVE(TOKEN_LITERAL, fs_number(p, FS_LOGICAL, START, END)); }
[bozx]\x01                      { GIVE(TOKEN_LITERAL, fs_boz(p, START, START + 1)); }
\x01[bozx]                      { GIVE(TOKEN_LITERAL, fs_boz(p, START + 1, START)); }
(({NAME}|{DIGITS})_)?\x01       { GIVE(TOKEN_STRING, fs_string(p, START, END)); }

"**"                            { OPERATOR(TOKEN_POWER, POWER); }
"//"                            { OPERATOR(TOKEN_SLASHES, CONCATENATE); }
"=="|".eq."                     { OPERATOR(TOKEN_RELATION, EQUAL); }
"/="|".ne."                     { OPERATOR(TOKEN_RELATION, NOT_EQUAL); }
"<"|".lt."                      { OPERATOR(TOKEN_RELATION, LESS); }
"<="|".le."                     { OPERATOR(TOKEN_RELATION, LESS_EQUAL); }
">"|".gt."                      { OPERATOR(TOKEN_RELATION, GREATER); }
">="|".ge."                     { OPERATOR(TOKEN_RELATION, GREATER_EQUAL); }
".not."                         { OPERATOR(TOKEN_NOT, NOT); }
".and."                         { OPERATOR(TOKEN_AND, AND); }
".or."                          { OPERATOR(TOKEN_OR, OR); }
".eqv."                         { OPERATOR(TOKEN_EQV, EQUIVALENT); }
".neqv."|".xor."                { OPERATOR(TOKEN_EQV, NOT_EQUIVALENT); }
"+"                             { OPERATOR('+', ADD); }
"-"                             { OPERATOR('-', SUBTRACT); }
"*"                             { OPERATOR('*', MULTIPLY); }
"/"                             { OPERATOR('/', DIVIDE); }
{DOTTED}                        { GIVE(TOKEN_DEFINED, fs_defined_operator(p, START, END)); }

"(/"                            { GIVE(TOKEN_OPEN_VALUES, NULL); }
"/)"                            { GIVE(TOKEN_CLOSE_VALUES, NULL); }
"::"                            { GIVE(TOKEN_COLONS, NULL); }
"=>"                            { GIVE(TOKEN_ARROW, NULL); }
.|\n                            { GIVE((unsigned char)*yytext, NULL); }

%%

void fs_add_token(fs_parser *p, int kind, size_t start, size_t end, fs_node *node)
{
    STY_PUSH(&p->tokens, (fs_token){kind, (uint32_t)start, (uint32_t)end, node});
}

void fs_scan(fs_parser *p, size_t start, size_t end)
{
    if (start == end || p->is_faulty)
        return;
    if (!p->scanner)
        fs_yylex_init_extra(p, &p->scanner);
    p->scanned = p->supplied = start;
    p->scan_end = end;
    fs_yyrestart(NULL, p->scanner);
    scan_tokens(p->scanner);
}

void fs_release_scanner(fs_parser *p)
{
    if (p->scanner)
        fs_yylex_destroy(p->scanner);
}

void *fs_yyalloc(yy_size_t size, yyscan_t scanner)
{
    return sty_alloc(size);
}

void *fs_yyrealloc(void *block, yy_size_t size, yyscan_t scanner)
{
    return sty_resize(block, size, 1);
}

void fs_yyfree(void *block, yyscan_t scanner)
{
    sty_free(block);
}
