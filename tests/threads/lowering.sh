#!/bin/bash
# omp-to-threads. Beside each program here is what it prints when built with `gcc -fopenmp`.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/driver/harness.sh
source "$here/../driver/harness.sh"

for name in loops data synchronization; do
    suif run "$here/$name.c" -p omp-to-threads -o "$name.lowered.c"
    lacks "$name.lowered.c" '#pragma omp'
    cc -O1 -pthread -Werror=unused "$name.lowered.c" -o "$name"
    for threads in 1 2 4; do
        OMP_NUM_THREADS=$threads OMP_SCHEDULE=dynamic,3 "./$name" | diff - "$here/$name.out"
    done
done

# Files that are lowered apart or together share one team, one lock of a name and one variable.
cat >first.c <<'END'
#include <stdio.h>
#ifdef _OPENMP
#include <omp.h>
#else
#define omp_get_thread_num() 0
#endif
int mine;
#pragma omp threadprivate(mine)
void add(int *sum);
int main(void) {
    int sum = 0;
#pragma omp parallel
    {
        mine = omp_get_thread_num();
        add(&sum);
#pragma omp critical(sum)
        sum += 1000;
    }
    printf("%d\n", sum);
}
END
cat >second.c <<'END'
extern int mine;
#pragma omp threadprivate(mine)
void add(int *sum) {
#pragma omp for schedule(static, 1)
    for (int i = 0; i < 6; i++)
#pragma omp critical(sum)
        *sum += i * mine;
}
END
suif run first.c -p omp-to-threads -o first.lowered.c
suif run second.c -p omp-to-threads -o second.lowered.c
suif run first.c second.c -p omp-to-threads -o both.c
suif run first.lowered.c second.lowered.c -p omp-to-threads -o again.c
for files in 'first.lowered.c second.lowered.c' both.c again.c; do
    # shellcheck disable=SC2086
    cc -pthread $files -o linked
    [[ $(OMP_NUM_THREADS=3 ./linked) == 3019 ]] || fail "$files: wrong sum"
done

# refuses_code TEXT LINE...: the lines stand in a function, from line 2.
refuses_code() {
    printf '%s\n' 'int omp_get_team_num(void); void f(int n, int *a) {' "${@:2}" '}' >bad.c
    refuses 1 "$1" suif run bad.c -p omp-to-threads -o bad.lowered.c
}
refuses_code "does not support '#pragma omp task'" '#pragma omp task' 'n++;'
has stderr bad.c:3:
refuses_code 'proc_bind' '#pragma omp parallel proc_bind(close)' 'n++;'
refuses_code "the function 'omp_get_team_num'" 'n = omp_get_team_num();'
refuses_code 'jump into or out of' '#pragma omp critical' 'if (n) return;'
refuses_code 'jump into or out of' 'while (n)' '#pragma omp single' '{ break; }'
refuses_code 'jump into or out of' 'goto in;' '#pragma omp parallel' '{ in: n++; }'
refuses_code 'a break leaves its loop' '#pragma omp for' 'for (int i = 0; i < n; i++) break;'
refuses_code 'depend on an outer index' '#pragma omp for collapse(2)' \
    'for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) a[j]++;'
refuses_code "forms that 'atomic' takes" '#pragma omp atomic' 'f(n, a);'
