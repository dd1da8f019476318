/* The tokens of a C pattern. */

%option reentrant bison-bridge bison-locations prefix="cq_yy" extra-type="cq_reader *"
%option 8bit never-interactive nodefault noyywrap noinput nounput

%{
#include "grammar.h"

#include <passes/pattern.h>

#define YYSTYPE CQ_YYSTYPE
#define YYLTYPE sty_position
#define YY_DECL int cq_yylex(YYSTYPE *yylval_param, YYLTYPE *yylloc_param, void *yyscanner)
/* With the whole text in memory, flex can only fail to allocate. */
#define YY_FATAL_ERROR(message) sty_out_of_memory()
#define YY_USER_ACTION *yylloc = q->at = q->next; q->next.column += (uint32_t)yyleng;

#define GIVE(token, member, value) \
    do { yylval->member = (value); return PATTERN_##token; } while (0)
#define TEXT zot_intern_for(q->file_set, yytext)
#define COMPOUND(name) GIVE(ASSIGN, number, SUIF_C_COMPOUND_ASSIGN_OPERATOR_##name)
#define REFUSE(...) do { cq_error(q, q->at, __VA_ARGS__); return PATTERN_CQ_YYerror; } while (0)

/* The parser's work grows faster than the pattern. */
enum { LONGEST_PATTERN = 4096 };

static cq_term hole(cq_reader *q, unsigned long number)
{
    suif_term *term = TERM(q->pool, SUIF_TERM_HOLE, NULL);
    term->hole = (unsigned)number;
    return term;
}
%}

LETTER    [A-Za-z_\x80-\xff]
PREFIX    u8|u|U|L

%%
%{
    cq_reader *q = yyextra;
%}

[ \t\f\v\r]+                    { }
\n                              { q->next = (sty_position){NULL, q->next.line + 1, 1}; }

"$_"                            { GIVE(HOLE, term, hole(q, 0)); }
"$..."                          { GIVE(REST, term, TERM(q->pool, SUIF_TERM_REST, NULL)); }
"$"({LETTER}|[0-9])*            { char *end = NULL;
                                  unsigned long number = strtoul(yytext + 1, &end, 10);
                                  if (*end || number < 1 || number > SUIF_LAST_HOLE)
                                      REFUSE("'%s' is no hole; those are $1 to $%d, $_ and $...",
                                             yytext, SUIF_LAST_HOLE);
                                  GIVE(HOLE, term, hole(q, number)); }
"..."                           { REFUSE("write '$...' for the other arguments or statements"); }

"if"                            { return PATTERN_IF; }
"else"                          { return PATTERN_ELSE; }
"while"                         { return PATTERN_WHILE; }
"do"                            { return PATTERN_DO; }
"for"                           { return PATTERN_FOR; }
"switch"                        { return PATTERN_SWITCH; }
"case"                          { return PATTERN_CASE; }
"default"                       { return PATTERN_DEFAULT; }
"goto"                          { return PATTERN_GOTO; }
"break"                         { return PATTERN_BREAK; }
"continue"                      { return PATTERN_CONTINUE; }
"return"                        { return PATTERN_RETURN; }
"enum"                          { return PATTERN_ENUM; }
"struct"|"union"                { GIVE(GROUP, number, yytext[0] == 'u'); }
"sizeof"|"_Alignof"             { GIVE(QUERY, number, yytext[0] == 's'); }
"const"                         { GIVE(QUALIFIER, number, SUIF_CONST); }
"volatile"                      { GIVE(QUALIFIER, number, SUIF_VOLATILE); }
"restrict"|"__restrict"         { GIVE(QUALIFIER, number, SUIF_RESTRICT); }
"_Atomic"                       { GIVE(QUALIFIER, number, SUIF_ATOMIC); }
"void"                          { GIVE(WORD, number, CQ_VOID); }
"_Bool"                         { GIVE(WORD, number, CQ_BOOL); }
"char"                          { GIVE(WORD, number, CQ_CHAR); }
"short"                         { GIVE(WORD, number, CQ_SHORT); }
"int"                           { GIVE(WORD, number, CQ_INT); }
"long"                          { GIVE(WORD, number, CQ_LONG); }
"__int128"                      { GIVE(WORD, number, CQ_INT128); }
"float"                         { GIVE(WORD, number, CQ_FLOAT); }
"double"                        { GIVE(WORD, number, CQ_DOUBLE); }
"signed"                        { GIVE(WORD, number, CQ_SIGNED); }
"unsigned"                      { GIVE(WORD, number, CQ_UNSIGNED); }
"static"|"extern"|"typedef"|"register"|"auto"|"inline"|"_Complex"|"_Generic" |
"asm"|"__asm__"|"typeof"|"__typeof__"|"__attribute__" {
                                  REFUSE("a pattern cannot have '%s'", yytext); }
{LETTER}({LETTER}|[0-9])*       { GIVE(NAME, term,
                                       term_value(q->pool, (zot_brick){.string = TEXT})); }

\.?[0-9]([0-9A-Za-z_.]|[eEpP][-+])* |
{PREFIX}?'([^'\\\n]|\\.)*'      { GIVE(LITERAL, text, TEXT); }
{PREFIX}?\"([^"\\\n]|\\.)*\"    { GIVE(STRING, text, TEXT); }
['"]                            { REFUSE("this quote is not closed"); }

"->"                            { return PATTERN_ARROW; }
"&&"                            { return PATTERN_AND; }
"||"                            { return PATTERN_OR; }
"++"|"--"                       { GIVE(STEP, number, yytext[0] == '-'); }
"=="                            { GIVE(EQUALITY, cls, &suif_equal_class); }
"!="                            { GIVE(EQUALITY, cls, &suif_not_equal_class); }
"<"                             { GIVE(RELATION, cls, &suif_less_class); }
"<="                            { GIVE(RELATION, cls, &suif_less_equal_class); }
">"                             { GIVE(RELATION, cls, &suif_greater_class); }
">="                            { GIVE(RELATION, cls, &suif_greater_equal_class); }
"<<"                            { GIVE(SHIFT, cls, &suif_left_shift_class); }
">>"                            { GIVE(SHIFT, cls, &suif_right_shift_class); }
"/"                             { GIVE(DIVISION, cls, &suif_divide_class); }
"%"                             { GIVE(DIVISION, cls, &suif_remainder_class); }
"!"                             { GIVE(NOT, cls, &suif_logical_not_class); }
"~"                             { GIVE(NOT, cls, &suif_bitwise_not_class); }
"+="                            { COMPOUND(ADD); }
"-="                            { COMPOUND(SUBTRACT); }
"*="                            { COMPOUND(MULTIPLY); }
"/="                            { COMPOUND(DIVIDE); }
"%="                            { COMPOUND(REMAINDER); }
"&="                            { COMPOUND(AND); }
"|="                            { COMPOUND(OR); }
"^="                            { COMPOUND(XOR); }
"<<="                           { COMPOUND(LEFT_SHIFT); }
">>="                           { COMPOUND(RIGHT_SHIFT); }
[-+*&|^=?:;,.(){}\[\]]          { return yytext[0]; }
.                               { REFUSE("this character does not belong in a pattern"); }
<<EOF>>                         { *yylloc = q->at = q->next; return PATTERN_END; }

%%

const suif_term *cq_parse(zot_object *file_set, const char *text, sty_pool *pool)
{
    cq_reader q = {.file_set = file_set, .pool = pool, .text = text, .next = {NULL, 1, 1}};
    if (strlen(text) > LONGEST_PATTERN) {
        cq_error(&q, q.next, "a pattern may have at most %d bytes", LONGEST_PATTERN);
        return NULL;
    }
    yyscan_t scanner = NULL;
    cq_yylex_init_extra(&q, &scanner);
    cq_yy_scan_string(text, scanner);
    cq_yyparse(&q, scanner);
    cq_yylex_destroy(scanner);
    return q.has_failed ? NULL : q.result;
}
