#!/usr/bin/env bash
# ccache hits before and after suif, and never gives the object of other passes.
# shellcheck source=tests/cc/harness.sh
. "$(dirname "$0")/harness.sh"

export CCACHE_DIR=$top/cache CCACHE_CONFIGPATH=$top/ccache.conf
# Direct mode, the one that could go stale, distrusts new files.
find . -type f -exec touch -d '1 hour ago' {} +

# build HITS COMPILER
build() {
    rm -f left/part.[od]
    ccache --zero-stats >/dev/null
    make -s CC="$2" left/part.o
    has left/part.d 'left/part.o: left/part.c left/../parts.h'
    local hits
    hits=$(ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }')
    ((hits == $1)) || fail "$hits hits, not $1, with '$2' and passes '${SUIF_PASSES-}'"
}

try_both_recipes() {
    build 0 "$1"
    build 1 "$1"
    ! is_instrumented left/part.o || fail "a pass ran unasked"
    echo 'passes: [instrument-loops]' >recipe.yaml
    SUIF_PASSES=recipe.yaml build 0 "$1"
    SUIF_PASSES=recipe.yaml build 1 "$1"
    is_instrumented left/part.o
    echo 'passes: [strip-annotes]' >recipe.yaml
    SUIF_PASSES=recipe.yaml make -s -B CC="$1" left/part.o
    ! is_instrumented left/part.o || fail "the object is stale"
    ccache --clear >/dev/null
}

try_both_recipes 'ccache suif-cc'
SUIF_CC='ccache cc' try_both_recipes suif-cc

# A hit would not save the IR.
for _ in 1 2; do
    rm -rf ir
    SUIF_KEEP_IR=ir build 0 'ccache suif-cc'
    suif verify ir/part-*.suif
done
leaves_no_scratch
