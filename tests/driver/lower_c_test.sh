#!/usr/bin/env bash
# The shape of what lower-c and layout give. Programs that run are in tests/programs/c.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# lower: lowers standard input to out.c, to out.tree, and to flat.c, which is one line and declares
# no temporaries. Lowering the result again must change nothing.
lower() {
    cat >in.c
    suif run in.c -p lower-c --verify-each --require no_c -o out.suif
    suif run out.suif -p lower-c -o again.suif
    cmp <(suif dump out.suif) <(suif dump again.suif)
    suif run out.suif -o out.c
    cc -w -c out.c -o out.o
    tr -s ' \n' ' ' <out.c | sed 's/int tmp[_0-9]*; //g' >flat.c
    suif dump out.suif --format tree >out.tree
}

lower <<<'int f(int a, int b) { int c = a && b / a; return c ? a : b; }'
has flat.c 'c = a && b / a;' 'return c ? a : b;'
lacks out.tree load_address c_declarator

lower <<<'int g(void); void f(int a) { a = 1; a && g(); a ? g() : 0; 0 && g(); }'
has flat.c '{ a = 1; if (a) g(); if (a) g(); }'

# Volatile storage is read once for each read in the source, and an assignment is not read back.
lower <<<'volatile int v, w; int f(void) { v; w = v = 1; v += w; return (v, 2); }'
has flat.c 'v; v = 1; w = 1; tmp = w;' 'tmp_1 = v; v = tmp_1 + tmp; v; return 2;'

lower <<'EOF2'
int g(void);
void f(int *p)
{
    // about the loop
#pragma GCC unroll 4
    for (int i = g(); i < 8; i++)
        p[i] = 0;
    int unused; // about the local
}
EOF2
has flat.c '// about the loop' 'i = g(); #pragma GCC unroll 4 while (i < 8)' '// about the local'

lower <<'EOF2'
int f(void)
{
    _Alignas(64) int wide = 1;
    static int placed __attribute__((section("mine"))) = 2;
    int plain __attribute__((unused)) = 3;
    __asm__("" : "+r"(wide) : "m"(placed), "r"(plain++));
    return wide;
}
EOF2
has flat.c 'aligned(64)' 'section("mine")' '"+r"(wide)' '"m"(placed)' 'plain = tmp + 1;'
lacks flat.c unused

lower <<<'long big[1000000] = {[10 ... 999998] = 7, [500] = 8};'
has flat.c '[0 ... 9] = 0' '[10 ... 499] = 7' '8,' '[501 ... 999998] = 7'

lower <<<'int f(int n) { int a[n][n]; a[1][1] = 2; return sizeof a; }'
has flat.c 'int a[length];'

lower <<<'int main(void) {}'
has flat.c 'return 0;'

echo 'void g(int, ...); void f(int n) { struct { char c[n]; } s; g(n++, s); }' >odd.c
suif run odd.c -p lower-c -o odd.out.c 2>notes
has notes "'f' is not lowered"
has odd.out.c 'g(n++, s);'

# Packed bit-fields among members of variable size have the places that gcc gives them.
cat >bits.c <<'END'
#include <stdio.h>
#include <string.h>
static void show(int n)
{
    struct __attribute__((packed, aligned(4))) s {
        unsigned a : 3;
        char c[n];
        int b : 5, : 2;
        long long wide : 40;
        _Bool on : 1;
        short after;
        unsigned z : 9;
    } v[2], *p = v + 1;
    union __attribute__((packed)) { char c[n]; int x : 17, y : 3; } u;
    memset(v, 0, sizeof v);
    memset(&u, 0, sizeof u);
    p->a = 13;
    int held = (p->b = 23);
    p->wide = -5;
    p->wide *= n;
    p->on = 4;
    v[1].after = 0x1234;
    v[1].z--;
    u.x = 0x12346;
    printf("%zu %zu %d %d %d %d", sizeof v, sizeof u, held, p->b++, p->z, u.y);
    for (size_t i = 0; i < sizeof v; i++)
        printf(" %x", ((unsigned char *)v)[i]);
}
int main(void) { show(1); show(2); show(7); }
END
cc -w bits.c -o bits
./bits >expected
suif run bits.c -p lower-c,flatten --require no_c --verify-each -o bits.out.c
cc -w -O2 bits.out.c -o bits
./bits | cmp - expected
suif exec bits.c | cmp - expected
echo 'void f(int n) { struct { char c[n]; int b : 3; } s; s.b = 1; }' >loose.c
suif run loose.c -p lower-c -o loose.out.c 2>notes
has notes "bit-fields that are not packed"

# The checker names what lowering would remove.
for body in 'int a;' 'int a[n];' 'struct s { int a; };' '__builtin_constant_p(n);' \
    'int a __attribute__((cleanup(g), used));' '(union u)n;'; do
    echo "union u { int i; }; void g(int *); void f(int n) { $body }" >rest.c
    refuses 1 no_c suif run rest.c --require no_c -o rest.suif
done

# Sizes that are opened in the JSON form come back as the front end had them.
echo 'struct a { char c; struct b { short s; long l : 9; } inner[3]; }; struct a x;
      void f(void) { struct { int i; struct a a; } y; }' >groups.c
suif run groups.c --require laid_out -o groups.json
python3 - <<'EOF2'
import json
program = json.load(open("groups.json"))
for each in program["objects"]:
    if each["tag"].endswith(("group_type", "array_type")):
        each["fields"].update(bit_size=-1, bit_alignment=-1)
    elif "bit_offset" in each["fields"]:
        each["fields"]["bit_offset"] = -1
    elif each["tag"].endswith("dialect_information_block"):
        each["fields"]["properties"] = []
json.dump(program, open("open.json", "w"))
EOF2
refuses 1 laid_out suif run open.json --require laid_out -o open.suif
suif run open.json -p layout --verify-each -o filled.json
cmp <(grep -o '"bit_[a-z]*": *[-0-9]*' groups.json) <(grep -o '"bit_[a-z]*": *[-0-9]*' filled.json)

# An argument pack stays in its call when the operands before it are put in order.
cat >pack.c <<'END'
#include <stdio.h>
static const char *format(void) { return "%d %s\n"; }
static inline __attribute__((always_inline)) int say(int unused, ...)
{
    return printf(format(), __builtin_va_arg_pack());
}
int main(void) { return say(0, 7, "seven") != 8; }
END
suif run pack.c -p lower-c -o pack.out.c
cc -w pack.out.c -o pack
[[ $(./pack) == '7 seven' ]] || fail "the argument pack was not passed on"
