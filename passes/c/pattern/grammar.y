/* The grammar of C patterns. Nothing is declared, so a name or a hole may be a type or a value, as
 * in `sizeof(a)`, `(a)-b` and `a * b;`. Those are the conflicts: the parser follows every reading,
 * and the pattern matches what any of them does. */

%glr-parser
%define api.pure
%define api.prefix {cq_yy}
%define api.token.prefix {PATTERN_}
%define api.location.type {sty_position}
%define parse.error custom
%locations
%parse-param {cq_reader *q}
%param {void *scanner}
%expect 1
%expect-rr 21

%code requires {
#include "pattern.h"
}

%code provides {
int cq_yylex(CQ_YYSTYPE *value, sty_position *at, void *scanner);
}

%code {
#define YYLLOC_DEFAULT(at, parts, count) ((at) = YYRHSLOC(parts, (count) ? 1 : 0))
#define YYMALLOC sty_alloc
#define YYREALLOC(block, size) sty_resize(block, size, 1)
#define YYFREE sty_free

static void cq_yyerror(const sty_position *at, cq_reader *q, void *scanner, const char *message)
{
    (void)scanner;
    cq_error(q, *at, "this pattern is too involved (%s)", message);
}

/* bison gives a merger no reader, so each value carries it. */
#define OF(value) ((cq_reading){q, (value)})

static cq_reading either(CQ_YYSTYPE a, CQ_YYSTYPE b)
{
    return (cq_reading){a.reading.q, TERM_ANY(a.reading.q->pool, a.reading.term, b.reading.term)};
}

/* `$1;` is one statement, rather than a hole and an empty statement. */
static cq_reading shorter(CQ_YYSTYPE a, CQ_YYSTYPE b)
{
    return a.reading.term->count <= b.reading.term->count ? a.reading : b.reading;
}
}

%code requires {
typedef struct cq_reading {
    cq_reader *q;
    cq_term term;
} cq_reading;
}

%union {
    cq_term term;
    cq_reading reading;
    const char *text;
    const zot_class *cls;
    int number;
    cq_specifiers specifiers;
}

%token END 0 "the end of the pattern"
%token <term> NAME "a name" HOLE "a hole" REST "'$...'"
%token <text> LITERAL "a number" STRING "a string"
%token <number> ASSIGN "an assignment" STEP "'++' or '--'" QUERY "'sizeof'"
%token <number> WORD "a type" QUALIFIER "a qualifier" GROUP "'struct' or 'union'"
%token <cls> EQUALITY "'==' or '!='" RELATION "a comparison" SHIFT "a shift" DIVISION "'/' or '%'"
%token <cls> NOT "'!' or '~'"
%token ARROW "'->'" AND "'&&'" OR "'||'" ENUM "'enum'" IF "'if'" ELSE "'else'" WHILE "'while'"
%token DO "'do'" FOR "'for'" SWITCH "'switch'" CASE "'case'" DEFAULT "'default'" GOTO "'goto'"
%token BREAK "'break'" CONTINUE "'continue'" RETURN "'return'"

%precedence THEN
%precedence ELSE

%type <reading> whole expression value conditional or and bit_or bit_xor bit_and equality relation
%type <reading> shift sum product cast unary postfix argument statement statements body simple start
%type <term> name type hole_type plain_type arguments argument_list expression_opt condition
%type <text> strings
%type <specifiers> specifiers words
%type <number> qualifiers

%%

pattern
    : whole                                     { q->result = $1.term; }

whole
    : expression             %merge <either>
                                { $$ = OF(TERM_OBJECT(q->pool, &pyg_szot_class, $1.term)); }
    | statement              %merge <either>
                                { $$ = OF(TERM_OBJECT(q->pool, &pyg_statement_class, $1.term)); }

name
    : NAME
    | HOLE

/* Statements */

statement
    : simple
    | HOLE                                      { $$ = OF($1); }
    | '{' statements '}'                        { $$ = OF(cq_block(q, $2.term)); }

statements
    : %empty                                    { $$ = OF(NULL); }
    | statements statement   %merge <shorter>   { $$ = OF(cq_append(q, $1.term, $2.term)); }
    | statements REST        %merge <shorter>   { $$ = OF(cq_append(q, $1.term, $2)); }
    | statements REST ';'    %merge <shorter>   { $$ = OF(cq_append(q, $1.term, $2)); }

body
    : simple
        { $$ = $1.term->kind == SUIF_TERM_HOLE ? $1 : OF(cq_body(q, cq_append(q, NULL, $1.term))); }
    | HOLE                                      { $$ = OF($1); }
    | '{' statements '}'                        { $$ = OF(cq_body(q, $2.term)); }

simple
    : start                                     { $$ = $1.term ? $1 : OF(cq_evaluate(q, NULL)); }
    | IF condition body %prec THEN %merge <either> { $$ = OF(cq_if(q, $2, $3.term, NULL)); }
    | IF condition body ELSE body %merge <either> { $$ = OF(cq_if(q, $2, $3.term, $5.term)); }
    | WHILE condition body                  { $$ = OF(cq_loop(q, &suif_while_class, $2, $3.term)); }
    | DO body WHILE condition ';'        { $$ = OF(cq_loop(q, &suif_do_while_class, $4, $2.term)); }
    | FOR '(' start expression_opt ';' expression_opt ')' body
                                                { $$ = OF(cq_for(q, $3.term, $4, $6, $8.term)); }
    | SWITCH condition body
        { $$ = OF(TERM_OBJECT(q->pool, &suif_c_switch_class, term_field(q->pool, "value", $2),
                            term_field(q->pool, "body", $3.term))); }
    | CASE conditional ':'
        { $$ = OF(TERM_OBJECT(q->pool, &suif_c_case_class, term_field(q->pool, "last", NULL),
                            term_field(q->pool, "value",
                                TERM_OBJECT(q->pool, &pyg_instruction_class, $2.term)))); }
    | DEFAULT ':'         { $$ = OF(TERM_OBJECT(q->pool, &suif_c_case_class,
                                                term_field(q->pool, "value", NULL))); }
    | name ':'
    { $$ = OF(cq_control(q, &suif_label_location_class, "label",
                         cq_named(q, &pyg_label_class, $1))); }
    | GOTO name ';'
        { $$ = OF(cq_control(q, &suif_jump_class, "target", cq_named(q, &pyg_label_class, $2))); }
    | GOTO '*' expression ';'
                          { $$ = OF(cq_control(q, &suif_jump_indirect_class, "address", $3.term)); }
    | RETURN expression_opt ';'        { $$ = OF(cq_control(q, &suif_return_class, "values", $2)); }
    | BREAK ';'           { $$ = OF(term_class(q->pool, &suif_c_break_class)); }
    | CONTINUE ';'        { $$ = OF(term_class(q->pool, &suif_c_continue_class)); }

/* What may also start a `for`. */
start
    : ';'                                       { $$ = OF(NULL); }
    | expression ';'                %merge <either> { $$ = OF(cq_evaluate(q, $1.term)); }
    | plain_type name ';'           %merge <either> { $$ = OF(cq_declaration(q, $1, $2, NULL)); }
    | plain_type name '=' value ';' %merge <either> { $$ = OF(cq_declaration(q, $1, $2, $4.term)); }

condition
    : '(' expression ')'                        { $$ = $2.term; }

expression_opt
    : %empty                                    { $$ = NULL; }
    | expression                                { $$ = $1.term; }

/* Types. One that starts a declaration is no hole, as `$1 $2;` is two statements. */

type
    : plain_type
    | hole_type

hole_type
    : HOLE
    | hole_type '*' qualifiers                  { $$ = cq_pointer(q, $1, (unsigned)$3); }

plain_type
    : specifiers                                { $$ = cq_base_type(q, $1, @1); }
    | QUALIFIER specifiers
    { $$ = cq_base_type(q, (cq_specifiers){$2.words, $2.qualifiers | (unsigned)$1, $2.named}, @1); }
    | QUALIFIER HOLE             { $$ = cq_base_type(q, (cq_specifiers){0, (unsigned)$1, $2}, @1); }
    | plain_type '*' qualifiers                 { $$ = cq_pointer(q, $1, (unsigned)$3); }

specifiers
    : words
    | NAME qualifiers
                 { $$ = (cq_specifiers){0, (unsigned)$2, cq_named(q, &suif_named_type_class, $1)}; }
    | GROUP name qualifiers            { $$ = (cq_specifiers){0, (unsigned)$3, cq_tag(q, $1, $2)}; }
    | ENUM name qualifiers
        { $$ = (cq_specifiers){0, (unsigned)$3, cq_named(q, &suif_enumerated_type_class, $2)}; }

words
    : WORD                                      { $$ = (cq_specifiers){.words = CQ_WORD($1)}; }
    | words WORD                                { $$ = $1; $$.words += CQ_WORD($2); }
    | words QUALIFIER                           { $$ = $1; $$.qualifiers |= (unsigned)$2; }

qualifiers
    : %empty                                    { $$ = 0; }
    | qualifiers QUALIFIER                      { $$ = $1 | $2; }

/* Expressions. The readings of a cast may meet at any level up to that of `&`. */

expression
    : value
    | expression ',' value         { $$ = OF(cq_binary(q, &suif_c_comma_class, $1.term, $3.term)); }

value
    : conditional
    | unary '=' value                           { $$ = OF(cq_assign(q, -1, $1.term, $3.term)); }
    | unary ASSIGN value                        { $$ = OF(cq_assign(q, $2, $1.term, $3.term)); }

conditional
    : or
    | or '?' expression ':' conditional   { $$ = OF(cq_conditional(q, $1.term, $3.term, $5.term)); }
    | or '?' ':' conditional     { $$ = OF(cq_binary(q, &suif_c_or_else_class, $1.term, $4.term)); }

or
    : and
    | or OR and                      { $$ = OF(cq_binary(q, &suif_sc_or_class, $1.term, $3.term)); }

and
    : bit_or
    | and AND bit_or                { $$ = OF(cq_binary(q, &suif_sc_and_class, $1.term, $3.term)); }

bit_or
    : bit_xor
    | bit_or '|' bit_xor        { $$ = OF(cq_binary(q, &suif_bitwise_or_class, $1.term, $3.term)); }

bit_xor
    : bit_and
    | bit_xor '^' bit_and      { $$ = OF(cq_binary(q, &suif_bitwise_xor_class, $1.term, $3.term)); }

bit_and
    : equality               %merge <either>
    | bit_and '&' equality   %merge <either>
                               { $$ = OF(cq_binary(q, &suif_bitwise_and_class, $1.term, $3.term)); }

equality
    : relation
    | equality EQUALITY relation                { $$ = OF(cq_binary(q, $2, $1.term, $3.term)); }

relation
    : shift
    | relation RELATION shift                   { $$ = OF(cq_binary(q, $2, $1.term, $3.term)); }

shift
    : sum
    | shift SHIFT sum                           { $$ = OF(cq_binary(q, $2, $1.term, $3.term)); }

sum
    : product                %merge <either>
    | sum '+' product        %merge <either>
                                       { $$ = OF(cq_binary(q, &suif_add_class, $1.term, $3.term)); }
    | sum '-' product        %merge <either>
                                  { $$ = OF(cq_binary(q, &suif_subtract_class, $1.term, $3.term)); }

product
    : cast                   %merge <either>
    | product '*' cast       %merge <either>
                                  { $$ = OF(cq_binary(q, &suif_multiply_class, $1.term, $3.term)); }
    | product DIVISION cast  %merge <either>    { $$ = OF(cq_binary(q, $2, $1.term, $3.term)); }

cast
    : unary                  %merge <either>
    | '(' type ')' cast      %merge <either>    { $$ = OF(cq_cast(q, $2, $4.term)); }

unary
    : postfix
    | STEP unary                                { $$ = OF(cq_increment(q, $2.term, $1, false)); }
    | '&' cast                                  { $$ = OF(cq_address_of(q, $2.term)); }
    | '*' cast                                  { $$ = OF(cq_unary(q, &suif_load_class, $2.term)); }
    | '+' cast                                { $$ = OF(cq_unary(q, &suif_c_plus_class, $2.term)); }
    | '-' cast                                { $$ = OF(cq_unary(q, &suif_negate_class, $2.term)); }
    | NOT cast                                  { $$ = OF(cq_unary(q, $1, $2.term)); }
    | QUERY unary            %merge <either>    { $$ = OF(cq_query_expression(q, $1, $2.term)); }
    | QUERY '(' type ')'     %merge <either>    { $$ = OF(cq_query_type(q, $1, $3)); }

postfix
    : NAME                                      { $$ = OF(cq_identifier(q, $1)); }
    | HOLE                                      { $$ = OF($1); }
    | LITERAL                                   { $$ = OF(cq_literal(q, $1, @1)); }
    | strings                                   { $$ = OF(cq_string(q, $1, @1)); }
    | '(' expression ')'                        { $$ = $2; }
    | postfix '(' arguments ')'                 { $$ = OF(cq_call(q, $1.term, $3)); }
    | postfix '[' expression ']'                { $$ = OF(cq_subscript(q, $1.term, $3.term)); }
    | postfix '.' name                          { $$ = OF(cq_member(q, $1.term, $3, false)); }
    | postfix ARROW name                        { $$ = OF(cq_member(q, $1.term, $3, true)); }
    | postfix STEP                              { $$ = OF(cq_increment(q, $1.term, $2, true)); }

strings
    : STRING
    | strings STRING
        { char *both = sty_format("%s %s", $1, $2);
          $$ = zot_intern_for(q->file_set, both);
          sty_free(both); }

arguments
    : %empty                                    { $$ = NULL; }
    | argument_list

argument_list
    : argument                                  { $$ = cq_append(q, NULL, $1.term); }
    | argument_list ',' argument                { $$ = cq_append(q, $1, $3.term); }

argument
    : REST                                      { $$ = OF($1); }
    | value                  %merge <either>
    | plain_type             %merge <either>
                    { $$ = OF(TERM_OBJECT(q->pool, &suif_c_type_argument_class,
                                          term_field(q->pool, "type", $1))); }

%%

static int yyreport_syntax_error(const yypcontext_t *context, cq_reader *q, void *scanner)
{
    (void)scanner;
    yysymbol_kind_t token = yypcontext_token(context);
    if (token == YYSYMBOL_YYEOF)
        cq_error(q, q->at, "the pattern ends too soon");
    else
        cq_error(q, q->at, "the pattern cannot have %s here",
                 token == YYSYMBOL_YYEMPTY ? "this" : yysymbol_name(token));
    return 0;
}
