#!/usr/bin/env bash
# The completion offers what the command knows.
# shellcheck source=tests/package/harness.sh
. "$(dirname "$0")/harness.sh"

# offers LINE: lists what Tab gives at its end.
offers() {
    COMP_LINE=$1 COMP_POINT=${#1} bash -c '. "$0"; _suif suif; printf "%s\n" "${COMPREPLY[@]}"' \
        "$source/packaging/completion.bash"
}

# gives LINE WORDS
gives() {
    [[ $(offers "$1" | paste -sd ' ') == "$2" ]] || fail "'$1' gave '$(offers "$1")', not '$2'"
}

gives 'suif ' "$(subcommands | paste -sd ' ')"
gives 'suif ver' verify
gives 'suif --v' --version
for command in $(subcommands); do
    offers "suif $command -" | tr -d = | diff - <(flags "$command")
done
gives 'suif run a.c -p gc-s' gc-symbols
gives 'suif run a.c --passes gc-symbols,strip-a' gc-symbols,strip-annotes
gives 'suif run a.c --set instrument-loops.do' instrument-loops.do-once=
gives 'suif run a.c --set instrument-loops.do-once=t' true
gives 'suif run - --from te' text
gives 'suif run - --from tr' ''
gives 'suif run - --to tr' tree
gives 'suif dump a.c --format br' bricks
gives 'suif dump a.c --format c' ''
gives 'suif dump a.c --graph d' 'dominators dependences'
gives 'suif list pa' passes
gives 'suif list pr' properties
gives 'suif new ' 'pass dialect'
gives 'suif describe while_s' while_statement
gives "suif run a.c --load $build/lib/pass_template.so -p my-" my-name
