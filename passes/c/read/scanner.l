/* The tokens of preprocessed C. The text is scanned where it lies, and tokens point into it.
 *
 * plain_tokens.c takes the plainest ones first, and must agree with these rules.
 *
 * For speed, common tokens take the blank after them, and every prefix of a token matches some
 * rule, so that flex never has to back up (`flex -b` checks that). */

%option reentrant bison-bridge bison-locations prefix="cr_yy" extra-type="cr_reader *"
%option full 8bit never-interactive nodefault noyywrap noinput nounput
%option noyyalloc noyyrealloc noyyfree

%{
#include "comments.h"
#include "tokens.h"

#define YYSTYPE CR_YYSTYPE
#define YYLTYPE sty_position
#define YY_DECL static int match(YYSTYPE *yylval_param, YYLTYPE *yylloc_param, void *yyscanner)
/* With the whole text in memory, flex can only fail to allocate. */
#define YY_FATAL_ERROR(message) sty_out_of_memory()

#define TEXT ((cr_text){yytext, (size_t)yyleng})
#define WORD ((cr_text){yytext, (size_t)yyleng - (yytext[yyleng - 1] == ' ')})
#define HERE cr_position_at(r, yytext)
#define GIVE(token) do { cr_place_token(r, TEXT, yylloc); return token; } while (0)
#define GIVE_TEXT(token) do { yylval->text = TEXT; GIVE(token); } while (0)
#define GIVE_ASSIGN(which) do { yylval->op = which; GIVE(TOKEN_ASSIGN); } while (0)
#define OPEN(count, token) GIVE(open_bracket(r, &r->count, token, yylloc))
#define REFUSE(...) do { cr_error(r, HERE, __VA_ARGS__); GIVE(TOKEN_CR_YYerror); } while (0)

static int open_bracket(cr_reader *r, int *count, int token, const sty_position *at)
{
    ++*count;
    if (r->braces + r->brackets <= CR_MAX_NESTING)
        return token;
    cr_error(r, *at, "brackets are nested more than %d deep", CR_MAX_NESTING);
    r->errors = CR_MAX_ERRORS + 1;
    return TOKEN_CR_YYerror;
}

static void count_lines(cr_reader *r, cr_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (text.bytes[i] == '\n') {
            r->line++;
            r->line_start = text.bytes + i + 1;
        }
}

/* The size of the raw string whose first `opening` bytes end in its `(`; 0 if it has no end. Its
 * second byte, which may be the quote, is hidden by a NUL. */
static size_t raw_size(const cr_reader *r, const char *text, size_t opening)
{
    const char *delimiter = *text == 'R' ? text + 2 : strchr(text + 2, '"') + 1;
    size_t size = (size_t)(text + opening - 1 - delimiter);
    for (const char *at = text + opening; (at = memchr(at, ')', (size_t)(r->text_end - at))); at++)
        if (strncmp(at + 1, delimiter, size) == 0 && at[size + 1] == '"')
            return (size_t)(at - text) + size + 2;
    return 0;
}
%}

LETTER    [A-Za-z_$\x80-\xff]
HEX       [0-9A-Fa-f]
ESCAPE    \\u{HEX}{4}|\\U{HEX}{8}
ESCAPED_WORD ({LETTER}|{ESCAPE})({LETTER}|{ESCAPE}|[0-9])*
PREFIX    u8|u|U|L

%%
%{
    cr_reader *r = yyextra;
    if (r->first_token) {
        int token = r->first_token;
        r->first_token = 0;
        *yylloc = (sty_position){r->path, 1, 1};
        return token;
    }
%}

[ \t\f\v\r]+                    { }
\n[ \t]*                        { r->line++; r->line_start = yytext + 1; }
"/*"([^*]|\*+[^*/])*\*+"/"      { count_lines(r, TEXT); }
"/*"([^*]|\*+[^*/])*\**         { REFUSE("this comment has no end"); }
"//"[^\n]*                      { }
"#"[^\n]*                       { if ((yylval->object = cr_directive(r, TEXT, HERE)) &&
                                      !cr_move_stray_pragma(r, yylval->object, TEXT, HERE))
                                      GIVE(TOKEN_PRAGMA); }

"$"[0-9]+" "?                   { GIVE(r->snippet ? cr_hole(r, WORD, &yylval->name, &yylval->object)
                                                  : cr_word(r, WORD, &yylval->name)); }
{LETTER}({LETTER}|[0-9])*" "?   { int token = cr_word(r, WORD, &yylval->name);
                                  if (token != TOKEN_EXTENSION) /* it only quiets warnings */
                                      GIVE(token); }
(gnu|__gnu__|clang)" "?"::"      { GIVE(TOKEN_GNU_PREFIX); }
{ESCAPED_WORD}                  { GIVE(cr_escaped_word(r, TEXT, &yylval->name)); }
{ESCAPED_WORD}?\\(u{HEX}{0,3}|U{HEX}{0,7})? { REFUSE("this '\\' does not start an escape"); }

\.?[0-9]([0-9A-Za-z_.]|[eEpP][-+]|'[0-9A-Fa-f])* { GIVE_TEXT(TOKEN_NUMBER); }
{PREFIX}?'([^'\\\n]|\\.)*'      { GIVE_TEXT(TOKEN_CHARACTER); }
{PREFIX}?\"([^"\\\n]|\\.)*\"    { GIVE_TEXT(TOKEN_STRING); }
{PREFIX}?R\"[^ ()\\\t\n]*"("    { size_t opening = (size_t)yyleng;
                                  yyless(1); /* which moves flex's NUL out of the way */
                                  size_t size = raw_size(r, yytext, opening);
                                  yyless((int)(size ? size : (size_t)(r->text_end - yytext)));
                                  if (!size)
                                      REFUSE("this raw string has no end");
                                  cr_place_token(r, TEXT, yylloc);
                                  count_lines(r, yylval->text = TEXT);
                                  return TOKEN_STRING; }
{PREFIX}?R\"[^ ()\\\t\n]*       { REFUSE("a raw string needs a '(' after its delimiter"); }
{PREFIX}?'([^'\\\n]|\\.)*\\?    { REFUSE("this character constant has no closing quote"); }
{PREFIX}?\"([^"\\\n]|\\.)*\\?   { REFUSE("this string has no closing quote"); }

"("                             { OPEN(brackets, '('); }
")"" "?                         { r->brackets--; GIVE(')'); }
"["|"<:"                        { OPEN(brackets, '['); }
"]"|":>"                        { r->brackets--; GIVE(']'); }
"{"|"<%"                        { OPEN(braces, '{'); }
"}"|"%>"                        { r->braces--; GIVE('}'); }
("["|"<:")" "*("["|"<:")        { r->brackets++; OPEN(brackets, TOKEN_OPEN_ATTRIBUTES); }
[-+*/%&|^~!<>=?:;,.]" "?        { GIVE(yytext[0]); }
".."                            { REFUSE("'..' does not belong in a C program"); }
"..."                           { GIVE(TOKEN_ELLIPSIS); }
"->"                            { GIVE(TOKEN_ARROW); }
"++"                            { GIVE(TOKEN_INCREMENT); }
"--"                            { GIVE(TOKEN_DECREMENT); }
"<<"" "?                        { GIVE(TOKEN_LEFT_SHIFT); }
">>"" "?                        { GIVE(TOKEN_RIGHT_SHIFT); }
"<="" "?                        { GIVE(TOKEN_LESS_EQUAL); }
">="" "?                        { GIVE(TOKEN_GREATER_EQUAL); }
"=="" "?                        { GIVE(TOKEN_EQUAL); }
"!="" "?                        { GIVE(TOKEN_NOT_EQUAL); }
"&&"" "?                        { GIVE(TOKEN_AND); }
"||"" "?                        { GIVE(TOKEN_OR); }
"+="                            { GIVE_ASSIGN(CR_ADD); }
"-="                            { GIVE_ASSIGN(CR_SUBTRACT); }
"*="                            { GIVE_ASSIGN(CR_MULTIPLY); }
"/="                            { GIVE_ASSIGN(CR_DIVIDE); }
"%="                            { GIVE_ASSIGN(CR_REMAINDER); }
"&="                            { GIVE_ASSIGN(CR_AND); }
"|="                            { GIVE_ASSIGN(CR_OR); }
"^="                            { GIVE_ASSIGN(CR_XOR); }
"<<="                           { GIVE_ASSIGN(CR_LEFT_SHIFT); }
">>="                           { GIVE_ASSIGN(CR_RIGHT_SHIFT); }

[@`]                            { REFUSE("'%c' does not belong in a C program", yytext[0]); }
.                               { REFUSE("the byte 0x%02x does not belong in a C program",
                                         (unsigned char)yytext[0]); }
<<EOF>>                         { *yylloc = (sty_position){r->path, r->line, 0}; return TOKEN_END; }

%%

/* flex goes on from the cursor, and gives back the byte that it hides under a NUL. */
int cr_scan_by_rules(CR_YYSTYPE *value, sty_position *at, cr_reader *r)
{
    struct yyguts_t *state = r->scanner;
    state->yy_c_buf_p = r->cursor;
    state->yy_hold_char = *r->cursor;
    int token = match(value, at, state);
    r->cursor = state->yy_c_buf_p;
    *r->cursor = state->yy_hold_char;
    return token;
}

void cr_parse(cr_reader *r, int first_token, char *text, size_t size)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skipped = strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    r->line = 1;
    r->line_start = r->text_start = r->cursor = text + skipped;
    r->text_end = text + size;
    r->first_token = first_token;
    if (size > INT32_MAX - 2) {
        cr_error(r, STY_IN_FILE(r->path), "a source of more than 2 GB is too large");
        return;
    }
    cr_yylex_init_extra(r, &r->scanner);
    cr_yy_scan_buffer(text + skipped, size - skipped + 2, r->scanner);
    cr_yyparse(r);
    r->next_token = NULL;
    cr_yylex_destroy(r->scanner);
}

void *cr_yyalloc(yy_size_t size, yyscan_t scanner)
{
    return sty_alloc(size);
}

void *cr_yyrealloc(void *block, yy_size_t size, yyscan_t scanner)
{
    return sty_resize(block, size, 1);
}

void cr_yyfree(void *block, yyscan_t scanner)
{
    sty_free(block);
}
