#!/usr/bin/env bash
# SUIF_PASSES, SUIF_CC, --keep-ir, and what signals leave behind.
# shellcheck source=tests/cc/harness.sh
. "$(dirname "$0")/harness.sh"

# instruments ARG...
instruments() {
    rm -f part.o
    "$@" -c left/part.c
    is_instrumented part.o || fail "'$*' did not run the pass"
}

suif cc -c left/part.c
! is_instrumented part.o || fail "a pass ran unasked"
echo 'passes: [instrument-loops]' >'my passes.yaml'
SUIF_PASSES=gc-symbols,instrument-loops instruments suif cc
SUIF_PASSES="'my passes.yaml' --verify-each" instruments suif-cc
instruments suif cc --passes=instrument-loops
SUIF_PASSES=instrument-loop refuses 2 "did you mean 'instrument-loops'" suif cc -c main.c
SUIF_PASSES='instrument-loops --set instrument-loops.no=1' refuses 2 "'no'" suif cc -c main.c
SUIF_PASSES='--load missing.so' refuses 1 missing.so suif cc -c main.c
SUIF_PASSES=-O2 refuses 2 "not '-O2'" suif cc -c main.c
refuses 2 "'--keep-ir' needs a value" suif cc -c main.c --keep-ir

# A link called cc is passed over, and a longer way round is refused.
mkdir links
ln -s "$(command -v suif)" links/cc
printf '#!/bin/sh\nexec suif cc "$@"\n' >round
printf '#!/bin/sh\nexit 42\n' >failing
chmod +x round failing
PATH=$PWD/links:$PATH SUIF_PASSES=instrument-loops instruments cc
SUIF_CC=suif-cc refuses 1 'leads back to suif' suif cc -c main.c
SUIF_CC=./round refuses 1 'leads back to suif' suif cc -c main.c
SUIF_CC=no-such-cc refuses 1 "cannot find the compiler 'no-such-cc'" suif cc -c main.c
status=0
SUIF_CC=./failing suif cc -c main.c || status=$?
((status == 42))

# Each source has one IR file, however often it is built.
for _ in 1 2; do
    suif cc --keep-ir ir/deep main.c left/part.c right/part.c
done
kept=(ir/deep/*)
((${#kept[@]} == 3))
for file in "${kept[@]}"; do suif dump "$file"; done >dumps
has dumps left_sum '"right/part.c"'
lacks dumps suif-cc-

# The compiler here signals suif, and stays until the signal is passed on.
cat >stalling <<'END'
#!/bin/sh
case $* in *.i*) kill -s "$SIGNAL" "$PPID"; exec sleep 600 ;; esac
exec cc "$@"
END
chmod +x stalling
for signal in TERM ALRM; do
    status=0
    SIGNAL=$signal SUIF_CC=./stalling suif cc -c main.c || status=$?
    ((status == 128 + $(kill -l $signal)))
done 2>/dev/null
leaves_no_scratch
