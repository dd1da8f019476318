#!/usr/bin/env bash
# Pipeline files, in every spelling, and broken.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

suif run small.c -o small.suif
suif run small.suif -p instrument-loops,gc-symbols --set instrument-loops.do-once=true -o want.suif
suif run small.suif -p instrument-loops,gc-symbols -o plain.suif
! cmp -s want.suif plain.suif || fail "the option does nothing"

# means TEXT ARGUMENT...
means() {
    printf '%b' "$1" >p.yaml
    suif run small.suif --pipeline p.yaml "${@:2}" -o got.suif
    cmp got.suif want.suif
}
means '- instrument-loops: {do-once: true}\n- gc-symbols:\n'
means 'passes:\n  - name: instrument-loops # why\n    options:\n      do-once: True\n  - gc-symbols\n'
means '\xef\xbb\xbfpasses:\r\n- {pass: instrument-loops, options: {do-once: yes}}\r\n- gc-symbols'
means 'passes:\n\t- name:\tinstrument-loops\n\t  options:\n\t\tdo-once: true\t\n\t-\tgc-symbols\n\t\n'
means 'passes:\n  - instrument-loops: {do-once: true}\n\t- gc-symbols\n'
means '[instrument-loops: {do-once: false}]' -p gc-symbols --set instrument-loops.do-once=true
means 'passes:\n' -p instrument-loops,gc-symbols --set instrument-loops.do-once=true
echo '[gc-symbols]' >last.yaml
means '[instrument-loops: {do-once: true}]' --pipeline last.yaml

# Each step has its own options, also in a process of its own.
echo '[wash: {soap: [a, b]}, wash: &hot {degrees: 90}, wash: *hot]' >p.yaml
suif run small.suif --pipeline p.yaml --load ../stages.so --only sum --via-disk steps --remarks - |
    grep -o '"degrees.*' >got
diff got - <<'END'
"degrees": 40, "with": ["a,b", "water"]}
"degrees": 90, "with": ["soap", "water"]}
"degrees": 90, "with": ["soap", "water"]}
END

# broken TEXT MESSAGE
broken() {
    printf '%b' "$1" >p.yaml
    refuses 1 "$2" suif run small.suif --pipeline p.yaml
}
broken '' "p.yaml: error: the file is empty"
broken 'passes: [gc-symbols\n' "p.yaml:2:1: error: invalid YAML"
broken 'pases: []' "p.yaml:1:1: error: unknown key 'pases'; did you mean 'passes'?"
broken 'gc-symbols' "p.yaml:1:1: error: expected a list of passes"
broken '- gc-symbols\n- gc-symbol' "p.yaml:2:3: error: unknown pass 'gc-symbol'; did you mean 'gc-symbols'?"
broken 'passes:\n\t- gc-symbol' "p.yaml:2:4: error: unknown pass"
broken '- print-c' "p.yaml:1:3: error: 'print-c' is a back end"
broken '- instrument-loops: {do-onec: true}' "p.yaml:1:22: error: 'instrument-loops' has no option 'do-onec'; did you mean"
broken '- instrument-loops: {do-once: 7}' "p.yaml:1:31: error: option 'instrument-loops.do-once' takes true or false"
broken '- instrument-loops: {do-once: 1, do-once: 0}' "given twice"
broken '- instrument-loops: {do-once: }' "needs a value"
broken '- instrument-loops: true' "p.yaml:1:21: error: the options of 'instrument-loops' must be a mapping"
broken '- instrument-loops:\n  do-once: true' "p.yaml:1:3: error: more keys follow 'instrument-loops'"
broken '- {name: gc-symbols, optoins: {}}' "did you mean 'options'?"
broken '- {options: {}}' "a step must have one 'name'"
broken '&loop [*loop]' "expected the name of a pass"
broken '- strip-annotes: {names: &loop [*loop]}' "expected a single value"
broken "- strip-annotes: {names: [&a $(printf 'x%.0s' {1..9000})$(printf ',*a%.0s' {1..9000})]}" \
    "with its aliases expanded"
refuses 1 "absent.yaml: error" suif run small.suif --pipeline absent.yaml

printf -- '- soil\n- wear\n' >p.yaml
refuses 2 "p.yaml:2:3: error: pass 'wear' needs property 'ironed', which pass 'soil' destroys" \
    suif run small.suif --load ../stages.so --pipeline p.yaml
