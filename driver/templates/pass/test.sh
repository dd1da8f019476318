#!/bin/sh
# Runs the pass on input.c, and compares what the result prints with expected.txt.
set -eux
suif=$1 plugin=$2 cc=$3 here=$(dirname "$0")

"$suif" run "$here/input.c" --load "$plugin" -p my-name -o output.c
"$cc" output.c -o output
./output >output.txt
diff "$here/expected.txt" output.txt
