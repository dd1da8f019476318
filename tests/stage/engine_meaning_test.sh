#!/usr/bin/env bash
# A specialized function does what its original does: effects, aliases, escapes and undefined code.
# shellcheck source=tests/stage/harness.sh
source "$(dirname "$0")/harness.sh"

mapfile -t cases < <(sed -n 's/^CASE(\(.*\))$/\1/p' "$here/engine/meaning.c")

# main_for SUFFIX ARGUMENTS
main_for() {
    local name
    echo 'int main(void) { for (int x = 0; x < 8; x++) {'
    for name in "${cases[@]}"; do
        printf 'printf("%s %%ld\\n", %s(%s));\n' "$name" "$name$1" "$2"
    done
    echo '} }'
}

{ cat "$here/engine/meaning.c" && main_for '' '3, x'; } >original.c
cc -w original.c -o original
./original >expected
[[ $(wc -l <expected) -gt 100 ]] || fail "the cases did not run"

for budget in 1 256; do
    suif run "$here/engine/meaning.c" -o all.suif
    for name in "${cases[@]}"; do
        suif run all.suif -p specialize --set "specialize.function=$name" --set specialize.k=3 \
            --set "specialize.budget=$budget" --verify-each -o more.suif
        mv more.suif all.suif
    done
    suif run all.suif -o special.c
    { cat special.c && main_for _specialized x; } >whole.c
    cc -w -O1 whole.c -o special
    ./special | diff - expected
done

# body NAME: leaves the specialized function in body.c.
body() {
    sed -n "/^long $1_specialized(.*)$/,/^}/p" special.c >body.c
    has body.c return
}
body library_on_static_text
lacks body.c strtol strlen strchr strncmp strspn 'for (' 'while ('
body undefined_on_a_dead_path
has body.c '1 / 0' '[12]' '<< 60'
body volatile_is_read
has body.c 'volatile int seen'
body a_global_that_a_local_stands_for
lacks body.c switch '+t-'
body padding_is_cleared
has body.c memset

# A static local stays one object, and nothing runs while specializing.
cat >statics.c <<'END'
#include <stdio.h>
static int next(int step) { static int total = 100; return total += step; }
int count(int step) { static int calls; remove("witness"); return ++calls * 1000 + next(step); }
int count_specialized(void);
int main(void)
{
    int a = count(1), b = count_specialized(), c = count(1);
    printf("%d %d %d\n", a, b, c);
}
END
touch witness
suif run statics.c -p specialize --set specialize.function=count --set specialize.step=5 -o out.c
[[ -f witness ]] || fail "a call ran while specializing"
cc -Wall -Werror out.c -o statics
[[ $(./statics) == '1101 2106 3107' && ! -f witness ]] || fail "the static locals are not shared"

# A string that is not const folds until something may write it.
cat >strings.c <<'END'
int peek(char *text) { return text[0] + text[1]; }
static void bump(char *text, int at) { text[at]++; }
int change(char *text, int at) { bump(text, at); return text[1]; }
int change_specialized(int);
int main(void) { return change_specialized(1) != 'c'; }
END
suif run strings.c -p specialize --set specialize.function=peek --set specialize.text=ab -o out.c
has out.c 'return 195;'
suif run strings.c -p specialize --set specialize.function=change --set specialize.text=ab \
    -o out.c 2>notes
has notes "warning: the string for 'text' may be written"
cc out.c -o strings
./strings

# A member keeps its const, unless the result has to assign to it, and then there is a warning.
cat >members.c <<'END'
struct range { const int low; int high; };
int use(const struct range *);
int folded(int k, int x) { struct range r = {k, x}; return r.low + r.high; }
int passed(int k, int x) { struct range r = {k, x}; return use(&r); }
END
suif run members.c -p specialize --set specialize.function=folded --set specialize.k=3 \
    --verify-each -o out.c 2>notes
has out.c 'const int low'
lacks notes warning
cc -Werror -c out.c
suif run members.c -p specialize --set specialize.function=passed --set specialize.k=3 \
    -o out.c 2>notes
has notes "warning: member 'low' loses its 'const'"
cc -Werror -c out.c
