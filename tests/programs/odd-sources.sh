#!/usr/bin/env bash
# Sources in odd encodings and under odd names must behave as they do for the compiler.
#
#   odd-sources.sh SUIF WORK_FOLDER
set -euo pipefail
conform=$(cd "$(dirname "$0")/../conform" && pwd)/conform.py
suif=$1
rm -rf "$2"
mkdir -p "$2/in"
cd "$2/in"

# program NAME START LINE_END FINAL_END WORD: the escapes in all but the name are expanded.
program() {
    printf '%b' "$2#include <stdio.h>$3/* $5 */$3int main(void) // $5$3{$3" \
        "printf(\"$5 %s \\\\$3%d\", __FILE__, __LINE__);$3}$4" >"./$1"
}
program crlf.c '' '\r\n' '\r\n' word
program mark.c '\xef\xbb\xbf' '\n' '\n' word
program latin-1.c '' '\n' '\n' 'caf\xe9'
program unfinished.c '' '\n' ' // no newline' word
program "-a b'\"\\é\$(x).c" '\xef\xbb\xbf' '\r\n' '' '\xff\xfe'
"$conform" . --suif "$suif" -j 1 | tee ../report
grep -q '^5 programs: 5 same' ../report

# The preprocessor must not take the name for an option.
"$suif" run -o ../dash.c -- -a*.c
grep -q main ../dash.c
