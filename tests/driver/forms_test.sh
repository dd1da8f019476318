#!/usr/bin/env bash
# The conversions between forms, flatten and build-trees: what they give, and that it runs the same.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# runs_same PROGRAM PASSES PROPERTIES: leaves the result in out.c.
runs_same() {
    suif run "$1.c" -p "lower-c,$2" --verify-each -o out.suif
    suif run out.suif --require "$3" -o out.c
    cc -w out.c -o out
    ./out | cmp - "$1.expected"
}
for program in unstructured structured; do
    cc -w $program.c -o original
    ./original >$program.expected
    runs_same $program to-instructions,flatten no_cfg,no_statements,no_expression_trees
    runs_same $program to-cfg,flatten all_cfg,no_statements,no_expression_trees
    runs_same $program flatten,to-cfg,build-trees,to-instructions no_cfg,no_statements
    runs_same $program to-instructions,to-cfg,to-statements,build-trees no_cfg,no_instruction_lists
done

# The last was written without goto.
lacks out.c goto
has out.c 'while (i < count && ' '} while (n > 0);' 'switch (n % 7) {' 'continue;' \
    'if (n < 2 || n > 11)' 'else if (n < 5)' '} while (0);' 'if (n % 5 == 0 && tick(n) > 5)' \
    '// Stop at the first match.'
runs_same structured to-cfg,flatten,to-statements,build-trees no_cfg
runs_same structured flatten,to-cfg,to-statements,build-trees no_cfg
lacks out.c goto

# becomes PASSES SOURCE: leaves the result in out.c.
becomes() {
    echo "$2" >in.c
    suif run in.c -p "$1" --verify-each -o out.c
}
becomes lower-c,flatten 'int f(int *p) { return p && *p > 1; }'
lacks out.c '&&'
has out.c 'if (t1)'
becomes lower-c,flatten,build-trees 'int f(int *p, int a) { return p && *p > a + 1 ? a * 2 : 3; }'
has out.c 'return p && *p > a + 1 ? a * 2 : 3;'
becomes lower-c,flatten 'union u { int i; float f; }; int f(union u *p) { p->f = 1; return p->i + 1; }'
lacks out.c '&p->'

# Two calls keep their order, and a variable of the source keeps its name.
becomes lower-c,build-trees 'int g(int); int f(int a) { int named = a + 1; return g(1) - g(named); }'
has out.c 'tmp = g(1);' 'named = a + 1;' 'return tmp - g(named);'

# The opposite of an order of reals is no order.
becomes lower-c,to-instructions 'int f(double a, double b) { if (a < b) return 1; return 2; }'
has out.c '!(a < b)'

# Statements stay as they are, and a loop keeps its pragma.
becomes to-statements 'int f(int n) { for (int i = 0; i < 9; i++) n += i; return n; }'
has out.c 'for (int i = 0; i < 9; i++)'
becomes lower-c,to-cfg 'int f(int n) {
#pragma GCC ivdep
while (n > 5) n /= 2; return n; }'
has out.c '#pragma GCC ivdep' 'while (n > 5)'
cc -c out.c

# An argument pack is no value, so it stays in its call while the other operands are flattened.
for passes in flatten flatten,build-trees to-instructions,flatten \
    to-cfg,flatten,to-ssa,sccp,copy-prop,cse,dce,from-ssa; do
    becomes "lower-c,$passes" 'int printf(const char *, ...);
static inline __attribute__((always_inline)) int say(int n, ...)
{
    return n && printf("%d %d %s\n", n * 2 + __builtin_va_arg_pack_len(), __builtin_va_arg_pack()) > 9;
}
int main(void) { return !say(3, 7, "seven"); }'
    cc -w out.c -o pack
    [[ $(./pack) == '8 7 seven' ]] || fail "$passes did not pass the argument pack on"
done

# Temporaries are declared from deep within the blocks of a lowered chain, whose names are hidden
# meanwhile and seen again afterwards.
{
    echo 'static int g(int x) { return x; } static int f(int n) {'
    for i in {1..300}; do
        echo "if (g(n) == g($i)) { int tmp = g($i) + g(n); { int n = g(tmp) - g(1); return n; } } else"
    done
    echo 'return 0; } int main(void) { return f(1) != 1 || f(300) != 599 || f(301); }'
} >chain.c
suif run chain.c -p lower-c,flatten -o out.c
cc -w out.c -o chain
./chain || fail "the lowered chain"

# Here each arm has a block with declarations of its own, whose text is put together out of order.
suif run chain.c -p single-call -o out.c
suif run out.c -o again.c
cmp out.c again.c
suif run chain.c -p single-call --set c.lines=true -o lines.c
for text in out.c lines.c; do
    cc -w "$text" -o chain
    ./chain || fail "the nested chain of $text"
done

# Two structures may overlap in part if a copy stands between them.
cat >overlap.c <<'END'
struct s { char bytes[256]; };
static struct s get(struct s *p) { return *p; }
void move(struct s *p, struct s *q) { *q = get(p); }
END
suif run overlap.c -p lower-c,inline,to-cfg,to-statements,build-trees -o overlap.out.c
has overlap.out.c '*q = tmp'
