#!/usr/bin/env bash
# A linked program does what its files do when they are compiled apart, as one file or as a folder.
# shellcheck disable=SC2028
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# behaves FILE...: leaves all.suif, all.c and the folder out.
behaves() {
    cc -w -fcommon "$@" -o original
    ./original >expected
    [[ -s expected ]] || fail "$* prints nothing"
    suif link "$@" -o all.suif
    suif verify all.suif
    rm -rf out
    suif run all.suif -o all.c
    suif run all.suif -o out/
    cc -w -O2 all.c -o joined
    cc -w -fno-common out/*.c -o apart
    ./joined | diff expected -
    ./apart | diff expected -
}
count() { grep -c -- "$1" "$2" || true; }

cat >list.h <<'END'
#include <stdio.h>
typedef struct node { struct node *next; union { int whole; float part; }; } node;
typedef struct { int x; } left;
typedef struct { int x; } right;
typedef enum { RED, GREEN } colour;
typedef struct hidden hidden;
static inline int twice(int x) { return 2 * x; }
inline int thrice(int x) { return 3 * x; }
extern __inline __attribute__((gnu_inline, always_inline)) int once(int x) { return x; }
int sum(const node *list), peek(hidden *box);
hidden *make(void);
extern int table[];
extern _Thread_local int own;
END
cat >a.c <<'END'
#include "list.h"
struct local { int n; };
typedef int number;
enum { LIMIT = 1 };
static int counter = 1, helper(void);
static int helper(void) { return puts(__func__) * 0 + counter; }
static int read(void) { return 5; }
int shared, other(void), labelled(void) __asm__("real");
__attribute__((weak)) int hook(void) { return 1; }
int main(void)
{
    node last = {0, {2}}, first = {&last, {3}};
    struct local mine = {LIMIT};
    number n = helper() + other();
    left l = {0};
    printf("%d %d %d %d %d\n", sum(&first), peek(make()), n, mine.n, table[2]);
    printf("%d %d %d %d %d\n", twice(1), thrice(2), once(3), hook(), labelled());
    printf("%d %d %d %d %d\n", shared, own, read(), GREEN, _Generic(l, left: 1, right: 2));
}
END
cat >b.c <<'END'
#include "list.h"
#include <unistd.h>
struct local { double d; char c; };
struct hidden { int secret; };
typedef double number;
enum { LIMIT = 7 };
static number counter = 2.5;
static int helper(void) { return puts(__func__) * 0 + (int)(counter * 2); }
extern int thrice(int);
int table[3] = {1, 2, 3}, shared;
_Thread_local int own = 4;
int hook(void) { return 2; }
int real(void) { return once(8) + (int)read(-1, 0, 0); }
int sum(const node *list) { return list ? list->whole + sum(list->next) : 0; }
hidden *make(void) { static hidden box = {9}; return &box; }
int peek(hidden *box) { return box->secret; }
int other(void) { shared = twice(LIMIT); return helper() + (int)sizeof(struct local); }
END
behaves a.c b.c
[[ $(count 'struct node {' all.c) == 1 && $(count '} left;' all.c) == 1 ]] || fail 'a type repeats'
has all.c 'struct local_1 {' counter_1 number_1 LIMIT_1 read_1
lacks all.c node_1 hidden_1 colour_1 RED_1 unnamed_ aliasing
lacks out/a.c _1 secret
lacks out/b.c local_1 counter_1 helper_1 number_1 LIMIT_1

# Each file of a folder is what it would be alone, but for bodies that another file overrules.
for name in p q; do
    printf '#include <%s.h>\n' stddef stdlib >$name.c
    echo "struct wide { _Alignas(long) char c; } *$name(void) { return malloc(sizeof(max_align_t)); }" >>$name.c
done
suif run p.c q.c -o pq/
for name in p q; do
    suif run $name.c --to c | diff - pq/$name.c
done
has pq/q.c '#include <stdlib.h>'

# Any kinds of input give the same program, and so does linking in steps.
suif run a.c -o a.sir
suif run b.c -o b.json
suif run a.sir b.json -o again.c
cmp all.c again.c
suif link a.c b.c -o again.suif
cmp all.suif again.suif
echo 'int unused_here(void) { return 0; }' >c.c
suif run all.suif c.c -p gc-symbols --verify-each -o stepwise.c
cc -w stepwise.c -o stepwise
./stepwise | diff expected -
# shellcheck disable=SC2016
suif query a.c b.c 'twice($1)' >found
has found a.c b.c

# The files of a program share one runtime, whichever of them were instrumented before.
for name in up down; do
    echo "int $name(int n) { int i, sum = 0; for (i = 0; i < n; i++) sum += i; return sum; }" >$name.c
done
echo 'int up(int), down(int); int main(void) { return up(2) + down(3) - 4; }' >both.c
suif run down.c -p instrument-loops -o down.suif
suif run up.c -p instrument-loops -o up.suif
for inputs in 'up.c down.c' 'up.c down.suif' 'up.suif down.suif'; do
    read -ra files <<<"$inputs"
    suif run both.c "${files[@]}" -p instrument-loops --verify-each -j 2 -o timed.suif
    suif run timed.suif -o timed.c
    suif run timed.suif -o timed/
    for sources in timed.c 'timed/both.c timed/up.c timed/down.c'; do
        read -ra files <<<"$sources"
        cc -Wall -Wno-unused-function -Werror "${files[@]}" -o timed/run
        timed/run 2>report
        has report 'in up: 1 entries, 2 iterations' 'in down: 1 entries, 3 iterations'
    done
done

# Declarations that differ harmlessly.
cat >loose.c <<'END'
#include <math.h>
#include <stdio.h>
struct box { int *p; };
extern char *name;
extern unsigned minus;
extern int few[2];
extern struct box box;
int unbox(struct box *), old();
static int late(void) { return 1; }
int later(void), ancient(const char *, double);
int main(void)
{
    int (*take)(struct box *) = &unbox;
    printf("%s %d %zu %d %d\n", name, minus > 0, sizeof few, take(&box), unbox(&box));
    printf("%d %d %d %d\n", old(1, 2), unseen(3), late(), later());
    printf("%d\n", ancient("a", 2));
    quiet();
}
END
cat >tight.c <<'END'
int printf(const char *, ...);
struct box { const int *q; };
const char *name = "name";
int minus = -1, few[4] = {6}, y1 = 3;
struct box box = {few};
int unbox(const struct box *b) { return *b->q + y1; }
int old(int x) { return x; }
int ancient(s, d) char *s; double d; { return *s + (int)d; }
int unseen(int x) { return -x; }
int late(void) { return 2; }
int later(void) { return late(); }
void quiet(void) { printf("quiet\n"); }
END
behaves loose.c tight.c
lacks out/loose.c box_1 late_1
behaves tight.c loose.c

# A program's own idea of what a header in another file declares.
echo 'char *malloc(); int getline(char *s, int n) { return n; } unsigned abs(unsigned x) { return x; }
int own(void) { return getline(malloc(1), abs(4)); }' >mine.c
printf '#include <%s.h>\n' stdio stdlib >theirs.c
echo 'int own(void); int main(void) { printf("%d\n", own()); }' >>theirs.c
behaves mine.c theirs.c
sed -i 's/getline/fetch/g' mine.c
behaves theirs.c mine.c

# In GNU C89, `extern inline` is the one that defines nothing.
echo 'extern inline int f(void) { return 1; } int g(void); int main(void) { return f() + g() - 2; }' >old1.c
echo 'inline int f(void) { return 1; } int g(void) { return f(); }' >old2.c
suif run -std=gnu89 old1.c old2.c -o old.c
cc -std=gnu89 old.c -o old
./old

# One tag with two meanings, behind a type that all files share.
echo 'struct inner; struct outer { struct inner *in; int n; }; int a(struct outer *), b(struct outer *);' >o.h
echo '#include "o.h"
struct inner { int x; }; int a(struct outer *o) { static struct inner i = {4}; o->in = &i; return o->in->x; }' >o1.c
echo '#include "o.h"
struct inner { char s[3]; }; int b(struct outer *o) { return (int)sizeof *o->in + o->n; }' >o2.c
echo '#include "o.h"
int printf(const char *, ...); int main(void) { struct outer o = {0, 1}; printf("%d %d\n", a(&o), b(&o)); }' >o3.c
behaves o1.c o2.c o3.c
has all.c no-strict-aliasing

# Unknown classes and annotations come along, and their references follow.
cat >marks.yaml <<'END'
dialect: marks
version: 1
requires: [suif]
classes:
  - name: mark_annote
    extends: annote
    fields:
      - {name: target, kind: ref}
END
echo 'struct pair { int first, second; } both = {1, 2};' >m1.c
echo 'extern struct pair { int first, second; } both;' >m2.c
suif run m2.c -o m2.json
python3 - <<'END'
import json
program = json.load(open("m2.json"))
objects = program["objects"]
named = {o["fields"].get("name"): o for o in objects}
for holder, target in [("pair", "both"), ("both", "second")]:
    fresh = max(o["id"] for o in objects) + 1
    objects.append({"id": fresh, "tag": "azot/annote/mark_annote",
                    "fields": {"target": {"ref": named[target]["id"]}}})
    named[holder]["fields"]["annotes"].append({"own": fresh})
json.dump(program, open("m2.json", "w"))
END
suif run m2.json --load marks.yaml -o m2.suif
suif link m1.c m2.suif -o marked.json
suif verify marked.json
python3 - <<'END'
import json
objects = {o["id"]: o for o in json.load(open("marked.json"))["objects"]}
names = [o["fields"].get("name") for o in objects.values()]
assert [names.count(name) for name in ("pair", "both", "second")] == [1, 1, 1]
marks = [o["fields"]["target"]["ref"] for o in objects.values() if o["tag"].endswith("mark_annote")]
assert sorted(objects[mark]["fields"]["name"] for mark in marks) == ["both", "second"]
END

# References in a body follow too: to a symbol, and to a definition that is overruled.
echo 'int level; enum { WIDTH = sizeof level }; int strong(void) { return 2; }' >r1.c
echo 'extern int level; enum { WIDTH = sizeof level }; __attribute__((weak)) int strong(void) { return 1; }
int user(int n) {
return n; }' >r2.c
suif run r2.c -o r2.sir
# The enumerator moves into the procedure, where folding its type takes it away again.
width=$(grep 'enumerator WIDTH' r2.sir)
sed -i -e '/enumerator WIDTH/d; s/\[WIDTH/[user#def.WIDTH/' -e "/param n/a $width" \
    -e '/param n/i # note("n", reference_brick("a", level), reference_brick("b", strong#def))' r2.sir
suif link r1.c r2.sir -o noted.sir
suif verify noted.sir
has noted.sir 'reference_brick("a", level)' 'reference_brick("b", strong#def)'

# conflicts TEXT ONE OTHER
conflicts() {
    echo "$2" >one.c
    printf '\n%s\n' "$3" >two.c
    refuses 1 "$1" suif link one.c two.c -o all.suif
    has stderr one.c:1: two.c:2:
}
cp all.suif before.suif
conflicts "'f' is defined twice" 'int f(void) { return 1; }' 'int f(void) { return 1; }'
conflicts "'x' is defined twice" 'int x = 1;' 'int y __asm__("x") = 1;'
conflicts "'f' is defined twice" 'extern inline void f(void) {}' 'void f(void) {}'
conflicts 'a function here, but a variable' 'int x = 1;' 'int x(void); int g(void) { return x(); }'
conflicts 'cannot agree' 'double x = 1;' 'extern int x; int g(void) { return x; }'
conflicts 'cannot agree' 'int x[2];' 'extern int *x; int g(void) { return *x; }'
conflicts 'cannot agree' 'int f(int a) { return a; }' 'int f(double); int g(void) { return f(1); }'
conflicts 'thread-local' '_Thread_local int x;' 'extern int x; int g(void) { return x; }'
cmp all.suif before.suif
SUIF_CC='cc -fshort-wchar' suif run c.c -o narrow.suif
refuses 1 'another target' suif link a.c narrow.suif -o all.suif
refuses 2 'needs an output' suif link a.c b.c
refuses 2 'only once' suif link - - -o all.suif

# Folders.
mkdir -p x y
echo 'int one;' >x/same.c
echo 'int two;' >y/same.c
echo 'int three;' >y/same-2.c
(cd x && suif run same.c ../y/same.c ../y/same-2.c -o deep/er/)
has x/deep/er/same.c one
has x/deep/er/same-3.c two
has x/deep/er/same-2.c three
suif run c.c -o single/
has single/c.c unused_here
echo old >single/c.c
mkdir single/a.c
refuses 1 'cannot write' suif run c.c a.c -o single/
has single/c.c old
refuses 2 'cannot fill the folder' suif run c.c --to json -o single/

# What a pragma sets ends with its file.
cat >sets.c <<'END'
int second(double);
int main(void) { return second(__builtin_nan("")); }
#pragma GCC optimize("fast-math")
#pragma GCC diagnostic error "-Wunused-variable"
#pragma GCC visibility push(hidden)
#pragma scalar_storage_order big-endian
END
cat >follows.c <<'END'
int getpid(void);
int second(double x)
{
    int unused;
    union { short all; char first; } u = {1};
    return (x == x) + 2 * !getpid() + 4 * (u.first != (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__));
}
END
suif run sets.c follows.c -o confined.c
cc -O1 confined.c -o confined
./confined
suif run confined.c --to c -o - | diff confined.c -
