#!/usr/bin/env bash
# A pass that crashes or breaks the IR is named, with a command that does it again.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"
ulimit -c 0
# A sanitizer reports each of these crashes too, and takes longest over the names in its trace.
export ASAN_OPTIONS=${ASAN_OPTIONS-}:symbolize=0

folder="it's \$a *folder*"
mkdir "$folder" results scratch
export TMPDIR=$PWD/scratch
cp ../crashes.so "$folder/crashes.so"
echo 'enum { ONE = 1 };' >"$folder/one.h"
{
    echo '#include "one.h"'
    echo 'int first(void) { return ONE; }'
    for i in {1..40}; do echo "int f$i(void) { return $i + ONE; }"; done
    echo 'int victim(void) { return sizeof TEXT; }'
} >p.c
options=(-I "$folder" "-DTEXT=\"a 'b' \$c\"" --load "$folder/crashes.so")
suif run p.c "${options[@]}" -o p.suif
echo old >results/old.c

# fails TEXT COMMAND...: the command, and the one that it prints, must both fail and say TEXT.
fails() {
    local status=0 again=0
    { "${@:2}"; } 2>errors || status=$?
    has errors "$1"
    sed -n '/note: to reproduce it/{n;p}' errors >again.sh
    sh again.sh 2>errors_again || again=$?
    has errors_again "$1"
    ((status != 0 && again != 0)) || fail "'${*:2}' gave $status, and then $again"
    [[ $(ls -A results scratch) == $'results:\nold.c\n\nscratch:' ]] || fail 'a file was left'
    [[ $(<results/old.c) == old ]] || fail 'the old output has changed'
}

crashed="pass 'crash' crashed in procedure 'victim'"
for how in segv:SEGV abort:ABRT bus:BUS fpe:FPE ill:ILL overflow:SEGV; do
    fails "p.c:43:5: error: $crashed: SIG${how#*:}" suif run p.suif "${options[@]}" -p crash \
        --set "crash.how=${how%:*}" -o results/old.c --remarks=results/remarks.jsonl
    has again.sh --only=victim
    lacks again.sh results/
done
fails "$crashed" suif run p.c "${options[@]}" -p crash -oresults/old.c
has again.sh --only=victim

# Fused, and on threads.
for threads in 1 4; do
    fails "$crashed" suif run p.suif "${options[@]}" -p crash-nonlocal,crash -j $threads \
        --set crash-nonlocal.in=nothing --set crash.how=overflow
    lacks again.sh --only
done
suif run p.suif -p lower-c -o lowered.suif
for name in f7 f20 victim; do
    fails "pass 'crash' crashed in procedure '$name'" suif run lowered.suif "${options[@]}" -j 4 \
        -p to-cfg,crash,fold --set crash.how=overflow --set crash.in=$name
    has again.sh --only=$name
done
fails "pass 'crash' crashed: SIGSEGV" suif run p.suif "${options[@]}" -p crash --set crash.how=thread

# --only is left out where the fault may depend on the other definitions, or would be refused.
fails "pass 'crash-nonlocal' crashed in procedure 'victim'" suif run p.c "${options[@]}" \
    -p crash-nonlocal -o results/old.c
lacks again.sh --only
fails "in procedure 'first'" suif run p.suif "${options[@]}" -p crash-nonlocal \
    --set crash-nonlocal.in=first
has again.sh --only=first
fails "$crashed" suif run p.suif "${options[@]}" -p crash,gc-symbols
fails "$crashed" suif run p.suif "${options[@]}" -p crash --only victim
fails "pass 'crash-program' crashed: SIGSEGV" suif run p.suif "${options[@]}" -p crash-program

fails "$crashed" suif run p.c "${options[@]}" -p strip-annotes,crash --via-disk stages -o results/old.c
has again.sh stages/01-strip-annotes.suif
fails "$crashed" env SUIF_PASSES=crash suif cc -c p.c "${options[@]}" -o results/old.c
fails "$crashed" suif-cc -c p.c --passes=crash --set crash.how=overflow "${options[@]}" -o results/old.c

broken="p.c:43:5: error: pass 'crash' left the IR broken in procedure 'victim'"
breaking=("${options[@]}" --set crash.how=verify --verify-each -o results/old.c)
fails "$broken" suif run p.c -p crash "${breaking[@]}"
has again.sh --only=victim
fails "$broken" suif run p.suif -p crash --via-disk stages "${breaking[@]}"
fails "$broken" suif cc -c p.c --passes=crash "${breaking[@]}"

# The reducer passes over a candidate on which it crashes, and only counts it.
echo 'int spare(void) { return 1; } int victim(void) { return 2; }' >two.c
suif run two.c "${options[@]}" -p set-trap -o trap.suif
mkdir true # a folder does not hide the program of that name
suif reduce trap.suif "${options[@]}" --test true -o least.c 2>errors
has errors 'of the candidates, which were passed over'
lacks errors error: reproduce Sanitizer
has least.c victim
lacks least.c spare

echo 'int main(void) { __builtin_abort(); }' >aborts.c
if { suif exec aborts.c; } 2>errors; then fail 'the program did not abort'; fi
lacks errors reproduce
