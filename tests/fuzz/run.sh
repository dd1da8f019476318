#!/usr/bin/env bash
# run.sh SUIF BUILD [TARGET] [SECONDS]: runs one fuzzer of BUILD, or each in turn.
set -euo pipefail
here=$(dirname "$0") suif=$1 work=$(realpath "$2")/tests/fuzz
shift 2
mapfile -t targets < <("$work/replay" --list)
if [[ " ${targets[*]} " == *" ${1-} "* ]]; then
    targets=("$1")
    shift
fi
seconds=${1-60}
if (($# > 1)) || [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: ./dev fuzz [TARGET] [SECONDS], where TARGET is one of:" \
        "$("$work/replay" --list | xargs)" >&2
    exit 2
fi

if [[ ! -d $work/seeds ]]; then
    "$here/seeds.sh" "$suif" "$work/replay" "$work/new-seeds"
    mv "$work/new-seeds" "$work/seeds"
fi

# A fuzzer that crashes leaves its scratch folder behind.
TMPDIR=$(mktemp -d)
trap 'rm -rf "$TMPDIR"' EXIT
export TMPDIR UBSAN_OPTIONS=print_stacktrace=1
status=0
for target in "${targets[@]}"; do
    log=$work/$target.log
    case $target in
    json | yaml) longest=65536 ;;
    binary | text) longest=24576 ;;
    *) longest=4096 ;;
    esac
    mkdir -p "$work/corpus/$target" "$work/findings/$target"
    if "$work/fuzzer" --target="$target" -max_total_time="$seconds" -max_len="$longest" -timeout=25 \
        -mutate_depth=2 \
        -artifact_prefix="$work/findings/$target/" "$work/corpus/$target" "$work/seeds/$target" \
        >"$log" 2>&1; then
        echo "$target: no finding; $(tail -n 1 "$log")"
    else
        echo "$target: FAILED; see $log"
        grep -a '^SUMMARY\|^fault\|Test unit written' "$log" || true
        status=1
    fi
done
exit "$status"
