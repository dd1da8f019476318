#!/usr/bin/env bash
# Checks how C reads when printed: NAME.c must print as NAME.printed, and so must that text itself.
#
#   golden.sh SUIF NAME.c
set -euo pipefail
suif=$1 printed=${2%.c}.printed
"$suif" run "$2" --to c -o - | diff -u "$printed" -
"$suif" run "$printed" --from c --to c -o - | diff -u "$printed" -
