#!/usr/bin/env bash
# On a real program, any number of threads writes the same bytes and says the same.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

suif run /usr/share/duktape/duktape.c -o duktape.suif
passes=strip-annotes,instrument-loops
suif run duktape.suif -p $passes --explain -j 1 -o 1.suif 2>1.notes
for threads in 2 4; do
    suif run duktape.suif -p $passes --explain -j $threads -o many.suif 2>many.notes
    cmp 1.suif many.suif
    cmp 1.notes many.notes
done
suif dump many.suif --only duk__transform_helper >shown
has shown __suif_loop_enter

# A pack that is decompressed ahead of its turn reports its damage once, as on one thread.
cp duktape.suif damaged.suif
printf 'damaged!' |
    dd of=damaged.suif bs=1 seek=$(($(wc -c <duktape.suif) / 2)) conv=notrunc status=none
for threads in 1 2; do
    refuses 1 'wrong checksum' suif run damaged.suif -p strip-annotes -j $threads -o never.suif
done

# With skipped loops, and to a form that needs every body.
suif run parallel.c -o parallel.suif
for threads in 1 3; do
    suif run parallel.suif -p instrument-loops -j $threads --remarks $threads.jsonl -o $threads.c \
        2>$threads.notes
done
has 1.jsonl '"skipped"'
for kind in c notes jsonl; do
    cmp 1.$kind 3.$kind
done
