#!/usr/bin/env bash
# OpenMP in C becomes the dialect and is printed again. What the dialect lacks stays a pragma.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cat >known.c <<'END'
#include <stdio.h>
#define TEAM 3
static int own = 5, calls;
#pragma omp threadprivate(own)
static int team(void) { return calls++, TEAM; }
int main(void)
{
    int sum = 0, counts[4] = {0}, *tail = counts, n = 4, i, last = 0, copied = 0, parts = 0;
    int a_name_that_is_long_enough_to_fill_a_line = 1, another_name_that_is_about_as_long = 0;
    double top = 0;
#pragma omp parallel for reduction(+ : sum, tail[1 : n - 1]), reduction(max:top) lastprivate(last) schedule(dynamic, n / 2) if (n > TEAM) num_threads(team()) firstprivate(a_name_that_is_long_enough_to_fill_a_line, another_name_that_is_about_as_long) default(shared)
    for (i = 0; i < 30; i++) {
        sum += i * a_name_that_is_long_enough_to_fill_a_line + another_name_that_is_about_as_long;
        tail[1 + i % 3]++;
        top = i > top ? i : top;
        last = i;
    }
#pragma omp parallel copyin(own) num_threads(TEAM)
    {
#pragma omp atomic update
        copied += own;
#pragma omp barrier
#pragma omp flush(copied)
#pragma omp sections nowait
        {
#pragma omp section
#pragma omp critical (parts)
            parts++;
        }
    }
    printf("%d %d %g %d %d %d %d\n", sum, counts[2], top, last, copied, parts, calls);
}
END

# gives FILE OUTPUT
gives() {
    cc -fopenmp "$1" -o program
    [[ $(./program) == "$2" ]] || fail "$1 printed '$(./program)'"
}

suif run known.c -o known.sir
lacks known.sir c_pragma
has known.sir 'omp(parallel_for, reduction(add, sum, section(tail, 1, n - 1))' 'num_threads(team())' \
    'schedule(dynamic, n / 2)' 'if(n > 3)' 'name: "parts"' 'omp(flush, variables: [copied]'
suif run known.sir -p gc-symbols,inline -o out.c 2>/dev/null
gives out.c '435 10 29 29 15 1 1'
! grep -E '.{101}' out.c || fail "a directive is not continued"
suif run out.c -o again.c
diff -u out.c again.c
suif run known.c --set c.lines=true -o lines.c
gives lines.c '435 10 29 29 15 1 1'
! suif run known.c --require no_openmp -o none.c 2>error || fail "no_openmp holds"
has error no_openmp

cat >other.c <<'END'
void f(int n, int a[8][8])
{
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        a[0][i] = 0;
#pragma omp parallel if(n +)
    n++;
#pragma omp parallel num_threads(n.field)
    n++;
#pragma omp parallel num_threads(missing)
    n++;
#pragma omp parallel nowait
    n++;
#pragma omp parallel reduction(+:a[0:2][0:8])
    n++;
#pragma omp for
    while (n)
        n--;
#pragma omp single
#pragma omp taskwait
    n++;
}
END
suif run other.c -o other.sir
lacks other.sir '# omp('
suif run other.sir -o out.c
diff -u other.c out.c
# A name that a pragma lacked is still an error in the code.
echo 'int g(void) { return missing; }' >>other.c
! suif run other.c -o out.c 2>error || fail "an undeclared name was taken"
has error "'missing'"

# Each beginning of a directive is read as one or the other, and loses nothing.
whole='omp parallel for reduction(&&:n,a[1:(n?2:3)])if((long)s.n>sizeof(struct s))schedule(static,-n)'
{
    echo 'struct s { int n; } s; void f(int n, int *a) {'
    for ((i = 3; i <= ${#whole}; i++)); do
        printf '#pragma %s\nfor (int i = 0; i < n; i++);\n' "${whole:0:i}"
    done
    echo '}'
} >parts.c
suif run parts.c -o out.c
diff <(grep pragma parts.c | tr -d ' ') <(sed -z 's/\\\n//g' out.c | grep pragma | tr -d ' ')

# refuses EDIT MESSAGE
refuses() {
    sed "$1" known.sir >bad.sir
    ! suif verify bad.sir 2>error || fail "'$1' is sound"
    has error "$2"
}
refuses 's/omp(sections/omp(for/' "is not on a 'for' loop"
refuses 's/omp(barrier/omp(master/' 'is on a declaration, a label or a mark'
refuses 's/omp(section,/omp(barrier,/' 'stands alone'
refuses 's/copyin(own)/lastprivate(own)/' 'a clause that it does not take'
refuses 's/schedule(dynamic,/schedule(runtime,/' 'lacks its value, or takes none'
refuses 's/section(tail,/section(sum,/' 'not of an array'

# The limits of a counted loop are evaluated before its directive.
cat >counted.sir <<'END'
file_set(symbols: { function nullary([int], []) },
         externals: { proc main(definition: main#def): nullary }) {
  file("counted.c") {} in {
    procedure (main) { var i: int; var n: int; var sum: int } => {
      i = 2; n = 6; sum = 0
      # omp(parallel_for, reduction(add, sum, n))
      counted_for (i, i, n, 1) { sum += i; n += 1 }
      return(sum + n)
    }
  }
}
END
suif run counted.sir -o counted.c
cc -fopenmp counted.c -o counted
status=0
./counted || status=$?
((status == 24)) || fail "the counted loop gave $status"
