#!/usr/bin/env bash
# The project builds under make -j, and under CMake and Ninja.
# shellcheck source=tests/cc/harness.sh
. "$(dirname "$0")/harness.sh"

SUIF_PASSES=instrument-loops SUIF_KEEP_IR=$top/ir make -s -j 3 CC='suif cc'
prints '55 120' ./program
is_instrumented program
prints 3 bash -c 'ls ../ir | wc -l'
make -q
touch -d '1 minute' parts.h
prints 3 bash -c 'make -n | grep -c -- " -c "'
touch parts.h

CC=cc cmake -S . -B plain -G Ninja 2>expected >/dev/null
export SUIF_PASSES=instrument-loops
CC=suif-cc cmake -S . -B through -G Ninja 2>got >/dev/null
diff expected got
has got "found '' '' '2'"
ninja -C through
prints '55 120' through/program
is_instrumented through/program
ninja -C through -t deps >dependencies
has dependencies "$PWD/parts.h"
lacks dependencies suif-cc-
leaves_no_scratch
