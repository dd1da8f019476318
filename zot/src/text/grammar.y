/* The grammar of the text form. It knows no class: build.c gives its nodes their meaning. The
 * precedence of operators is also in token.c, for the printer. */
%define api.pure full
%define api.prefix {text_yy}
%define api.token.prefix {TOKEN_}
%define api.value.type {text_node *}
%define parse.error detailed
%expect 0
%param {void *scanner}
%parse-param {text_reader *reader}

%code provides {
int text_yylex(TEXT_YYSTYPE *value, void *scanner);
}

%code top {
#include "reader.h"

/* Enough for TEXT_MAX_DEPTH levels of the wordiest nesting. */
#define YYMAXDEPTH (10 * TEXT_MAX_DEPTH)
#define YYMALLOC sty_alloc
#define YYFREE sty_free
#define text_yyerror(scanner, reader, message) report(reader, yylval, message)

static void report(text_reader *reader, const text_node *token, const char *message)
{
    static const char prefix[] = "syntax error, ";
    if (strcmp(message, "memory exhausted") == 0)
        text_fail(reader, token, "this is nested more than %d deep", TEXT_MAX_DEPTH);
    else if (strncmp(message, prefix, strlen(prefix)) == 0)
        text_fail(reader, token, "%s", message + strlen(prefix));
    else
        text_fail(reader, token, "%s", message);
}
}

%token END 0 "end of file"
%token END_OF_LINE "end of line" WORD "name" QUOTED "quoted name" KEY "field name"
%token LITERAL "literal" ORDINAL "ordinal" CLAUSE "'else' or 'in'" AS "'as'" ARROW "'=>'"
%token OTHERWISE "' : '" POINTS "'->'" ASSIGN "assignment" OR "'||'" AND "'&&'"
%token EQUALITY "equality" ORDER "comparison" SHIFT "shift" DIVIDE "division" STEP "'++' or '--'"

%precedence WHOLE
%precedence CLAUSE
%right ASSIGN
%right '?' OTHERWISE
%left OR
%left AND
%left '|'
%left '^'
%left '&'
%left EQUALITY
%left ORDER
%left SHIFT
%left '+' '-'
%left '*' DIVIDE
%precedence AS

%%

text: lines                                 { reader->top = $1; }

lines: line                                 { $$ = text_group(reader, $1); }
    | lines END_OF_LINE line                { $$ = text_append($1, $3); }

line: %empty                                { $$ = NULL; }
    | item
    | '#' value                             { ($$ = $2)->is_note = true; }

items: %empty                               { $$ = text_group(reader, NULL); }
    | some_items
    | some_items ','

some_items: item                            { $$ = text_group(reader, $1); }
    | some_items ',' item                   { $$ = text_append($1, $3); }

item: value
    | KEY ':' value                         { ($$ = $3)->key = $1->text; }

value: expression
    | compound %prec WHOLE
    | expression block arrow                { $$ = text_with_block_and_arrow(reader, $1, $2, $3); }
    | arrow

compound: expression body                   { $$ = text_with_clause($1, NULL, $2); }
    | compound CLAUSE body                  { $$ = text_with_clause($1, $2->text, $3); }

body: block | arrow

block: '{' lines '}'                        { $$ = text_enclose($1, TEXT_BLOCK, NULL, $2); }

arrow: ARROW value                          { $$ = text_arrow($1, $2); }

expression: unary
    | expression ASSIGN expression          { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression '?' expression OTHERWISE expression
                                            { $$ = text_append(text_join($2, TEXT_CHOICE, $1, $3), $5); }
    | expression OR expression              { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression AND expression             { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression '|' expression             { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression '^' expression             { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression '&' expression             { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression EQUALITY expression        { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression ORDER expression           { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression SHIFT expression           { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression '+' expression             { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression '-' expression             { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression '*' expression             { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression DIVIDE expression          { $$ = text_join($2, TEXT_INFIX, $1, $3); }
    | expression AS name                    { $$ = text_join($2, TEXT_CAST, $1, $3); }

unary: postfix
    | prefix_operator unary                 { $$ = text_join($1, TEXT_PREFIX, NULL, $2); }

prefix_operator: '-' | '+' | '*' | '&' | '!' | '~' | STEP

postfix_operator: STEP | '~' | '!'

postfix: primary
    | postfix postfix_operator              { $$ = text_join($2, TEXT_POSTFIX, $1, NULL); }
    | postfix '(' items ')'                 { $$ = text_enclose($2, TEXT_CALL, $1, $3); }
    | postfix '[' items ']'                 { $$ = text_index($2, $1, $3); }
    | postfix '.' step                      { $$ = text_join($2, TEXT_MEMBER, $1, $3); }
    | postfix POINTS name                   { $$ = text_join($2, TEXT_MEMBER, $1, $3); }
    | postfix ':' name                      { $$ = text_with_type(reader, $1, $3); }

primary: name
    | LITERAL
    | WORD name                             { text_join($1, TEXT_FORM, NULL, NULL)->label = $2->text; }
    | '.' step                              { $$ = text_join($1, TEXT_OUTERMOST, NULL, $2); }
    | '(' value ')'                         { $$ = $2; }
    | '[' items ']'                         { $$ = text_enclose($1, TEXT_LIST, NULL, $2); }
    | block

step: name | ORDINAL

name: WORD | QUOTED
