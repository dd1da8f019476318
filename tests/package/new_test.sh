#!/usr/bin/env bash
# What `suif new` writes and refuses. install_test.sh builds the projects.
# shellcheck source=tests/package/harness.sh
. "$(dirname "$0")/harness.sh"

suif new dialect hot-path >steps
has steps 'cmake -S hot-path' '--load hot-path/build/hot-path.so'
has hot-path/hot-path.yaml 'dialect: hot_path'
has hot-path/CMakeLists.txt "HINTS \"$(realpath "$build")\""
! grep -r 'my[-_]name' hot-path || fail "a blank is left"
suif describe hot_path_statement --load hot-path/hot-path.yaml >described
has described label

suif new pass my-name-2 >steps
has my-name-2/plugin.c '"my-name-2"'

echo mine >hot-path/plugin.c
refuses 1 'exists already' suif new pass hot-path
[[ $(<hot-path/plugin.c) == mine ]]
echo mine >file
ln -s nowhere link
refuses 1 'exists already' suif new pass file
refuses 1 'exists already' suif new pass link
[[ $(<file) == mine && ! -e nowhere ]]

before=$(ls -A)
for name in '' 2fast Upper 'two words' a/b ../up a.b _a 'é' "$(printf 'a%.0s' {1..65})"; do
    refuses 2 'not a valid name' suif new pass "$name"
done
refuses 2 "pass named 'gc-symbols'" suif new pass gc-symbols
refuses 2 "kind of file named 'text'" suif new pass text
refuses 2 "dialect named 'c'" suif new dialect c
refuses 2 "class named 'while_statement'" suif new dialect while
refuses 2 "start with 'zot_'" suif new dialect zot
refuses 2 "did you mean 'pass'" suif new pas name
refuses 2 'needs its NAME' suif new pass
refuses 2 'takes one NAME' suif new pass one two
[[ $(ls -A) == "$before" ]]
