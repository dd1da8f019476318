/* One statement of Fortran 95, with the usual extensions. The grammar has no conflicts, and needs
 * no precedence. A keyword or operator arrives as the node that it makes, and is given its parts.
 * Words that punctuation sets apart, such as ONLY and RESULT, arrive as names. */

%define api.pure full
%define api.prefix {fs_yy}
%define api.token.prefix {TOKEN_}
%define api.location.type {sty_position}
%define parse.error custom
%locations
%param {fs_parser *p}
%expect 0

%code requires {
#include "nodes.h"
}

%code {
/* A phrase is where its first token is. */
#define YYLLOC_DEFAULT(at, parts, count) ((at) = YYRHSLOC(parts, (count) ? 1 : 0))
#define YYMAXDEPTH 100000000
#define YYMALLOC sty_alloc
#define YYFREE sty_free
#define NEW(kind, at, a, b, c) fs_with(fs_new(p, FS_##kind, at), a, b, c)
#define ONE(node) fs_append((fs_list){0}, node)
#define BRANCH(kind, at, value, labels) \
    fs_numbered(NEW(BRANCH, at, value, labels, NULL), SUIF_F_BRANCH_KIND_##kind)
#define REFUSE(at, feature, standard) do { fs_refuse(p, at, feature, standard); YYABORT; } while (0)

static int fs_yylex(FS_YYSTYPE *value, sty_position *at, fs_parser *p);
static void fs_yyerror(const sty_position *at, fs_parser *p, const char *message);
}

%union {
    fs_node *node;
    fs_list list;
}

%token STOPPED 0 "the end of the statement"
%token START_EXPRESSION START_TYPE
%token <node> NAME "a name" INTEGER "an integer" LITERAL "a constant" STRING "a string"
%token <node> GENERIC HOLE CONSTRUCT EDITS PREFIX POWER RELATION NOT AND OR EQV DEFINED
%token <node> '+' '-' '*' '/' SLASHES "'//'"
%token OPEN_VALUES "'(/'" CLOSE_VALUES "'/)'" COLONS "'::'" ARROW "'=>'"
%token LIST "a list in parentheses" THEN "THEN" TO "TO" WHILE "WHILE"
%token <node> TYPE_WORD "a type" FUNCTION "FUNCTION" SUBROUTINE "SUBROUTINE" IF "IF" DO "DO"
%token <node> SELECT_CASE "SELECT CASE" WHERE "WHERE" FORALL "FORALL"
%token <node> ALONE UNIT BLOCK_DATA ENTRY END USE IMPLICIT ATTRIBUTE PARAMETER INTENT
%token <node> COMMON EQUIVALENCE DATA NAMELIST TYPE INTERFACE MODULE_PROCEDURE FORMAT
%token <node> CALL ELSE ELSE_IF ELSEWHERE CASE CONTINUE LEAVE GOTO ASSIGN
%token <node> READ WRITE PRINT OPEN POSITION ALLOCATE STOP

%type <node> statement heading prefix dummies_opt dummies dummy suffix name_opt name specification
%type <node> use use_item generic implicit_rule letter_range type length attribute_word attribute
%type <node> entity shaped bound upper subject constant_definition block_name
%type <node> member common_set equivalence_set data_set data_value data_constant
%type <node> data_target namelist_set opening simple assignment label label_opt loop_control range
%type <node> forall_head forall_range action items_opt item implied_do implied_rest
%type <node> actuals_opt actual arguments_opt argument subscript expression_opt
%type <node> expression equivalence disjunction conjunction negation comparison concatenation sum
%type <node> signed_term term signed_factor factor operand primary designator sign constant
%type <list> prefixes dummy_list names use_items implicit_rules letter_ranges attributes entities
%type <list> bounds subjects constant_definitions common_sets equivalence_sets
%type <list> designators data_sets data_values namelist_sets labels forall_ranges items actuals
%type <list> arguments subscripts data_targets attribute_list

%%

start
    : statement                                 { p->result = $1; }
    | START_EXPRESSION expression               { p->result = $2; }
    | START_TYPE type                           { p->result = $2; }

statement
    : heading
    | specification
    | simple
    | opening
    | CONSTRUCT opening                         { $$ = fs_named($2, $1); }
    | IF '(' expression ')' simple              { $$ = fs_with($1, $3, $5, NULL); }
    | ELSE_IF '(' expression ')' THEN name_opt  { $$ = fs_named(fs_with($1, $3, NULL, NULL), $6); }
    | ELSE name_opt                             { $$ = fs_named($1, $2); }
    | ELSEWHERE name_opt                        { $$ = fs_named($1, $2); }
    | ELSEWHERE '(' expression ')' name_opt     { $$ = fs_named(fs_with($1, $3, NULL, NULL), $5); }
    | CASE '(' subscripts ')' name_opt
                                           { $$ = fs_named(fs_with($1, $3.first, NULL, NULL), $5); }
    | END
    | END generic                               { $$ = fs_named($1, $2); }
    | ALONE

name_opt : %empty { $$ = NULL; } | NAME
name     : NAME | HOLE
generic  : NAME | GENERIC
comma_opt : %empty | ','
colons_opt : %empty | COLONS

names
    : NAME                                      { $$ = ONE($1); }
    | names ',' NAME                            { $$ = fs_append($1, $3); }

/* Units */

heading
    : UNIT NAME                                 { $$ = fs_named($1, $2); }
    | BLOCK_DATA name_opt                       { $$ = fs_named($1, $2); }
    | SUBROUTINE NAME dummies_opt suffix        { $$ = fs_heading(p, NULL, $1, $2, $3, $4); }
    | prefixes SUBROUTINE NAME dummies_opt suffix { $$ = fs_heading(p, $1.first, $2, $3, $4, $5); }
    | FUNCTION NAME dummies suffix              { $$ = fs_heading(p, NULL, $1, $2, $3, $4); }
    | prefixes FUNCTION NAME dummies suffix     { $$ = fs_heading(p, $1.first, $2, $3, $4, $5); }
    | ENTRY NAME dummies_opt suffix             { $$ = fs_heading(p, NULL, $1, $2, $3, $4); }

prefixes
    : prefix                                    { $$ = ONE($1); }
    | prefixes prefix                           { $$ = fs_append($1, $2); }

prefix      : PREFIX | type
dummies_opt : %empty { $$ = NULL; } | dummies

dummies
    : '(' ')'                                   { $$ = NULL; }
    | '(' dummy_list ')'                        { $$ = $2.first; }

dummy_list
    : dummy                                     { $$ = ONE($1); }
    | dummy_list ',' dummy                      { $$ = fs_append($1, $3); }

dummy
    : NAME
    | '*'                                       { $$ = fs_new(p, FS_STAR, @1); }

suffix
    : %empty                                    { $$ = NULL; }
    | suffix NAME '(' { if (!fs_expect_word(p, $2, "result")) YYABORT; } NAME ')' { $$ = $5; }

/* Specifications */

specification
    : use
    | use ',' use_items                         { $$ = fs_with($1, $3.first, NULL, NULL); }
    | use ',' NAME ':'                          { $$ = fs_use_only(p, $1, $3, NULL); }
    | use ',' NAME ':' use_items                { $$ = fs_use_only(p, $1, $3, $5.first); }
    | IMPLICIT implicit_rules                   { $$ = fs_with($1, $2.first, NULL, NULL); }
    | type entities                             { $$ = NEW(DECLARATION, @1, $1, NULL, $2.first); }
    | type attributes COLONS entities
                              { $$ = fs_numbered(NEW(DECLARATION, @1, $1, $2.first, $4.first), 1); }
    | HOLE attributes COLONS entities
                              { $$ = fs_numbered(NEW(DECLARATION, @1, $1, $2.first, $4.first), 1); }
    | attribute_word                            { $$ = fs_bare_attribute(p, $1); }
    | attribute_word subjects                   { $$ = NEW(DECLARATION, @1, NULL, $1, $2.first); }
    | attribute_word COLONS subjects
                                  { $$ = fs_numbered(NEW(DECLARATION, @1, NULL, $1, $3.first), 1); }
    | PARAMETER '(' constant_definitions ')'    { $$ = NEW(DECLARATION, @1, NULL, $1, $3.first); }
    | PARAMETER constant_definitions            { $$ = NEW(DECLARATION, @1, NULL, $1, $2.first); }
    | COMMON common_sets                        { $$ = fs_with($1, $2.first, NULL, NULL); }
    | EQUIVALENCE equivalence_sets              { $$ = fs_with($1, $2.first, NULL, NULL); }
    | DATA data_sets                            { $$ = fs_with($1, $2.first, NULL, NULL); }
    | NAMELIST namelist_sets                    { $$ = fs_with($1, $2.first, NULL, NULL); }
    | TYPE NAME                                 { $$ = fs_named($1, $2); }
    | TYPE attributes COLONS NAME
                                           { $$ = fs_named(fs_with($1, NULL, $2.first, NULL), $4); }
    | TYPE NAME '('                             { REFUSE(@3, "a type with parameters", "2003"); }
    | INTERFACE
    | INTERFACE generic                         { $$ = fs_named($1, $2); }
    | MODULE_PROCEDURE colons_opt names         { $$ = fs_with($1, $3.first, NULL, NULL); }
    | FORMAT EDITS                              { $$ = fs_with($1, $2, NULL, NULL); }

use
    : USE colons_opt NAME                       { $$ = fs_named($1, $3); }
    | USE ',' NAME COLONS NAME                  { $$ = fs_use_with_nature(p, $1, $3, $5); }

use_items
    : use_item                                  { $$ = ONE($1); }
    | use_items ',' use_item                    { $$ = fs_append($1, $3); }

use_item
    : generic
    | NAME ARROW NAME
                                             { $$ = fs_named(NEW(RENAME, @1, $3, NULL, NULL), $1); }
    | GENERIC ARROW                             { REFUSE(@1, "renaming an operator", "2003"); }

implicit_rules
    : implicit_rule                             { $$ = ONE($1); }
    | implicit_rules ',' implicit_rule          { $$ = fs_append($1, $3); }

implicit_rule
    : type LIST letter_ranges ')'               { $$ = fs_implicit_rule(p, $1, $3.first); }

letter_ranges
    : letter_range                              { $$ = ONE($1); }
    | letter_ranges ',' letter_range            { $$ = fs_append($1, $3); }

letter_range
    : NAME                                      { $$ = NEW(TRIPLET, @1, $1, $1, NULL); }
    | NAME '-' NAME                             { $$ = NEW(TRIPLET, @1, $1, $3, NULL); }

type
    : TYPE_WORD
    | TYPE_WORD length                          { $$ = fs_starred_type(p, $1, $2); }
    | TYPE_WORD '(' actuals ')'                 { $$ = fs_selected_type(p, $1, $3.first); }
    | TYPE_WORD '(' ':'                         { REFUSE(@3, "a deferred length", "2003"); }

length
    : '*' INTEGER                               { $$ = $2; }
    | '*' '(' upper ')'                         { $$ = $3; }
    | '*' '(' ':'                               { REFUSE(@3, "a deferred length", "2003"); }

attribute_word
    : ATTRIBUTE
    | INTENT '(' NAME name_opt ')'              { $$ = fs_intent(p, $1, $3, $4); }

attributes
    : %empty                                    { $$ = (fs_list){0}; }
    | attributes ',' attribute                  { $$ = fs_append($1, $3); }

attribute
    : NAME                                      { $$ = fs_attribute(p, $1, NULL); }
    | NAME '(' { if (!fs_accept_attribute(p, $1)) YYABORT; } attribute_list ')'
                                                { $$ = fs_attribute(p, $1, $4.first); }

attribute_list
    : bounds
    | NAME NAME                                 { $$ = fs_append(ONE($1), $2); }

entities
    : entity                                    { $$ = ONE($1); }
    | entities ',' entity                       { $$ = fs_append($1, $3); }

entity
    : shaped
    | shaped '=' expression                     { $$ = fs_with($1, $1->a, $1->b, $3); }
    | shaped ARROW expression                   { $$ = fs_with($1, $1->a, $1->b, $3); }
    | shaped '/' data_values '/'                { $$ = $1; $$->d = $3.first; }

shaped
    : member
    | member length                             { $$ = fs_with($1, $1->a, $2, NULL); }
    | member '['                                { REFUSE(@2, "a coarray", "2008"); }

member
    : name                                      { $$ = fs_named(fs_new(p, FS_ENTITY, @1), $1); }
    | name '(' bounds ')'
                                       { $$ = fs_named(NEW(ENTITY, @1, $3.first, NULL, NULL), $1); }

bounds
    : bound                                     { $$ = ONE($1); }
    | bounds ',' bound                          { $$ = fs_append($1, $3); }

bound
    : upper
    | expression ':' upper                      { $$ = NEW(TRIPLET, @1, $1, $3, NULL); }
    | expression ':'                            { $$ = NEW(TRIPLET, @1, $1, NULL, NULL); }
    | ':'                                       { $$ = fs_new(p, FS_TRIPLET, @1); }
    | '.' '.'                                   { REFUSE(@1, "an assumed rank", "2018"); }

upper
    : expression
    | '*'                                       { $$ = fs_new(p, FS_STAR, @1); }

subjects
    : subject                                   { $$ = ONE($1); }
    | subjects ',' subject                      { $$ = fs_append($1, $3); }

subject
    : member
    | GENERIC                                   { $$ = fs_named(fs_new(p, FS_ENTITY, @1), $1); }
    | block_name                                { $$ = fs_named(fs_new(p, FS_ENTITY, @1), $1); }

constant_definitions
    : constant_definition                       { $$ = ONE($1); }
    | constant_definitions ',' constant_definition { $$ = fs_append($1, $3); }

constant_definition
    : name '=' expression
                                             { $$ = fs_named(NEW(ENTITY, @1, NULL, NULL, $3), $1); }

block_name
    : '/' NAME '/'                              { $$ = fs_block_name(p, $2, @1); }

/* The members of a set are added as they come, since a comma may stand before the next set. */
common_sets
    : common_set                                { $$ = ONE($1); }
    | member
                                            { $$ = ONE(fs_set(p, fs_block_name(p, NULL, @1), $1)); }
    | common_sets common_set                    { $$ = fs_append($1, $2); }
    | common_sets ',' common_set                { $$ = fs_append($1, $3); }
    | common_sets ',' member                    { $$ = fs_add_member(p, $1, $3); }

common_set
    : block_name member                         { $$ = fs_set(p, $1, $2); }
    | SLASHES member                            { $$ = fs_set(p, fs_block_name(p, NULL, @1), $2); }

namelist_sets
    : namelist_set                              { $$ = ONE($1); }
    | namelist_sets namelist_set                { $$ = fs_append($1, $2); }
    | namelist_sets ',' namelist_set            { $$ = fs_append($1, $3); }
    | namelist_sets ',' NAME                    { $$ = fs_add_member(p, $1, $3); }

namelist_set
    : '/' NAME '/' NAME                         { $$ = fs_set(p, $2, $4); }

equivalence_sets
    : equivalence_set                           { $$ = ONE($1); }
    | equivalence_sets ',' equivalence_set      { $$ = fs_append($1, $3); }

equivalence_set
    : '(' designators ',' designator ')'
                                         { $$ = NEW(SET, @1, fs_append($2, $4).first, NULL, NULL); }

designators
    : designator                                { $$ = ONE($1); }
    | designators ',' designator                { $$ = fs_append($1, $3); }

data_sets
    : data_set                                  { $$ = ONE($1); }
    | data_sets comma_opt data_set              { $$ = fs_append($1, $3); }

data_set
    : data_targets '/' data_values '/'          { $$ = NEW(SET, @1, $1.first, $3.first, NULL); }

data_targets
    : data_target                               { $$ = ONE($1); }
    | data_targets ',' data_target              { $$ = fs_append($1, $3); }

data_target : designator | implied_do

data_values
    : data_value                                { $$ = ONE($1); }
    | data_values ',' data_value                { $$ = fs_append($1, $3); }

data_value
    : data_constant
    | primary '*' data_constant                 { $$ = NEW(REPEAT, @1, $1, $3, NULL); }

data_constant
    : primary
    | sign primary                              { $$ = fs_with($1, $2, NULL, NULL); }

/* Executable statements */

opening
    : IF '(' expression ')' THEN                { $$ = fs_with($1, $3, NULL, NULL); }
    | DO label_opt loop_control                 { $$ = fs_numbered($3, $2 ? $2->number : 0); }
    | SELECT_CASE '(' expression ')'            { $$ = fs_with($1, $3, NULL, NULL); }
    | WHERE '(' expression ')'                  { $$ = fs_with($1, $3, NULL, NULL); }
    | forall_head

loop_control
    : %empty                                    { $$ = fs_new(p, FS_DO, @0); }
    | range                                     { $$ = NEW(DO, @1, $1, NULL, NULL); }
    | WHILE '(' expression ')'                  { $$ = NEW(DO, @1, NULL, $3, NULL); }

range
    : name '=' expression ',' expression        { $$ = fs_named(NEW(RANGE, @1, $3, $5, NULL), $1); }
    | name '=' expression ',' expression ',' expression
                                                { $$ = fs_named(NEW(RANGE, @1, $3, $5, $7), $1); }

forall_head
    : FORALL '(' forall_ranges ')'              { $$ = fs_with($1, $3.first, NULL, NULL); }
    | FORALL '(' forall_ranges ',' expression ')' { $$ = fs_with($1, $3.first, NULL, $5); }

forall_ranges
    : forall_range                              { $$ = ONE($1); }
    | forall_ranges ',' forall_range            { $$ = fs_append($1, $3); }

forall_range
    : name '=' expression ':' expression        { $$ = fs_named(NEW(RANGE, @1, $3, $5, NULL), $1); }
    | name '=' expression ':' expression ':' expression
                                                { $$ = fs_named(NEW(RANGE, @1, $3, $5, $7), $1); }

/* What a logical IF may control. */
simple
    : assignment
    | action
    | CONTINUE
    | LEAVE name_opt                            { $$ = fs_named($1, $2); }
    | CALL name                                 { $$ = fs_with($1, $2, NULL, NULL); }
    | CALL name '(' actuals_opt ')'             { $$ = fs_with($1, $2, $4, NULL); }
    | CALL name '%'                             { REFUSE(@3, "a type-bound procedure", "2003"); }
    | WHERE '(' expression ')' assignment       { $$ = fs_with($1, $3, $5, NULL); }
    | forall_head assignment                    { $$ = fs_with($1, $1->a, $2, $1->c); }
    | GOTO label                                { $$ = fs_with($1, $2, NULL, NULL); }
    | GOTO '(' labels ')' comma_opt expression  { $$ = BRANCH(COMPUTED, @1, $6, $3.first); }
    | GOTO name                                 { $$ = BRANCH(ASSIGNED, @1, $2, NULL); }
    | GOTO name comma_opt '(' labels ')'        { $$ = BRANCH(ASSIGNED, @1, $2, $5.first); }
    | IF '(' expression ')' label ',' label ',' label
            { $$ = BRANCH(ARITHMETIC, @1, $3, fs_append(fs_append(ONE($5), $7), $9).first); }

assignment
    : designator '=' expression                 { $$ = NEW(ASSIGNMENT, @1, $1, $3, NULL); }
    | designator ARROW expression               { $$ = NEW(POINTER_ASSIGNMENT, @1, $1, $3, NULL); }
    | HOLE                                      { $$ = NEW(HOLE_STATEMENT, @1, $1, NULL, NULL); }

label     : INTEGER                             { $$ = fs_label(p, $1); }
label_opt : %empty { $$ = NULL; } | label

labels
    : label                                     { $$ = ONE($1); }
    | labels ',' label                          { $$ = fs_append($1, $3); }

action
    : READ LIST actuals ')' items_opt           { $$ = fs_with($1, $3.first, $5, NULL); }
    | WRITE '(' actuals ')' items_opt           { $$ = fs_with($1, $3.first, $5, NULL); }
    | READ upper                                { $$ = fs_short_action($1, $2, NULL); }
    | READ upper  ',' items                     { $$ = fs_short_action($1, $2, $4.first); }
    | PRINT upper                               { $$ = fs_short_action($1, $2, NULL); }
    | PRINT upper  ',' items                    { $$ = fs_short_action($1, $2, $4.first); }
    | OPEN '(' actuals ')'                      { $$ = fs_with($1, $3.first, NULL, NULL); }
    | POSITION LIST actuals ')'                 { $$ = fs_with($1, $3.first, NULL, NULL); }
    | POSITION expression                       { $$ = fs_short_action($1, $2, NULL); }
    | ALLOCATE '(' arguments ')'                { $$ = fs_allocation(p, $1, $3.first); }
    | STOP expression_opt                       { $$ = fs_with($1, NULL, $2, NULL); }
    | ASSIGN label TO name
                                     { $$ = fs_with($1, NULL, fs_append(ONE($2), $4).first, NULL); }

items_opt
    : %empty                                    { $$ = NULL; }
    | comma_opt items                           { $$ = $2.first; }

items
    : item                                      { $$ = ONE($1); }
    | items ',' item                            { $$ = fs_append($1, $3); }

item : expression | implied_do

/* Until its second comma or its `=`, an implied DO may be a complex constant. So its items are
 * put in front of the rest, once that is known. */
implied_do
    : '(' expression ',' implied_rest           { $$ = fs_prepend_item($2, $4, @1); }
    | '(' implied_do ',' implied_rest           { $$ = fs_prepend_item($2, $4, @1); }

implied_rest
    : range ')'                                 { $$ = NEW(IMPLIED_DO, @1, NULL, $1, NULL); }
    | item ',' implied_rest                     { $$ = fs_prepend_item($1, $3, @1); }

actuals_opt
    : %empty                                    { $$ = NULL; }
    | actuals                                   { $$ = $1.first; }

actuals
    : actual                                    { $$ = ONE($1); }
    | actuals ',' actual                        { $$ = fs_append($1, $3); }

actual
    : upper
    | NAME '=' upper                        { $$ = fs_named(NEW(KEYWORD, @1, $3, NULL, NULL), $1); }
    | NAME '=' ':'                              { REFUSE(@3, "a deferred length", "2003"); }
    | '*' label                                 { $$ = $2; }
    | '&' label                                 { $$ = $2; }
    | '%'                                       { REFUSE(@1, "%VAL, %REF or %LOC", NULL); }

/* Expressions, from the loosest operator to the tightest. A sign may follow an operator. */

expression_opt : %empty { $$ = NULL; } | expression

expression    : equivalence   | expression DEFINED equivalence    { $$ = fs_binary($1, $2, $3); }
equivalence   : disjunction   | equivalence EQV disjunction       { $$ = fs_binary($1, $2, $3); }
disjunction   : conjunction   | disjunction OR conjunction        { $$ = fs_binary($1, $2, $3); }
conjunction   : negation      | conjunction AND negation          { $$ = fs_binary($1, $2, $3); }
negation      : comparison    | NOT negation                  { $$ = fs_with($1, $2, NULL, NULL); }
comparison    : concatenation | concatenation RELATION concatenation { $$ = fs_binary($1, $2, $3); }
concatenation : sum           | concatenation SLASHES sum         { $$ = fs_binary($1, $2, $3); }
sum           : signed_term   | sum sign signed_term              { $$ = fs_binary($1, $2, $3); }
signed_term   : term          | sign signed_term              { $$ = fs_with($1, $2, NULL, NULL); }
term          : factor        | term '*' signed_factor            { $$ = fs_binary($1, $2, $3); }
                              | term '/' signed_factor            { $$ = fs_binary($1, $2, $3); }
signed_factor : factor        | sign signed_factor            { $$ = fs_with($1, $2, NULL, NULL); }
factor        : operand       | operand POWER signed_factor       { $$ = fs_binary($1, $2, $3); }
operand       : primary       | DEFINED primary               { $$ = fs_with($1, $2, NULL, NULL); }
sign          : '+' | '-'
constant      : INTEGER | LITERAL | STRING

primary
    : constant
    | designator
    | STRING '(' subscript ')'                  { $$ = NEW(APPLY, @1, $1, $3, NULL); }
    | '(' expression ')'                        { $$ = NEW(PARENTHESES, @1, $2, NULL, NULL); }
    | '(' expression ',' expression ')'         { $$ = NEW(COMPLEX, @1, $2, $4, NULL); }
    | OPEN_VALUES items CLOSE_VALUES            { $$ = NEW(VALUES, @1, $2.first, NULL, NULL); }
    | '[' items ']'
                                     { $$ = fs_numbered(NEW(VALUES, @1, $2.first, NULL, NULL), 1); }
    | OPEN_VALUES expression COLONS
                                           { REFUSE(@2, "a type in an array constructor", "2003"); }
    | '[' expression COLONS
                                           { REFUSE(@2, "a type in an array constructor", "2003"); }

designator
    : name
    | designator '(' arguments_opt ')'          { $$ = NEW(APPLY, @1, $1, $3, NULL); }
    | designator '%' NAME                   { $$ = fs_named(NEW(SELECT, @1, $1, NULL, NULL), $3); }
    | designator '['                            { REFUSE(@2, "a coarray", "2008"); }

arguments_opt
    : %empty                                    { $$ = NULL; }
    | arguments                                 { $$ = $1.first; }

arguments
    : argument                                  { $$ = ONE($1); }
    | arguments ',' argument                    { $$ = fs_append($1, $3); }

argument
    : subscript
    | NAME '=' expression                   { $$ = fs_named(NEW(KEYWORD, @1, $3, NULL, NULL), $1); }
    | '%'                                       { REFUSE(@1, "%VAL, %REF or %LOC", NULL); }

subscripts
    : subscript                                 { $$ = ONE($1); }
    | subscripts ',' subscript                  { $$ = fs_append($1, $3); }

subscript
    : expression
    | ':' expression_opt                        { $$ = NEW(TRIPLET, @1, NULL, $2, NULL); }
    | ':' expression ':' expression             { $$ = NEW(TRIPLET, @1, NULL, $2, $4); }
    | COLONS expression                         { $$ = NEW(TRIPLET, @1, NULL, NULL, $2); }
    | expression ':' expression_opt             { $$ = NEW(TRIPLET, @1, $1, $3, NULL); }
    | expression ':' expression ':' expression  { $$ = NEW(TRIPLET, @1, $1, $3, $5); }
    | expression COLONS expression              { $$ = NEW(TRIPLET, @1, $1, NULL, $3); }

%%

static int fs_yylex(FS_YYSTYPE *value, sty_position *at, fs_parser *p)
{
    const fs_token *token = &p->tokens.items[p->next_token++];
    value->node = token->node;
    *at = p->places.items[token->start].at;
    return token->kind;
}

static void fs_yyerror(const sty_position *at, fs_parser *p, const char *message)
{
    fs_error(p, *at, "%s", message);
}

/* Many tokens that may come next are summed up, and those with no spelling are left out. */
static int yyreport_syntax_error(const yypcontext_t *context, fs_parser *p)
{
    yysymbol_kind_t kinds[YYNTOKENS];
    const char *names[YYNTOKENS], *summary = NULL;
    size_t count = 0;
    int found = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    for (int i = 0; i < found; i++)
        if (kinds[i] == YYSYMBOL_LITERAL)
            summary = "an expression";
        else if (kinds[i] == YYSYMBOL_FUNCTION) /* after a type, which is then taken as a prefix */
            summary = "a name or FUNCTION";
        else if (kinds[i] == YYSYMBOL_CALL)
            summary = "THEN or a simple executable statement";
        else if (kinds[i] < YYSYMBOL_GENERIC || kinds[i] > YYSYMBOL_DEFINED)
            names[count++] = yysymbol_name(kinds[i]);
    fs_report_unexpected(p, summary ? &summary : names, summary ? 1 : count);
    return 0;
}
