#!/usr/bin/env bash
# test.sh SUIF PLUGIN: finds the two dead stores of sample.c, on one thread and on several.
set -euo pipefail

"$1" run "$(dirname "$0")/sample.c" -o sample.suif
for threads in 1 2; do
    "$1" run sample.suif --load "$2" -p dead-stores -j "$threads" -o same.suif 2>report
    diff <(sed -n "s/.*sample.c:\([0-9]*\):.* of '\(.*\)' is never read/\1 \2/p" report) \
        <(printf '%s\n' '3 total' '15 n')
done
