#!/usr/bin/env bash
# Finding, checking and using plugins.
# shellcheck source=tests/extend/harness.sh
source "$(dirname "$0")/harness.sh"
plugins=$3

cat >count.c <<'END'
int printf(const char *, ...);
int main(void)
{
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += i;
    printf("%d\n", sum);
}
END
refuses 1 "cannot find 'probe' in SUIF_PLUGIN_PATH, which is not set" suif list passes --load probe
export SUIF_PLUGIN_PATH=missing::$plugins
suif list passes --load probe --load probe.so --load "$plugins/probe.so" --load probing.yaml >passes.txt
has passes.txt probe-loops
suif list passes --load probing.yaml --load probe | cmp - passes.txt
printf 'dialect: above\nrequires: [probing]\nclasses: [{name: deeper, extends: probed_statement}]\n' >above.yaml
suif list passes --load above.yaml --load probe | cmp - passes.txt
{ cat probing.yaml; echo '  - {name: newer}'; } >changed.yaml
refuses 1 "a dialect named 'probing' is already loaded" suif list passes --load changed.yaml --load probe

# Its passes, its dialect's rules, and its hooks for cloning, printing, spelling and verifying.
suif run --load probe count.c -p probe-loops -o probed.sir
has probed.sir '// probe number 1' '// probe number 2'
suif dump --load probe probed.sir | cmp - probed.sir
suif dump --load probe probed.sir --format tree >tree.txt
has tree.txt '// probe number 2'
suif run --load probe probed.sir -o probed.c
runs probed.c $'probe 1\nprobe 2\n12'
refuses 1 'cannot print probed_statement as C' suif run --load probing.yaml probed.sir -o probed.c
sed 's/serial: 2/serial: 200/' probed.sir >large.sir
refuses 1 'cannot print probed_statement as C' suif run --load probe large.sir -o probed.c
sed 's/serial: 2/serial: 0/' probed.sir >zero.sir
refuses 1 'serials start at 1' suif verify --load probe zero.sir
refuses 1 "needs property 'no_probes', which this probed_statement breaks" \
    suif run --load probe probed.sir -p probe-loops -o out.suif
refuses 1 "count.c:5:5: error: pass 'need-loop-free' needs property 'loop_free'" \
    suif run --load probe count.c -p need-loop-free -o out.suif

sed 's/serial(kind: natural/serial(kind: string/; s/serial: ./serial: "seven"/' probed.sir >named.sir
for form in "${forms[@]}"; do
    suif run named.sir -o "old.$form"
    suif dump --load probe "old.$form" >text
    has text 'serial: 5'
done

# Neither a file nor a schema brings code in.
export PROBE_ANNOUNCES=1
suif list dialects --load probe >stdout
has stdout 'the plugin ran'
suif verify probed.sir >stdout
lacks stdout 'the plugin ran'
printf 'dialect: x\nrequires: [probe]\n' >x.yaml
refuses 1 "dialect 'probe' is not loaded" suif list dialects --load x.yaml
lacks stdout 'the plugin ran'

# Hooks for a class that is only in YAML.
refuses 1 "class 'timed_statement', which is not loaded" suif list passes --load by_name
suif dump --load zoo.yaml --load by_name zoo.sir >text
has text '// 5 ms'
sed 's/budget: 5/budget: -5/' zoo.sir >negative.sir
refuses 1 'a budget cannot be negative' suif verify --load zoo.yaml --load by_name negative.sir

# unfit FILE MESSAGE: it is refused, and none of its code runs.
unfit() {
    refuses 1 "$1: error: $2" suif list passes --load "./$1"
    lacks stdout 'the plugin ran'
}
sed -E 's/(layout suif )[0-9a-f]{16}/\10123456789abcdef/g' "$plugins/probe.so" >stale.so
unfit stale.so "this plugin was built on another layout of dialect 'suif'; rebuild it"
sed -E 's/(zot\x00plugin )[0-9]/\10/' "$plugins/probe.so" >ancient.so
unfit ancient.so 'this plugin was built for ABI version 0'
head -c 3000 "$plugins/probe.so" >short.so
unfit short.so 'this plugin is damaged or cut short'
cp count.c text.so
: >empty.so
cc -c count.c -o object.so
for file in text.so empty.so object.so; do
    unfit $file 'this is not a plugin: it is no shared object'
done
echo 'int puts(const char *); __attribute__((constructor)) void f(void) { puts("the plugin ran"); }' >library.c
cc -shared -fPIC library.c -o library.so
unfit library.so 'this is not a plugin: it does not use SUIF_PLUGIN'
unfit count.c 'this is neither a schema (.yaml) nor a plugin (.so)'
