/* The grammar of C17 with gcc's extensions. It has no conflicts but those that the precedence
 * declarations settle, each explained there. `$<specifiers>0` is the specifiers that stand before a
 * list of declarators. It goes on in grammar_bodies.y. */

%define api.pure full
%define api.prefix {cr_yy}
%define api.token.prefix {TOKEN_}
%define api.location.type {sty_position}
%define parse.error custom
%locations
%param {cr_reader *r}
%expect 0

%code requires {
#include "expressions.h"
#include "statements.h"
}

%code {
#include "comments.h"
#include "tokens.h"

/* A phrase is where its first token is. */
#define YYLLOC_DEFAULT(at, parts, count) ((at) = YYRHSLOC(parts, (count) ? 1 : 0))
#define YYMAXDEPTH 100000000
#define YYMALLOC sty_alloc
#define YYFREE sty_free
/* An expression is where its text starts, though its errors may point at its operator. */
#define AT(at, expression) cr_starting(r, expression, NULL, at)
#define LED(at, first, expression) cr_starting(r, expression, first, at)
#define RECOVER(scope) do { if (!cr_recover(r, scope)) YYABORT; yyerrok; } while (0)

static void cr_yyerror(const sty_position *at, cr_reader *r, const char *message);
}

%initial-action {
    r->next_token = &yychar;
    r->next_value = &yylval;
    r->next_at = &yylloc;
}

%union {
    zot_object *object;
    cr_name *name;
    const char *string;
    cr_text text;
    cr_list list;
    cr_piece piece;
    cr_path path;
    cr_operator op;
    cr_parameter_form form;
    cr_scope *scope;
    cr_specifiers *specifiers;
    cr_declarator *declarator;
    cr_derivation *step;
    cr_attribute *attributes;
    cr_enumeration *enumeration;
}

%token END 0 "the end of the input"
%token START_FILE START_STATEMENTS START_EXPRESSION START_TYPE
%token <name> IDENTIFIER "a name" TYPEDEF_NAME WORD
%token <text> NUMBER "a number" CHARACTER "a character constant" STRING "a string"
%token <object> PRAGMA "'#pragma'"
%token <object> EXPRESSION_HOLE "an expression" STATEMENT_HOLE "a statement"
%token <object> VALUE_HOLE "an initializer"
%token <op> ASSIGN "an assignment"
%token OPEN_ATTRIBUTES "'[['" GNU_PREFIX "'gnu::'"
%token ELLIPSIS "'...'" ARROW "'->'" INCREMENT "'++'" DECREMENT "'--'"
%token LEFT_SHIFT "'<<'" RIGHT_SHIFT "'>>'" LESS_EQUAL "'<='" GREATER_EQUAL "'>='"
%token EQUAL "'=='" NOT_EQUAL "'!='" AND "'&&'" OR "'||'"
/* The keywords come last. */
%token <name> STORAGE STATIC QUALIFIER ATOMIC TYPE_WORD GROUP ENUM TYPEOF ALIGNAS ATTRIBUTE
%token <name> IF ELSE SWITCH CASE DEFAULT WHILE "'while'" DO FOR GOTO BREAK CONTINUE RETURN
%token <name> ASM LABEL STATIC_ASSERT QUERY GENERIC OFFSETOF REAL IMAG FUNCTION_NAME EXTENSION
%token <name> HAS_ATTRIBUTE

/* A rule marked LONGEST gives way to the token after it:
 *   ELSE            belongs to the nearest `if`;
 *   ATTRIBUTE       belongs to the struct, label, `*` or declarator that it follows;
 *   OPEN_ATTRIBUTES joins the `[[ ]]` before it;
 *   TYPEDEF_NAME    is the type, where the specifiers have none yet;
 *   '('             makes a name the callee, and `_Atomic` a type specifier;
 *   ';'             after the hole of a statement is part of it. */
%precedence LONGEST
%precedence ELSE ATTRIBUTE OPEN_ATTRIBUTES TYPEDEF_NAME '(' ';'
/* In a parameter, `(T)` is a list of parameters if T is a typedef name (C17 6.7.6.3). */
%precedence PARAMETERS

%right '=' ASSIGN
%right '?' ':'
%left OR
%left AND
%left '|'
%left '^'
%left '&'
%left EQUAL NOT_EQUAL
%left '<' '>' LESS_EQUAL GREATER_EQUAL
%left LEFT_SHIFT RIGHT_SHIFT
%left '+' '-'
%left '*' '/' '%'
%precedence PREFIX

%type <name> name name_opt attribute_name
%type <string> text
%type <object> expression value unary postfix string argument association
%type <object> type_name condition condition_opt step_opt value_opt width enumerator_value
%type <object> file_item item declaration function static_assert local_labels label
%type <object> statement plain_statement body switch_value for_start
%type <object> asm asm_keywords asm_text asm_outputs asm_inputs asm_clobbers asm_clobber_list
%type <object> asm_labels asm_operand
%type <list> arguments argument_list associations attribute_arguments asm_operands asm_operand_list
%type <piece> modifier qualifier bracket_word type_specifier typedef_name
%type <path> offsetof_path
%type <form> parameters
%type <scope> file_items items block
%type <specifiers> specifiers no_specifiers untyped typed qualifiers bracket_words
%type <specifiers> declarators declared members_declared
%type <declarator> declarator direct abstract abstract_opt direct_abstract full_declarator
%type <declarator> parameter_declarator member_declarator enumerator
%type <step> brackets prototype
%type <attributes> attribute_specifier attributes attributes_opt attribute_list attribute
%type <attributes> open_attribute open_prototype tag_attributes
%type <attributes> forward_parameters standards standard_list standard
%type <specifiers> parameter_specifiers
%type <object> skipped
%type <enumeration> open_enumeration enumerators

%%

input
    : START_FILE file_items
    | START_STATEMENTS items
    | START_EXPRESSION expression               { r->result = cr_typed(r, $2); }
    | START_TYPE type_name                      { r->result = $2; }

file_items
    : %empty                                    { $$ = cr_begin_items(r); }
    | file_items file_item                      { cr_append_to_file(r, $2); $$ = $1; }
    | file_items PRAGMA                         { cr_add_pragma(r, $2, @2); $$ = $1; }
    | file_items ';'
    | file_items lead
    | file_items error                          { RECOVER($1); $$ = $1; }

file_item
    : declaration
    | function
    | no_specifiers declarators ';'             { $$ = cr_end_declaration(r, $2); }
    | no_specifiers function_rest               { $$ = cr_end_function(r); }
    | asm

name
    : IDENTIFIER
    | TYPEDEF_NAME

name_opt
    : %empty                                    { $$ = NULL; }
    | name

/* Declarations */

declaration
    : specifiers ';'                            { $$ = cr_empty_declaration(r, $1); }
    | specifiers declarators ';'                { $$ = cr_end_declaration(r, $2); }
    | static_assert

static_assert
    : STATIC_ASSERT '(' value ')' ';'           { $$ = cr_static_assert(r, $3, NULL, @1); }
    | STATIC_ASSERT '(' value ',' string ')' ';' { $$ = cr_static_assert(r, $3, $5, @1); }

declarators
    : declared
    | declared '='                              { cr_begin_initialization(r, $1, @2); }
      initializer                               { $$ = cr_end_initialization(r, $1); }

declared
    : full_declarator                           { $$ = cr_declare(r, $<specifiers>0, NULL, $1); }
    | declarators ',' attributes_opt full_declarator { $$ = cr_declare(r, $1, $3, $4); }

full_declarator
    : declarator                  %prec LONGEST
    | declarator attributes                     { $$ = cr_with_tail(r, $1, NULL, $2); }
    | declarator ASM '(' text ')' attributes_opt { $$ = cr_with_tail(r, $1, $4, $6); }

function
    : specifiers function_rest                  { $$ = cr_end_function(r); }

function_rest
    : function_head old_declarations '{'        { cr_begin_function_body(r); }
      items '}'                                 { cr_place_body(r, @6); }

function_head
    : declarator                  %prec LONGEST
                                         { if (!cr_begin_function(r, $<specifiers>0, $1)) YYERROR; }

old_declarations
    : %empty
    | old_declarations declaration              { cr_drop(r, $2); }

/* Specifiers */

specifiers
    : typed                                     { $$ = cr_finish_specifiers(r, $1, @1); }
    | untyped                     %prec LONGEST { $$ = cr_finish_specifiers(r, $1, @1); }
    | typed standards    { $$ = cr_attribute_specified(r, cr_finish_specifiers(r, $1, @1), $2); }

no_specifiers
    : %empty                      %prec LONGEST { $$ = cr_finish_specifiers(r, NULL, yylloc); }

untyped
    : modifier                                  { $$ = cr_specify(r, NULL, $1, @1); }
    | untyped modifier                          { $$ = cr_specify(r, $1, $2, @2); }

typed
    : type_specifier                            { $$ = cr_specify(r, NULL, $1, @1); }
    | typedef_name                              { $$ = cr_specify(r, NULL, $1, @1); }
    | untyped type_specifier                    { $$ = cr_specify(r, $1, $2, @2); }
    | untyped typedef_name                      { $$ = cr_specify(r, $1, $2, @2); }
    | typed type_specifier                      { $$ = cr_specify(r, $1, $2, @2); }
    | typed modifier                            { $$ = cr_specify(r, $1, $2, @2); }

modifier
    : bracket_word
    | STORAGE                                   { $$ = (cr_piece){CR_MODIFIER, .name = $1}; }
    | ALIGNAS '(' value ')'                     { $$ = cr_alignas(r, $3, @1); }
    | ALIGNAS '(' type_name ')'   { $$ = cr_alignas(r, cr_query_type(r, CR_ALIGNOF, $3, @3), @1); }

bracket_word
    : qualifier
    | STATIC                                    { $$ = (cr_piece){CR_MODIFIER, .name = $1}; }

qualifier
    : QUALIFIER                                 { $$ = (cr_piece){CR_QUALIFIER, .name = $1}; }
    | ATOMIC                      %prec LONGEST { $$ = (cr_piece){CR_QUALIFIER, .name = $1}; }
    | attribute_specifier                      { $$ = (cr_piece){CR_ATTRIBUTES, .attributes = $1}; }

typedef_name
    : TYPEDEF_NAME                              { $$ = (cr_piece){CR_TYPEDEF_NAME, .name = $1}; }

/* gcc lets the last member of a group go without its semicolon. */
type_specifier
    : TYPE_WORD                                 { $$ = (cr_piece){CR_TYPE_WORD, .name = $1}; }
    | ATOMIC '(' type_name ')'                  { $$ = cr_atomic_type(r, $3, @1); }
    | TYPEOF '(' expression ')'                 { $$ = cr_typeof_expression(r, $3, @1); }
    | TYPEOF '(' type_name ')'                  { $$ = cr_typeof_type(r, $3, @1); }
    | GROUP tag_attributes name                 { $$ = cr_use_tag(r, $1, $3, @3); }
    | ENUM tag_attributes name                  { $$ = cr_use_tag(r, $1, $3, @3); }
    | open_group members '}' attributes_opt     { $$ = cr_close_group(r, $4); }
    | open_group members member '}' attributes_opt { $$ = cr_close_group(r, $5); }
    | enumerators '}' attributes_opt            { $$ = cr_close_enumeration(r, $1, $3); }
    | enumerators ',' '}' attributes_opt        { $$ = cr_close_enumeration(r, $1, $4); }

open_group
    : GROUP tag_attributes name_opt '{'         { cr_open_group(r, $1, $2, $3, @1); }

members
    : %empty
    | members member ';'
    | members ';'
    | members lead
    | members static_assert                     { cr_follow(r, $2); }
    | members PRAGMA                            { cr_add_pragma(r, $2, @2); }

member
    : specifiers                                { cr_add_anonymous_member(r, $1); }
    | specifiers members_declared

members_declared
    : member_declarator           { $$ = cr_add_member(r, $<specifiers>0, $1, NULL, @1); }
    | declarator width attributes_opt
                   { $$ = cr_add_member(r, $<specifiers>0, cr_with_tail(r, $1, NULL, $3), $2, @1); }
    | width attributes_opt
                 { $$ = cr_add_member(r, $<specifiers>0, cr_with_tail(r, NULL, NULL, $2), $1, @1); }
    | members_declared ',' member_declarator    { $$ = cr_add_member(r, $1, $3, NULL, @3); }
    | members_declared ',' declarator width attributes_opt
                               { $$ = cr_add_member(r, $1, cr_with_tail(r, $3, NULL, $5), $4, @3); }
    | members_declared ',' width attributes_opt
                             { $$ = cr_add_member(r, $1, cr_with_tail(r, NULL, NULL, $4), $3, @3); }

member_declarator
    : declarator attributes_opt                 { $$ = cr_with_tail(r, $1, NULL, $2); }

width
    : ':' value                                 { $$ = $2; }

open_enumeration
    : ENUM tag_attributes name_opt '{'          { $$ = cr_open_enumeration(r, $2, $3, @1); }

enumerators
    : open_enumeration enumerator enumerator_value { $$ = cr_add_enumerator(r, $1, $2, $3); }
    | enumerators ',' enumerator enumerator_value  { $$ = cr_add_enumerator(r, $1, $3, $4); }

enumerator
    : name tag_attributes         { $$ = cr_with_tail(r, cr_declarator_of(r, $1, @1), NULL, $2); }

enumerator_value
    : %empty                                    { $$ = NULL; }
    | '=' value                                 { $$ = $2; }

/* Attributes */

attributes_opt
    : %empty                      %prec LONGEST { $$ = NULL; }
    | attributes                  %prec LONGEST

attributes
    : attribute_specifier
    | attributes attribute_specifier            { $$ = cr_join_attributes($1, $2); }

attribute_specifier
    : ATTRIBUTE '(' '(' attribute_list ')' ')'  { $$ = $4; }

attribute_list
    : attribute
    | attribute_list ',' attribute              { $$ = cr_join_attributes($1, $3); }

attribute
    : %empty                                    { $$ = NULL; }
    | attribute_name       { $$ = cr_finish_attribute(r, cr_begin_attribute(r, $1, @1), CR_EMPTY); }
    | open_attribute ')'                        { $$ = cr_finish_attribute(r, $1, CR_EMPTY); }
    | open_attribute attribute_arguments ')'    { $$ = cr_finish_attribute(r, $1, $2); }

open_attribute
    : attribute_name '('                        { $$ = cr_open_attribute(r, $1, @1); }

attribute_name
    : name
    | QUALIFIER
    | STORAGE
    | TYPE_WORD

attribute_arguments
    : WORD                        { $$ = cr_add(r, CR_EMPTY, cr_attribute_word(r, $1), @1); }
    | value                                     { $$ = cr_add(r, CR_EMPTY, $1, @1); }
    | attribute_arguments ',' value             { $$ = cr_add(r, $1, $3, @3); }

/* Attributes in `[[ ]]`. Those that lead an item wait in the reader for its specifiers. */

lead
    : standards                   %prec LONGEST { cr_lead_with(r, $1); }

tag_attributes
    : attributes_opt
    | standards attributes_opt                  { $$ = cr_join_attributes($1, $2); }

standards
    : OPEN_ATTRIBUTES standard_list ']' ']'     { $$ = $2; }
    | standards OPEN_ATTRIBUTES standard_list ']' ']' { $$ = cr_join_attributes($1, $3); }

standard_list
    : standard
    | standard_list ',' standard                { $$ = cr_join_attributes($1, $3); }

standard
    : %empty                                    { $$ = NULL; }
    | attribute_name skipped                    { $$ = cr_standard_attribute(r, $1, $2, @1); }
    | attribute_name ':' ':' attribute_name skipped { $$ = cr_standard_attribute(r, NULL, $5, @1); }
    | GNU_PREFIX attribute                      { $$ = $2; }

skipped
    : %empty                                    { $$ = NULL; }
    | '('                                       { $$ = cr_skip_arguments(r, @1); }

/* Declarators */

declarator
    : direct
    | '*' qualifiers declarator                 { $$ = cr_pointer(r, $2, $3, @1); }

direct
    : name                                      { $$ = cr_declarator_of(r, $1, @1); }
    | '(' attributes_opt declarator ')'         { $$ = cr_parenthesized(r, $2, $3); }
    | direct standards            %prec LONGEST { $$ = cr_with_standard(r, $1, $2); }
    | direct brackets                           { $$ = cr_derive(r, $1, $2); }
    | direct prototype                          { $$ = cr_derive(r, $1, $2); }
    | direct open_prototype old_parameters ')'
                                { $$ = cr_derive(r, $1, cr_close_prototype(r, CR_OLD_STYLE, @2)); }

abstract_opt
    : %empty                                    { $$ = NULL; }
    | abstract

abstract
    : direct_abstract
    | '*' qualifiers              %prec LONGEST { $$ = cr_pointer(r, $2, NULL, @1); }
    | '*' qualifiers abstract                   { $$ = cr_pointer(r, $2, $3, @1); }

direct_abstract
    : '(' attributes_opt abstract ')'           { $$ = cr_parenthesized(r, $2, $3); }
    | brackets                                  { $$ = cr_derive(r, NULL, $1); }
    | prototype                                 { $$ = cr_derive(r, NULL, $1); }
    | direct_abstract standards   %prec LONGEST { $$ = cr_with_standard(r, $1, $2); }
    | direct_abstract brackets                  { $$ = cr_derive(r, $1, $2); }
    | direct_abstract prototype                 { $$ = cr_derive(r, $1, $2); }

qualifiers
    : %empty                                    { $$ = NULL; }
    | standards      { $$ = cr_specify(r, NULL, (cr_piece){CR_ATTRIBUTES, .attributes = $1}, @1); }
    | qualifiers qualifier                      { $$ = cr_specify(r, $1, $2, @2); }

brackets
    : '[' bracket_words value_opt ']'           { $$ = cr_brackets(r, $2, $3, @1); }
    | '[' bracket_words '*' ']'                 { $$ = cr_star_brackets(r, $2, @1); }

bracket_words
    : %empty                                    { $$ = NULL; }
    | bracket_words bracket_word                { $$ = cr_specify(r, $1, $2, @2); }

value_opt
    : %empty                                    { $$ = NULL; }
    | value

prototype
    : open_prototype ')'                        { $$ = cr_close_prototype(r, CR_OLD_STYLE, @1); }
    | open_prototype parameters ')'             { $$ = cr_close_prototype(r, $2, @1); }

open_prototype
    : '(' attributes_opt       %prec PARAMETERS
                             { cr_open_scope(r, CR_PROTOTYPE)->start = cr_progress(r); $$ = $2; }

parameters
    : parameter_list                            { $$ = CR_FIXED; }
    | forward_parameters parameters             { $$ = $2; }
    | ELLIPSIS                                  { $$ = CR_VARARGS; }
    | parameter_list ',' ELLIPSIS               { $$ = CR_VARARGS; }

forward_parameters
    : parameter_list ';'                        { cr_forward_parameters(r); $$ = NULL; }

parameter_list
    : parameter_specifiers parameter_declarator { cr_add_parameter(r, $1, $2, $<attributes>0); }
    | parameter_list ',' parameter_specifiers parameter_declarator
                                                { cr_add_parameter(r, $3, $4, NULL); }

parameter_specifiers
    : specifiers
    | lead specifiers                           { $$ = $2; }

parameter_declarator
    : %empty                                    { $$ = NULL; }
    | declarator attributes_opt                 { $$ = cr_with_tail(r, $1, NULL, $2); }
    | abstract attributes_opt                   { $$ = cr_with_tail(r, $1, NULL, $2); }

old_parameters
    : IDENTIFIER                                { cr_add_old_parameter(r, $1, @1); }
    | old_parameters ',' IDENTIFIER             { cr_add_old_parameter(r, $3, @3); }

type_name
    : specifiers abstract_opt                   { $$ = cr_type_name(r, $1, $2); }

/* Initializers */

initializer
    : value                                     { cr_initial_value(r, $1, @1); }
    | VALUE_HOLE                                { cr_initial_block(r, $1, @1); }
    | braced_initializer

braced_initializer
    : open_braces '}'                           { cr_close_braces(r); }
    | open_braces initializers '}'              { cr_close_braces(r); }
    | open_braces initializers ',' '}'          { cr_close_braces(r); }

open_braces
    : '{'                                       { cr_open_braces(r, @1); }

initializers
    : designated_initializer
    | initializers ',' designated_initializer

/* The last two are gcc's old forms, `[1] x` and `a: x`. */
designated_initializer
    : initializer
    | designators '=' initializer
    | element_designator initializer
    | name ':'                                  { cr_designate_member(r, $1, @1); }
      initializer

designators
    : designator
    | designators designator

designator
    : '.' name                                  { cr_designate_member(r, $2, @2); }
    | element_designator

element_designator
    : '[' value ']'                             { cr_designate_elements(r, $2, NULL, @2); }
    | '[' value ELLIPSIS value ']'              { cr_designate_elements(r, $2, $4, @2); }
