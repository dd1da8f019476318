#!/usr/bin/env bash
# test.sh SUIF PLUGIN CC: times the loops of sample.c, which must still compute what it did.
set -euo pipefail
here=$(dirname "$0")

"$1" run "$here/sample.c" --load "$2" -p loop-timer -o timed.c
"$3" -Wall -Werror timed.c -o timed
./timed >output 2>report
test "$(cat output)" = 49
diff <(sed 's/: [0-9]* ticks$//' report) <(printf 'loop at line %d\n' 8 8 6 11)
test "$(wc -l <"$here/loop_timer.c")" -le 25
