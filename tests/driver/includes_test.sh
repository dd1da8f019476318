#!/usr/bin/env bash
# System headers come back as #include lines, with just the macros that they need.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

mkdir sys own out
flags=(-isystem sys)

# same_program NAME [FLAG...]: out/NAME.c must print as itself and, with no flags but the system
# folder, behave as NAME.c does with them.
same_program() {
    local name=$1
    suif run "${flags[@]}" "${@:2}" "$name.c" -o "out/$name.c"
    suif run "${flags[@]}" "out/$name.c" -o again.c
    diff -u "out/$name.c" again.c
    cc -w "${flags[@]}" "${@:2}" "$name.c" -o before
    cc -Werror=implicit-function-declaration "${flags[@]}" "out/$name.c" -o after
    ./before >before.out
    ./after | diff -u before.out -
}

# directives NAME: those of out/NAME.c must be the standard input.
directives() {
    diff -u - <(grep '^#' "out/$1.c")
}

# expands NAME REASON [FLAG...]
expands() {
    same_program "$1" "${@:3}"
    lacks "out/$1.c" '#include'
    suif run "${flags[@]}" "${@:3}" "$1.c" --explain -o again.c 2>notes
    has notes "$2"
}

cat >own/mine.h <<'END'
#ifndef MINE_H
#define MINE_H
#include <stddef.h>
#include <string.h>
#define TWICE(n) ((n) * 2)
typedef size_t count;
#endif
END
cat >plain.c <<'END'
#define _GNU_SOURCE
#define HEADER <stdio.h>
#include HEADER
#include "mine.h"
#include "mine.h"
#include "stdlib.h"
#include <sys/types.h>
#include <stddef.h>
#include <assert.h>
#define NDEBUG
#include <assert.h>
int main(void)
{
#include <float.h>
    count n = TWICE(SCALE);
    assert(n == 0);
    fprintf(stdout, "%zu %s %d\n", n, strchrnul("ab", 'b'), DBL_DIG);
}
END
cat >collide.c <<'END'
#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
static int first(struct sigaction *a) { return a->sa_handler == SIG_DFL && (isalpha)('a'); }
#include <sys/stat.h>
#undef EOF
enum { EOF = 7 };
int main(void)
{
    struct sigaction action = {.sa_handler = SIG_DFL};
    struct stat status = {.st_mtime = 3};
    int isdigit = 2; /* isspace(c) */
    errno = 0;
    printf("isupper(c) %d %d %ld %d\n", first(&action), EOF, (long)status.st_mtime, isdigit);
}
END
cat >sys/library.h <<'END'
#ifdef LIBRARY_IMPLEMENTATION
int library_get(void) { return LIBRARY_SOURCE(LIBRARY_BASE); }
#endif
static inline int spare_1(void) { return 0; }
END
cat >configured.c <<'END'
#include <stdio.h>
static int source(int n) { return n + 1; }
#define UNRELATED 1
#define FORTY 40
#define LIBRARY_BASE (FORTY + 1)
#define LIBRARY_SOURCE(n) source(n)
#define LIBRARY_IMPLEMENTATION
#include <library.h>
int main(void) { printf("%d\n", library_get() + UNRELATED); }
END

for compiler in cc clang-19; do
    export SUIF_CC=$compiler
    same_program plain -Iown -DSCALE=4 -D_FILE_OFFSET_BITS=64 -U_FORTIFY_SOURCE -include stdint.h \
        -D_GNU_SOURCE=
    directives plain <<'END'
#define _FILE_OFFSET_BITS 64
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stddef.h>
#include <string.h>
#include <stdlib.h>
#include <sys/types.h>
#include <assert.h>
#define NDEBUG
#include <assert.h>
#include <float.h>
END
    has out/plain.c 'typedef size_t count;'
    lacks out/plain.c '_IO_FILE'

    same_program collide
    directives collide <<'END'
#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#undef sa_handler
#undef isalpha
#define sa_handler __sigaction_handler.sa_handler
#define isalpha(c) __isctype((c), _ISalpha)
#include <sys/stat.h>
#undef EOF
#undef sa_handler
END

    same_program configured
    directives configured <<'END'
#include <stdio.h>
#define FORTY 40
#define LIBRARY_BASE (FORTY + 1)
#define LIBRARY_SOURCE(n) source(n)
#define LIBRARY_IMPLEMENTATION
#include <library.h>
END
done
unset SUIF_CC

# Other optimization levels, passes and #line.
suif run -O2 collide.c -o optimized.c
cc -O0 -Werror -c optimized.c
cc -O2 -Werror -c out/collide.c
suif run "${flags[@]}" configured.c -p gc-symbols,instrument-loops --set c.lines=true -o passed.c
has passed.c '#include <library.h>'
cc "${flags[@]}" passed.c -o passed
[[ $(./passed) == 43 ]]

printf '#include <ctype.h>\nint (tolower)(int c) { return c; }\n' >lower.c
suif run lower.c -o out/lower.c
cc -O2 -c out/lower.c

# Linked files share their headers, unless they would see others than they did.
printf '#include <stdio.h>\nint one(void), index_of(void);\n%s\n' \
    'int main(void) { printf("%d", one() + index_of()); }' >first.c
printf '#include <assert.h>\n#include <stdio.h>\n#include <strings.h>\n%s\n' \
    'int one(void) { assert(0); return fileno(stdout); }' >second.c
echo 'static int index = 2; int index_of(void) { return index; }' >third.c
suif run -DNDEBUG first.c third.c second.c -o out/linked.c
directives linked <<'END'
#define NDEBUG 1
#include <stdio.h>
#include <assert.h>
#include <strings.h>
END
cc out/linked.c -o linked
[[ $(./linked) == 3 ]]
sed -i '1i #define _GNU_SOURCE' first.c
suif run -DNDEBUG first.c third.c second.c -o out/linked.c
lacks out/linked.c '#include'
echo 'static int calls;' >sys/counter.h
printf '#include <counter.h>\nint next(void) { return ++calls; }\n' >first.c
printf '#include <counter.h>\nint next(void);\nint main(void) { next(); return calls; }\n' >second.c
suif run "${flags[@]}" first.c second.c -o out/linked.c
cc "${flags[@]}" out/linked.c -o linked
./linked

# A strict standard keeps names free for the program.
printf '#include <stdio.h>\nstatic int getline = 3;\nint main(void) { printf("%%d", getline); }\n' \
    >strict.c
same_program strict -std=c99
has out/strict.c '#include <stdio.h>'

# edited SED-SCRIPT: prints configured.c after an edit of its IR.
edited() {
    suif run "${flags[@]}" configured.c -o ir.json
    sed -E "$1" ir.json >edited.json
    suif run edited.json -o edited.c
    cc "${flags[@]}" edited.c -o edited
    [[ $(./edited) == 43 ]]
}
edited 's/"name": ?"source"/"name": "renamed"/'
lacks edited.c '#include'

# A local gives way to the header's name, and its new name is no header's either.
printf '#include <library.h>\nstatic int mine = 5;\nint main(void) { return mine + spare_1(); }\n' \
    >clash.c
suif run "${flags[@]}" clash.c -o ir.json
sed -E 's/"name": ?"mine"/"name": "spare_1"/' ir.json >edited.json
suif run edited.json -o edited.c
has edited.c '#include <library.h>' 'return spare_1_1 + spare_1();'

# What no #include line could say.
main='int printf(const char *, ...); int main(void) { printf("%d", value); }'
echo '1, 2' >sys/numbers.h
printf 'int all[] = {\n#include <numbers.h>\n};\n#define value all[1]\n%s\n' "$main" >inside.c
expands inside 'inside a declaration'
echo 'struct pair { char c; int i; };' >sys/pair.h
printf '#pragma pack(1)\n#include <pair.h>\nint value = sizeof(struct pair);\n%s\n' "$main" >packed.c
expands packed '#pragma pack'
printf '#include_next <pair.h>\nint value = 1;\n' >own/pair.h
printf '#include <pair.h>\n%s\n' "$main" >wrapped.c
expands wrapped 'no plain #include' -Iown
echo 'int value = SETTING;' >sys/tuned.h
printf '%s\n' '#define SETTING 1' '#pragma push_macro("SETTING")' '#undef SETTING' \
    '#define SETTING 2' '#pragma pop_macro("SETTING")' '#include <tuned.h>' "$main" >popped.c
expands popped 'pop_macro'
echo '#define SETTING 9' >own/setting.h
printf '#include <setting.h>\n#include <tuned.h>\n' >sys/asking.h
printf '#include <asking.h>\n%s\n' "$main" >asked.c
expands asked "one of the program's" -Iown

cc -E collide.c -o collide.i
suif run collide.i -o from_i.c
suif run collide.c -o collide.suif
suif run collide.suif --set c.headers=expand -o expanded.c
for file in from_i.c expanded.c; do
    lacks $file '#include' '#undef'
    cc -nostdinc -c $file
done

# The compiler's own macros must not reach a program that uses their names.
cat >predefined.c <<'END'
#undef linux
int linux = 1;
#include <stdio.h>
struct { int unix; } systems = {2};
int main(void) { printf("%d %d\n", linux, systems.unix); }
END
same_program predefined -Uunix
suif run predefined.c -Uunix --set c.headers=expand -o again.c
cc -c again.c
