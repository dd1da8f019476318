#!/usr/bin/env bash
# With c.lines, a compiler takes the output for the original.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cat >twice.h <<'EOF'
static inline int twice(int x) {

    return x + x;
}
EOF
cat >walk.c <<'EOF'
#include "twice.h"
#define BUMP(v) do { v++; v *= 2; } while (0)

int walk(int n) {
    int sum = 0, unused;
    /* A comment
       of two lines. */
    for (int i = 0;
         i < n;
         i++)
        if (i & 1) sum += twice(i);
        else if (i & 2)
            BUMP(sum);





    do
        sum = - -sum - 1;
    while (sum > 100);
    return sum;
}
EOF

# The files and lines that have code, in the order of their addresses.
line_table() {
    cc -g -c "$1" -o "$1.o"
    readelf --debug-dump=decodedline "$1.o" | awk '$2 ~ /^[0-9]+$/ {print $1 ":" $2}' | uniq
}

suif run walk.c --set c.lines=true -o out.c
diff <(line_table walk.c) <(line_table out.c)
line_table out.c >table
has table twice.h:3 walk.c:9 walk.c:10 walk.c:21 walk.c:23
cc -Wall -c out.c 2>warnings
has warnings 'walk.c:5:'

# Lines that follow each other need no directive.
suif run twice.h --from c --set c.lines=true -o out.c
[[ $(grep -c '#line' out.c) == 1 ]]
suif run walk.c -o out.c
lacks out.c '#line'

name='a "b\c??-.c'
echo 'int f(void) { int unused; return 0; }' >"$name"
suif run "$name" --set c.lines=true -o out.c
cc -Wall -trigraphs -c out.c 2>warnings
has warnings "$name:1:"

# An #include keeps its line after its macros, and a #line is not taken for skipped lines.
cat >again.c <<'EOF'
#define _GNU_SOURCE
#include <stdio.h>
int first;

/* one
   two */
#define SKIPPED



struct pair { int a, b; };
/* last */
int last;
EOF
suif run again.c --set c.lines=true -o out.c
[[ $(grep -B1 '#include' out.c) == $'#line 2 "again.c"\n#include <stdio.h>' ]]
suif run out.c --set c.lines=true --to c -o - | diff out.c -
