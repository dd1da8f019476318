#line 2 "grammar_bodies.y"
/* The rest of grammar.y, to which the build appends it: statements and expressions. */

/* Statements */

block
    : '{'                                       { cr_open_block(r); }
      items '}'                                 { $$ = cr_close_block(r); }

/* A plain statement is not made an `item` first, which would cost each two more steps. */
items
    : %empty                                    { $$ = cr_begin_items(r); }
    | items item                                { cr_append(r, $2); $$ = $1; }
    | items plain_statement                     { cr_append(r, $2); $$ = $1; }
    | items PRAGMA                              { cr_add_pragma(r, $2, @2); $$ = $1; }
    | items lead
    | items error                               { RECOVER($1); $$ = $1; }

item
    : block                                     { $$ = cr_block_statement(r, $1, @1); }
    | label
    | declaration
    | function
    | local_labels ';'

local_labels
    : LABEL name                                { $$ = cr_local_label(r, NULL, $2, @2); }
    | local_labels ',' name                     { $$ = cr_local_label(r, $1, $3, @3); }

label
    : name ':' attributes_opt                   { $$ = cr_label(r, $1, $3, @1); }
    | CASE value ':'                            { $$ = cr_case(r, $2, NULL, @1); }
    | CASE value ELLIPSIS value ':'             { $$ = cr_case(r, $2, $4, @1); }
    | DEFAULT ':'                               { $$ = cr_default(r, @1); }

statement
    : plain_statement
    | block                                     { $$ = cr_block_statement(r, $1, @1); }

/* What an `if`, a loop or a `switch` controls is a block, with braces or not. */
body
    : block                                     { $$ = cr_braced_body(r, $1, @1); }
    | open_body plain_statement                 { $$ = cr_close_body(r, $2, @2); }
    | open_body prefixes statement              { $$ = cr_close_body(r, $3, @2); }
    | open_body attributes ';'    { $$ = cr_close_body(r, cr_empty_statement(r, $2, @2), @2); }

open_body
    : %empty                                    { cr_open_block(r); }

prefixes
    : prefix
    | prefixes prefix

prefix
    : label                                     { cr_append(r, $1); }
    | lead
    | PRAGMA                                    { cr_add_pragma(r, $1, @1); }

plain_statement
    : expression ';'                            { $$ = cr_expression_statement(r, $1, @1); }
    | ';'                                   { $$ = cr_empty_statement(r, cr_take_leading(r), @1); }
    | if condition body           %prec LONGEST { $$ = cr_if(r, $2, $3, NULL, @1); }
    | if condition body ELSE body               { $$ = cr_if(r, $2, $3, $5, @1); }
    | switch switch_value body                  { $$ = cr_switch_statement(r, $2, $3, @1); }
    | while condition body                      { $$ = cr_while(r, $2, $3, @1); }
    | do body WHILE condition ';'               { $$ = cr_do(r, $2, $4, @1); }
    | for for_start condition_opt ';' step_opt ')' body { $$ = cr_for(r, $2, $3, $5, $7, @1); }
    | GOTO name ';'                             { $$ = cr_goto(r, $2, @1); }
    | GOTO '*' expression ';'                   { $$ = cr_computed_goto(r, $3, @1); }
    | BREAK ';'                                 { $$ = cr_break(r, @1); }
    | CONTINUE ';'                              { $$ = cr_continue(r, @1); }
    | RETURN ';'                                { $$ = cr_return(r, NULL, @1); }
    | RETURN expression ';'                     { $$ = cr_return(r, $2, @1); }
    | asm
    | STATEMENT_HOLE              %prec LONGEST
    | STATEMENT_HOLE ';'

if      : IF                                    { cr_open_scope(r, CR_CONDITION); }
switch  : SWITCH                                { cr_open_scope(r, CR_CONDITION); }
while   : WHILE                                 { cr_open_loop(r, CR_CONDITION); }
do      : DO                                    { cr_open_loop(r, CR_CONDITION); }
for     : FOR '('                               { cr_open_loop(r, CR_FOR); }

condition
    : '(' expression ')'                        { $$ = cr_condition(r, $2, @2); }

switch_value
    : '(' expression ')'                        { $$ = cr_begin_switch(r, $2, @2); }

for_start
    : ';'                                       { $$ = NULL; }
    | expression ';'                            { $$ = cr_expression_statement(r, $1, @1); }
    | declaration
    | lead declaration                          { $$ = $2; }

condition_opt
    : %empty                                    { $$ = NULL; }
    | expression                                { $$ = cr_condition(r, $1, @1); }

step_opt
    : %empty                                    { $$ = NULL; }
    | expression                                { $$ = cr_decay(r, $1); }

asm
    : asm_text ')' ';'
    | asm_outputs ')' ';'
    | asm_inputs ')' ';'
    | asm_clobbers ')' ';'
    | asm_clobbers ':' ')' ';'
    | asm_labels ')' ';'

asm_keywords
    : ASM                                       { $$ = cr_begin_asm(r, @1); }
    | asm_keywords QUALIFIER                    { $$ = cr_asm_qualifier(r, $1, $2, @2); }
    | asm_keywords STORAGE                      { $$ = cr_asm_qualifier(r, $1, $2, @2); }
    | asm_keywords GOTO                         { $$ = cr_asm_qualifier(r, $1, $2, @2); }

asm_text    : asm_keywords '(' text             { $$ = cr_asm_text($1, $3); }
asm_outputs : asm_text ':' asm_operands         { $$ = cr_asm_outputs(r, $1, $3); }
asm_inputs  : asm_outputs ':' asm_operands      { $$ = cr_asm_inputs($1, $3); }

asm_clobbers
    : asm_inputs ':'
    | asm_clobber_list

asm_clobber_list
    : asm_inputs ':' text                       { $$ = cr_asm_clobber($1, $3); }
    | asm_clobber_list ',' text                 { $$ = cr_asm_clobber($1, $3); }

asm_labels
    : asm_clobbers ':' name                     { $$ = cr_asm_label(r, $1, $3, @3); }
    | asm_labels ',' name                       { $$ = cr_asm_label(r, $1, $3, @3); }

asm_operands
    : %empty                                    { $$ = CR_EMPTY; }
    | asm_operand_list

asm_operand_list
    : asm_operand                               { $$ = cr_add(r, CR_EMPTY, $1, @1); }
    | asm_operand_list ',' asm_operand          { $$ = cr_add(r, $1, $3, @3); }

asm_operand
    : text '(' expression ')'                   { $$ = cr_asm_operand(r, NULL, $1, $3, @1); }
    | '[' name ']' text '(' expression ')'      { $$ = cr_asm_operand(r, $2, $4, $6, @1); }

/* Expressions */

expression
    : value
    | expression ',' value                      { $$ = LED(@1, $1, cr_comma(r, $1, $3, @2)); }

/* One rule for all levels of precedence, as each further level costs every operand a step. */
value
    : postfix
    | unary
    | '(' type_name ')' value      %prec PREFIX { $$ = AT(@1, cr_cast(r, $2, $4, @1)); }
    | value '=' value                           { $$ = LED(@1, $1, cr_assign(r, $1, $3, @2)); }
    | value ASSIGN value                { $$ = LED(@1, $1, cr_compound_assign(r, $2, $1, $3, @2)); }
    | value '?' expression ':' value        { $$ = LED(@1, $1, cr_conditional(r, $1, $3, $5, @2)); }
    | value '?' ':' value                       { $$ = LED(@1, $1, cr_or_else(r, $1, $4, @2)); }
    | value OR value                         { $$ = LED(@1, $1, cr_logical(r, false, $1, $3, @2)); }
    | value AND value                         { $$ = LED(@1, $1, cr_logical(r, true, $1, $3, @2)); }
    | value '|' value                         { $$ = LED(@1, $1, cr_binary(r, CR_OR, $1, $3, @2)); }
    | value '^' value                        { $$ = LED(@1, $1, cr_binary(r, CR_XOR, $1, $3, @2)); }
    | value '&' value                        { $$ = LED(@1, $1, cr_binary(r, CR_AND, $1, $3, @2)); }
    | value EQUAL value                    { $$ = LED(@1, $1, cr_binary(r, CR_EQUAL, $1, $3, @2)); }
    | value NOT_EQUAL value            { $$ = LED(@1, $1, cr_binary(r, CR_NOT_EQUAL, $1, $3, @2)); }
    | value '<' value                       { $$ = LED(@1, $1, cr_binary(r, CR_LESS, $1, $3, @2)); }
    | value '>' value                    { $$ = LED(@1, $1, cr_binary(r, CR_GREATER, $1, $3, @2)); }
    | value LESS_EQUAL value          { $$ = LED(@1, $1, cr_binary(r, CR_LESS_EQUAL, $1, $3, @2)); }
    | value GREATER_EQUAL value    { $$ = LED(@1, $1, cr_binary(r, CR_GREATER_EQUAL, $1, $3, @2)); }
    | value LEFT_SHIFT value          { $$ = LED(@1, $1, cr_binary(r, CR_LEFT_SHIFT, $1, $3, @2)); }
    | value RIGHT_SHIFT value        { $$ = LED(@1, $1, cr_binary(r, CR_RIGHT_SHIFT, $1, $3, @2)); }
    | value '+' value                        { $$ = LED(@1, $1, cr_binary(r, CR_ADD, $1, $3, @2)); }
    | value '-' value                   { $$ = LED(@1, $1, cr_binary(r, CR_SUBTRACT, $1, $3, @2)); }
    | value '*' value                   { $$ = LED(@1, $1, cr_binary(r, CR_MULTIPLY, $1, $3, @2)); }
    | value '/' value                     { $$ = LED(@1, $1, cr_binary(r, CR_DIVIDE, $1, $3, @2)); }
    | value '%' value                  { $$ = LED(@1, $1, cr_binary(r, CR_REMAINDER, $1, $3, @2)); }

unary
    : INCREMENT value              %prec PREFIX
                                             { $$ = AT(@1, cr_increment(r, $2, false, false, @1)); }
    | DECREMENT value              %prec PREFIX
                                              { $$ = AT(@1, cr_increment(r, $2, true, false, @1)); }
    | '&' value                    %prec PREFIX { $$ = AT(@1, cr_address_of(r, $2, @1)); }
    | '*' value                    %prec PREFIX { $$ = AT(@1, cr_dereference(r, $2, @1)); }
    | '+' value                    %prec PREFIX { $$ = AT(@1, cr_unary(r, CR_PLUS, $2, @1)); }
    | '-' value                    %prec PREFIX { $$ = AT(@1, cr_unary(r, CR_NEGATE, $2, @1)); }
    | '~' value                    %prec PREFIX { $$ = AT(@1, cr_unary(r, CR_COMPLEMENT, $2, @1)); }
    | '!' value                    %prec PREFIX { $$ = AT(@1, cr_unary(r, CR_NOT, $2, @1)); }
    | REAL value                   %prec PREFIX { $$ = AT(@1, cr_unary(r, CR_REAL_PART, $2, @1)); }
    | IMAG value                   %prec PREFIX
                                            { $$ = AT(@1, cr_unary(r, CR_IMAGINARY_PART, $2, @1)); }
    | AND name                                  { $$ = AT(@1, cr_label_address(r, $2, @1)); }
    | QUERY postfix                    { $$ = AT(@1, cr_query_expression(r, $1->meaning, $2, @1)); }
    | QUERY unary                      { $$ = AT(@1, cr_query_expression(r, $1->meaning, $2, @1)); }
    | QUERY '(' type_name ')'                { $$ = AT(@1, cr_query_type(r, $1->meaning, $3, @1)); }

postfix
    : IDENTIFIER                  %prec LONGEST { $$ = AT(@1, cr_identifier(r, $1, @1)); }
    | NUMBER                                    { $$ = AT(@1, cr_number(r, $1, @1)); }
    | CHARACTER                                 { $$ = AT(@1, cr_character(r, $1, @1)); }
    | string                                    { $$ = AT(@1, $1); }
    | FUNCTION_NAME                             { $$ = AT(@1, cr_function_name(r, $1)); }
    | EXPRESSION_HOLE
    | '(' expression ')'                        { $$ = $2; }
    | '(' '{'                                   { cr_open_statement_expression(r); }
      items '}' ')'              { $$ = AT(@1, cr_statement_expression(r, cr_close_block(r), @1)); }
    | '(' type_name ')'                         { cr_begin_compound_literal(r, $2, @1); }
      braced_initializer                        { $$ = AT(@1, cr_compound_literal(r, $2, @1)); }
    | GENERIC '(' value ',' associations ')'    { $$ = AT(@1, cr_generic(r, $3, $5, @1)); }
    | HAS_ATTRIBUTE '(' argument ',' attribute ')' { $$ = cr_has_attribute(r, $1, $3, $5, @1); }
    | offsetof_path ')'                         { $$ = AT(@1, $1.instruction); }
    | IDENTIFIER '(' arguments ')'              { $$ = AT(@1, cr_call_name(r, $1, $3, @1)); }
    | postfix '(' arguments ')'                 { $$ = LED(@1, $1, cr_call(r, $1, $3, @1)); }
    | postfix '[' expression ']'                { $$ = LED(@1, $1, cr_subscript(r, $1, $3, @2)); }
    | postfix '.' name                        { $$ = LED(@1, $1, cr_member(r, $1, $3, false, @2)); }
    | postfix ARROW name                       { $$ = LED(@1, $1, cr_member(r, $1, $3, true, @2)); }
    | postfix INCREMENT                  { $$ = LED(@1, $1, cr_increment(r, $1, false, true, @2)); }
    | postfix DECREMENT                   { $$ = LED(@1, $1, cr_increment(r, $1, true, true, @2)); }

arguments
    : %empty                                    { $$ = CR_EMPTY; }
    | argument_list

argument_list
    : argument                                  { $$ = cr_add(r, CR_EMPTY, $1, @1); }
    | argument_list ',' argument                { $$ = cr_add(r, $1, $3, @3); }

argument
    : value
    | type_name                                 { $$ = cr_type_argument(r, $1); }

associations
    : association                               { $$ = cr_add(r, CR_EMPTY, $1, @1); }
    | associations ',' association              { $$ = cr_add(r, $1, $3, @3); }

association
    : type_name ':' value                       { $$ = cr_association(r, $1, $3, @1); }
    | DEFAULT ':' value                         { $$ = cr_default_association(r, $3, @1); }

offsetof_path
    : OFFSETOF '(' type_name ',' name           { $$ = cr_begin_offsetof(r, $3, $5, @5); }
    | offsetof_path '.' name                    { $$ = cr_offsetof_member(r, $1, $3, @3); }
    | offsetof_path ARROW name
           { $$ = cr_offsetof_member(r, cr_offsetof_element(r, $1, cr_zero(r), @2), $3, @3); }
    | offsetof_path '[' expression ']'          { $$ = cr_offsetof_element(r, $1, $3, @2); }

string
    : strings                                   { $$ = cr_string(r, @1); }

strings
    : STRING                                    { cr_string_piece(r, $1, true); }
    | strings STRING                            { cr_string_piece(r, $2, false); }

text
    : string                                    { $$ = cr_string_text(r, $1, @1); }

%%

#include "expectations.inc"
