#!/usr/bin/env bash
# Remarks, --print-after and --time-passes, in memory and by way of the disk.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

for flag in -j1 -j3 --via-disk=steps; do
    suif run small.c $flag -p gc-symbols,instrument-loops --remarks remarks --explain 2>notes
    diff remarks - <<'END'
{"pass": "gc-symbols", "file": "small.c", "line": 1, "column": 12, "verdict": "removed", "reason": "nothing uses 'unused'", "name": "unused", "class": "variable_symbol"}
{"pass": "instrument-loops", "file": "small.c", "line": 8, "column": 5, "verdict": "ignored", "reason": "this loop cannot repeat"}
{"pass": "instrument-loops", "file": "small.c", "line": 6, "column": 5, "verdict": "instrumented", "reason": "this loop in 'sum' is counted and timed", "procedure": "sum"}
END
    has notes "small.c:1:12: note: removed: nothing uses 'unused' [gc-symbols]"

    suif run small.c $flag -p gc-symbols,instrument-loops --print-after gc-symbols 2>printed
    cmp printed <(echo "// after gc-symbols" && suif run small.c -p gc-symbols --to text)
    suif run small.c $flag -p strip-annotes,instrument-loops --only sum --print-after all 2>printed
    has printed "// after strip-annotes" "// after instrument-loops" __suif_loop_enter
    lacks printed "procedure(sign"

    suif run small.c $flag -p gc-symbols,strip-annotes --time-passes -o out.c 2>table
    [[ $(cut -c32- table | xargs) == "pass read-c gc-symbols strip-annotes print-c between passes total" ]]
done

# Only what is skipped is shown unasked.
suif run small.c -p gc-symbols,instrument-loops 2>notes
[[ ! -s notes ]]
suif run parallel.c -p instrument-loops --remarks remarks 2>notes
has notes "note: this loop is not instrumented"
has remarks '"verdict": "skipped"'

# Text stays text, whatever its bytes.
suif run small.c --load ../stages.so -p wash --only sum --remarks remarks \
    --set "wash.soap=$(printf '"\\\n\001 \303\251 \351 \355\240\200 %%s')"
has remarks '"reason": "with \"\\\n\u0001 é \\xE9 \\xED\\xA0\\x80 %s"'
lacks remarks another

refuses 2 "did you mean 'gc-symbols'?" suif run small.c -p gc-symbols --print-after gc-symbol
refuses 2 "which is the input" suif run small.c --remarks ./small.c
refuses 2 "which is the output" suif run small.c --remarks - -o -
refuses 2 "-j takes a number" suif run small.c -j 0
refuses 1 "no/such" suif run small.c --remarks no/such -o never.c
[[ ! -e never.c ]]
