#!/usr/bin/env bash
# Where comments and columns come from. tests/programs/golden shows where comments go.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# prints INPUT [OPTION...]: leaves out.c, which must print as itself.
prints() {
    suif run "$@" -o out.c
    suif run out.c --to c -o - | diff out.c -
}

cat >own.h <<'EOF'
#ifndef OWN_H
#define OWN_H
/* in a header */
int shared;
#endif
EOF
cat >main.c <<'EOF'
/* head */
#include "own.h"
#include <stdio.h>
#include "own.h"
#ifdef ABSENT
/* skipped */
#elif 1 /* on a directive */
/* before a macro */
#define ONE 1
#endif
int f(int x)
{
    FILE *none = NULL; /* after a system macro */
    switch (x) {
    case 0:
        x += ONE;
        /* fall through */
    default:
        return x + !none;
    }
}
EOF
kept=('/* head */' '/* in a header */' '/* before a macro */' '0; /* after a system macro */')
check() {
    has out.c "${kept[@]}"
    lacks out.c skipped 'on a directive' Copyright
    [[ $(grep -c '/\*' out.c) == 5 ]]
}
prints main.c
check
cc -Werror=implicit-fallthrough -c out.c
suif run main.c -o main.suif
prints main.suif
check
prints main.c --set c.comments=false
lacks out.c '/*'

# A stored text finds its originals if asked to, or has the comments itself.
cc -E -dD main.c -o main.i
prints main.i
lacks out.c '/*'
prints main.i --set i.originals=true
check
cc -E -C -dD main.c -o commented.i
prints commented.i
check

# An original that has changed or gone gives nothing, whatever its date.
cp main.c first.c
sed -i 's/x += ONE;/x = 2 * x;/' main.c
touch -r own.h main.c
prints main.i --set i.originals=true
lacks out.c 'head */' macro fall
has out.c 'in a header'
cp first.c main.c
touch -d tomorrow main.c
prints main.i --set i.originals=true
lacks out.c 'head */' macro fall
rm main.c own.h
prints main.i --set i.originals=true
lacks out.c '/*'

# The file that `#line` names is not where the lines are.
printf '/* wrong */\nint a; /* wrong */\nint b; /* wrong */\n' >named.c
printf 'int z; /* z */\n#line 2 "named.c"\nint a; /* a */\n#line 1\nint b; /* b */\n' >lines.c
prints lines.c
diff out.c <(printf 'int z; /* z */\nint a; /* a */\nint b; /* b */\n')
printf '# 1 "named.c" 1\n\nint a;\n' >marked.c
prints marked.c
lacks out.c wrong

printf '\xef\xbb\xbfint a; /* caf\xe9\r\n          two */\r\n\r\nint b; /\\\r\n* b *\\\r\n/\r\n' >odd.c
printf 'char c = \x27"\x27, *s = "/* \\" //"; // end' >>odd.c
prints odd.c
diff out.c <(
    printf 'int a; /* caf\xe9\n          two */\n\nint b; /* b */\n'
    printf 'char c = \x27"\x27, *s = "/* \\" //"; // end\n'
)

cat >columns.c <<'EOF'
#define TWICE(x) ((x) + (x) + inner)
#define TEN 10
int a   =   /* comment */ first;
int b = TEN  +  second  +  TEN;
int c = 1 +   TWICE(2)   + 3;
int d = TEN *   (TEN   +   third);
static   sized   e;
EOF
if suif run columns.c -o columns.suif 2>errors; then
    fail 'columns.c has errors'
fi
has errors 'columns.c:3:27: ' 'columns.c:4:17: ' 'columns.c:5:15: ' 'columns.c:6:28: ' \
    'columns.c:7:10: '

# A comment stays above its #include, or above what follows one that is not printed.
cat >late.c <<'EOF'
#include <stdio.h>

/* second */
#include <stdlib.h>
/* guarded */
#include <sys/types.h>

int first;

/* repeated */
#include <stdio.h>
/* late */
#include <string.h>

/* item */
int last;

/* closing */
#include <stdlib.h>
EOF
prints late.c
diff <(sed '/repeated/{n;d};$d' late.c) out.c
printf '#pragma pack(1)\n#include <time.h>\n' >>late.c
suif run late.c -o out.c
lacks out.c '#include'
has out.c second guarded repeated '/* late */' '/* item */' closing

# Code in a comment is no block to be set off.
printf 'int a;\n/*\nvoid old(void) {\n}\n*/\nint b;\nint c;\n' >old.c
prints old.c
diff old.c out.c
