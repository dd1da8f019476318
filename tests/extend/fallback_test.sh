#!/usr/bin/env bash
# Tools that lack a dialect carry its objects along, and lose nothing.
# shellcheck source=tests/extend/harness.sh
source "$(dirname "$0")/harness.sh"

passes=gc-symbols,instrument-loops,strip-annotes,gc-symbols
suif run --load zoo.yaml zoo.sir -o zoo.suif
suif run --load zoo.yaml zoo.suif -p $passes -o knowing.suif
suif dump --load zoo.yaml knowing.suif --format bricks >expected
suif dump --load zoo.yaml zoo.suif --format bricks >original

for from in "${forms[@]}"; do
    suif run --load zoo.yaml zoo.suif -o "in.$from"
    suif verify "in.$from"
    for to in "${forms[@]}"; do
        suif run "in.$from" -o "copy.$to"
        suif dump --load zoo.yaml "copy.$to" --format bricks | diff original -
    done
    suif run "in.$from" -p $passes -o "out.$from"
    suif verify --load zoo.yaml "out.$from"
    suif dump --load zoo.yaml "out.$from" --format bricks | diff expected -
done

# What only an unknown field refers to is alive, and is still what it refers to.
suif dump --load zoo.yaml out.suif --format tree >tree.txt
has tree.txt 'label: "inner", budget: 5, watched: [by_statement, i]' 'counter: by_instruction' \
    'unit: second, scale: by_type' 'shadow: by_symbol, mask: x"00ff"' \
    'cycles: 123456789012345678901234567890, model: by_annote'
lacks tree.txt unused hint_annote generic_
for sort in statement instruction type symbol annote handler; do
    has tree.txt "variable_definition by_$sort#def"
done

suif dump zoo.suif --format tree >tree.txt
has tree.txt 'generic_scope_statement<timed_statement>' 'generic_multiply<traced_multiply>' \
    'generic_named_type<unit_type>' 'generic_variable_symbol<shadowed_symbol>' \
    'generic_annote<hint_annote>'

# Classes that behave as their bases are printed so, and the loop in one was timed.
suif run out.suif -o timed.c
runs timed.c 12
./program >report 2>&1
has report main
suif run --load zoo.yaml out.suif -o knowing.c
cmp timed.c knowing.c

# Any other is refused by name, whether or not it is loaded.
unknown() {
    sed "$2" zoo.sir >other.sir
    suif run --load zoo.yaml other.sir -o other.suif
    refuses 1 "cannot print $1 as C" suif run --load zoo.yaml other.suif -o other.c
    suif run other.suif -p $passes -o passed.suif
    refuses 1 "cannot print $1 as C: it is a generic_$3, as dialect 'zoo' is not loaded" \
        suif run passed.suif -o other.c
}
unknown guarded_statement 's/timed_statement(.*) {}/guarded_statement {}/' scope_statement
unknown saturating_multiply 's/traced_multiply(sum, 2.*:int/saturating_multiply(sum, 2):int/' multiply
money='money_type money(is_signed: true, bit_size: 64, bit_alignment: 64)'
unknown money_type "s/^  function entry.*/&; $money/; s/proc printf.*/&; var cash: money/; s/^      i = 0/&; cash/" integer_type

# A class with a spelling is printed by it.
quad='quad_type quad(is_signed: true, bit_size: 64, bit_alignment: 64)'
sed "s/^  function entry.*/&; $quad/; s/var i: int/&; var wide: quad/
    s/^      i = 0/&; wide = i as quad/
    s/sum += i;/unless_statement(condition: i == 1, body: { sum += clamp(i * 3, limit: 7) * 2 });/" zoo.sir >spelt.sir
suif run --load zoo.yaml spelt.sir -o spelt.c
has spelt.c 'long long'
runs spelt.c 52

# A clone's unknown fields refer to the clone's own symbols.
sed 's/sum += i;/timed_statement(label: "x", watched: [k, i]) { var k: int } => {};/' zoo.sir >local.sir
suif run --load zoo.yaml local.sir -o local.suif
suif run --load "$3/probe.so" local.suif -p probe-loops -o cloned.suif
suif dump cloned.suif --format tree >tree.txt
has tree.txt 'watched: [k, i]' 'watched: [k#2, i]'
