# shellcheck shell=bash disable=SC2034
# Sourced by each test, whose arguments are the command and the build folder. The test works in a
# temporary folder outside the checkout, which stays only after a failure.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source=$(cd "$here/../.." && pwd)
build=$2
scratch=$(realpath "$(mktemp -d)")
trap '(($?)) && echo "see $scratch" >&2 || rm -rf "$scratch"' EXIT
unset CMAKE_PREFIX_PATH CMAKE_BUILD_TYPE SUIF_PLUGIN_PATH DESTDIR

# shellcheck source=tests/driver/harness.sh
. "$here/../driver/harness.sh" "$1" "$scratch/work"

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    "$@" >log 2>&1 || {
        cat log >&2
        fail "$*"
    }
}

# passes SOURCE BUILD [CMAKE_OPTION...]: the project must build with no warning, and pass its tests.
passes() {
    quietly cmake -S "$1" -B "$2" "${@:3}"
    lacks log Warning
    quietly cmake --build "$2" -j 2
    lacks log warning:
    quietly ctest --test-dir "$2" --no-tests=error --output-on-failure
}

# Lists the subcommands that --help shows.
subcommands() {
    suif --help | sed -n '/^commands:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p'
}

# flags [SUBCOMMAND]: lists the flags that its --help shows.
flags() {
    suif "$@" --help | sed -n 's/^  \(-[^ ,=]*\)\(, \(-[^ ]*\)\)\{0,1\}.*/\1 \3/p' | xargs -n 1 printf '%s\n'
}
