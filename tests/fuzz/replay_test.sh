#!/usr/bin/env bash
# replay_test.sh SUIF REPLAY: every target reaches its reader, and the findings stay repaired.
set -euo pipefail
suif=$1 replay=$2 tests=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect STATUS TARGET FILE [MESSAGE]
expect() {
    local status=0
    "$replay" "$2" "$3" 2>errors || status=$?
    if ((status != $1)) || { [[ ${4-} ]] && ! grep -qF "$4" errors; }; then
        cat errors
        echo "$2 gave status $status for $3; expected $1 ${4-}"
        exit 1
    fi
}

echo 'int twice(int n) { return n + n; }' >c
printf '      X = 1\n     &  + 2\n      END\n' >fixed-form
printf 'x = 1 &\n + 2\nend\n' >free-form
cp "$tests/extend/inputs/timing.yaml" schema
echo '- fold' >pipeline
for form in suif text json yaml; do "$suif" run --from i c --to "$form" -o "$form"; done
"$replay" --loosen suif >binary
echo '} ] @' >nonsense
for target in $("$replay" --list); do
    expect 0 "$target" "$target"
    expect 1 "$target" nonsense
done

# A change to the loose form gets past the checksums.
LC_ALL=C sed 's/twice/other/g' binary >changed
"$replay" --tighten changed >changed.suif
"$suif" run changed.suif -o changed.c
grep -q 'int other(int n)' changed.c

printf "include '%s'\n" "$work/free-form" >includer
expect 1 free-form includer "outside the scratch folder"

for file in "$tests"/fuzz/kept/*/*; do
    target=$(basename "$(dirname "$file")")
    if [[ ${file##*/} == accepted-* ]]; then expect 0 "$target" "$file"; else expect 1 "$target" "$file"; fi
done
