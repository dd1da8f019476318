#!/usr/bin/env bash
# The graphs of `suif dump`, as Graphviz reads them, and the counts of `suif info`.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/driver/harness.sh
source "$here/../driver/harness.sh"
cp "$here"/graphs/* "$here"/../programs/graphs/* .

# draw ARGUMENT...: leaves the graph's outline in `out`.
draw() {
    suif dump --format dot "$@" | python3 outline.py >out
}

# edges COUNT
edges() {
    [[ $(grep -c ' -> .*\]$' out) == "$1" ]] || fail "not $1 edges in: $(cat out)"
}

draw shapes.c --only classify
has out 'B1 | 7 | int sum = 0 | 8 | int i = 0' 'B2, loop | 8 | while (i < n)' 'B2 -> B3 [true]' \
    'B2 -> B9 [false]' 'B3 -> B8 [true]' 'B4 -> B5 [RED, GREEN]' 'B4 -> B6 [5 ... 9]' \
    'B4 -> B7 [default]' 'B8 -> B2 []' 'B11, unreachable | 21 | sum = 1'
lacks out smooth
edges 16
draw shapes.c --only classify --graph dominators
has out 'B2 -> B10' 'B3 -> B8' 'B4 -> B6' 'B10 -> exit'
edges 11
draw shapes.c --graph calls
has out 'main -> classify [line 33]' 'twice -> twice [line 3]' 'classify -> twice [line 20]'
draw shapes.c --graph calls --only smooth
has out 'main -> smooth'
lacks out classify
draw shapes.c --graph dependences --only smooth
has out 'smooth: loop at line 26' 'S3 -> S3 [flow A (1, -1)]' 'S4 -> S1 [flow B (1)]'
draw shapes.c --graph ownership --only twice
has out 'parameter_symbol | name = "n" | type = int' 'sc_select_instruction -> add [if_false]'
draw shapes.c --graph classes --only twice
has out 'subtract (suif): 2' 'binary_arithmetic_instruction (suif) -> subtract'

suif run shapes.c --auto -p to-ssa -o ssa.suif
draw ssa.suif --only classify
has out 'i#2 = phi(B1: i, B7: i#3)' 'if (i#2 < n)' 'B4 -> B5 [0, 1]' 'B4 -> B9 [5 ... 9]'
draw walk.f
has out 'while (i <= n)' 'i += k' '[1, 3:5]' '[end]' '[err]' '[< 0]' '[2, otherwise]'
draw walk.f --graph dependences
has out 'S1 -> S1 [flow a (1)]'

echo 'void spin(void) { for (;;); }' >spin.c
draw spin.c
has out 'B1 -> B1'
edges 2

# A dialect that is not loaded.
suif run shapes.c -o shapes.sir
sed -e '/^dialect c(/a dialect exceptions(version: 1)' \
    -e 's/goto(out)/exceptions::try_statement(caught: sum, body: { sum = 7 }, handler: { sum = 8 })/' \
    shapes.sir >try.sir
suif run --load "$here/../../examples/try-catch/exceptions.yaml" try.sir -o try.suif
draw try.suif --only classify
has out 'generic_statement<try_statement>, caught = sum' '[body]' '[handler]' '[onward]'
draw try.suif --graph classes --only classify
has out 'try_statement (exceptions, not loaded): 1 | body: own cfo'

# The same bytes every time, and from every stored form.
suif run shapes.c -p lower-c -o low.suif
for graph in ownership cfg dominators calls dependences classes; do
    for file in ssa.suif try.suif low.suif; do
        suif dump $file --graph $graph -o first.dot
        suif run $file -o copy.json
        suif dump copy.json --graph $graph | cmp - first.dot
    done
done

# IR that does not verify.
sed 's/return(hook(sum)).*/break/' shapes.sir >bad.sir
for graph in ownership cfg dominators calls dependences classes; do
    suif dump bad.sir --graph $graph -o bad.$graph.dot 2>errors
done
has bad.cfg.dot 'does not verify' 'B[i - 1&#93;'
has bad.ownership.dot c_break_statement
suif dump bad.sir -o bad.png 2>errors
has errors 'warning: drawing less'

# Users' text stays text.
{
    printf 'int puts(const char *);\nvoid f(void) {\n'
    printf '%s\n' 'puts("\"q\" \\N \\l <b>&amp;&#65;</b> {a|b} ]]> é");'
    printf 'puts("\xff\xef\xbf\xbe\x01"); /* one\ntwo \\*/\n'
    printf 'puts("%s");\n' "$(head -c 40000 /dev/zero | tr '\0' '&')"
    printf '}\n'
} >'a"<b>\N.c'
draw 'a"<b>\N.c'
has out 'puts("\"q\" \\N \\l <b>&amp;&#65;</b> {a|b} ]]> é")' '&& | ...'
draw 'a"<b>\N.c' --graph calls
has out 'f | a"<b>\N.c:2'
suif dump 'a"<b>\N.c' --graph ownership --only f -o text.svg
python3 -c 'import sys, xml.etree.ElementTree as t
sys.stdout.buffer.write("\n".join(t.parse("text.svg").getroot().itertext()).encode())' >out
has out 'one\x0atwo' '&amp;&#65;</b>'

# Pictures. No shell sees their names.
suif dump spin.c --format dot -o 'a;touch x;.SVG'
has 'a;touch x;.SVG' '<svg'
suif run spin.c -o spin.png
[[ $(head -c 4 spin.png | tail -c 3) == PNG && ! -e x ]]
mkdir tools
echo old >kept.svg
command=$(command -v suif)
refuses 1 "'dot'" env PATH="$PWD/tools" "$command" dump ssa.suif -o kept.svg
has stderr 'need Graphviz'
printf '#!/bin/sh\necho half\necho "no layout" >&2\nexit 3\n' >tools/dot
chmod +x tools/dot
refuses 1 'failed with status 3' env PATH="$PWD/tools" "$command" dump ssa.suif -o kept.svg
has stderr 'Graphviz says: no layout'
[[ $(cat kept.svg) == old ]]

refuses 2 "not in 'x.pdf'" suif dump shapes.c --graph calls -o x.pdf
refuses 2 "did you mean 'calls'" suif dump shapes.c --graph cals
refuses 2 'not with json' suif dump shapes.c --graph cfg --format json
refuses 1 "did you mean 'smooth'" suif dump shapes.c --graph cfg --only smoth
refuses 1 "'hook' is not one" suif dump shapes.c --graph cfg --only hook

# The counts by class and by unit each add up to the total, and the bytes nearly to their packs.
suif info ssa.suif >out
has out ' 1  azot/szot/cfg_node/multi_way_branch_cfgn'
awk '$1 == "objects:" { total = $2 }
     /^ +[0-9]+  / { by_class += $1 }
     $1 == "pack" { packs += substr($5, 2) }
     / objects?, / { by_unit += $2; bytes += $4; units++ }
     END { exit !(total > 0 && by_class == total && by_unit == total &&
                  packs - bytes >= 7 * units && packs - bytes <= 14 * units) }' out
suif run ssa.suif -o - | suif info - | diff - out
suif info --brief try.suif >out
has out 'exceptions 1 (not loaded)'
lacks out 'by class'
