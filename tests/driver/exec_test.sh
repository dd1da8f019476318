#!/usr/bin/env bash
# The options of `suif exec`, and what it says of a program that cannot go on.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cat >words.c <<'END'
#include <stdio.h>
int status(void);
int main(int count, char **words)
{
    for (int i = 1; i < count; i++)
        printf("[%s]", words[i]);
    putchar(getchar());
    return status();
}
END
echo 'int status(void) { return 42; }' >status.c
status=0
suif exec words.c status.c -- --trace 'a b' -- >out <<<x || status=$?
[[ $status == 42 && $(<out) == '[--trace][a b][--]x' ]] || fail "arguments, input or status"
cc -shared -fPIC status.c -o status.so
status=0
suif exec words.c --library ./status.so >out <<<x || status=$?
[[ $status == 42 ]] || fail "--library"
refuses 1 "cannot load a library" suif exec words.c --library ./missing.so
refuses 1 "words.c:8:12: error: function 'status' is not defined" suif exec words.c <<<x
has stdout x
refuses 1 "does not define 'main'" suif exec status.c
suif run words.c status.c -o words.sir
sed -E 's/"(x86_64|aarch64)"/"sparc"/' words.sir >other.sir
refuses 1 "its target must be the host's" suif exec other.sir

cat >faults.c <<'END'
static int mean(int sum, int count) { return sum / count; }
static int sink(int depth) { return sink(depth + 1) + 1; }
int main(int count, char **words)
{
    switch (words[1][0]) {
    case 'd': return mean(1, count - 2);
    case 's': return sink(0);
    case 'w': return *(int *)(long)count;
    case 'a': __asm__("nop"); return 0;
    case 'c': return ((int (*)(void))(long)(count - 2))();
    case 'l': for (;;) {}
    }
#pragma omp parallel for reduction(+ : count)
    for (int i = 0; i < 3; i++)
        count += i;
    return count - 5;
}
END
suif run faults.c -o faults.suif
suif exec faults.suif -- none
refuses 1 "faults.c:1:46: error: division by zero" suif exec faults.suif -- d
has stderr "faults.c:6:22: note: in a call of 'mean' from here"
refuses 1 "faults.c:2:37: error: stack overflow" suif exec faults.suif -- s
refuses 1 "faults.c:8:22: error: invalid access to memory at 0x2" suif exec faults.suif -- w
refuses 1 "faults.c:9:15: error: cannot run inline assembly" suif exec faults.suif -- a
refuses 1 "error: call through a null pointer" suif exec faults.suif -- c
refuses 1 "faults.c:11:15: error: stopped after 1000 steps" suif exec faults.suif --max-steps 1000 -- l
refuses 2 "--max-steps takes a number" suif exec faults.suif --max-steps few

for order in '__attribute__((scalar_storage_order("big-endian")))' \
    '_Pragma("scalar_storage_order big-endian")'; do
    [[ $order == _P* ]] && head="$order struct" || head="struct $order"
    echo "$head s { int n; } s = {1}; int main(void) { return s.n - 1; }" >order.c
    refuses 1 "scalar_storage_order is big-endian" suif exec order.c
done

suif exec faults.suif --trace -- none 2>trace
[[ $(grep -c '^faults.c:15:.*: main: count = add$' trace) == 3 ]] || fail "the trace"
steps=$(wc -l <trace)
suif exec faults.suif --max-steps "$steps" -- none
refuses 1 "stopped after" suif exec faults.suif --max-steps $((steps - 1)) -- none

echo 'void _start(void); int main(void) { _start(); }' >restart.c
refuses 1 "restart.c:1:37: error: cannot run '_start'" suif exec restart.c

# A program's own definition wins over the library's.
echo 'long long llabs(long long n) { return n + 1; } int main(void) { return llabs(-1); }' >own.c
suif exec own.c
