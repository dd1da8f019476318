#!/usr/bin/env bash
# suif reduce on C, Fortran, each form of code and a dialect that is not loaded.
suite=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/driver/harness.sh
source "$suite/../driver/harness.sh"

# The script logs what it is given, and looks for $WANTED in source or in the dump of stored IR.
cat >look <<'END'
#!/bin/sh
echo "${1##*/} $(cksum <"$1")" >>seen
case $1 in
*.suif) suif verify "$1" >/dev/null || echo "$1" >>invalid; suif dump "$1" ;;
*.c) cc -fsyntax-only -w "$1" || echo "$1" >>invalid; cat "$1" ;;
*) cat "$1" ;;
esac | grep -qF -- "$WANTED"
END
chmod +x look

# shrinks FILE OUT WANTED
shrinks() {
    rm -f seen
    WANTED=$3 suif reduce "$1" --test look -o "$2" 2>progress
    [[ ! -e invalid ]] || fail "the script got an invalid candidate of $1"
    [[ -z $(sort seen | uniq -d) ]] || fail "the script got one file twice"
    [[ $(cut -d' ' -f1 seen | sort -u) == "$1" ]] || fail "a candidate was not named $1"
    has progress 'input: ' 'result: '
    lacks progress warning $'\r'
    suif verify "$2" >/dev/null
}

cat >big.c <<'END'
#include <stddef.h>
/* A remark. */
typedef int number;
struct point { number spare; number wanted; char name[3]; } points[2] = {{1, 2, "a"}, {3, 4, "b"}};
static number other(number n) { return n * 77; }
static number sum(size_t count, number *weights, struct point *p)
{
    number total = 0;
    for (size_t i = 0; i < count; i++) {
        if (i & 1) {
            number local = other(total);
            total += weights[i] + p->wanted % (local + 1);
        } else
            while (total > 9)
                total--;
    }
    return total;
}
int main(void) { number w[] = {5, 6}; return sum(2, w, points); }
END
cp big.c original.c
shrinks big.c small.c 'wanted %'
cmp big.c original.c
has small.c 'wanted % 0'
lacks small.c include remark typedef spare name points other weights count 'for (' 'if (' main

# Initializers shrink, and a field takes its values with it.
shrinks big.c values.c '"b"'
lacks values.c spare wanted '"a"' sum

printf '/* one\ntwo\nthree\nfour\nfive */\nint x;\n' >noted.c
shrinks noted.c line.c four
lacks line.c one two three five

for form in to-instructions to-cfg to-ssa; do
    suif run big.c --auto -p $form -o form.suif
    shrinks form.suif small.suif ' % '
    suif dump small.suif >small.sir
    has small.sir '0 % 0'
    lacks small.sir main other weights branch 'struct point'
done

# The output may be of another kind, or the input itself.
suif run big.c -o big.suif
shrinks big.suif printed.c 77
has printed.c '0 * 77'
lacks printed.c sum
shrinks big.c big.c 77
cmp big.c printed.c

cat >solver.f90 <<'END'
module grid
  real :: spare(10)
contains
  subroutine smooth(x, n, limit)
    integer, intent(in) :: n
    real, intent(inout) :: x(100)
    real, intent(in) :: limit
    do i = 2, n
      if (x(i) > limit) x(i) = sqrt(x(i - 1)) + spare(1)
    end do
  end subroutine
end module
program main
  print *, 'hello'
end program
END
shrinks solver.f90 small.f90 sqrt
has small.f90 sqrt
lacks small.f90 spare limit 'do ' hello

suif run --load "$suite/../extend/inputs/zoo.yaml" "$suite/../extend/inputs/zoo.sir" -o zoo.suif
shrinks zoo.suif kept.suif '"inner", budget'
suif dump kept.suif >kept.sir
has kept.sir 'timed_statement'
lacks kept.sir printf by_handler by_annote by_statement while
