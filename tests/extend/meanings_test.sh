#!/usr/bin/env bash
# One meaning of a plugin's serves both the interpreter and folding.
# shellcheck source=tests/extend/harness.sh
source "$(dirname "$0")/harness.sh"
plugin=$3/meanings.so

cat >gaps.sir <<'END'
file_set(symbols: { procedure_type_of entry([int], [int]) }, externals: {
  proc main(definition: main#def): entry
}) {
  file("gaps") {} in {
    procedure(main, [count]) { param count: int } => {
      unless(condition: count == 3, then_part: { return(gap(left: 100, right: 177):int) })
      return(gap(left: count, right: 50):int)
    }
  }
}
END

# gives STATUS ARG...
gives() {
    local status=0
    suif exec --load measures.yaml --load "$plugin" "${@:2}" || status=$?
    [[ $status == "$1" ]] || fail "exec ${*:2} gave $status, not $1"
}
gives 77 gaps.sir
gives 47 gaps.sir -- two words
refuses 1 "cannot run 'unless': nothing gives its class a meaning" suif exec --load measures.yaml gaps.sir
refuses 1 "there is no class 'gap'" suif exec --load "$plugin" gaps.sir

suif run --load measures.yaml gaps.sir -p fold -o kept.sir
has kept.sir 177
suif run --load measures.yaml --load "$plugin" gaps.sir -p fold -o folded.sir
has folded.sir 'return(77)'
gives 47 folded.sir -- two words
