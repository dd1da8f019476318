#!/usr/bin/env bash
# Every kind of output, under every fault of its destination.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

for i in {1..300}; do
    echo "void f$i(int *restrict a) { for (int i = 0; i < 9999; i++) a[i] = $i; }"
done >big.i
echo 'void g(int *restrict a) { for (int i = 0; i < 9999; i++) a[i] = 0; }' >tiny.i
suif run big.i -o big.suif
suif run tiny.i -o tiny.suif
mkdir out

# writing ROLE INPUT COMMAND...: runs the command on a suif that writes $path in that role.
writing() {
    local options
    case $1 in
    suif | c) options=(--to "$1" -o "$path") ;;
    folder) options=(-o out/) ;;
    remarks | report) options=(-p parallelize "--$1" "$path") ;;
    esac
    "${@:3}" suif run "$2" "${options[@]}"
}

with_files_of_1k() (
    ulimit -f 1
    exec "$@"
)

is_kept() {
    local file
    for file; do
        [[ $(cat "$file") == precious ]] || fail "$file is not as it was"
    done
    [[ -z $(find . -name '.new-*') ]] || fail "a temporary file is left"
}

# A report holds times, so only its end is compared.
is_whole() {
    cmp <(tail -c 60 "$1") <(tail -c 60 want)
}

for role in suif c folder remarks report; do
    extension=out
    [[ $role != folder ]] || extension=c
    path=out/big.$extension
    echo precious >"$path"
    writing "$role" big.suif refuses 1 'File too large' with_files_of_1k
    is_kept "$path"
    rm "$path"

    path=out/tiny.$extension
    writing "$role" tiny.suif
    mv "$path" want

    ln -s /dev/full "$path"
    writing "$role" tiny.suif refuses 1 'No space left'
    ln -sf /dev/null "$path"
    writing "$role" tiny.suif
    [[ -L $path && -c /dev/null ]]

    # A link that dangles, and then does not. The old file's mode stays.
    ln -sf ../target "$path"
    writing "$role" tiny.suif
    is_whole target
    echo old >target
    chmod 640 target
    writing "$role" tiny.suif
    is_whole target
    [[ -L $path && $(stat -c %a target) == 640 ]]
    ln -sf "tiny.$extension" "$path"
    writing "$role" tiny.suif refuses 1 'Too many levels'
    rm "$path" target

    mkfifo "$path"
    timeout 60 cat "$path" >got &
    writing "$role" tiny.suif timeout 60
    wait $!
    is_whole got
    [[ -p $path ]]
    rm "$path"
done

# A reader that leaves early is no failure on standard output. On a named pipe it is.
suif run big.suif --to json | head -c 1 >/dev/null
suif run big.suif -p parallelize --remarks - | true
suif run tiny.suif --report - | true
mkfifo pipe
timeout 60 head -c 1 pipe >/dev/null &
refuses 1 'Broken pipe' timeout 60 suif run big.suif --to json -o pipe
wait $!

# An input may be a FIFO too, even one for a preprocessor.
printf 'print *, 40 + 2\nend\n' | tee source.f90 >source.F90
for input in tiny.suif tiny.i source.f90 source.F90; do
    mkfifo "fifo-$input"
    timeout 60 cp "$input" "fifo-$input" &
    timeout 60 suif diff "$input" "fifo-$input"
    wait $!
done

# The files of a run are replaced together or not at all.
echo precious | tee kept.c kept.jsonl out/tiny.c out/big.c >/dev/null
refuses 1 'No space left' suif run tiny.suif -p parallelize -o kept.c --remarks /dev/full
refuses 1 'No space left' suif run tiny.suif -p parallelize -o kept.c --remarks kept.jsonl --report /dev/full
refuses 1 'File too large' with_files_of_1k suif run tiny.suif big.suif -o out/
is_kept kept.c kept.jsonl out/tiny.c out/big.c

# Also when they are more than may be open at once.
mkdir many
for i in {1..150}; do echo "int v$i;" >"many/s$i.i"; done
echo precious >out/s1.c
refuses 1 'File too large' with_files_of_1k suif run many/*.i big.suif -o out/
is_kept out/s1.c
(ulimit -n 100 && suif run many/*.i -o out/)
has out/s1.c 'int v1;'
has out/s150.c 'int v150;'

# A kill, with the output and the remarks written and the report under way. The report is larger
# than the pipe, which holds suif there.
suif run big.suif -p parallelize -o kept.c --remarks kept.jsonl --report pipe &
writer=$!
exec 3<pipe
read -r -n 1 -u 3
kill -KILL $writer
wait $writer 2>/dev/null && fail "suif ended before the kill"
exec 3<&-
is_kept kept.c kept.jsonl

# Of two writers to one path, the last to finish prevails whole.
suif run big.suif -o both.suif --report pipe &
writer=$!
exec 3<pipe
read -r -n 1 -u 3
suif run tiny.suif -o both.suif
cmp both.suif tiny.suif
cat <&3 >/dev/null
exec 3<&-
wait $writer
suif run big.suif -o again.suif
cmp both.suif again.suif

# The input shrinks while it is being copied. Random text does not compress, so the pipe fills.
awk 'BEGIN {
    for (i = 0; i < 40; i++) {
        printf "const char *w%d(void) { return \"", i
        for (j = 0; j < 5000; j++) printf "%06x", rand() * 2 ^ 24
        print "\"; }"
    }
}' >wide.i
suif run wide.i -o wide.suif
{
    read -r -n 1
    truncate -s 100 wide.suif
    cat >/dev/null
} <pipe &
refuses 1 'wide.suif: error: cannot read: the file shrank' \
    timeout 60 suif run wide.suif --to suif -o pipe --remarks kept.jsonl
wait $!
is_kept kept.jsonl
