#!/usr/bin/env bash
# standard-classes.sh SUIF ROOT: the hand-written programs must use every concrete class of Standard
# SUIF, and pyg's classes of code, types and symbols.
set -euo pipefail

suif=$1 root=$2
export LC_ALL=C

# The concrete classes of the schema on standard input.
concrete() {
    awk '/^  - name: / { if (name) print name; name = $3 } /^    abstract: true/ { name = "" }
         END { if (name) print name }'
}

wanted=$({
    concrete <"$root/suif/suif.yaml"
    sed -n '/# Types and symbols/,/# Files/p; /- name: szot/,$p' "$root/pyg/pyg.yaml" | concrete
} | sort)
grep -qx add <<<"$wanted"
grep -qx cfg <<<"$wanted"

used=$(for program in "$root"/tests/programs/standard/*.sir; do
    "$suif" dump "$program" --format bricks
done | grep -oE '(^|[ /])azot/[a-z_/]+' | sed 's|.*/||' | sort -u)

missing=$(comm -23 <(echo "$wanted") <(echo "$used"))
if [[ $missing ]]; then
    printf 'No program uses:\n%s\n' "$missing" >&2
    exit 1
fi
