#!/usr/bin/env bash
# A random program whose test looks for one construct ends under 30 lines.
command -v csmith >/dev/null || exit 77
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

csmith --seed 3 --max-funcs 2 --concise --no-safe-math >random.c
printf '#!/bin/sh\ngrep -q " || " "%s"\n' "\$1" >look
chmod +x look
suif reduce random.c -I/usr/include/csmith --test look -o small.c
./look small.c
cc -fsyntax-only -w small.c
(($(wc -l <random.c) > 100 && $(wc -l <small.c) < 30)) || fail 'it did not shrink enough'
