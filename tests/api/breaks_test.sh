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
"$REAL_SUIF" "$@" | grep -vE '^(inline|no_phi) |^  (query|--verify-each) |parallelize.min-work=' |
    sed '/specialize.budget=/s/default: /&1/'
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
sed -i 's/define SUIF_NONE .*/define SUIF_NONE INT32_MAX/; s/} suif_step;/void *more;&/' \
    source/passes/include/passes/flow.h
sed -i 's/uint32_t from, to;/& uint32_t weight;/' source/passes/include/passes/loops.h
sed -i 's/size_t stamp;/size_t age;/' source/sty/include/sty/tos.h
sed -i '/include <zot.walk.h>/d' source/passes/include/passes/rewrite.h
sed -i '/zot_verify_object/d' source/zot/include/zot/verify.h
echo 'bool zot_verify_object(const zot_object *object);' >>source/zot/include/zot/walk.h
sed -i 's/default: -1/default: -2/' build/share/suif/schemas/pyg.yaml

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
gone or changed: default specialize specialize.budget: 256
gone or changed: default data_type.bit_size: -1
gone or changed: macro SUIF_NONE = UINT32_MAX
gone or changed: size suif_edge
gone or changed: header <passes/rewrite.h> includes <zot/walk.h>
gone or changed: function bool zot_verify_object(const zot_object *) in <zot/verify.h>
raise SUIF_PLUGIN_ABI: size suif_step
raise SUIF_PLUGIN_ABI: member sty_tos_iter
END
if grep -E 'zot_redirect|gone or changed.*(suif_step|sty_tos_iter)' faults; then
    echo "a parameter's name, a later member and a private one are not promised" >&2
    exit 1
fi
# Extending adds, and never removes.
grep -qx 'function void zot_fresh(void) in <zot/clone.h>' promised/c.txt
grep -q zot_clone_shallow promised/c.txt

# A new version for plugins starts their list anew.
sed -i '/define SUIF_PLUGIN_ABI/s/"$/9"/' source/passes/include/passes/plugin.h
"$here/api.py" build --source source --lists promised --extend 2>faults || true
grep -q 'gone or changed' faults
if grep SUIF_PLUGIN_ABI faults || grep stamp promised/abi.txt; then
    echo "the old version still counts" >&2
    exit 1
fi
