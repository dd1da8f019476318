#!/usr/bin/env bash
# Residual code reads as C that a person wrote, draws no warning, and does what the original does.
# shellcheck source=tests/stage/harness.sh
source "$(dirname "$0")/harness.sh"

functions=(runs moving inexact rotated unrotated carried overlaid scattered searching forgotten
    negated located)
suif run "$here/inputs/untidy.c" -o all.suif
for name in "${functions[@]}"; do
    suif run all.suif -p specialize --set "specialize.function=$name" --verify-each -o more.suif
    mv more.suif all.suif
done
suif run all.suif -o all.c
echo '#include <string.h>' >added.c
for name in "${functions[@]}"; do
    sed -n "/^long ${name}_specialized/,/^}/p" all.c | tee "$name.c" >>added.c
done
cc -Wall -Werror -c added.c
{
    echo 'int main(void) { for (int n = 0; n < 9; n++) {'
    for name in "${functions[@]}"; do
        echo "if ($name(n) != ${name}_specialized(n)) return 1;"
    done
    echo '} }'
} >>all.c
cc -w all.c -o all
timeout 10 ./all

has runs.c 'unsigned char cells[8] = {0};' 'cells[at] += 3;' 'at += 2;' 'at++;'
has moving.c 'cells[cells[n & 1]]++;'
lacks moving.c '+= 2'
lacks inexact.c '+= 2'
has rotated.c 'while (n > 0)' 'sum += n;' 'n -= 2;'
lacks rotated.c 'if (' 'do {'
has unrotated.c 'do {'
has carried.c 'for (int i = 0; i < n; i++)' 'int last;'
has overlaid.c 'memset('
has scattered.c 'long record_items[4] = {0};'
lacks scattered.c unread tag 'pair['
has searching.c 'return i;' 'return -1;'
lacks located.c strstr
lacks negated.c '!(!'
lacks added.c goto tmp
