# shellcheck shell=bash
# Sourced by each test, whose arguments are the command and a folder to work in. The test runs in a
# copy of the project, with nothing of the user's settings.
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/project" && pwd)
# shellcheck source=tests/driver/harness.sh
. "$project/../../driver/harness.sh"

unset "${!SUIF_@}" "${!CCACHE_@}" "${!DISTCC_@}" CC CFLAGS MAKEFLAGS CMAKE_C_COMPILER_LAUNCHER
top=$PWD
export TMPDIR=$top/tmp
mkdir tmp
cp -r "$project" work
cd work || exit

# The pass instrument-loops shows in a program by the names of its runtime.
mark=__suif_loop

is_instrumented() {
    grep -qa "$mark" "$1"
}

# prints TEXT COMMAND...
prints() {
    local said
    said=$("${@:2}" 2>/dev/null)
    [[ $said == "$1" ]] || fail "'${*:2}' printed '$said', not '$1'"
}

leaves_no_scratch() {
    [[ -z $(ls -A "$TMPDIR") ]] || fail "left behind: $(ls -A "$TMPDIR")"
}

# outcome COMMAND...: what it says, its status, the files that it makes and the text of those for
# make. It runs in a copy of this folder, with `input` as its standard input.
outcome() (
    rm -rf "$top/trial"
    cp -r . "$top/trial"
    cd "$top/trial" || exit
    status=0
    "$@" <<<"${input-}" 2>&1 || status=$?
    echo "status $status"
    find . -type f | sort
    find . -name '*.d' | sort | xargs -r cat
)

# as_cc ARG...
as_cc() {
    outcome "${SUIF_CC-cc}" "$@" >"$top/expected"
    outcome suif cc "$@" >"$top/got"
    diff "$top/expected" "$top/got" || fail "'suif cc $*' differs from the compiler"
}
