#!/usr/bin/env bash
# `--to patch` adds directives to the user's own files, or says why it does not.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# mark CLAUSES INPUT... writes marked.sir, with a directive on each loop that has the bound 100.
mark() {
    suif run "${@:2}" -o read.sir
    sed -E -e '/^dialect openmp/d' -e '/^dialect c\(/a dialect openmp(version: 1)' \
        -e "/^ *for \(.* < 100,/i # omp(parallel_for$1)" read.sir >marked.sir
}

# applies FILE... checks that `patch` and git both make FILE.wanted of each FILE.
applies() {
    local tool file
    suif run marked.sir -o out.patch
    for tool in 'patch -s -p0 --binary -F0 -i' 'git apply --whitespace=nowarn'; do
        for file; do cp "$file" "$file.kept"; done
        GIT_CEILING_DIRECTORIES=${PWD%/*} $tool out.patch
        for file; do
            cmp "$file" "$file.wanted"
            mv "$file.kept" "$file"
        done
    done
}

# left_out REASON
left_out() {
    suif run marked.sir "${@:2}" -o out.diff 2>remarks
    [[ ! -s out.diff ]] || fail "the patch is not empty: $(cat out.diff)"
    has remarks 'left out of the patch' "$1"
}

# source_of FILE reads FILE.wanted, and takes its directives out to make FILE.
source_of() {
    tee "$1.wanted" | sed '/pragma omp parallel for/d' >"$1"
}

source_of a.c <<'END'
#define N 100
double a[N];
void f(int n)
{
	int i, t;
	#pragma omp parallel for private(t)
	for (i = 0; i < N; i++) a[i] = t = i; /* kept */
#ifdef OTHER
    for (i = 0; i < N; i++) a[i] = 0;
#endif
  #pragma omp parallel for private(t)
  for (i = 0; i < N; i++)
      for (t = 0; t < n; t++) a[i]++;





#pragma omp parallel
    n++;
#pragma omp parallel for private(t)
for (i = 0; i < N; i++) a[i]++; }
END
mark ', private(t)' a.c
applies a.c
[[ $(grep -c '^@@' out.patch) == 2 ]] || fail "the hunks are not as diff makes them"
suif run a.c --to patch -o - >empty
[[ ! -s empty ]] || fail "a patch with nothing to add is not empty"

left_out 'a pass has changed the code' -p fold
echo >>a.c
left_out 'has changed since it was read'

# Carriage returns, no last newline, and a blank in the name.
printf 'void f(int *a) { a++;\r\n  #pragma omp parallel for\r\n  for (int i = 0; i < 100; i++) a[i] = 0; }' |
    source_of 'b c.c'
mark '' 'b c.c'
applies 'b c.c'

# A header that two files share is patched once, and only if they agree.
mkdir src
source_of src/clear.h <<'END'
static void clear(int *a)
{
    a++;
    #pragma omp parallel for
    for (int i = 0; i < SIZE; i++) a[i] = 0;
}
END
source_of one.c <<'END'
#define SIZE 100
#include "src/clear.h"
void one(int *a)
{
    clear(a);
    #pragma omp parallel for
    for (int i = 0; i < SIZE; i++) a[i]++;
}
END
printf '#define SIZE 100\n#include "../src/clear.h"\nvoid two(int *a) { clear(a); }\n' >src/two.c
mark '' one.c src/two.c
applies one.c src/clear.h
printf '#define SIZE 5\n#include "src/clear.h"\nvoid three(int *a) { clear(a); }\n' >three.c
mark '' src/two.c three.c
left_out 'not judged alike'

# refused CLAUSES REASON TEXT puts the text before a loop.
refused() {
    printf 'int g;\nvoid f(int *a, int t)\n{ a++;\n%b\n    for (int i = 0; i < 100; i++) a[i] = t;\n}\n' "$3" >c.c
    printf 'int late;\n' >>c.c
    mark "$1" c.c
    left_out "$2"
}
refused ', rewriting: "k is replaced"' 'needs rewriting: k is replaced' ''
refused '' 'ends in a backslash' "t++; \\\\"
refused '' "has '#line'" '#line 2'
refused '' 'another pragma' '#pragma GCC unroll 2'
refused '' 'another pragma' '#ifdef _OPENMP\n#pragma omp parallel for \\\n  private(t)\n#endif'
refused ', private(g)' "'g', which is a macro" '#define g 1'
refused ', private(t)' "'private', which is a macro" '#define private(x) static x'
refused ', private(late)' "'late', which cannot be named there" ''

cat >d.c <<'END'
#define EACH(i) for (int i = 0; i < 100; i++)
void f(int *a, int n)
{
    EACH(i) a[i] = 0;
    if (n)
    n++; for (int i = 0; i < 100; i++) a[i] = 0;
    for (int k = 0; k < n; k++) { n--; EACH(i) a[i] = 0; }
}
END
mark '' d.c
left_out 'does not start its line'
[[ $(grep -c 'left out' remarks) == 3 ]] || fail "not every loop has its remark"

# From `parallelize`, at once or through a stored program. A loop that it rewrites is left out.
cat >e.c <<'END'
void f(int n, int *x, int *y)
{
    for (int i = 0; i < n; i++) y[i] += x[i];
}
END
parallelize=(-p parallelize --set parallelize.min-work=0)
suif run e.c "${parallelize[@]}" -o direct.patch
has direct.patch '+    #pragma omp parallel for if('
suif run e.c -o read.suif
suif run read.suif "${parallelize[@]}" --set parallelize.rewrite=false -o marked.suif
suif run marked.suif -o chained.patch
cmp direct.patch chained.patch
suif run e.c "${parallelize[@]}" -o marked.sir
left_out 'needs rewriting'
patch -s e.c direct.patch
cc -fopenmp -c e.c
