#!/usr/bin/env bash
# follow.py must report each mistake of a manual, at its line, and nothing else.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
mkdir -p "$root/docs" "$root/examples/manual"
echo 'int right;' >"$root/examples/manual/a.c"
echo '# Unlisted' >"$root/docs/unlisted.md"

# Each mistake is reported on the line after the word "next".
cat >"$root/README.md" <<'END'
# A `page`, and --more
[Here](#a-page-and---more) and [there](examples/manual/a.c), with `zot_clone` of `<zot/clone.h>`; next
[no file](docs/missing.md) next
[no heading](#missing) next
`zot_missing` next
`<zot/missing.h>` next
```c
int unmarked;
```
next
```sh
false | true
true
```
next
```console
$ echo one; echo two
one
```
next
```console
$ false
```
<!-- status: 1 -->
```console
$ printf 'one\ntwo\nthree four\n'; false
...
three ...
```
END

# marked MARK TEXT: adds a block that is wrong.
marked() {
    # shellcheck disable=SC2016
    printf 'next but one\n<!-- %s -->\n```\n%s\n```\n' "$1" "$2" >>"$root/README.md"
}
marked 'from: a.c' 'int wrong;'
marked 'output: cat a.c' 'int wrong;'
marked 'columns a.c: echo after' 'int right;    before'
marked 'save b.c: suif verify b.c' 'int = ;'
marked 'compile: zot_object *object' 'zot_missing(object);'
marked 'skip:' 'no reason'
marked 'misspelt: true' 'text'

awk '/next$/ { print "README.md:" NR + 1 } /^next but one/ { print "README.md:" NR + 2 }
    END { print "docs/unlisted.md:1" }' "$root/README.md" >"$root/expected"
if "$here/follow.py" "$1" "$root" >"$root/report"; then
    echo "a wrong manual passed" >&2
    exit 1
fi
grep -o '^[A-Za-z/]*\.md:[0-9]*' "$root/report" | diff "$root/expected" -
