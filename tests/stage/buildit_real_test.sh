#!/usr/bin/env bash
# Programs go through a real BuildIt, the built copy that BUILDIT_DIR names, and must behave as before.
# shellcheck source=tests/stage/harness.sh
source "$(dirname "$0")/harness.sh"
if [[ ! -f ${BUILDIT_DIR:-}/build/libbuildit.a ]]; then
    echo "skipped: BUILDIT_DIR does not name a built copy of BuildIt"
    exit 77
fi
cxx=(g++ -std=c++17 -O0 -w "-I$BUILDIT_DIR/include" "-I$BUILDIT_DIR/build/gen_headers")

# Most of g++'s time would go to these headers.
suif run "$here/buildit/factorial.c" -o first.cpp
sed '/^\/\/ ----/q' first.cpp | grep '^#include' >headers.h
"${cxx[@]}" -x c++-header headers.h -o headers.h.gch

# convert NAME SOURCE OPTION...: builds the generator NAME.gen, and the source as NAME.old.
convert() {
    suif run "$2" "${@:3}" -o "$1.cpp"
    "${cxx[@]}" -include headers.h "$1.cpp" "$BUILDIT_DIR/build/libbuildit.a" -ldl -o "$1.gen"
    cc -w "$2" -lm -o "$1.old"
}

# generate NAME VALUE...: prints NAME.new.c, and builds it.
generate() {
    timeout 120 "./$1.gen" "${@:2}" >"$1.new.c"
    cc -w "$1.new.c" -lm -o "$1.new"
}

# agrees NAME ARGUMENT...
agrees() {
    "./$1.old" "${@:2}" <<<'input' >"$1.expected"
    timeout 20 "./$1.new" "${@:2}" <<<'input' | cmp - "$1.expected"
}

# specialized NAME: the body of the function that was staged.
specialized() { sed -n '/^[a-z].*_specialized(/,/^}/p' "$1.new.c" >body; }

convert power "$here/buildit/power.c" --set buildit.static=power.exp
generate power 15
agrees power
specialized power
[[ $(grep -c 'result \* base' body) == 4 ]]
lacks body goto 'if (' exp
refuses 2 'not a number that fits' ./power.gen 1x
refuses 2 'not a number that fits' ./power.gen 4294967296

convert search "$here/buildit/power.c" --set buildit.static=search.n
for value in 9 0 3; do
    generate search "$value"
    agrees search
done
specialized search
has body 'seen[2]' 'j < 40' '__builtin_trap()'

convert bf "$here/buildit/bf.c" --set buildit.static=run.program
text='"\?++++++++[>++++[>++>+++<<-]<-]>>+.>+.[<]>[>],+.'
printf '%s' "$text" >program.bf
generate bf @program.bf
agrees bf "$text" '+++++[>++++++++++<-]>.'
specialized bf
lacks body program pc depth opening
generate bf '+[' # a scan that leaves the string ends only its own path
agrees bf '+['
refuses 2 "cannot read 'missing'" ./bf.gen @missing

convert unfolded "$here/buildit/recursive.c" --set buildit.static=power.exp
generate unfolded 15
agrees unfolded
sed -n '/^long int power_specialized/,/^}/p' unfolded.new.c >body
has body 'power_specialized_4(base * base)'
lacks body goto 'if (' exp 'power('

convert walk "$here/buildit/recursive.c" --set buildit.static=walk.step,text,scale,depth,flag
generate walk 250 $'a\xe9z' 0.5 0 1 2>note
has note 'after 256 variants of walk_specialized'
agrees walk
./walk.gen 250 2>usage || has usage 'VALUE_OF_step VALUE_OF_text'
[[ -s usage ]]

convert mixed "$here/buildit/recursive.c" --set buildit.static=mixed.d,mixed.a,b,c 2>warnings
generate mixed -128 -32768 2 0.1
agrees mixed

convert pick "$here/buildit/recursive.c" --set buildit.static=pick.zero
generate pick 0
agrees pick

whole() {
    local name
    name=$(basename "$1" .c)
    convert "$name" "$1"
    generate "$name"
    agrees "$name"
    rm "$name.gen"
}
waiting=()
for source in "$here"/buildit/{factorial,linked-bf,traps}.c "$top"/tests/programs/c/*.expected; do
    source=${source/%.expected/.c}
    if [[ $(basename "$source") =~ ^(lowering-corners|moved-code|variable-structures).c$ ]]; then
        refuses 1 'BuildIt cannot express' suif run "$source" -o refused.cpp
        continue
    fi
    whole "$source" &
    waiting+=($!)
    if ((${#waiting[@]} >= $(nproc))); then
        wait "${waiting[0]}"
        waiting=("${waiting[@]:1}")
    fi
done
for job in "${waiting[@]}"; do
    wait "$job"
done
