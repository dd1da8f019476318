#!/usr/bin/env bash
# seeds.sh SUIF REPLAY FOLDER: makes FOLDER/TARGET for each target, from the project's own tests.
set -euo pipefail
shopt -s globstar nullglob
suif=$(realpath "$1") replay=$(realpath "$2") seeds=$(realpath -m "$3")
cd "$(dirname "$0")/../.."

seed_name() {
    echo "$seeds/$1/${2//\//-}"
}

copy() {
    local file
    for file in "${@:2}"; do cp "$file" "$(seed_name "$1" "$file")"; done
}

# store FILE [OPTION...]
# A program that needs a plugin, or that is wrong on purpose, gives no stored forms.
store() {
    local name=${1##*/} file=$seeds/stored.suif form
    "$suif" run "$@" -o "$file" 2>/dev/null || return 0
    "$replay" --loosen "$file" >"$seeds/binary/$name"
    for form in text json yaml; do "$suif" run "$file" --to "$form" -o "$seeds/$form/$name"; done
    mv "$file" "$seeds/last.suif"
}

for target in $("$replay" --list); do
    mkdir -p "$seeds/$target"
    copy "$target" tests/fuzz/kept/"$target"/*
done

# Headers would be most of each program, so a few declarations stand in for them.
for file in tests/{programs,parallelize,driver/programs,threads}/**/*.c; do
    {
        echo 'typedef unsigned long size_t; int printf(const char *, ...);'
        echo '#define NULL ((void *)0)'
        grep -av '^ *# *include' "$file"
    } | cc -E -C -nostdinc -w -x c - -o "$(seed_name c "$file").i" 2>/dev/null || true
done
copy fixed-form tests/**/*.f
copy free-form tests/**/*.f90
copy text tests/**/*.sir
copy schema {tests,examples}/**/*.yaml
for pass in $("$suif" list passes | grep -o '^[a-z-]\+'); do
    echo "- $pass" >"$seeds/pipeline/$pass"
done

for file in "$seeds"/{c/*.i,fixed-form/*.f,free-form/*.f90,text/*.sir}; do
    if (($(stat -c %s "$file") < 2000)) || [[ $file == *.sir ]]; then store "$file"; fi
done
store tests/extend/inputs/zoo.sir --load tests/extend/inputs/zoo.yaml
mv "$seeds/last.suif" "$seeds/binary/as-it-is.suif"
