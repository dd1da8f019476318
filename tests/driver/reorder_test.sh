#!/usr/bin/env bash
# distribute-loops and interchange-loops: their verdicts, and that programs print the same.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/driver/harness.sh
source "$here/harness.sh"

# expect SOURCE: notes what the program prints.
expect() {
    cc -w "$1" -o program
    ./program >expected
}

# same SOURCE ARGUMENT...: leaves the program in out.c, and the remarks in notes.
same() {
    suif run "$@" --verify-each --explain -o out.c 2>notes || fail "$(tail -5 notes)"
    cc -w out.c -o program
    ./program | cmp - expected || fail "$* changes what the program prints"
}

# marks LETTER: each line that is so marked has a remark with that verdict and text.
marks() {
    local line mark
    while IFS=: read -r line mark; do
        mark=${mark#*// "$1" }
        grep "^reorder.c:$line:" notes >note || fail "line $line has no remark"
        has note "${mark%%:*}" "${mark#*: }"
    done < <(grep -n "// $1 " reorder.c)
}

expect reorder.c
same reorder.c -p distribute-loops
marks D
for comment in 'before the loop' 'the recurrence' 'the map' 'double u'; do
    [[ $(grep -c "$comment" out.c) == 1 ]] || fail "'$comment' is not there once"
done
[[ $(grep -c 'note:' notes) == $(grep -c '^ *for (' reorder.c) ]] || fail "not a remark a loop"
same reorder.c -p interchange-loops
marks I
same reorder.c -p interchange-loops --set interchange-loops.prefer=parallel
has notes 'the order (j, i) has a parallel loop further out'

line=$(grep -n 'is the best already' reorder.c | cut -d: -f1)
same reorder.c -p interchange-loops --set "interchange-loops.line=$line"
[[ $(grep -c 'was asked for' notes) == 2 ]] || fail "the named loop did not move alone"
line=$(grep -n 'would reverse' reorder.c | cut -d: -f1)
suif run reorder.c -p interchange-loops --set "interchange-loops.line=$line" -o out.c 2>notes
has notes 'is not interchanged' 'would reverse'
suif run reorder.c -p interchange-loops --set interchange-loops.line=1 -o out.c 2>notes
has notes 'no loop that could move starts at line 1'

# The loops of Standard SUIF, whose limits are evaluated once.
same reorder.c -p normalize-loops,distribute-loops,interchange-loops
has notes 'it becomes 2 loops' 'shorter strides'
same reorder.c -p normalize-loops,lower-c,distribute-loops,interchange-loops

for seed in ${SEEDS:-1}; do
    python3 "$here/random_nests.py" "$seed" >random.c
    expect random.c
    same random.c -p distribute-loops,interchange-loops
    has notes 'it becomes' 'shorter strides'
    same random.c -p normalize-loops,interchange-loops,distribute-loops \
        --set interchange-loops.prefer=parallel
done
