# shellcheck shell=bash
# Completion for suif. Every name comes from the command that is being completed, so the passes of
# a plugin that the line has loaded are there too. The helpers use the variables of _suif.

# _suif_ask SUBCOMMAND WORD
_suif_ask() {
    "$suif" "$@" "${loads[@]}" 2>/dev/null
}

_suif_names() {
    local topic
    for topic; do _suif_ask list "$topic"; done | awk '/^[^ ]/ { print $1 }'
}

_suif_describe_passes() {
    local pass
    for pass in $(_suif_names passes); do _suif_ask describe "$pass"; done
}

# _suif_kinds front|back
_suif_kinds() {
    _suif_describe_passes |
        awk -v end="$1" '$1 == "kind:" { is = $2 } $1 == "format:" && is == end { print $2 }'
}

_suif_commands() {
    "$suif" --help 2>/dev/null | awk '/^[a-z]/ { on = /^commands:/ } on && /^  [a-z]/ { print $1 }'
}

_suif_flags() {
    awk '/^  -/ { sub(/^  /, ""); sub(/  .*/, ""); gsub(/,? /, "\n"); print }' <<<"$help" |
        sed -n 's/=.*/=/; /^-/p'
}

# What the help calls the value of a flag. Nothing if it takes none.
_suif_value_of() {
    awk -v flag="$1" '/^  -/ { sub(/^  /, ""); sub(/  .*/, ""); n = split($0, part, /,? /)
        for (i = 1; i < n; i++) if (part[i] == flag && part[n] !~ /^-/) print part[n] }' <<<"$help"
}

# _suif_offer START WORDS: offers the words that continue $word after START. Bash replaces only
# what follows the last "=".
_suif_offer() {
    local each
    while read -r each; do
        each=$1$each
        [[ -n $each && $each == "$word"* ]] || continue
        COMPREPLY+=("${each#"${word%"${word##*=}"}"}")
        [[ $each != *= ]] || compopt -o nospace 2>/dev/null
    done <<<"$2"
    compopt +o default 2>/dev/null
}

_suif_settings() {
    _suif_describe_passes | awk -v typed="$word" '$1 == "--set" { split($2, side, "=")
        if (typed !~ /=/) print side[1] "="
        else if (side[2] ~ /\|/) for (i = split(side[2], value, "|"); i; i--) print side[1] "=" value[i] }'
}

_suif_value() {
    case $1:$2 in
    *:PASS.*) _suif_offer "" "$(_suif_settings)" ;;
    *:PASS*) _suif_offer "${word%"${word##*,}"}" "$(_suif_names passes)" ;;
    --from:*) _suif_offer "" "$(_suif_kinds front)" ;;
    --to:*) _suif_offer "" "$(_suif_kinds back)" ;;
    --format:*)
        _suif_offer "" "$(awk '/^  -/ { on = /--format/ } on' <<<"$help" |
            grep -owF "$(_suif_kinds back)")"
        ;;
    --graph:*)
        _suif_offer "" "$(awk '/^  -/ { on = /^  --graph/ } on' <<<"$help" |
            grep -ow '[a-z]\+' | grep -vx -e graph -e or)"
        ;;
    *:DIR) compopt +o default -o dirnames 2>/dev/null ;;
    *:FILE | *:SCRIPT) ;;
    *) _suif_offer "" "" ;;
    esac
}

_suif_operand() {
    local usage
    read -ra usage <<<"$help"
    case ${usage[3]} in
    *\|*) ((${#words[@]} > 2)) || _suif_offer "" "${usage[3]//|/$'\n'}" ;;
    NAME) _suif_offer "" "$(_suif_names passes dialects classes properties)" ;;
    TOPIC)
        _suif_offer "" "$(tr '\n' ' ' <<<"$help" |
            sed -E 's/.*TOPIC is ([^.]*).*/\1/; s/,| or / /g' | tr ' ' '\n')"
        ;;
    esac
}

_suif() {
    local suif=${1/#\~/$HOME} line=${COMP_LINE:0:COMP_POINT} words word help loads=() i flag value
    COMPREPLY=()
    read -ra words <<<"$line"
    [[ $line != *[[:space:]] ]] || words+=("")
    word=${words[-1]}
    unset 'words[-1]'
    for ((i = 2; i < ${#words[@]} - 1; i++)); do
        [[ ${words[i]} != --load ]] || loads+=(--load "${words[i + 1]/#\~/$HOME}")
    done
    help=$("$suif" "${words[@]:1:1}" --help 2>/dev/null)
    flag=${words[-1]}
    value=$(_suif_value_of "$flag")
    if [[ -n $value ]]; then
        _suif_value "$flag" "$value"
    elif [[ $word == -* ]]; then
        _suif_offer "" "$(_suif_flags)"
    elif ((${#words[@]} == 1)) || [[ ${words[1]} == help ]]; then
        _suif_offer "" "$(_suif_commands)"
    else
        _suif_operand
    fi
    return 0
}

complete -o default -F _suif suif
