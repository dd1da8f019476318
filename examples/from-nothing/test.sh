#!/bin/sh
# usage: test.sh FROM_NOTHING CC
set -eux
"$1" gcds.c
"$2" -Wall -Werror gcds.c -o gcds
./gcds >gcds.txt
test "$(cat gcds.txt)" = 123416143
