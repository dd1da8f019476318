#!/usr/bin/env bash
# Installs, moves the tree, and uses it in every way that a user would.
# shellcheck source=tests/package/harness.sh
. "$(dirname "$0")/harness.sh"

# A project that the uninstalled command writes finds the build tree.
suif new pass test >steps
passes test b-test
has b-test/CMakeCache.txt "suif_DIR:PATH=$(realpath "$build")/"

quietly cmake --install "$build" --prefix "$PWD/first"
prefix="$PWD/moved here"
mv first "$prefix"
PATH=$prefix/bin:$PATH
for path in "$source/" "$build/" "$PWD/first"; do
    ! grep -rIlP "(?<![\\w.})])\\Q$path\\E" "$prefix" || fail "these files name $path"
done
for file in share/suif/schemas/c.yaml share/doc/suif/reference/c.md share/doc/suif/LICENSE \
    share/bash-completion/completions/suif; do
    [[ -s $prefix/$file ]] || fail "$file is not installed"
done

# The man page has every subcommand, each with all its flags.
sed 's/\\-/-/g; s/\\f.//g' "$prefix/share/man/man1/suif.1" >manual
[[ $(subcommands) == *describe* && $(flags run) == *--load* ]]
for flag in $(flags); do has manual " $flag"; done
for command in $(subcommands); do
    sed -n "/^.SS suif $command\b/,/^\.S[SH]/{/^\.TP/{n;p}}" manual | tr -s ' ,=' '\n' >entries
    for flag in $(flags "$command"); do
        grep -qxe "$flag" entries || fail "the man page lacks $command $flag"
    done
done

# The shared library exports what the headers declare, and no more. Each header stands alone.
library=$(find "$prefix" -name libsuif.so)
readelf -d "$library" >dynamic
has dynamic 'soname: [libsuif.so.0.1]'
nm -D --defined-only "$library" | awk '{ print $3 }' | sort >exported
grep -rhoE '\b(sty|zot|pyg|suif)_\w+' "$prefix/include" | sort -u | comm -13 - exported >undeclared
[[ -s exported && ! -s undeclared ]] || fail "exported, but in no header: $(<undeclared)"
cc -std=c11 -Wall -Wextra -Werror -fsyntax-only -I "$prefix/include" -x c "$prefix"/include/*/*.h

examples=$prefix/share/doc/suif/examples
export PKG_CONFIG_PATH=${library%/*}/pkgconfig
pkg-config --cflags --libs suif | xargs cc "$examples/from-nothing/main.c" -o shared
LD_LIBRARY_PATH=${library%/*} sh "$examples/from-nothing/test.sh" ./shared cc 2>log
pkg-config --static --cflags --libs suif | sed 's/-lsuif/-l:libsuif.a/' |
    xargs cc "$examples/from-nothing/main.c" -o static
sh "$examples/from-nothing/test.sh" ./static cc 2>log

cp -r "$here/consumer" .
passes consumer b-consumer -DCMAKE_PREFIX_PATH="$prefix"

suif new dialect hot-path >steps
passes hot-path b -DCMAKE_C_FLAGS='-Wall -Wextra'
has b/CMakeCache.txt "suif_DIR:PATH=$prefix/"
# A new field is one line.
echo '      - {name: weight, kind: integer, default: 1}' >>hot-path/hot-path.yaml
quietly cmake --build b
suif describe hot_path_statement --load b/hot-path.so >described
has described weight

# CMAKE_PREFIX_PATH prevails over the command that wrote the project.
passes test b-installed -DCMAKE_PREFIX_PATH="$prefix"
has b-installed/CMakeCache.txt "suif_DIR:PATH=$prefix/"
