#!/usr/bin/env bash
# The C++ that `--to buildit` writes, and what it refuses. Needs no BuildIt.
# shellcheck source=tests/stage/harness.sh
source "$(dirname "$0")/harness.sh"
cp "$here"/buildit/*.c .

suif run factorial.c --to buildit -o a.txt
suif run factorial.c -o a.cpp
cmp a.txt a.cpp
has a.cpp 'dyn_var<long> staged_factorial(dyn_var<int> n) {' '// Needs no annotation to recur.' \
    'dyn_var<long(int)> factorial = with_name("factorial");' 'C_TYPE(program::box, "struct box");' \
    'dyn_var<long> content = with_name("content");' 'for (n = 0; n <= 20; n = n + 5) {' \
    'latest = factorial(n); // through the global' 'printf("%d! = %ld\n", n, result.content);' \
    'R"c(/* A global' '#include <stdio.h>' 'long latest;' \
    'staging::print_body(program::staged_factorial, {"n"});'
lacks a.cpp 'static_var<' 'return n <'

# Stored and converted programs go through too.
suif run factorial.c -o a.suif
suif run a.suif -o stored.cpp
cmp a.cpp stored.cpp
suif run factorial.c --auto -p to-cfg -o graph.cpp
has graph.cpp 'result.content = latest;'

suif run traps.c -o traps.cpp
has traps.cpp 'dyn_var<int> new_ = with_name("new");' 'dyn_var<int> addr_ = with_name("addr");' \
    'delete_ = with_name("delete");' 'local("var2_1")' '#undef assert' 'loop_head();' \
    '-cast_to<int>(-i)' 'literal<double>("0.1")' 'dyn_var<c_bool> false_' 'constexpr int public_ = 7;'

for program in "$top"/tests/programs/c/*.expected; do
    suif run "${program%.expected}.c" -o each.cpp 2>errors || has errors 'BuildIt cannot express'
done

suif run power.c --set buildit.static=power.exp -o power.cpp
has power.cpp 'staged_power_specialized(dyn_var<long> base, static_var<int> exp)' \
    'dyn_var<long> result' 'long power_specialized(long base)' 'if (holds(exp, given_exp)) {' \
    'staged_power(dyn_var<long> base, dyn_var<int> exp)' 'read_number<int>(argv[1])'
suif run power.c --set buildit.static=search.n --explain -o search.cpp 2>why
has search.cpp 'static_var<int> i = 0;' 'static_var<int> sum = 0;' 'quotient<int>(10, n - 3)'
lacks search.cpp 'static_var<int> j' 'static_var<int> found' 'static_var<int> tries'
has why "'tries' is dynamic: dynamic tests decide" "'j' is dynamic: it has nothing to do" "'i' is static"
suif run bf.c --set buildit.static=run.program -o bf.cpp
has bf.cpp 'static_var<const char *> program' 'static_var<int> pc' 'static_var<int> depth' \
    'pc = static_opening(program, pc);' "== '>') goto"
lacks bf.cpp 'static_var<int> at' 'static_var<long> steps'

stage() { suif run "$1" --set "buildit.static=$2" -o out.cpp; }
refuses 1 'must be FUNCTION.PARAMETER' stage power.c power
refuses 1 "did you mean 'power'" stage power.c powr.exp
refuses 1 "did you mean 'exp'" stage power.c power.ex
refuses 1 'neither a number nor a string' stage bf.c main.argv
refuses 1 'variable number of arguments' stage traps.c say.format
refuses 1 'must be FUNCTION.PARAMETER' stage power.c power.exp,
refuses 1 "names 'exp' twice" stage power.c power.exp,exp
refuses 1 'one function is staged at a time' stage power.c power.exp,search.n

stage power.c power.exp,power.base
has out.cpp 'staged_power_specialized(static_var<int> exp, static_var<long> base)' \
    'if (holds(exp, given_exp) && holds(base, given_base)) {' 'read_number<long>(argv[2])'
lacks out.cpp variants
stage recursive.c power.exp
has out.cpp 'variants<int>::name(exp / 2))(base * base);' 'return power(base, lift<int>(exp));'
stage recursive.c mixed.a,b 2>warning
has warning "only the first value of 'a' is static"
has out.cpp 'static_var<short> first_a, static_var<unsigned'
lacks out.cpp variants

cat >kept.c <<'EOF'
const char *skip(const char *s) { while (*s == ' ') s++; return s; }
void clear(char *s) { *s = 0; }
int halve(int n, int by) { n /= by; return n; }
int alike(const char *a, const char *b, volatile int n) { return a[n] == b[n]; }
int down_specialized_1;
int down(int n) { return n ? down(n - 1) : down_specialized_1; }
#include <stdio.h>
void show(char *from, char *to) { sprintf(to, "%s", from); }
EOF
refuses 1 'only one string can be' stage kept.c alike.a,b
refuses 1 'it is volatile' stage kept.c alike.n
refuses 1 'may be written through here' stage kept.c show.to
stage kept.c show.from
has out.cpp 'if (holds_text(from))'
stage kept.c down.n
has out.cpp '"down_specialized", "down_specialized__"'
stage kept.c skip.s 2>warning
has warning "'skip' will not call 'skip_specialized'"
lacks out.cpp 'if (holds_text('
refuses 1 "kept.c:2:24: error: 's' cannot be static" stage kept.c clear.s
stage kept.c halve.n 2>warning
has warning "only the first value of 'n' is static"
has out.cpp 'n = lift<int>(first_n);'

while IFS='|' read -r what code; do
    printf 'int f(int n)\n{\n%b\n}\n' "$code" >bad.c
    refuses 1 "error: BuildIt cannot express $what" suif run bad.c -o bad.cpp
    has stderr 'bad.c:3:'
    [[ ! -e bad.cpp ]]
done <<'EOF'
inline assembly|__asm__("nop"); return n;
a nested function|int g(void) { return n; } return g();
a structure of variable size|struct { int a[n]; } s; return sizeof s;
an _Atomic type|_Atomic int a = n; return a;
a vector|int v __attribute__((vector_size(16))) = {n}; return v[0];
an OpenMP directive|_Pragma("omp parallel") n = 1; return n;
EOF
