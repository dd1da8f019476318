#!/usr/bin/env bash
# Files outlive the version of the dialect that wrote them, in each stored form.
# shellcheck source=tests/extend/harness.sh
source "$(dirname "$0")/harness.sh"

# variant NAME SCRIPT: makes NAME/zoo.yaml and NAME/timing.yaml, both edited by the script.
variant() {
    mkdir "$1"
    sed "s/^version: 1/version: 2/; $2" timing.yaml >"$1/timing.yaml"
    sed "$2" zoo.yaml >"$1/zoo.yaml"
}
variant added '/name: label/i\      - {name: priority, kind: natural, default: 9}'
variant removed '/name: budget/d; /name: watched/d; /name: on_overrun/d'
variant reordered '/name: label/{h;d}; /name: watched/G'
variant redefaulted 's/default: 0/default: 5/; s/metre, second/&, gram/'
variant changed 's/budget, kind: integer, default: 0/budget, kind: string/'
variant rival 's/^dialect: zoo/dialect: rival/'
variant upgraded 's/budget, kind: integer, default: 0/budget, kind: string, was: integer/
    s/label, kind: string/&, list: true, was: string/
    s/class: statement, optional: true/class: statement, list: true, was: own/
    s/name: scale, kind: ref/&, list: true, was: ref/; s/name: counter, kind: ref/&, list: true, was: ref/
    s/values: .metre, second./values: [second, gram, metre], was: enum/'
variant narrowed 's/cycles, kind: integer/cycles, kind: natural, was: integer/'
variant single 's/variable_symbol, list: true/variable_symbol, was: ref/'
variant shuffled 's/metre, second/second, metre/'

suif dump --load zoo.yaml zoo.sir --format bricks >original
for form in "${forms[@]}"; do
    old=old.$form
    suif run --load zoo.yaml zoo.sir -o "$old"

    # A field that the file lacks takes its default, and is written from then on.
    suif run --load added/zoo.yaml "$old" -o "new.$form"
    suif dump "new.$form" --format bricks >bricks.txt
    has bricks.txt 'priority: natural 9' 'budget: integer 5'

    # Fields that the class lacks are kept, and go by name. Writers store even a default.
    for change in removed reordered redefaulted; do
        suif run --load $change/zoo.yaml "$old" -o "new.$form"
        suif dump --load zoo.yaml "new.$form" --format bricks | diff original -
    done
    suif run --load removed/zoo.yaml "$old" -p gc-symbols -o "new.$form"
    suif dump --load zoo.yaml "new.$form" --format tree >tree.txt
    has tree.txt 'watched: [by_statement, i]' by_handler

    refuses 1 "field 'budget' of class 'timed_statement' is stored as integer, but dialect 'timing' has it as string" \
        suif verify --load changed/zoo.yaml "$old"
    refuses 1 "with the value 'metre' where the loaded class has 'second'" \
        suif verify --load shuffled/zoo.yaml "$old"
    refuses 1 "dialects 'rival' and 'zoo' both claim the tag" suif verify --load rival/zoo.yaml "$old"

    for to in "$form" suif; do
        suif run --load upgraded/zoo.yaml "$old" -o "up.$to"
        suif verify --load upgraded/zoo.yaml "up.$to"
        suif dump "up.$to" --format tree >tree.txt
        has tree.txt 'label: ["inner"], budget: "5", watched: [by_statement, i]' 'on_overrun: eval' \
            'scale: [by_type]' 'counter: [by_instruction]' 'unit: second'
    done
    refuses 1 "'123456789012345678901234567890' does not fit its new kind, natural" \
        suif verify --load narrowed/zoo.yaml "$old"
    refuses 1 'it has 2 values, and is no longer a list' suif verify --load single/zoo.yaml "$old"
done

# Upgrades reach definitions, immutable types, and references from one body into another.
cat >first.yaml <<'END'
dialect: lanes
requires: [suif]
classes:
  - {name: kernel, extends: procedure_definition, fields: [{name: width, kind: natural, default: 1}]}
  - {name: far, extends: pointer_type, fields: [{name: segment, kind: natural, default: 1}]}
  - {name: paired, extends: variable_symbol, fields: [{name: peer, kind: ref}]}
END
sed 's/natural, default: 1/string, was: natural/; s/kind: ref/&, list: true, was: ref/' first.yaml >second.yaml
cat >lanes.sir <<'END'
file_set(symbols: { function entry([int]); far p(int, segment: 9) },
         externals: { proc f(definition: f#def): entry; proc g(definition: g#def): entry }) {
  file("a.c") {} in {
    kernel(f, width: 4) { paired a(peer: g#def.b): int } => { return(0) }
    kernel(g) { paired b(peer: f#def.a): int } => { return(0) }
  }
}
END
suif run --load first.yaml lanes.sir -o first.suif
for threads in 1 2; do
    suif run --load second.yaml first.suif -j $threads -p strip-annotes -o second.suif
    suif dump second.suif >text
    has text 'segment: "9"' '(f, width: "4")' '(g, width: "1")' 'peer: [g#def.#2]' 'peer: [f#def.#2]'
done

# A class that a script gave no dialect belongs to whichever has its tag later.
suif run --load zoo.yaml zoo.sir -o named.json
sed 's/"dialect": "timing", //' named.json >nameless.json
lacks nameless.json '"dialect": "timing"'
suif run --load zoo.yaml named.json -o expected.suif
for form in "${forms[@]}"; do
    suif run nameless.json -o "nameless-copy.$form"
    suif run --load zoo.yaml "nameless-copy.$form" -o claimed.suif
    suif dump --load zoo.yaml expected.suif | cmp - <(suif dump claimed.suif)
done
echo 'dialect: unknown' >unknown.yaml
refuses 1 "unknown.yaml:1:10: error: the name 'unknown' is kept" suif list dialects --load unknown.yaml
