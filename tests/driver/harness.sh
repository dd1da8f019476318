# shellcheck shell=bash
# Sourced by each test, whose arguments are the command and a folder to work in.
set -euo pipefail

PATH=$(cd "$(dirname "$1")" && pwd):$PATH
rm -rf "$2"
mkdir -p "$2"
cp "$(dirname "${BASH_SOURCE[0]}")"/programs/* "$2"
cd "$2"
export LC_ALL=C
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# has FILE TEXT...
has() {
    local text
    for text in "${@:2}"; do
        grep -qF -- "$text" "$1" || fail "$1 lacks '$text'"
    done
}

# lacks FILE TEXT...
lacks() {
    local text
    for text in "${@:2}"; do
        ! grep -F -- "$text" "$1" || fail "$1 has '$text'"
    done
}

# refuses STATUS TEXT COMMAND...: the command must end so, with one error that says TEXT.
refuses() {
    local status=0
    "${@:3}" >stdout 2>stderr || status=$?
    if [[ $status != "$1" || $(grep -c 'error: ' stderr) != 1 ]] || ! grep -qF -- "$2" stderr; then
        cat stderr >&2
        fail "'${*:3}' gave status $status; expected $1 and one error with '$2'"
    fi
}
