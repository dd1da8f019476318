/* The tokens of the text form. Three depend on where they stand: a line break ends an item only
 * directly inside braces, `name: ` is a key only at the start of an item, and ` :` answers a `?`. */
%top{
#include "reader.h"
#include "text_grammar.h"
}

%option reentrant bison-bridge prefix="text_yy" extra-type="text_reader *"
%option noyywrap nounput noinput nodefault never-interactive 8bit warn
%option noyyalloc noyyrealloc noyyfree

%{
#define YYSTYPE TEXT_YYSTYPE
#define YY_DECL static int next_token(YYSTYPE *yylval_param, yyscan_t yyscanner)
/* With one buffer that the caller owns, flex can only fail for want of memory. */
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, sty_out_of_memory())

#define TOKEN(kind, shape) return *yylval = text_token(yyextra, shape, yytext), kind
#define SPELT(kind, shape) return *yylval = text_word(yyextra, shape, yytext, yyleng), kind
#define QUOTED(kind, shape) return *yylval = text_quoted(yyextra, shape, yytext), kind
#define FAIL(...) \
    return text_fail(yyextra, text_token(yyextra, TEXT_NONE, yytext), __VA_ARGS__), TOKEN_TEXT_YYerror
%}

NAME    [A-Za-z_][A-Za-z0-9_#]*
QUOTED  '([^'\\\n]|\\.)*'
STRING  \"([^"\\\n]|\\.)*\"
DIGITS  [0-9]+
POWER   [eE][-+]?{DIGITS}

%%

[ \t\r]+|"//".*                 ;
\n[ \t]*/else[^A-Za-z0-9_#:]    text_start_line(yyextra, yytext + 1);
\n                              {
                                    *yylval = text_token(yyextra, TEXT_NONE, yytext);
                                    text_start_line(yyextra, yytext + 1);
                                    if (text_bracket(yyextra) == '{' && !yyextra->follows_arrow)
                                        return TOKEN_END_OF_LINE;
                                }
";"                             TOKEN(TOKEN_END_OF_LINE, TEXT_NONE);
"@"([^\n"/]|{STRING})*          text_scan_positions(yyextra, yytext, yyleng);

({NAME}|{QUOTED}):/[ \t\r\n]    {
                                    yyless(yyleng - 1);
                                    int kind = *yytext == '\'' ? TOKEN_QUOTED : TOKEN_WORD;
                                    if (yyextra->starts_item)
                                        kind = TOKEN_KEY;
                                    if (*yytext == '\'')
                                        QUOTED(kind, TEXT_BARE);
                                    SPELT(kind, TEXT_BARE);
                                }
"as"                            TOKEN(TOKEN_AS, TEXT_NONE);
"else"                          SPELT(TOKEN_CLAUSE, TEXT_NONE);
"in"                            SPELT(TOKEN_CLAUSE, TEXT_NONE);
"none"                          TOKEN(TOKEN_LITERAL, TEXT_NONE);
"true"                          TOKEN(TOKEN_LITERAL, TEXT_TRUE);
"false"                         TOKEN(TOKEN_LITERAL, TEXT_FALSE);
{NAME}("::"{NAME})?             SPELT(TOKEN_WORD, TEXT_BARE);
{QUOTED}                        QUOTED(TOKEN_QUOTED, TEXT_BARE);
{STRING}                        QUOTED(TOKEN_LITERAL, TEXT_STRING);
x{STRING}                       return *yylval = text_bit_block(yyextra, yytext, yyleng), TOKEN_LITERAL;
{DIGITS}                        SPELT(TOKEN_LITERAL, TEXT_NUMBER);
({DIGITS}|0[xX][0-9A-Fa-f]+)[uUlL]*     SPELT(TOKEN_LITERAL, TEXT_SPELT);
{DIGITS}("."{DIGITS}{POWER}?|{POWER})   SPELT(TOKEN_LITERAL, TEXT_REAL);
"#"{DIGITS}                     SPELT(TOKEN_ORDINAL, TEXT_ORDINAL);

[(\[{?]                         { text_open_bracket(yyextra, yytext); TOKEN(*yytext, TEXT_NONE); }
[)\]}]                          { text_close_bracket(yyextra); TOKEN(*yytext, TEXT_NONE); }
[ \t]+":"                       {
                                    if (text_bracket(yyextra) != '?')
                                        TOKEN(':', TEXT_NONE);
                                    text_close_bracket(yyextra);
                                    TOKEN(TOKEN_OTHERWISE, TEXT_NONE);
                                }
[,:#]                           TOKEN(*yytext, TEXT_NONE);
"=>"                            TOKEN(TOKEN_ARROW, TEXT_NONE);
[-+*&|^~!.]                     SPELT(*yytext, TEXT_NONE);
"->"                            SPELT(TOKEN_POINTS, TEXT_NONE);
([-+*/%&|^]|"<<"|">>")?"="      SPELT(TOKEN_ASSIGN, TEXT_NONE);
"||"                            SPELT(TOKEN_OR, TEXT_NONE);
"&&"                            SPELT(TOKEN_AND, TEXT_NONE);
[=!]"="                         SPELT(TOKEN_EQUALITY, TEXT_NONE);
[<>]"="?                        SPELT(TOKEN_ORDER, TEXT_NONE);
"<<"|">>"                       SPELT(TOKEN_SHIFT, TEXT_NONE);
[/%]                            SPELT(TOKEN_DIVIDE, TEXT_NONE);
"++"|"--"                       SPELT(TOKEN_STEP, TEXT_NONE);

["']                            FAIL("this quotation does not end on its line");
[!-~]                           FAIL("unexpected character '%c'", *yytext);
.                               FAIL("unexpected byte 0x%02x", (unsigned char)*yytext);
<<EOF>>                         TOKEN(TOKEN_END, TEXT_NONE);

%%

void *yyalloc(size_t size, yyscan_t scanner)
{
    (void)scanner;
    return sty_alloc(size);
}

void *yyrealloc(void *block, size_t size, yyscan_t scanner)
{
    (void)scanner;
    return sty_resize(block, size, 1);
}

void yyfree(void *block, yyscan_t scanner)
{
    (void)scanner;
    sty_free(block);
}

int text_yylex(YYSTYPE *value, void *scanner)
{
    text_reader *reader = yyget_extra(scanner);
    int kind = next_token(value, scanner);
    reader->starts_item = kind == TOKEN_END_OF_LINE || (kind > 0 && kind < 128 && strchr("([{,", kind));
    reader->follows_arrow = kind == TOKEN_ARROW;
    return reader->has_failed ? TOKEN_TEXT_YYerror : kind;
}

bool text_parse(text_reader *reader, char *bytes, size_t size)
{
    yyscan_t scanner;
    yylex_init_extra(reader, &scanner);
    yy_scan_buffer(bytes, size + 2, scanner);
    text_start_line(reader, bytes);
    reader->starts_item = true;
    bool ok = text_yyparse(scanner, reader) == 0;
    yylex_destroy(scanner);
    return ok;
}
