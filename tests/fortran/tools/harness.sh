# shellcheck shell=bash
# Sourced by the tests of passes on Fortran, which find this folder's programs in their own.
tools=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/driver/harness.sh
source "$tools/../../driver/harness.sh"
cp "$tools"/*.f "$tools"/*.f90 .

# result ARGUMENT...: compiles and runs. The values go to one line.
result() {
    gfortran -std=legacy -w "$@" -o program && OMP_NUM_THREADS=2 ./program | tr -s ' \n' ' ' |
        sed 's/^ //; s/ $//'
}

# plain FILE: makes FILE.plain, without blanks or capitals.
plain() {
    tr -d ' ' <"$1" | tr '[:upper:]' '[:lower:]' >"$1.plain"
}

# same FOUND EXPECTED
same() {
    [[ -n $1 && $1 == "$2" ]] || fail "got '$1'; expected '$2'"
}
