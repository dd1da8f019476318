#!/usr/bin/env bash
# Three interpreters, specialized for random programs, do what they did and leave no dispatch.
# SEED and COUNT choose other programs.
# shellcheck source=tests/stage/harness.sh
source "$(dirname "$0")/harness.sh"

# compiles LANGUAGE FUNCTION PARAMETER: leaves what was added to the interpreter in added.c.
compiles() {
    local count=${COUNT:-8} number
    python3 "$here/random_programs.py" "$1" "${SEED:-1}" "$count"
    suif run "$top/examples/staging/input/$1.c" -o all.suif
    suif run all.suif -o before.c
    for ((number = 0; number < count; number++)); do
        suif run all.suif -p specialize --set "specialize.function=$2" \
            --set "specialize.$3=@$number.txt" --set "specialize.as=special_$number" \
            --verify-each -o more.suif 2>notes
        [[ ! -s notes ]] || fail "$1: $(<"$number.txt"): $(<notes)"
        mv more.suif all.suif
    done
    suif run all.suif -o after.c
    cc -Wall -Werror -c after.c
    cc "-D${1^^}" -I. "$here/inputs/compare.c" after.o -o compare
    timeout 20 ./compare >expected
    timeout 20 ./compare specialized | cmp - expected
    diff --minimal before.c after.c >changes || true
    ! grep '^<' changes || fail "$1: the original has changed"
    sed -n 's/^> //p' changes >added.c
    has added.c "special_$((count - 1))(" 'while ('
    ! grep -wE "switch|goto|pc|op|$2|$3" added.c || fail "$1: the interpreter shows in the result"
}

compiles bf run program
lacks added.c "'['" depth 'do {' 'while (1)'
compiles stack execute code
lacks added.c 'push(' 'pop(' 'find_label(' 'stack[' top
compiles match match pattern
lacks added.c "'*'" 'match_here(' 'match_many(' 'accepts(' 'skip_atom('
grep -q ' 1$' expected || fail "no pattern matches"
grep -q ' 0$' expected || fail "every pattern matches"

suif run "$top/examples/staging/input/power.c" -p specialize --set specialize.function=power \
    --set specialize.exp=15 -o power.c
sed -n '/power_specialized/,/^}/p' power.c >added.c
! grep -wE 'if|while|for|goto|exp|power' added.c || fail "the power is not straight-line code"
cat >>power.c <<'END'
int main(void) { return power_specialized(3) != 14348907 || power_specialized(7) != power(7, 15); }
END
cc -Wall -Werror power.c -o power
./power

# Two returns at different depths of the stack leave its depth static.
suif run "$top/examples/staging/input/stack.c" -p specialize --set specialize.function=execute \
    --set 'specialize.code=7 la zE la r :E r' -o returns.c
sed -n '/execute_specialized/,/^}/p' returns.c >added.c
has added.c 'return 7;' 'return argument;'

# Loops that start together stay apart, though the inner one's first test is known to hold.
suif run "$top/examples/staging/input/bf.c" -p specialize --set specialize.function=run \
    --set 'specialize.program=,[[[>.-],],]' -o nested.c
sed -n '/run_specialized/,/^}/p' nested.c >added.c
[[ $(grep -cF 'while (tape[head]' added.c) == 3 ]] || fail "the three loops are not whiles"
lacks added.c 'do {' 'if ('
