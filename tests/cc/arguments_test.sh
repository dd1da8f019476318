#!/usr/bin/env bash
# Messages, statuses, files and dependencies are those of the real compiler.
# shellcheck source=tests/cc/harness.sh
. "$(dirname "$0")/harness.sh"

echo 'int main(void) { return 0; }' >alone.c
cp alone.c 'odd "name".txt'
echo 'int broken = ;' >broken.c
echo 'int call(void); int main(void) { return call(); }' >unlinked.c
echo 'extern "C" int other() { int unused; return 1; }' >other.cpp
printf '#include "parts.h"\n' | sed 's/parts/empty/' >start.S
: >empty.c
: >empty.h
cc -E alone.c -o ready.i
echo "-c 'odd \"name\".txt' @inner" >outer
echo '-o a\ b.o' >inner

as_cc
as_cc --version
as_cc -dumpversion
as_cc -print-file-name=libc.a
as_cc -E -DX=1 left/part.c
as_cc -M left/part.c
as_cc -MM -MT x -MF deps.d main.c
as_cc -fsyntax-only broken.c
as_cc alone.c
as_cc -S left/part.c alone.c
as_cc -c empty.c ready.i
as_cc -c broken.c alone.c
as_cc -c left/part.c alone.c -o both.o
as_cc -c alone.c -o alone.c
as_cc -c missing.c
as_cc -c alone.c -o
as_cc -c alone.c -fno-such-option
as_cc -x c @outer
as_cc -c -MD left/part.c
as_cc -c -MMD -MP left/part.c -o right/x.o
as_cc -c -MMD -MF deps.d -MT one -MQ 'two$' left/part.c
as_cc -c -Wp,-DX,-MMD,deps.d,-DY left/part.c -o x.o
as_cc -MMD alone.c -o alone
as_cc -c -Wall -MMD start.S other.cpp alone.c
as_cc -c -save-temps left/part.c
as_cc -c -save-temps=obj left/part.c -o right/x.o
as_cc -save-temps alone.c left/part.c -o both
as_cc -c --coverage -g -gsplit-dwarf -fstack-usage left/part.c -o right/x.o
as_cc --coverage alone.c left/part.c -o both
input='#include "parts.h"' as_cc -c -MMD -x c -
input='int broken = ;' as_cc -c -x c -
leaves_no_scratch

# Links fail as they would, and keep their order.
! suif cc unlinked.c 2>stderr || fail "an undefined function was linked"
has stderr "undefined reference to \`call'"
suif cc -c left/part.c -o left.o
suif cc -c right/part.c -o right.o
ar rc libparts.a left.o right.o
suif cc -x c main.c -x none -L . -l parts -o program
prints '55 120' ./program
! suif cc -L . -l parts main.c 2>/dev/null || fail "the library was moved after its user"

# A pipe is read once, and a line too long for the system still works.
suif cc -x c <(cat main.c) -I . -x none libparts.a -o program
prints '55 120' ./program
seq -f '-Ino/such/folder/with/a/long/name/%g' 2000 >long
suif cc @long '-DTEXT="a \"b\" \\"' main.c libparts.a -o program
prints '55 120' ./program

# Each source goes through the passes, though two have one name.
SUIF_PASSES=instrument-loops suif-cc -O1 -flto main.c left/part.c right/part.c -o program
./program >report 2>&1
has report '55 120' left/part.c right/part.c

# Objects name the original, and do not change from run to run.
suif cc -g -c left/part.c -o first.o
suif cc -g -c left/part.c -o second.o
cmp first.o second.o
lacks first.o suif-cc- part.i
readelf --debug-dump=info,decodedline first.o >debug
grep -q 'DW_AT_name .*left/part.c$' debug
grep -q '^part.c  *7 ' debug
leaves_no_scratch
