#!/usr/bin/env bash
# The normalizers and inline: what they write, what they leave, and that programs do the same.
standard=$(cd "$(dirname "$0")/../programs/standard" && pwd)
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cc -w nested.c -o original
./original >expected
suif run nested.c -o nested.suif

# same PASSES: nested.c behaves as before, and what the passes claim holds.
same() {
    suif run nested.suif --auto --verify-each -p "$1" -o changed.c 2>notes || fail "$(cat notes)"
    [[ ! -s notes ]] || fail "$1 says: $(cat notes)"
    cc -w changed.c -o changed
    ./changed | cmp - expected || fail "$1 changes what nested.c does"
}

all=single-return,single-assignment,single-call,single-declarator
for passes in single-{return,call,assignment,declarator} inline "inline,$all" "$all,inline" \
    "lower-c,inline,$all" "lower-c,to-cfg,inline,$all" "lower-c,to-instructions,$all,inline"; do
    same "$passes"
done

# Code that C never gives: shared statements, inner destinations, several results, registers.
for program in "$standard"/*.sir; do
    suif run "$program" --auto -o before.c
    suif run "$program" --auto --verify-each -p "inline,$all" -o after.c 2>notes
    cc -w before.c -o before -lm
    cc -w after.c -o after -lm
    cmp <(./before) <(./after) || fail "the passes change what $program does"
done

# A second run finds nothing to do.
suif run nested.suif -p "$all" -o once.c
suif run nested.suif -p "$all,$all" -o twice.c
cmp once.c twice.c

# gives PASSES SOURCE TEXT...: the output, on one line, has each text.
gives() {
    echo "int f(int), g(int); $2" >case.c
    suif run case.c --verify-each --explain -p "$1" -o out.c 2>notes
    cc -w -fsyntax-only out.c
    tr -s ' \n' ' ' <out.c >flat
    has flat "${@:3}"
}

gives single-call 'int h(int x) { x++;
/* why */ return f(g(x)); }' \
    '/* why */ int tmp = g(x); return f(tmp);'
gives single-call 'int h(int x) { return f(x) && g(x); }' 'int tmp; tmp = f(x); return tmp && g(x);'
gives single-call 'int h(int x) { return f(sizeof g(x)) + __builtin_constant_p(g(x)); }' \
    'return f(sizeof(g(x))) + __builtin_constant_p(g(x));'
gives single-call 'int setjmp(int); void h(void) { while (setjmp(f(1)) == 0) g(2); }' \
    'while (1) { tmp = f(1); if (setjmp(tmp) != 0) break; g(2); }'
gives single-call 'void h(int *p) { for (; f(g(*p)); p = &(int){f(g(1))}); }' 'f(g(1))'
has notes 'compound literal'
gives single-call $'void h(void) {\n#pragma omp parallel\nf(g(1)); }' 'f(g(1));'
has notes OpenMP

gives single-assignment 'void h(int n) { for (int i = 0; i < n; i++) n -= f(i); }' \
    'for (int i = 0; i < n; i++) n -= f(i);'
gives single-assignment 'int h(int c) { if ((c = f(c)) > 0) return c++; return 0; }' \
    'c = f(c); if (c > 0) { int tmp = c; c++; return tmp; }'
gives single-assignment 'void h(int i) { int a[] = {++i, ++i}; }' 'int a[] = {tmp, tmp1};'
gives single-assignment '_Atomic int a; int h(void) { a++, a++; return a++; }' 'a++; a++; return a++;'
has notes 'atomic update'

gives single-return 'const int h(int x) { if (x) return 1; else return 2; }' \
    'int result; if (x) result = 1; else result = 2; return result;'
gives single-return 'void h(int x) { if (x) return; f(x); }' 'if (x) goto end; f(x); end: return;'
gives single-return 'int h(int x) { return x; }' '{ return x; }'

gives single-declarator 'static __attribute__((unused)) int a = 1, *b = &a;' 'int f(int); int g(int);' \
    'static __attribute__((unused)) int a = 1; static __attribute__((unused)) int *b = &a;'
gives single-declarator 'void h(void) { for (int i = 0, n = 3; i < n; i++) f(i); }' \
    '{ int i = 0; int n = 3; for (; i < n; i++) f(i); }'

gives inline 'static int twice(int n) { return n + n; } int h(int x) { return twice(f(x)); }' \
    'int tmp; { int n; n = f(x); tmp = n + n; } return tmp;'
has notes "the call of 'twice' is replaced" "'f' is not inlined: its definition is not in"

# keeps DEFINITION REASON: a call of k stays.
keeps() {
    gives inline "$1"$'\n int h(void) { return k(41); }' 'return k(41);'
    has notes "'k' is not inlined: $2"
}

keeps 'int k(int n) { return n ? k(n - 1) : 0; }' 'it is recursive'
keeps 'int k(int); int j(int n) { return k(n); } int k(int n) { return j(n); }' 'it is recursive'
keeps 'int k(int n, ...) { return n; }' 'it takes a variable number'
keeps 'int _setjmp(void *); int k(int n) { return _setjmp(&n); }' 'it calls a procedure that returns twice'
keeps 'int k(int n) { return !__builtin_alloca(n); }' 'it depends on having a frame'
keeps 'int k(int n) { return !__builtin_return_address(0); }' 'it depends on having a frame'
keeps 'int k(int n) { x: return !&&x; }' 'it takes the address of a label'
keeps 'int k(int n) { int j(void) { return n; } return j(); }' 'it has a nested procedure'
keeps '__attribute__((__noinline__)) int k(int); int k(int n) { return n; }' 'it is declared noinline'
keeps '__attribute__((weak)) int k(int n) { return n; }' 'another definition may take its place'
keeps $'\n#pragma weak k\nint k(int n) { return n; }' 'another definition may take its place'
keeps '__attribute__((optimize("wrapv"))) int k(int n) { return n; }' 'it is compiled with options'
keeps $'int k(int n) {\n#pragma omp barrier\nreturn n; }' 'it has an OpenMP'
keeps 'int k(n) double n; { return n; }' 'the call does not agree'
keeps 'int k(int n) { static struct { int a; } s; return s.a++; }' 'a static local of it depends'

gives inline 'int n; void k(char a[2][n]) { a[1][0] = 1; } void h(void *p) { k(p); }' 'k(p);'
has notes 'settled on entry'

# The options, and a callee in another file.
echo 'static int hidden; int a(void) { return 1; } int b(void) { return hidden++; }' >callees.c
echo 'int a(void), b(void); int main(void) { return a() + b() - 1; }' >caller.c
suif run caller.c callees.c -p inline --explain -o both.c 2>notes
has notes "the call of 'a' is replaced" "'b' is not inlined: it names something that is static"
cc both.c -o both
./both
suif run caller.c callees.c -p inline --set inline.limit=0 --explain -o both.c 2>notes
has notes "'a' is not inlined: it is larger"
suif run nested.suif -p inline --set inline.limit=0 --set inline.functions=counter,countr -o out.c 2>notes
has notes "no procedure named 'countr'"
has out.c 'say(say('
lacks out.c 'counter()'
refuses 1 'is negative' suif run nested.suif -p inline --set inline.limit=-1 -o out.c
