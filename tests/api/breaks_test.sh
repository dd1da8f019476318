#!/usr/bin/env bash
# The check of the promises notices each kind of break, made in copies of what it reads.
set -euo pipefail
build=$1
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for layer in sty zot pyg suif passes; do
    mkdir -p "source/$layer" "build/$layer"
    cp -r "$here/../../$layer/include" "source/$layer"
    cp -r "$build/$layer/include" "build/$layer"
done
cp -r "$here/promised" .
cp -r "$build/share" build
ln -s "$build/lib" build/lib
mkdir build/bin
cat >build/bin/suif <<'END'
#!/bin/sh
"$REAL_SUIF" "$@" | grep -vE '^(inline|no_phi) |^  (query|--verify-each) |parallelize.min-work='
END
chmod +x build/bin/suif
export REAL_SUIF=$build/bin/suif

sed -i '/zot_clone_shallow/d; s/bool zot_equal(const /bool zot_equal(/' \
    source/zot/include/zot/clone.h
sed -i 's/bool zot_redirect(zot_object \*root/void zot_fresh(void);\n&_renamed/' \
    source/zot/include/zot/clone.h
sed -i 's/define STY_POP/define STY_PULL/' source/sty/include/sty/vector.h
sed -i 's/STY_NOTE, STY_WARNING/STY_WARNING, STY_NOTE/' source/sty/include/sty/therapist.h
sed -i 's/suif_edges/suif_arcs/' source/passes/include/passes/loops.h
sed -i '/bool is_local;/d; s/reserved\[2\]/reserved[3]/' source/passes/include/passes/pass.h
sed -i 's/suif_omp_directive_set_name/suif_omp_set_name/' build/suif/include/suif/openmp_classes.h
sed -i 's/name: omp_item$/name: item/; /name: is_in_source/d' build/share/suif/schemas/openmp.yaml

if "$here/api.py" build --source source --lists promised --extend 2>faults; then
    echo "the check passed" >&2
    exit 1
fi
while read -r wanted; do
    grep -qF "$wanted" faults || { echo "not reported: $wanted" >&2; cat faults >&2; exit 1; }
done <<'END'
gone or changed: function zot_object *zot_clone_shallow(
gone or changed: function bool zot_equal(const zot_object *, const zot_object *)
exported, but in no public header: zot_clone_shallow
declared, but not exported: zot_fresh
gone or changed: macro STY_POP(_)
gone or changed: constant STY_NOTE = 0
gone or changed: type struct suif_edges
: bool is_local
gone or changed: size suif_option
gone or changed: inline bool suif_omp_directive_set_name(
gone or changed: class omp_item
gone or changed: field omp_directive.is_in_source
gone or changed: pass inline
gone or changed: property no_phi
gone or changed: option parallelize parallelize.min-work=INTEGER
gone or changed: subcommand query
gone or changed: flag suif run --verify-each
END
if grep zot_redirect faults; then
    echo "renaming a parameter breaks nothing" >&2
    exit 1
fi
# Extending adds, and never removes.
grep -qx 'function void zot_fresh(void)' promised/c.txt
grep -q zot_clone_shallow promised/c.txt
