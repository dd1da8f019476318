#!/usr/bin/env bash
# Each case of a list must be refused with one error, and leave no output. A case is a line
#
#   == FILE:LINE:COLUMN: error: THE START OF THE MESSAGE
#
# and then the text of that file. Lines before the first case are comments.
#
#   bad-input.sh SUIF WORK_FOLDER LIST
list=$(realpath "$3")
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

failures=0 file='' message=''
try_case() {
    (refuses 1 "$message" suif run "$file" -o out.suif) && [[ ! -e out.suif ]] ||
        failures=$((failures + 1))
    rm -f out.suif
}

while IFS= read -r -u 3 line; do
    if [[ $line == '== '* ]]; then
        [[ -z $file ]] || try_case
        message=${line#== }
        file=${message%%:*}
        : >"$file"
    elif [[ -n $file ]]; then
        printf '%s\n' "$line" >>"$file"
    fi
done 3<"$list"
[[ -n $file ]] || fail "$list has no cases"
try_case
((failures == 0)) || fail "$failures cases of $list"
