#!/bin/sh
# Puts the new construct into input.c, takes it out again, and runs the result.
set -eux
suif=$1 plugin=$2 cc=$3 here=$(dirname "$0")

"$suif" run "$here/input.c" --load "$plugin" -p raise-my-name -o raised.suif
# A tool that has never heard of the dialect carries it along.
"$suif" run raised.suif -p gc-symbols -o carried.suif
"$suif" dump carried.suif --load "$plugin" | grep my_name_statement
"$suif" run carried.suif --load "$plugin" -p lower-my-name -o output.c
"$cc" output.c -o output
./output >output.txt
diff "$here/expected.txt" output.txt
