#!/usr/bin/env bash
# --compile-commands reads each file with its own options, and runs nothing that the database names.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

mkdir -p 'my project'/{src,include,build}
cd 'my project'
echo '#define BASE 40' >include/base.h
echo '#define FORCED 2' >build/forced.h
echo '-I../include -DEXTRA=1' >build/flags.rsp
cat >src/main.c <<'END'
#include <stdio.h>
int answer(void);
int main(void) { printf("%s %s %d\n", GREETING, __FILE__, answer()); }
END
cat >src/answer.c <<'END'
#include "base.h"
#ifdef GREETING
#error the options of another file
#endif
int answer(void) { return BASE + FORCED * EXTRA; }
END
: >src/empty.c
printf '#!/bin/sh\ntouch "%s/ran"\n' "$PWD" >build/trap
chmod +x build/trap
cp build/trap build/cc1
cat >build/compile_commands.json <<'END'
[{"directory": ".", "file": "../src/main.c",
  "command": "ccache ./trap -DGREETING='\"a\\tb c\"' -wrapper ./trap -B. -MD -MF made.d -o made.o -c ../src/main.c"},
 {"directory": ".", "file": "../src/answer.c",
  "arguments": ["suif", "cc", "@flags.rsp", "-include", "forced.h", "-fplugin=./none.so",
                "-specs=none", "-Wp,-MD,made.d", "-c", "../src/answer.c"]},
 {"directory": "../src", "file": "main.c", "arguments": ["cc", "-c", "main.c"]},
 {"directory": "../src", "file": "empty.c", "arguments": ["cc", "-c", "empty.c"]},
 {"directory": "../src", "file": "other.cpp", "arguments": ["c++", "-c", "other.cpp"]}]
END
cd ..
database='my project/build/compile_commands.json'
suif run --compile-commands "$database" -o one.suif 2>stderr
has stderr "skipping 'other.cpp'"
lacks stderr reading
suif run --compile-commands "$database" -j 3 -o three.suif 2>stderr
cmp one.suif three.suif
[[ -z $(find . -name ran -o -name 'made.*') ]] || fail 'the database ran or wrote something'
suif run one.suif -o out/
[[ $(echo out/*) == 'out/answer.c out/empty.c out/main.c' ]] || fail "wrong files: $(echo out/*)"
cc out/*.c -o program
[[ $(./program) == $'a\tb c ../src/main.c 42' ]] || fail "wrong output: $(./program)"

# rejects TEXT JSON
rejects() {
    echo "$2" >bad.json
    refuses 1 "$1" suif run --compile-commands bad.json -j 2 -o one.suif
}
good='{"file": "small.c", "command": "cc \"-DX=],\" small.c"}'
rejects 'bad.json:2:' $'[\n{"file": }]'
rejects 'a list of entries' '{}'
rejects 'no C file' '[]'
rejects 'bad.json:2:2: error: entry 2 needs a "file"' "[$good,"$'\n {"command": "cc"}]'
rejects "small.c: error: '-fshort-enums' is not" '[{"file": "small.c", "command": "cc -fshort-enums"}]'
rejects 'not closed' '[{"file": "small.c", "command": "cc \"a"}]'
rejects 'not a string' '[{"file": "small.c", "arguments": ["cc", 1]}]'
rejects 'absent.c: error: cannot read' "[$good,"'{"file": "absent.c", "command": "cc"}]'
echo 'int x = ;' >wrong.c
rejects 'wrong.c:1:9: error' "[$good,"'{"file": "wrong.c", "command": "cc"}]'
cmp one.suif three.suif
