#!/usr/bin/env bash
# Input past each limit of docs/limits.md is refused, soon and in little memory. Small input that
# only describes something huge is read as quickly.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"
sanitizers=$3

# Sanitizers reserve terabytes of addresses.
capped() (
    [[ $sanitizers ]] || ulimit -v $((${megabytes:-1024} << 10))
    ulimit -t 30
    exec suif "$@"
)

# refused TEXT FILE: the file, made from standard input, must be refused with that text.
refused() {
    cat >"$2"
    case $2 in
    schema.yaml) refuses 1 "$1" capped list passes --load "$2" ;;
    pipeline.yaml) refuses 1 "$1" capped run tiny.i --pipeline "$2" ;;
    *) refuses 1 "$1" capped verify "$2" ;;
    esac
}

# accepted FILE: as `refused`, but it must go to an IR file and back to source.
accepted() {
    cat >"$1"
    capped run "$1" -o accepted.suif
    capped run accepted.suif -o accepted/
}

# repeat COUNT TEXT: @ in the text is the number of the repetition, from 0, and # is the next.
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN {
        for (i = 0; i < count; i++) {
            line = text
            if (text ~ /@/) { gsub(/@/, i, line); gsub(/#/, i + 1, line) }
            printf "%s", line
        }
    }'
}

echo 'int x;' >tiny.i

# Any text. The file is sparse.
truncate -s 2G huge
for kind in i fortran sir json yaml; do
    refuses 1 '2 GiB or more' capped verify huge --from $kind
done
refuses 1 '2 GiB or more' capped run tiny.i --pipeline huge
mv huge huge.yaml
refuses 1 '2 GiB or more' capped list passes --load huge.yaml
rm huge.yaml

# With no cap, these take the memory that they claim.
if [[ ! $sanitizers ]]; then
    megabytes=100
    for kind in c json suif; do
        refuses 1 '2 GiB or more' capped verify /dev/zero --from $kind
    done
    echo $'#!/bin/sh\nexec cat /dev/zero' >endless
    chmod +x endless
    SUIF_CC=./endless refuses 1 '2 GiB of text or more' capped verify tiny.i --from c
    refuses 1 'out of memory' capped verify - --from json < <(head -c 200M /dev/zero)

    megabytes=48
    { echo 'int a[] = {'; repeat 200000 0,; echo '};'; } | suif run - --from i -o dense.suif
    refuses 1 'objects is past the limit' capped verify dense.suif
    { printf 'char *s = "'; head -c 13M /dev/zero | tr '\0' x; echo '";'; } | suif run - --from i -o dense.suif
    refuses 1 'bytes is past the limit' capped verify dense.suif
    unset megabytes
fi

# C
refused 'nested more than 4096' a.i < <(echo 'int a ='; repeat 100000 '(')
refused 'nested more than 250000' a.i < <(echo 'int f(int x) { return'; repeat 250000 '!'; echo 'x; }')
refused 'at most 256 dimensions' a.i < <(echo 'int a'; repeat 10000 '[1]'; echo ';')
refused 'more than 131072 parts' a.i < <(echo int; repeat 140000 '*'; echo 'p;')
refused 'too large' a.i <<<'char a[1L << 60];'
refused 'too large for any type' a.i < <(echo 'int a ='; repeat 100000 9; echo ';')
refused 'more than 131072 parts' a.i < <(echo 'typedef int t0;'; repeat 11 'typedef t@ (*t#)(t@, t@);')
echo '#include "self.c"' >self.c
capped verify self.c 2>stderr && fail 'a C file includes itself'
has stderr 'nested' 'the preprocessor'
accepted a.i <<<'int a[30000][30000] = {[0 ... 29999][0 ... 29999] = 1, [5][5] = 2};
    char far[] = {[2000000000] = 1};
    int f(long x) { switch (x) { case 0 ... 2000000000000: return 1; } return 0; }'
accepted a.i < <(echo 'union u0 { int a __attribute__((vector_size(64))); };'
    repeat 50 'union u# { union u@ a, b; };'
    echo 'int f(union u50 *p) { p[0] = p[1]; return _Alignof(union u50); }')

# Fortran
refused 'nested more than 4096' a.f90 < <(printf 'x ='; repeat 100000 '(')
refused 'a rank above 7' a.f90 <<<$'real a(1,1,1,1,1,1,1,1)\nend'
refused 'includes itself' a.f90 <<<"include 'a.f90'"
for i in {0..39}; do repeat 2 "include '$((i + 1)).inc'\n" >"$i.inc"; done
echo 'x = 1' >40.inc
refused 'leads to more than 1000 others' a.f90 <<<$'include "0.inc"\nend'
refused 'kind' a.f90 <<<$'integer(kind=sum((/(0, i=1,2000000000)/)) + 4) k\nend'
accepted a.f90 <<<"integer a(2000000000), b(2000000000)
    character(*), parameter :: s = repeat('ab', 1000000000)
    data a /2000000000*1/, (b(i), i=1,2000000000) /2000000000*1/
    end"

# The text form, JSON and YAML
refused 'nested more than 250000' a.sir < <(head -c 3000000 /dev/zero | tr '\0' '(')
refused 'maximum parsing depth' a.json < <(echo '{"root":'; repeat 100000 '[')
refused 'nested more than 32' a.yaml < <(printf 'root: '; repeat 100000 '[')
suif run - --from i --to sir <<<'int x = 7777;' >seven.sir
suif run seven.sir --to json >seven.json
digits=$(repeat 20000 9)
refused 'more than 65536 bits' a.sir < <(sed "s/7777/$digits/" seven.sir)
refused 'at most 65536 bits' a.json < <(sed "s/: 7777/: {\"int\": \"$digits\"}/" seven.json)
# class TAG FIELDS
class() {
    printf '{"format": "suif", "version": 1, "root": 0, "classes": [{"tag": "%s", "fields": [%s]}],
        "objects": [{"id": 0, "tag": "%s"}]}' "$1" "$2" "$1"
}
for file in a.json a.yaml; do
    refused 'more than 16 classes deep' $file < <(class "azot$(repeat 16 /c@)" '')
    refused 'at most 256 fields' $file < <(class k "$(repeat 256 '{"name": "f@", "kind": "string"}, ')"'{"name": "g", "kind": "string"}')
    refused 'more than 256 values' $file < <(class k '{"name": "f", "kind": "enum", "values": ['"$(repeat 256 '"v@", ')"'"w"]}')
done
laughs() {
    printf '[&a0 [x, x]'
    repeat 40 ', &a# [*a@, *a@]'
    echo ']'
}
refused 'runaway aliases' a.yaml < <(printf 'root: '; laughs)

# Schemas and pipelines
for file in schema.yaml pipeline.yaml; do
    refused 'nested too deeply' $file < <(repeat 100000 '[')
    refused 'too many anchors' $file < <(repeat 1001 '- &a@ x\n')
    refused 'aliases repeat too much' $file < <(laughs)
done
schema() {
    printf 'dialect: d\nversion: 1\nclasses:\n- name: c0\n'
    cat
}
refused 'more than 16 classes deep' schema.yaml < <(repeat 16 '- {name: c#, extends: c@}\n' | schema)
refused 'more than 256 fields' schema.yaml < <({ echo '  fields:'; repeat 257 '  - {name: f@, kind: string}\n'; } | schema)
refused 'from 1 to 256' schema.yaml < <(echo "  fields: [{name: f, kind: enum, values: [$(repeat 256 'v@, ')w]}]" | schema)
refused 'at most 256' schema.yaml < <(echo "  properties: [$(repeat 256 'd@, ')e]" | schema)
refused 'is over 16777216 bytes' pipeline.yaml < <(printf -- '- strip-annotes: {names: [&a '; repeat 10000 x; repeat 2000 ', *a'; echo ']}')
