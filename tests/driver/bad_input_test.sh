#!/usr/bin/env bash
# Each kind of bad input gets one message and its exit status, and harms no file.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

suif run loops.c -o good.suif
size=$(wc -c <good.suif)
echo precious >kept.suif
echo precious >kept.c

# changed OFFSET: good.suif with one added to that byte.
changed() {
    local byte
    byte=$(od -An -tu1 -j "$1" -N1 good.suif)
    head -c "$1" good.suif
    printf '%b' "\\0$(printf %o $(((byte + 1) % 256)))"
    tail -c +"$(($1 + 2))" good.suif
}

: >empty.suif
head -c $((size / 2)) good.suif >truncated.suif
changed $((size / 2)) >damaged.suif
# The header of format 255, with its checksum.
{
    head -c 8 good.suif
    printf '\xff\x00\x00\x00\x8e\xa0\x2d\xb5'
    tail -c +17 good.suif
} >newer.suif
cp loops.c text.suif
mkdir folder.suif
while read -r file message; do
    refuses 1 "$message" suif verify "$file"
    has stderr "$file"
    refuses 1 "$message" suif run "$file" -o kept.suif
    refuses 1 "$message" suif run "$file" -p instrument-loops -o kept.suif
    refuses 1 "$message" suif run "$file" -o kept.c
    refuses 1 "$message" suif run "$file" -p gc-symbols --via-disk steps -o kept.c
    refuses 1 "$message" suif run "$file"
    refuses 1 "$message" suif dump "$file" --format text -o kept.c
    refuses 1 "$message" suif info "$file"
    [[ $file == damaged.suif ]] || refuses 1 "$message" suif info --brief "$file"
done <<EOF
missing.suif No such file
empty.suif empty
truncated.suif truncated
damaged.suif damaged
newer.suif newer
text.suif not a
folder.suif directory
EOF
refuses 1 empty suif run - -o kept.suif </dev/null
touch empty.c empty.i
refuses 1 'empty.c: error: the file is empty' suif run empty.c -o kept.suif
refuses 1 'empty.i: error: the file is empty' suif run empty.i -o kept.suif
refuses 1 '<stdin>: error: the file is empty' suif run - --from i -o kept.suif </dev/null
for end in '\n' '\r\n' '\r'; do
    printf '%b' "# 7 \"ends.c\"$end// one${end}int a = missing;$end" >ends.i
    refuses 1 'ends.c:8:9: error:' suif run ends.i -o kept.suif
done
suif run good.suif -o good.sir
tr '\n' '\r' <good.sir >returns.sir
suif diff good.sir returns.sir
for encoding in UTF-16 UTF-16BE UTF-32; do
    for file in wide.{c,i,sir,json,f,F90}; do
        iconv -t $encoding loops.c >"$file"
        refuses 1 "$file: error: this file is in ${encoding%BE}" suif verify "$file"
    done
done
refuses 1 'in UTF-32' suif verify - --from c <wide.c
refuses 1 'in UTF-32' suif run --compile-commands wide.json
printf "      include 'wide.f'\n      end\n" >includer.f
refuses 1 'wide.f:1:1: error: this file is in UTF-32' suif verify includer.f

printf 'int main(void)\n{\n    return 1 +;\n}\n' >syntax.c
printf 'int f(void) { return missing; }\n' >name.c
refuses 1 'syntax.c:3:15: error:' suif run syntax.c -o kept.suif
has stderr 'return 1 +;' '^'
refuses 1 'name.c:1:22: error:' suif verify name.c
refuses 1 'No such file' suif run missing.c -o kept.suif
refuses 1 "does not define 'by_brake'; did you mean 'by_break'?" suif dump good.suif --only by_brake
refuses 1 "did you mean 'by_break'?" suif run good.suif -p strip-annotes --only by_brake -o kept.c
refuses 1 'cannot write' suif run good.suif -o no/such/folder.suif
refuses 1 'No space left' suif run good.suif --to c -o /dev/full
refuses 1 'No space left' suif run good.suif --to suif -o /dev/full
refuses 1 'File too large' bash -c 'ulimit -f 1; suif run good.suif -o kept.suif'

# Wrong usage is found before the input is looked for.
misuse() {
    refuses 2 "$1" suif run missing.c -o kept.suif "${@:2}"
}
misuse "unknown pass 'gc-symbol'; did you mean 'gc-symbols'?" -p strip-annotes,gc-symbol
misuse 'a name is missing' -p gc-symbols,
misuse 'is a back end' -p write-suif
misuse "unknown option '--frum'; did you mean '--from'?" --frum c
misuse "option '-p' needs a value" -p
misuse "option '-o' is given twice" -o kept.c
misuse 'PASS.KEY=VALUE' --set names=x
misuse "no option 'name'; did you mean 'names'?" -p strip-annotes --set strip-annotes.name=x
misuse "did you mean 'strip-annotes'?" -p strip-annotes --set strip-anotes.names=x
misuse 'which is not run' --set strip-annotes.names=x
misuse "'c' has no option 'sideways'" --set c.sideways=1
misuse "unknown kind 'cobol'" --from cobol
misuse 'cannot be run with --only' -p gc-symbols --only main
misuse 'cannot tell the kind' loops.txt
refuses 2 "cannot tell the kind of 'out.xyz'" suif run good.suif -o out.xyz
refuses 2 'for a folder, end the name with /' suif run good.suif -o out
refuses 2 "did you mean 'tree'?" suif dump good.suif --format tre
refuses 2 'of the kind c, which is no dump' suif dump kept.c -o kept.c
refuses 2 'of the kind suif, which is no dump' suif dump good.suif -o kept.suif
refuses 2 "did you mean 'verify'?" suif verfy good.suif
refuses 2 'needs its INPUT' suif run
refuses 2 "did you mean 'passes'?" suif list pases
refuses 2 "did you mean 'if_statement'?" suif describe if_statment

[[ $(cat kept.suif kept.c) == $'precious\nprecious' ]]
[[ -z $(find . -name '.new-*' -o -name 'out.xyz') ]]
