#!/usr/bin/env bash
# suif query: patterns, classes and names.
# shellcheck source=tests/driver/harness.sh disable=SC2016
source "$(dirname "$0")/harness.sh"

cat >q.c <<'END'
#include <stdlib.h>
#include <string.h>
typedef struct point { int x; union { int y; float z; }; } point;
enum { NONE };
static int limit = 0x10;
int copy(point *to, point *from, char n)
{
    char name[8];
    memcpy(to, from, sizeof(point));
    memcpy(name, "abc", sizeof name);
    memcpy(to, from, n);
    if (!to) return NONE;
    if (n > 16) { return (n + 1) * 2.50; } else n = n;
    for (;;) { int k = to->y; if (k == k) break; }
    for (n = 0; n < limit; n++) to->x -= (int)-n;
    while (from != NULL) from = 0;
    return abs(*(&limit + 0));
}
END

# finds PATTERN [LINE]...
finds() {
    suif query "${file:-q.c}" -- "$1" >found
    diff found <(for line in "${@:2}"; do echo "q.c:$line"; done) || fail "'$1' in ${file:-q.c}"
}

for file in q.c q.suif q.sir q.json; do
    [[ $file == q.c ]] || suif run q.c -o $file
    finds 'memcpy($1, $2, sizeof($3))' '9:5: memcpy(to, from, sizeof(point))' \
        '10:5: memcpy(name, "abc", sizeof(name))'
    finds while_statement '16:5: while (from != (void *)0) from = 0;'
    finds limit '15:21: limit' '17:18: &limit'
done
file=q.suif
finds 'memcpy($..., n)' '11:5: memcpy(to, from, n)'
finds 'memcpy($_, "a" "bc", $...)' '10:5: memcpy(name, "abc", sizeof(name))'
finds 'sizeof(point)' '9:22: sizeof(point)'
finds '$1 = $1' '13:49: n = n'
finds '$1 == $1' '14:35: k == k'
finds '16' '5:20: 0x10' '13:13: 16'
finds '$1 * 2.5' '13:26: (n + 1) * 2.50'
finds '$1->y' '14:24: to->y'
finds '$1.y'
finds '($1)-n' '15:42: (int)-n'
finds '(long)$1'
finds '&$1' '17:18: &limit'
finds 'return 0;'
finds 'if ($1) return $2;' '12:5: if (!to) return NONE;'
finds 'if ($1) return $2; else $3' '13:5: if (n > 16) { return (n + 1) * 2.50; } else n = n;'
finds 'for ($1; $2; $3) $4' '14:5: for (;;) { int k = to->y; if (k == k) break; }' \
    '15:5: for (n = 0; n < limit; n++) to->x -= (int)-n;'
finds 'for ($1 = 0; $1 < $_; $1++) $_;' '15:5: for (n = 0; n < limit; n++) to->x -= (int)-n;'
finds 'for (;;) { $...; if ($_) break; }' '14:5: for (;;) { int k = to->y; if (k == k) break; }'
finds 'int $1 = $2;' '5:1: static int limit = 0x10;' '14:16: int k = to->y;'
finds 'undeclared($1 + nowhere.at_all)'
finds never_used
test "$(suif query q.suif '$1 != NULL' | wc -l)" = 1
test "$(suif query q.suif loop_statement | wc -l)" = 3
test "$(suif query q.suif procedure_definition | wc -l)" = 1
suif query q.suif procedure_definition >found
has found 'q.c:6:5: int copy(point *to, point *from, char n) { char name[8];' '...'

suif query q.suif '$1' >found
lacks found 'q.c:0:0'

# A hole is the same in a declaration, under `&`, and as a value.
cat >same.c <<'END'
void clear(void *, unsigned long);
void f(int n, int m)
{
    clear(&n, sizeof n);
    clear(&n, sizeof m);
    for (int i = 0; i < n; i++) m++;
    for (int i = 0; m < n; i++) m++;
}
END
test "$(suif query same.c 'clear(&$1, sizeof($1))')" = 'same.c:4:5: clear(&n, sizeof(n))'
test "$(suif query same.c 'for (int $1 = 0; $1 < $2; $1++) $3' | cut -d: -f2)" = 6

refuses 2 "did you mean 'while_statement'?" suif query q.suif while_statment
refuses 2 'the pattern ends too soon' suif query q.suif 'memcpy($1,'
refuses 2 "cannot have ')' here" suif query q.suif '$1 + )'
has stderr 'at 1:6 of the pattern'
refuses 2 "'\$x' is no hole" suif query q.suif 'f($x)'
refuses 2 'needs its PATTERN' suif query q.suif
refuses 1 missing.c suif query missing.c while_statement

# A class of a dialect that is not loaded is found by its name, its tag or its ancestors, but it is
# not taken to mean what they do.
cat >spin.yaml <<'END'
dialect: spin
version: 1
requires: [suif]
classes:
  - {name: spin_statement, extends: while_statement}
END
sed 's|\("tag": *"[^"]*/while_statement\)"|\1/spin_statement"|' q.json >spin.json
python3 - <<'END'
import json
program = json.load(open("spin.json"))
program["classes"] = []
json.dump(program, open("spin.json", "w"))
END
suif run spin.json --load spin.yaml -o spin.suif
file=spin.suif
finds spin_statement '16:5: { <spin_statement> }'
finds azot/szot/statement/loop_statement/while_statement/spin_statement '16:5: { <spin_statement> }'
finds while_statement '16:5: { <spin_statement> }'
finds 'while ($1) $2'
test "$(suif query spin.suif --load spin.yaml spin_statement | wc -l)" = 1
