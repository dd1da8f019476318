#!/usr/bin/env bash
# Finding schemas, and the rules and properties that they declare.
# shellcheck source=tests/extend/harness.sh
source "$(dirname "$0")/harness.sh"

mkdir near far
cp zoo.yaml near
cp timing.yaml far/timing.yml
refuses 1 "zoo.yaml:3:12: error: dialect 'timing' is not loaded" suif list dialects --load near/zoo.yaml
SUIF_PLUGIN_PATH=near:far suif list dialects --load zoo --load timing --load timing.yaml >dialects.txt
has dialects.txt zoo timing
refuses 1 "did you mean './zoo.yaml'?" suif list dialects --load zoo
printf 'dialect: hen\nrequires: [egg]\n' >hen.yaml
printf 'dialect: egg\nrequires: [hen]\n' >egg.yaml
refuses 1 "egg.yaml:2:12: error: dialect 'hen' requires itself" suif list dialects --load hen.yaml

cat >plain.yaml <<'END'
dialect: plain
variation_of: suif
includes: [no_cfg]
rules:
  - {forbid: [do_while_statement, jump_instruction]}
properties: [audited]
END
# strict RULE: a variation of `plain` with that rule, which a pass needs.
strict() {
    printf 'dialect: strict\nvariation_of: plain\nrequires: [zoo]\nrules:\n  - %s\n' "$1" >strict.yaml
    suif run --load strict.yaml --load "$plugins/by_name.so" "${2:-zoo.sir}" -p need-strict -o strict.suif
}
plugins=$3
strict '{class: call_instruction, field: arguments, min: 1, max: 2}'
suif list properties --load strict.yaml >properties.txt
has properties.txt strict plain audited
suif describe strict --load strict.yaml | tr -s ' ' >description
has description 'varies: plain' 'includes: plain' "each call_instruction has from 1 to 2 in 'arguments'"
strict '{class: timed_statement, field: watched, holds: variable_symbol}'
strict '{class: while_statement, inside: timed_statement}'
strict '{class: timed_statement, forbid: call_instruction}'
strict '{class: multiply, of: instruction, count: 2}'

refuses 1 'which this while_statement breaks (the rule: there is no while_statement)' strict '{forbid: while_statement}'
refuses 1 "each call_instruction has at most 1 in 'arguments'" strict '{class: call_instruction, field: arguments, max: 1}'
refuses 1 'which this timed_statement breaks' strict '{class: timed_statement, field: watched, holds: parameter_symbol}'
refuses 1 'which this call_instruction breaks' strict '{class: call_instruction, inside: timed_statement}'
refuses 1 'which this while_statement breaks' strict '{class: timed_statement, forbid: loop_statement}'
refuses 1 'which this traced_multiply breaks' strict '{class: multiply, of: load_constant_instruction, count: 0}'
echo 'void f(void) { do ; while (0); }' >inherited.c
refuses 1 'which this do_while_statement breaks' \
    suif run --load plain.yaml inherited.c --require plain -o out.suif
refuses 1 'inherited.c:1:16: error: ' strict '{forbid: if_statement}' inherited.c

# A property that a file claims is checked by `verify`, and so are the rules of a class.
strict '{forbid: if_statement}'
sed -i 's/if_statement/while_statement/' strict.yaml
refuses 1 "the program claims property 'strict'" suif verify --load strict.yaml strict.suif
sed 's/sum += i/sum += clamp(main(), limit: 1)/; s/^  function entry.*/&; pointer(entry, bit_size: 64, bit_alignment: 64)/' zoo.sir >call.sir
refuses 1 "this call_instruction breaks a rule of dialect 'zoo': each clamp contains no call_instruction" \
    suif verify --load zoo.yaml call.sir

# wrong TEXT MESSAGE
wrong() {
    printf 'dialect: wrong\nrequires: [suif]\n%s\n' "$1" >wrong.yaml
    refuses 1 "wrong.yaml:$2" suif list dialects --load wrong.yaml
}
wrong 'rules: [{forbid: whle_statement}]' "3:18: error: unknown class 'whle_statement'; did you mean"
wrong 'rules: [{class: add}]' '3:9: error: a rule needs one of'
wrong 'rules: [{max: 2}]' "3:9: error: this rule needs a 'class'"
wrong 'rules: [{forbid: add, max: 2}]' "3:28: error: 'max' does not go with 'forbid'"
wrong 'rules: [{class: add, field: lift, max: 2}]' "3:29: error: class 'add' has no field 'lift'; did you mean 'left'?"
wrong 'rules: [{class: add, min: 3, max: 2}]' '3:35: error: 2 is not between 3 and'
wrong 'includes: [no_cgf]' "3:11: error: property 'wrong' includes an unknown property 'no_cgf'; did you mean"
wrong 'properties: [no_phi]' "3:14: error: there is already a property named 'no_phi'"
# shellcheck disable=SC2016
wrong 'classes: [{name: a, spelling: {c: "$$ $b"}}]' "3:35: error: '\$b' is no field of class 'a'"
wrong 'classes: [{name: a, fields: [{name: b, kind: ref, was: string}]}]' '3:56: error: there is no upgrade from string to ref'
misfit() {
    wrong "classes: [{name: a, extends: add, syntax: \"scope; $1\"}]" \
        "3:43: error: the syntax '$1' does not fit class 'a': $2"
}
misfit 'left + rihgt' "it has no field 'rihgt'; did you mean 'right'?"
misfit 'type := lift.type' "it has no field 'lift'"
misfit 'form a(left) when is_odd' "it has no field 'is_odd'"
for clause in 'left @ right' 'left + left' 'name left' 'left := right' 'form a {type}' 'left right'; do
    misfit "$clause" 'there is no such notation or trait'
done
wrong "doc: $(printf '%100000s' '' | tr ' ' '[')" '3:37: error: this is nested too deeply'
laughs='doc: [&a0 [x, x]'
for i in {1..40}; do
    laughs+=", &a$i [*a$((i - 1)), *a$((i - 1))]"
done
wrong "$laughs]" '3:'
has stderr 'aliases repeat too much'
