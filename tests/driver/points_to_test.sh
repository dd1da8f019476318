#!/usr/bin/env bash
# annotate-points-to and annotate-effects leave readable notes, once, and change no code.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cat >a.c <<'END'
#include <stdlib.h>
static int *make(void) { return malloc(400); }
static void copy(int *to, int *from) { to[0] = from[1]; }
int main(void)
{
    int *a = make();
    int *b = make();
    copy(a, b);
}
END
suif run a.c -p annotate-points-to,annotate-effects -o a.suif
suif verify a.suif
suif dump a.suif -o dump
tr -s ' \n' ' ' <dump >notes
has notes '("to[0]", "heap@2@6")' '("from[1]", "heap@2@7")' \
    '("call", "copy(a, b)")' '("conduct", "io")' '("culprit", "a.c:2")'

suif run a.suif -p annotate-points-to,annotate-effects -o again.suif
suif dump again.suif | cmp - dump
suif run a.c -o plain.c
suif run a.suif --to c | cmp - plain.c
