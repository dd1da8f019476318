#!/usr/bin/env bash
# Tries the programs that csmith makes from some seeds. None may be skipped.
#
#   csmith.sh SUIF WORK_FOLDER SEED...
set -euo pipefail
conform=$(cd "$(dirname "$0")" && pwd)/conform.py
rm -rf "$2"
mkdir -p "$2"
cd "$2"
for seed in "${@:3}"; do
    csmith --seed "$seed" --output "$seed.c"
done
"$conform" . --suif "$1" -I /usr/include/csmith | tee report
grep -q ' 0 skipped$' report
