#!/usr/bin/env bash
# suif reduce with wrong usage, with scripts that misbehave, and when it is stopped.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"
mkdir scratch
export TMPDIR=$PWD/scratch

# script NAME TEXT
script() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# gone PID: a killed process may stay a zombie until it is collected.
gone() {
    for _ in {1..100}; do
        grep -qs '^State:.[^Z]' "/proc/$1/status" || return 0
        sleep 0.05
    done
    fail "process $1 is left running"
}

printf '#define N 7\n/* remark */\nint spare(void) { return 1; }\nint kept(void) { return N; }\n' >in.c
cp in.c original.c
script always 'exit 0'
refuses 2 'needs --test SCRIPT' suif reduce in.c -o out.c
refuses 2 'needs -o OUT' suif reduce in.c --test always
refuses 2 'takes one FILE' suif reduce in.c in.c --test always -o out.c
refuses 2 'seconds above 0' suif reduce in.c --test always -o out.c --timeout soon
refuses 1 'must be a plain file' suif reduce in.c --test always -o -
refuses 1 'would replace the script' suif reduce in.c --test always -o always --to c
refuses 1 'can read back' suif reduce in.c --test always -o out.svg
refuses 1 'can read back' suif reduce in.c --test always -o out --to tree
refuses 1 'missing.c' suif reduce missing.c --test always -o out.c
refuses 1 'nowhere/out.c' suif reduce in.c --test always -o nowhere/out.c

refuses 1 "cannot run './missing'" suif reduce in.c --test ./missing -o out.c
refuses 1 'not a command for a shell' suif reduce in.c --test 'touch made; true' -o out.c
echo 'exit 0' >bare
refuses 1 'must be an executable' suif reduce in.c --test bare -o out.c
chmod +x bare
refuses 1 '#!/bin/sh' suif reduce in.c --test bare -o out.c
script never 'echo no luck; exit 3'
refuses 1 'fails on the input itself (status 3)' suif reduce in.c --test never -o out.c
has stderr 'no luck'
script macro "grep -q define \"\$1\""
refuses 1 'as suif writes it' suif reduce in.c --test macro -o out.c
script hang 'sleep 100 & echo $! >sleeper; wait'
refuses 1 'did not end in 1 s' suif reduce in.c --test hang -o out.c --timeout 1
gone "$(cat sleeper)"
[[ ! -e out.c && ! -e made ]] || fail 'a failure left a file'

suif reduce in.c --test always -o out.c 2>stderr
has stderr 'accepts everything'
lacks out.c kept return

# What a script does to its file reaches neither the input nor the output.
script vandal "grep -q kept \"\$1\"; found=\$?; echo ruined >\"\$1\"; exit \$found"
suif reduce in.c --test vandal -o out.c 2>stderr
has out.c kept
lacks out.c spare ruined
cmp in.c original.c

script slow "grep -q kept \"\$1\" || { [ -e slept ] && exit 1; touch slept; exec sleep 100; }"
suif reduce in.c --test slow -o out.c --timeout 2 2>stderr
has stderr 'took over 2 s'
has out.c kept

# The remark goes first, and the next candidate stops the run.
script stop "grep -q kept \"\$1\" || { echo \$\$ >sleeper; kill -TERM \$PPID; exec sleep 100; }"
status=0
suif reduce in.c --test stop -o stopped.c 2>stderr || status=$?
[[ $status == 143 ]] || fail "a signal gave status $status"
has stderr 'holds the best result so far'
has stopped.c kept
lacks stopped.c remark
gone "$(cat sleeper)"
[[ -z $(ls scratch) ]] || fail 'temporary files are left'
