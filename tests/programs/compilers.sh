#!/usr/bin/env bash
# Sends the programs in compilers/ through the IR with one compiler's preprocessor and headers.
#
#   compilers.sh SUIF COMPILER
set -euo pipefail
here=$(dirname "$0")
report=$(SUIF_CC=$2 "$here/../conform/conform.py" "$here/compilers" --suif "$1" -j 1 \
    --flags='-O2 -D_FORTIFY_SOURCE=2' || true)
echo "$report"
[[ $report == *' 0 different, 0 refused, 0 skipped' ]]
