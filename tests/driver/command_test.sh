#!/usr/bin/env bash
# What each subcommand does with good input.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

suif --version >out
has out 'suif '
suif --help >out
for command in run dump verify info list describe; do
    has out "  $command "
    suif $command --help >help
    has help "usage: suif $command"
done

suif list passes >out
has out instrument-loops strip-annotes gc-symbols
suif list dialects >out
has out pyg
suif list classes >out
has out azot/szot/statement/scope_statement
suif list properties >out
has out no_phi
suif describe strip-annotes >out
has out 'one definition at a time' strip-annotes.names
suif describe if_statement >out
has out 'else_part: optional own cfo'
suif describe c >out
has out 'dialect c' 'front end' 'back end'
suif describe no_cfg >out
has out 'control flow graph'

# Kinds go by extension in either case, or are told.
suif run loops.c -o A.SUIF
suif run A.SUIF -o A.C
suif run A.SUIF --to c | cmp - A.C
suif run A.SUIF --to suif -o bare
suif run bare --from suif --to c -o - | cmp - A.C
suif run A.SUIF >out
[[ ! -s out ]]

mkdir 'my headers'
echo 'int from_header;' >'my headers/h.h'
echo 'int forced;' >forced.h
printf '#include "h.h"\nint NAME = __STDC_VERSION__;\n#ifdef GONE\n#error\n#endif\n' >flags.c
suif run flags.c -I 'my headers' -DNAME=chosen -DGONE -U GONE -include forced.h -std=c99 --to c >out
has out from_header forced 'chosen = 199901L'
echo 'int piped;' | suif run - --from c --to c >out
has out 'int piped;'

for format in text tree bricks; do
    suif dump A.SUIF --format $format -o whole
    suif dump loops.c --format $format | cmp - whole
    suif dump A.SUIF --format $format --only by_break >part
    has whole by_break by_return
    has part by_break
    lacks part by_return
done
suif info A.SUIF >out
has out by_break
suif info - <A.SUIF >out
has out by_break
suif info loops.c >out
has out by_break

# A reader that leaves early is no error.
suif dump A.SUIF --format bricks 2>errors | head -n 1 >out
[[ -s out && ! -s errors ]]

if command -v script >/dev/null; then
    ! script -qec 'suif run A.SUIF -o -' /dev/null >out || fail "binary went to a terminal"
    has out 'will not write binary to a terminal'
fi
