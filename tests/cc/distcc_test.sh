#!/usr/bin/env bash
# Jobs run on a distcc server of our own, on loopback, before and after suif.
# shellcheck source=tests/cc/harness.sh
. "$(dirname "$0")/harness.sh"

# Started by root, the server becomes another user, who may be unable to reach the build folder.
home=$(mktemp -d /tmp/suif-distcc-XXXXXX)
server=
trap '[[ -z $server ]] || { kill "$server"; wait "$server" || true; }; rm -rf "$home"' EXIT
chmod 755 "$home"
mkdir -m 1777 "$home/tmp"
cp "$(command -v suif)" "$home/suif-cc"
# The client may ask for gcc by its full name.
command -v gcc "$(gcc -dumpmachine)-gcc" "$home/suif-cc" >"$home/commands"

port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
TMPDIR=$home/tmp DISTCC_CMDLIST=$home/commands distccd --daemon --no-detach --listen 127.0.0.1 \
    --allow 127.0.0.1 --port "$port" --jobs 3 --log-stderr --log-level info 2>"$top/log" &
server=$!
until (: <>"/dev/tcp/127.0.0.1/$port") 2>/dev/null; do
    kill -0 "$server" || fail "distccd did not start: $(cat "$top/log")"
    sleep 0.05
done
mkdir "$top/distcc"
export DISTCC_DIR=$top/distcc DISTCC_HOSTS=127.0.0.1:$port/3 DISTCC_FALLBACK=0

# build JOBS MAKE_ARGUMENT...: the server must have done that many jobs by the end.
build() {
    make -s clean
    make -s -j 3 "${@:2}"
    prints '55 120' ./program
    is_instrumented program
    has left/part.d 'left/part.o: left/part.c left/../parts.h'
    readelf --debug-dump=info left/part.o 2>&1 | grep 'DW_AT_name .*left/part.c$' >/dev/null
    # The server logs a job after it has answered.
    for _ in {1..100}; do
        (($(grep -c COMPILE_OK "$top/log") < $1)) || break
        sleep 0.05
    done
    prints "$1" grep -c COMPILE_OK "$top/log"
}

SUIF_PASSES=instrument-loops SUIF_CC='distcc gcc' build 3 CC=suif-cc
build 6 CC='distcc suif-cc --passes=instrument-loops'
mkdir links
ln -s "$(command -v distcc)" links/gcc
ln -s "$(command -v distcc)" "links/$(gcc -dumpmachine)-gcc"
PATH=$PWD/links:$PATH SUIF_PASSES=instrument-loops SUIF_CC=gcc build 9 CC=suif-cc

# The server lacks the client's environment, and must not compile without the passes.
! SUIF_PASSES=instrument-loops distcc suif-cc -c main.c 2>stderr || fail "the passes were skipped"
has stderr 'preprocessed for other passes'
