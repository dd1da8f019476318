#!/usr/bin/env bash
# What stays static, what becomes dynamic and why, and that specializing ends.
# shellcheck source=tests/stage/harness.sh
source "$(dirname "$0")/harness.sh"

suif run "$here/engine/shapes.c" -o shapes.suif
suif run shapes.suif -o before.c

# special FUNCTION KEY=VALUE...: leaves the remarks in notes, and what was added in added.c.
special() {
    local settings=(--set "specialize.function=$1") setting
    for setting in "${@:2}"; do
        settings+=(--set "specialize.$setting")
    done
    timeout 60 suif run shapes.suif -p specialize "${settings[@]}" --explain --verify-each \
        -o after.c 2>stderr
    grep 'note: ' stderr >notes
    cmp -n "$(wc -c <before.c)" before.c after.c || fail "$1: the original has changed"
    tail -c "+$(wc -c <before.c)" after.c >added.c
    has added.c "$1_specialized("
}

# compiles FUNCTION TEXT: the text is gone, with no help from the budget, and the results agree.
compiles() {
    special "$1" "text=$2"
    lacks notes generalized
    lacks added.c text switch 'goto *' 'handlers[' 'labels['
    cat >>after.c <<END
int main(void)
{
    for (int x = 0; x < 40; x++)
        if ($1("$2", x) != $1_specialized(x))
            return 1;
}
END
    cc -w after.c -o after
    ./after || fail "$1 gives other results"
}

compiles by_handlers 'hr334+'
has notes "'m.steps' is dynamic: it varies under the dynamic test at line 33" \
    "'m.stack' is dynamic: it is an array that may receive dynamic data"
lacks added.c m.top m.next abort
compiles by_labels 0123
has added.c 'while ('
compiles by_table '[[->+<]>-]+'
lacks added.c 'partner[' 'open['
compiles by_backing_up 'a*bc'
compiles by_choices 123456789123456789123456789
[[ $(wc -l <added.c) -lt 600 ]] || fail "repeated calls are not shared"

special count_odd step=2
has notes "'numbers' is dynamic: it is a parameter with no value" \
    "'count' is dynamic: it varies under the dynamic test at line"
lacks notes generalized
has added.c 'count += 2'

special sum n=20
has notes "'total' is dynamic: it is assigned from dynamic 'numbers' at line"
has added.c 'numbers[19]'
lacks added.c 'for (' 'while ('
special sum n=20 budget=10
has notes "generalized: 'i' is made dynamic at the budget of 10"
has added.c 'i < 20'

special spin n=1
has added.c 'while (1)'
special climb n=1 budget=8
has notes "generalized: 'i' is made dynamic at the budget of 8: static computation takes too long"
special dive n=0
has notes "generalized: 'n' is made dynamic at the budget of 256: recursion goes too deep"
special fibonacci n=12
has added.c 'return 144;'
special fibonacci n=60 budget=16
has notes "generalized: 'n'"

# A program that runs off its end is specialized as far as it goes.
special by_labels text=01
has notes 'after a read outside constant data'
