#!/usr/bin/env bash
# gc-symbols and strip-annotes remove what they should, and programs do as before.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

cc -w unused.c -o original
./original >original.out

# same FILE
same() {
    cc -w "$1" -o changed
    ./changed | cmp - original.out
}

suif run unused.c -o plain.c
suif run unused.c -p gc-symbols -o collected.suif
suif verify collected.suif
suif run collected.suif -o collected.c
same collected.c
mapfile -t dead < <(grep -oE 'dead_[a-z_]+' unused.c | sort -u)
mapfile -t kept < <(grep -oE 'kept_[a-z_]+' unused.c | sort -u)
has plain.c "${dead[@]}"
has collected.c "${kept[@]}"
lacks collected.c dead_
suif dump collected.suif -o dump
lacks dump dead_
suif run collected.suif -p gc-symbols --to c | cmp - collected.c

suif run unused.c -p strip-annotes -o stripped.c
same stripped.c
has stripped.c '#pragma GCC unroll' '#pragma GCC diagnostic' constructor

strip_pragmas=(unused.c -p strip-annotes --set strip-annotes.names=pragma_annote -o stripped.c)
suif run "${strip_pragmas[@]}"
same stripped.c
lacks stripped.c '#pragma GCC'
suif run "${strip_pragmas[@]}" --only main
lacks stripped.c '#pragma GCC unroll'
has stripped.c '#pragma GCC diagnostic'

suif run unused.c -p strip-annotes --set strip-annotes.names=coment_annote 2>warnings
has warnings "did you mean 'comment_annote'?"
