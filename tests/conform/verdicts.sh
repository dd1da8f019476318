#!/usr/bin/env bash
# Checks that the runner gives each verdict when it is due. A wrapper around suif supplies the faults.
#
#   verdicts.sh SUIF WORK_FOLDER
set -euo pipefail
conform=$(cd "$(dirname "$0")" && pwd)/conform.py
export REAL_SUIF=$1
rm -rf "$2"
mkdir -p "$2"/{good/"it's deep",bad,none,fortran}
cd "$2"

cat >faulty <<'END'
#!/usr/bin/env bash
case $2 in
*/refused.c) echo "refused.c:1:1: error: not today" >&2; exit 1 ;;
*/crash.c) exit 99 ;;
esac
"$REAL_SUIF" "$@" || exit
case ${*: -1} in
printed.c) sed -i 's/1234/1235/; s/return 41/return 42/; s/return 51/return missing/' printed.c ;;
printed.f) sed -i 's/1234/1235/' printed.f ;;
again.c) sed -i 's/drifts/drifted/' again.c ;;
esac
END
chmod +x faulty

# program NAME BODY
program() {
    printf 'int printf(const char *, ...), getpid(void), getchar(void);\nint main(void) { %s }\n' \
        "$2" >"$1.c"
}
program "good/it's deep/-same" 'printf("%d %s\n", getchar(), __FILE__); return STATUS;'
program good/broken 'return +;'
program good/endless 'for (;;);'
program good/trap '__builtin_trap();'
program good/unsteady 'printf("%d\n", getpid());'
program bad/output 'printf("a\n%d\n", 1234);'
program bad/status 'return 41;'
program bad/unbuilt 'return 51;'
program bad/drift 'int drifts = 0; return drifts;'
program bad/refused ''
program bad/crash ''

# expect STATUS ARGUMENT...: the lines of the input must each be part of the report.
expect() {
    local status=0 line
    "$conform" --suif ./faulty "${@:2}" >report 2>&1 </dev/null || status=$?
    cat report
    ((status == $1))
    while read -r line; do
        grep -qF -- "$line" report || { echo "missing: $line"; return 1; }
    done
}

expect 0 good --time-limit 1 --flags=-DSTATUS=3 <<'END'
broken.c: the original does not build
endless.c: the original runs too long
trap.c: the original dies of signal
unsteady.c: the original does not repeat itself
5 programs: 1 same, 0 different, 0 refused, 4 skipped
END
expect 1 bad --keep kept <<'END'
output.c: output line 2 was '1234\n' and is '1235\n'
status.c: it ends with status 42; the original ends with status 41
unbuilt.c: the output does not build
drift.c: printed again, line
crash.c ends with status 99
refused.c: refused.c:1:1: error: not today
6 programs: 0 same, 5 different, 1 refused, 0 skipped
END
grep -q 1235 kept/output.c/printed.c
expect 1 "good/it's deep" --flags=-DSTATUS=0 -p no-such-pass <<<no-such-pass
printf '      PRINT *, 1234\n      END\n' >fortran/output.F
printf '      PRINT *, 1\n      END\n' >fortran/same.for
expect 1 fortran <<'END'
output.F: output line 1 was
2 programs: 1 same, 1 different, 0 refused, 0 skipped
END
expect 1 none <<<'no program could be compared'
expect 2 absent <<<'absent is not a folder'
