#!/usr/bin/env bash
# Files that a release stored still open whole. Nothing here depends on how suif lays out what it
# prints: forms are compared with each other, and programs with what they printed then.
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/driver/harness.sh
source "$here/../driver/harness.sh"
export OMP_NUM_THREADS=2

are_as_released() (
    cd "$here"
    sha256sum --check --strict --quiet SHA256SUMS || fail "a released file has changed, or is gone"
    diff <(cut -c 67- SHA256SUMS | sort) <(find . -mindepth 2 -type f -printf '%P\n' | sort) ||
        fail "SHA256SUMS must list each file once"
)

# forms_agree STEM OPTION...: JSON shows the positions, which `diff` ignores.
forms_agree() {
    local form
    suif verify "$1.suif" "${@:2}"
    suif run "$1.suif" "${@:2}" -o want.json
    suif run "$1.suif" "${@:2}" -o again.suif
    for form in again.suif "$1".{sir,json,yaml}; do
        [[ -e $form ]] || continue
        suif verify "$form" "${@:2}"
        suif diff "$1.suif" "$form" "${@:2}"
        suif run "$form" "${@:2}" -o got.json
        diff want.json got.json || fail "$form differs from $1.suif"
    done
}

# The programs were read for x86-64, and some hold its assembly.
runs() {
    local source=out.c compiler=("${CC:-cc}" -isystem "$(dirname "$1")")
    [[ ${1##*/} != fortran-* ]] || source=out.f90 compiler=(gfortran -std=legacy)
    suif run "$1.suif" --auto -o $source
    [[ $(uname -m) == x86_64 ]] || return 0
    "${compiler[@]}" -w -fopenmp $source -o out -lm
    ./out </dev/null | diff "$1.expected" - || fail "$1.suif prints something else"
}

# The values of the objects of the user's dialect, which is as fixed as the files are.
ledger_values() {
    python3 -c 'import json, re, sys
for item in json.load(open(sys.argv[1], encoding="utf-8"))["objects"]:
    if item["tag"].startswith("azot/annote/entry"):
        print(re.sub(r"(\"(own|ref)\": )\d+", r"\1", json.dumps(item["fields"], sort_keys=True)))' "$1"
}

are_as_released
for file in "$here"/*/*.suif; do
    echo "${file#"$here"/}"
    forms_agree "${file%.suif}"
    runs "${file%.suif}"
done

ledger_values "$here/1/c-ledger.json" >stored
has stored '"weight": {"int": "-1606938044258990275541962092341162602522202993782792835301376"}'
suif run "$here/1/c-ledger.suif" -o want.json
ledger_values want.json | diff stored -
forms_agree "$here/1/c-ledger" --load "$here/1/ledger.yaml"
ledger_values want.json | diff stored -

suif dump "$here/1/c-extra-field.suif" --format bricks >fields
has fields 'a later version'
