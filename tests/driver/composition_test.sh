#!/usr/bin/env bash
# Passes give the same program in memory, through pipes and by way of the disk.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

for program in loops unused; do
    passes=instrument-loops,strip-annotes,gc-symbols
    suif run $program.c -o plain.suif
    suif run $program.c -p $passes -o memory.suif
    suif run plain.suif -p instrument-loops -p strip-annotes,gc-symbols -o stored.suif
    suif run $program.c -o - | suif run - -p instrument-loops -o - |
        suif run - -p strip-annotes -o - | suif run - -p gc-symbols -o - >pipes.suif
    suif run $program.c -p $passes --via-disk "steps/of $program" -o disk.suif
    for way in plain memory stored pipes disk; do
        suif verify $way.suif
        suif dump $way.suif --format bricks -o $way.txt
    done
    for way in stored pipes disk; do
        cmp memory.txt $way.txt
    done
    ! cmp -s plain.txt memory.txt || fail "the passes changed nothing"
    suif verify "steps/of $program/02-strip-annotes.suif"
done

# Options and --only reach the processes.
words=(loops.c -p "instrument-loops,strip-annotes" --only by_break --set strip-annotes.names=pragma_annote)
suif run "${words[@]}" -o memory.c
suif run "${words[@]}" -o disk.c --via-disk steps
cmp memory.c disk.c
[[ $(grep -c '__suif_loop_enter(&' disk.c) == 3 ]]

# The output may be the input.
suif run plain.suif -p gc-symbols -o other.suif
suif run plain.suif -p gc-symbols -o plain.suif
cmp plain.suif other.suif
