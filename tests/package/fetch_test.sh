#!/usr/bin/env bash
# FetchContent, from a repository made of the source files as they are now.
# shellcheck source=tests/package/harness.sh
. "$(dirname "$0")/harness.sh"

unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
mkdir repository
tar -C "$source" -c --exclude=.git --exclude='./build*' --exclude-tag-all=CMakeCache.txt . |
    tar -C repository -x --no-same-owner
git -C repository init -q -b main
git -C repository add -A
git -C repository -c user.name=test -c user.email=test@example.invalid commit -qm 'All files'

cp -r "$here/parent" "$here/consumer" .
passes parent b -G Ninja -DREPOSITORY="file://$PWD/repository"
has log 'out of 3'
[[ -f b/regions.so && ! -e b/compile_commands.json && ! -e b/CPackConfig.cmake ]]
[[ ! -e b/_deps/suif-build/tests && ! -e b/_deps/suif-build/examples ]]
quietly cmake --install b --prefix "$PWD/installed"
[[ ! -e installed ]]
