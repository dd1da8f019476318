#!/usr/bin/env bash
# The reader gives integer PARAMETERs the values that gfortran gives them.
program=$(realpath "$(dirname "$0")/../programs/fortran/constant_values")
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

suif run "$program.f90" -o values.sir
sed 's/  @.*//' values.sir | tr -d ' \n' | grep -oE 'f_integer\(c[0-9]+,-?[0-9]+' |
    cut -d , -f 2 >values.txt
diff -u "$program.expected" values.txt || fail "the IR's values are not gfortran's"
