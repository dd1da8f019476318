#!/usr/bin/env bash
# suif diff: what counts as a difference, and how it is shown.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/driver/harness.sh
source "$here/../driver/harness.sh"

equal() {
    suif diff "$@" >out || fail "diff $* found: $(cat out)"
    [[ ! -s out ]] || fail "diff $* printed something"
}

differ() {
    local status=0
    suif diff "$@" >out 2>stderr || status=$?
    [[ $status == 1 && -s out && ! -s stderr ]] || fail "diff $* gave status $status: $(cat stderr)"
}

# edited SCRIPT [OPTION]...: a.c must differ from what sed makes of it.
edited() {
    sed "$1" a.c >b.c
    differ a.c b.c "${@:2}"
}

cat >a.c <<'END'
struct point { int x, y; };
typedef struct { long size; } box;
enum { RED, GREEN };
static int table[3] = {1, 2, 3};
int level;
/* The sum,
   more or less. */
int sum(struct point *p, int n)
{
    int total = 0;
    for (int i = 0; i < n; i++)
        total += p[i].x * table[i % 3];
    return total > 9 && n ? total : GREEN;
}
long area(box *b) { return b->size + level + sizeof "text"; }
int shadow(int level) { int n = level; { int n = 2; return n; } }
END

for kind in suif sir json yaml; do
    suif run a.c -o a.$kind
    equal a.c a.$kind
    equal a.$kind a.suif
done
equal - a.c <a.suif
equal a.suif a.c --set read-c.comments=true
mkdir moved
{ printf '\n\n'; sed 's/^/\t  /' a.c; } >moved/other.c
equal a.c moved/other.c

edited 's/The sum/A sum/'
has out 'A sum'
equal a.suif b.c --ignore-comments
edited 's/i % 3/i % 2/; s/The sum/A sum/' --ignore-comments
lacks out 'A sum'
edited 's/i % 3/i % 2/'
has out 'changed procedure sum' '-  ' '+  ' 'i % 2'
lacks out area @\" 'total = 0'
edited 's/long size/long pad, size/'
has out 'changed struct for box' '+  field pad'
lacks out 'procedure'
edited 's/2, 3}/2, 4}/'
has out 'changed definition of table'
edited '/^long area/d'
has out 'removed procedure area' 'removed symbol area'
differ b.c a.c
has out 'added procedure area' '+procedure (area'
edited '1i #include <stddef.h>'
has out 'of system headers'
edited '/^long area/{h;d};/^int shadow/G'
has out 'changed the order in'

# The text of `area` stays the same, or changes only elsewhere.
edited 's/^int level/static int level/'
has out 'changed procedure area' '<file-scope symbol level>'
edited 's/^int level/static int level/; s/b->size +/b->size -/'
has out 'b->size - level' '+// refers to <file-scope symbol level>'

edited 's/int x, y/int y, x/' --only sum
has out 'changed struct point'
equal a.c b.c --only area
refuses 1 "neither program defines 'summ'" suif diff a.c b.c --only summ
refuses 1 'missing.c' suif diff a.c missing.c
refuses 2 'needs its NEW' suif diff a.c
refuses 2 'takes two files' suif diff a.c b.c a.c
refuses 2 'only once' suif diff - -

# Files pair up by name, and keep their statics apart.
echo 'static int k = 1; int one(void) { return k; }' >one.c
echo 'static int k = 2; int two(void) { return k; }' >two.c
suif link one.c two.c -o first.suif
sed -i 's/= 2/= 1/' two.c
suif link one.c two.c -o second.suif
differ first.suif second.suif
has out 'changed definition of k in file two.c'
lacks out one.c

cat >m.f90 <<'END'
module shapes
  real :: scale = 2.0
contains
  subroutine grow(a, n)
    real a(n)
    do 10 i = 1, n
      a(i) = a(i) * scale
10  continue
  end subroutine
  real function twice(x)
    twice = 2 * x
  end function
end module
END
sed 's/^/  /; G' m.f90 >moved/n.f90
equal m.f90 moved/n.f90
sed 's/\* scale/+ scale/' m.f90 >n.f90
differ m.f90 n.f90
has out 'changed procedure grow in fortran_module shapes'
lacks out twice
sed 's/^ *real a.*/! grows\n& ! in place/' m.f90 >n.f90
differ m.f90 n.f90
equal m.f90 n.f90 --ignore-comments
sed "s/^ *do 10.*/!\$omp parallel do\n&/" m.f90 >n.f90
differ m.f90 n.f90 --ignore-comments

# Each side has its own idea of a class that is not loaded.
suif run "$here/../extend/inputs/zoo.sir" --load "$here/../extend/inputs/zoo.yaml" -o zoo.json
equal zoo.json "$here/../extend/inputs/zoo.sir" --load "$here/../extend/inputs/zoo.yaml"
python3 - <<'END'
import json
program = json.load(open("zoo.json"))
cls = [each for each in program["classes"] if each["dialect"] == "zoo"][-1]
cls["fields"].append({"name": "extra", "kind": "integer"})
json.dump(program, open("wider.json", "w"))
END
differ zoo.json wider.json
has out 'extra: 0'
differ zoo.json wider.json --load "$here/../extend/inputs/zoo.yaml"
has out 'extra: 0'

# The properties of a class that is not loaded count too.
python3 - <<'END'
import json
program = json.load(open("zoo.json"))
cls = [each for each in program["classes"] if each["dialect"] == "zoo"][-1]
cls["properties"] = cls.get("properties", []) + ["shiny"]
json.dump(program, open("shiny.json", "w"))
END
differ zoo.json shiny.json
has out '+shiny'

chain() {
    echo 'int f(int a) { return' "$1"
    printf '+ a\n%.0s' {1..30000}
    echo '; }'
}
chain 1 >deep.c
chain 2 >deeper.c
differ deep.c deeper.c
has out 'value: 2'
(($(wc -c <out) < 2000)) || fail 'the diff of a deep chain is long'

suif run a.c --auto -p flatten,to-cfg -o flat.json
suif run m.f90 -o m.json
for program in a flat m zoo; do
    python3 "$here/diff_mutants.py" $program.json "${MUTANTS-30}" 1
done
