#!/usr/bin/env bash
# Fused passes give the program and the remarks of passes that run one by one, and the same bytes on
# any number of threads.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# agrees FILE PASSES: --time-passes is what keeps the passes apart.
agrees() {
    local threads
    suif run "$1" -p "$2" --time-passes --remarks apart.jsonl -o apart.suif 2>apart.notes
    for threads in 1 3; do
        suif run "$1" -p "$2" -j $threads --remarks $threads.jsonl -o $threads.suif 2>$threads.notes
        cmp apart.jsonl $threads.jsonl
    done
    cmp 1.suif 3.suif
    cmp 1.notes 3.notes
    suif verify 1.suif
    cmp <(suif dump apart.suif --format bricks) <(suif dump 1.suif --format bricks)
}

suif run /usr/share/duktape/duktape.c -p lower-c -o duktape.suif
agrees duktape.suif to-cfg,to-ssa,sccp,dce

for program in loops unused; do
    suif run $program.c -o $program.suif
    agrees $program.suif lower-c,to-cfg,flatten,to-ssa,sccp,copy-prop,cse,dce,simplify-cfg,from-ssa,build-trees,to-statements
    agrees $program.suif lower-c,to-instructions,fold,flatten,dce,to-cfg,to-statements
done

# Each pass skips some procedures, and its notes still come together.
for n in {1..20}; do
    echo "int plain$n(int x) { int y = $n; while (x < y + 1) x += 2; return x; }"
    printf 'void spared%d(int *p) {\n#pragma omp parallel\n*p = 1 + 2;\n}\n' "$n"
done >mixed.c
suif run mixed.c -o mixed.suif
agrees mixed.suif fold,from-ssa,fold
[[ $(grep -c 'is left as it is' 1.notes) == 40 ]]
agrees mixed.suif lower-c,to-cfg,to-ssa,sccp,dce
