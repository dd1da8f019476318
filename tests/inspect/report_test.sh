# shellcheck shell=bash
# suif run --report: it changes no result, and its data tells what happened. tests/browser has the
# page itself.
# shellcheck source=/dev/null
source "$(dirname "$0")/../driver/harness.sh"
stages=$PWD/../../driver/stages.so

# expect PAGE EXPRESSION: in Python, where `turn` has the turns by name.
expect() {
    python3 - "$@" <<'END' || fail "$1: $2"
import json, re, sys
page = open(sys.argv[1], encoding="utf-8").read()
turns = json.loads(re.search(r'id="data-extra">(.*?)</script>', page, re.S)[1])["turns"]
turn = {each["name"]: each for each in turns}
outcomes = [f"{each['name']} {each['outcome']}" for each in turns]
changes = lambda name: {f"{each['verb']} {each['kind']} {each['name']}": each
                        for each in turn[name]["changes"] if each["kind"] != "rest"}
said = lambda name: [(each["verdict"], each["line"]) for each in turn[name]["remarks"]]
sys.exit(not eval(f"({sys.argv[2]})"))
END
}

cat >r.c <<'END'
static int unused = 3;
static int square(int x) { return x * x; }
int five(void) { return 2 + 3; }
const char *text(void) { return "a  @1:2 </script> \xff" + (1 - 0); }
int use(int n) { return square(n); }
END
suif run r.c -o r.suif

# The result and the messages are the same, and so is the story, however the passes are run.
passes=(-p 'fold,inline,gc-symbols,to-ssa,sccp,from-ssa' --auto --explain)
for how in r.c r.suif 'r.suif -j2' 'r.c --via-disk steps'; do
    read -ra words <<<"$how"
    suif run "${words[@]}" "${passes[@]}" -o plain.suif --remarks plain.jsonl 2>plain.err
    suif run "${words[@]}" "${passes[@]}" -o seen.suif --remarks seen.jsonl --report r.html 2>seen.err
    for kind in suif jsonl err; do cmp "plain.$kind" "seen.$kind"; done
    expect r.html 'list(changes("fold")) == ["changed procedure five", "changed procedure text"] and
        "-    return 2 + 3;\n+    return 5;\n" in changes("fold")["changed procedure five"]["source"]["hunks"] and
        "a  @1:2 </script>" in changes("fold")["changed procedure text"]["text"]["hunks"] and
        "@" not in changes("fold")["changed procedure five"]["text"]["hunks"].split("\n", 1)[1] and
        list(changes("gc-symbols")) == ["removed global unused", "removed procedure square"] and
        said("inline") == [("inlined", 5)] and not turn["inline"]["isAdded"] and
        turn["to-cfg"]["isAdded"] and said("to-cfg")[0][0] == "added" and
        all(each["outcome"] == "done" and each["microseconds"] > 0 for each in turns)'
done

# Passes that would be fused each answer for their own work.
suif run r.suif -p lower-c,fold -o out.suif --report r.html
expect r.html '"+    return 5;" in changes("fold")["changed procedure five"]["source"]["hunks"]'
suif run r.c -p fold --only five --report r.html
expect r.html 'list(changes("fold")) == ["changed procedure five"]'

# Fortran, where a module's procedures stand for themselves.
cat >m.f90 <<'END'
module m
contains
  subroutine clear(a, n)
    real :: a(n)
    do i = 1, n
      a(i) = 0
    end do
  end subroutine
  subroutine idle()
  end subroutine
end module
END
suif run m.f90 r.c -p parallelize --report r.html
expect r.html 'list(changes("parallelize")) == ["changed procedure clear"] and
    re.search(r"^\+ *!.omp parallel do", changes("parallelize")["changed procedure clear"]["source"]["hunks"], re.M)'

# Failures: of a pass, of its process, of the checks, of reading and of writing.
fails() {
    rm -f r.html
    local status=0
    suif run "$@" --load "$stages" -o never.c --report r.html 2>stderr || status=$?
    [[ $status == 1 && ! -e never.c ]] || fail "'$*' gave status $status"
}
fails r.c -p fold,wreck,wash --verify-each
expect r.html 'outcomes == ["read-c done", "fold done", "wreck failed", "wash not run", "print-c not run"] and
    said("wreck")[0][0] == "error" and turn["wreck"]["spoils"] and len(changes("wreck")) == 4'
fails r.c -p fold,wreck,wash --verify-each --via-disk steps
has stderr wreck
expect r.html 'outcomes[2:4] == ["wreck failed", "wash not run"] and
    "wreck" in turn["wreck"]["remarks"][0]["reason"]'
status=0
suif run r.c --load "${stages%/*}/crashes.so" -p fold,crash --set crash.in=use --via-disk steps \
    --report r.html 2>stderr || status=$?
[[ $status == 1 ]] || fail "a crash gave status $status"
expect r.html 'outcomes[2] == "crash failed" and "in procedure \x27use" in turn["crash"]["remarks"][0]["reason"]'
fails r.c -p dry
expect r.html 'outcomes == ["read-c done", " failed", "dry not run", "print-c not run"] and
    "washed" in turn[""]["remarks"][0]["reason"]'
printf 'int f(void)\n{ return x; }\n' >bad.c
fails bad.c -p fold
expect r.html 'outcomes[:2] == ["read-c failed", "fold not run"] and said("read-c") == [("error", 2)]'
# The root's pack comes first, so this damages only the bodies.
root=$(suif info r.suif | awk '$1 == "pack" && $2 == "0:" { print $3 }')
python3 -c "b = bytearray(open('r.suif', 'rb').read()); b[$root + 80] ^= 255; open('bad.suif', 'wb').write(b)"
fails bad.suif -p fold
has stderr "the file is damaged"
expect r.html '"the file is damaged" in turn["read-suif"]["remarks"][0]["reason"]'
suif run r.c -p fold -o r.f90 --report r.html 2>stderr && fail "C was printed as Fortran"
expect r.html 'outcomes[-1] == "print-fortran failed"'

refuses 2 "the report cannot go to 'r.c', which is the input" suif run r.c --report r.c
refuses 2 "which is the output" suif run r.c -o r.html --report r.html
refuses 2 "'bad.c' is named as a program" suif run --report bad.c r.c
refuses 2 "cannot both go to 'x'" suif run r.c --remarks x --report x
refuses 1 "nowhere/r.html" suif run r.c -o never.c --report nowhere/r.html
[[ ! -e never.c ]] || fail "the run went on with no place for its report"
