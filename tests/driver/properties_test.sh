#!/usr/bin/env bash
# Each standard property, on a program that has it and on one that does not.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# holds PROPERTIES SOURCE, and breaks PROPERTY CLASS SOURCE
holds() {
    echo "$2" >p.c
    suif run p.c -o - | suif run - --require "$1"
}
breaks() {
    echo "$3" >p.c
    suif run p.c -o p.suif
    refuses 1 "needs property '$1', which this $2 breaks" suif run p.suif --require "$1"
}

holds no_statements,all_cfg,no_expression_trees 'int a = 1 + 2 * 3; int f(void);'
breaks no_statements statement_list 'void f(void) {}'
breaks all_cfg procedure_definition 'void f(void) {}'
holds no_expression_trees 'void g(int); void f(int a) { if (a < 2) g(a); }'
breaks no_expression_trees add 'int f(int a) { return a + 1; }'
holds no_c '#include <stdlib.h>
enum { N = sizeof "ab" }; _Static_assert(sizeof "a", "");
int f(int a) { int b __attribute__((used, aligned(sizeof a))); __asm__("" : "=r"(b)); return a + b; }'
breaks no_c c_increment 'void f(int a) { a++; }'
breaks no_c c_declarator 'void f(void) { int a = 1; }'
breaks no_c c_initializer_list 'int a[] = {1};'
breaks standard_suif c_declaration 'int a;'
holds single_return 'int f(void) { int g(void) { return 1; } return g(); }'
breaks single_return procedure_definition 'int f(int a) { if (a) return 1; return 2; }'
holds single_call 'int f(void) { if (f()) f(); return f(); }'
breaks single_call eval_statement 'int f(int a) { return f(f(a)); }'
holds single_call 'int f(int a) { return f(sizeof f(a)); }'
breaks single_call c_declaration 'int f(int n) { int a[f(1)][f(2)]; return 0; }'
holds single_assignment 'void f(int a) { int b = 1; for (a = 0; a < b; a++) b = sizeof(a++); }'
breaks single_assignment while_statement 'void f(int a) { while (a--); }'
holds single_declarator 'int a; int b;'
breaks single_declarator c_declaration 'int a, b;'
holds laid_out,no_generic_objects 'struct s; extern int u[]; struct t { int a : 3, b[]; }; void f(int n) { int v[n]; }'
breaks no_unused_symbols variable_symbol 'static int a;'

# Forms that C does not give. text TYPES PROCEDURE
text() {
    echo "file_set(symbols: { procedure_type_of plain([], []); $1 }, externals: { proc f(definition: f#def): plain }) {
        file(\"a.c\") {} in { procedure$2 } }" >p.sir
}
lacks_property() { refuses 1 "needs property '$1', which this $2 breaks" suif run p.sir --require "$1"; }
text '' '(f, symbols: {}, body: cfg(start: only, exit: only) { jump_cfgn only(body: instructions {}) })'
suif run p.sir --require all_cfg,no_statements,no_phi,no_c,standard_suif,laid_out -o p.suif
lacks_property no_cfg cfg
lacks_property no_instruction_lists instruction_list
text '' '(f, symbols: { var x: int }, body: cfg(start: a, exit: b) {
    jump_cfgn a(successor: b, body: instructions {})
    jump_cfgn b(body: instructions { phi(1, predecessors: [a], destinations: [x]) }) })'
lacks_property no_phi ssa_phi_instruction
refuses 1 "pass 'print-c' needs property 'no_phi'" suif run p.sir -o never.c
text 'struct open(is_complete: true) { field a: int }' '(f) {} => {}'
lacks_property laid_out group_type

# Whether an object is generic depends on what is loaded, so that is never taken from a record.
echo '{dialect: extra, version: 1, requires: [pyg], classes: [{name: pause, extends: statement}]}' >extra.yaml
text '' '(f) {} => { extra::pause }'
suif run p.sir --load extra.yaml --require no_generic_objects -o p.suif
refuses 1 "needs property 'no_generic_objects'" suif run p.suif --require no_generic_objects
refuses 1 "needs property 'standard_suif'" suif run p.suif --require standard_suif
suif verify p.suif

# The built-in passes keep their word.
for program in loops unused parallel; do
    suif run $program.c -p gc-symbols,instrument-loops,strip-annotes,gc-symbols --verify-each \
        --require no_unused_symbols,no_cfg,no_phi,no_instruction_lists,laid_out 2>notes
done
