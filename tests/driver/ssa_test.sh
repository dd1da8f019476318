#!/usr/bin/env bash
# to-ssa, from-ssa, sccp and copy-prop: what they change, what they leave, and that programs still run.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# show FILE PROCEDURE: its text, with no positions, in the file `out`.
show() { suif dump "$1" --only "$2" | sed 's/  *@.*//' >out; }
# counts NUMBER TEXT: so many lines of `out` have the text.
counts() { [[ $(grep -cF -- "$2" out) == "$1" ]] || fail "not $1 of '$2' in $(cat out)"; }
# runs INPUT PASSES [OTHER.c]
runs() {
    suif run "$1" -p "$2" --auto --verify-each -o made.c
    cc -w made.c "${@:3}" -o made
    ./made || fail "$1 goes wrong after $2"
}

suif run ssa.c -p lower-c,to-cfg -o graph.suif
suif run graph.suif -p to-ssa --verify-each --explain -o ssa.suif 2>notes
refuses 1 "needs property 'ssa'" suif run graph.suif --require ssa
suif run ssa.suif -p to-ssa -o again.suif
diff <(suif dump ssa.suif) <(suif dump again.suif)
has notes "'tied' is used"

# Pruned: `spare` is dead where paths join. `n` is never assigned, and keeps its one symbol.
show ssa.suif sum
counts 2 'phi('
counts 3 'var total'
lacks out 'n#2'
show ssa.suif unpromoted
lacks out 'phi(' 'seen#2' 'taken#2'
show ssa.suif uninitialized
counts 1 'phi('
show ssa.suif jumps
has out 'stage#2' version_of

# The way back gives the program that we had.
suif run graph.suif -o before.c
suif run ssa.suif -p from-ssa --verify-each -o after.c
diff before.c after.c

for passes in to-ssa,sccp,dce to-ssa,copy-prop,dce lower-c,copy-prop,sccp \
    to-ssa,copy-prop,sccp,from-ssa,to-ssa,copy-prop; do
    runs ssa.c $passes
done
for passes in from-ssa to-ssa to-ssa,copy-prop,sccp,dce; do
    runs phis.sir $passes phis_main.c
done

# A phi's operands are copied only where they have to be.
suif run phis.sir -p from-ssa -o plain.sir
show plain.sir swap
lacks out 'phi(' 'var j'
show plain.sir lost
counts 2 'copy('

for form in lower-c lower-c,to-instructions lower-c,to-cfg lower-c,to-cfg,to-ssa; do
    suif run ssa.c -p $form,sccp --verify-each -o constant.suif
    show constant.suif optimistic
    has out 'return(42)'
    lacks out 1234
    show constant.suif chosen
    has out 'return(55)'
    lacks out 1111 3333
    show constant.suif widths
    has out 'return(19)'
    show constant.suif varying
    has out '10 / 0' 'return(x'
    counts 1 77
    show constant.suif jumps
    grep -q 'stage.*global\|global.*stage' out
done

cat >rounding.c <<'END'
#include <fenv.h>
double third(void) { double one = 1; fesetround(FE_UPWARD); return one / 3; }
END
suif run rounding.c --auto -p to-ssa,sccp -o rounding.suif
show rounding.suif third
has out ' / '

suif run ssa.suif -p copy-prop --verify-each -o copied.suif
show copied.suif copies
has out 'return(n)'
counts 1 'phi('
show copied.suif jumps
has out 'kept + other'
suif run ssa.c -p lower-c,copy-prop -o copied.suif
show copied.suif stale
has out 'total + old'

# broken EDIT MESSAGE
broken() {
    sed "$1" phis.sir >broken.sir
    refuses 1 "$2" suif verify broken.sir
}
broken 's/phi(1, b, predecessors: \[first, again/phi(1, predecessors: [first/' 'one value for each predecessor'
broken 's/phi(1, b, predecessors: \[first/phi(1, b, predecessors: [again/' 'one value for each predecessor'
broken 's/phi(1, b, predecessors: \[first/phi(1, b, predecessors: [done/' 'one value for each predecessor'
broken 's/phi(2, a,/copy(1, destinations: [j]); &/;s/phi(0, j.*//' 'is not at the start of a node'
broken 's/, destinations: \[i\]//' 'needs one destination'
broken '/procedure(swap/s/start: first/start: again/' 'is in the start node'
