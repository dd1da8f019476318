#!/usr/bin/env bash
# The tarball, and where Debian's tools are present the .deb, hold a working command.
# shellcheck source=tests/package/harness.sh
. "$(dirname "$0")/harness.sh"

quietly cpack --config "$build/CPackConfig.cmake" -B "$PWD/packages"
mkdir tarball
tar -C tarball --strip-components=1 -xf packages/suif-*.tar.gz
tarball/bin/suif run loops.c -o loops.suif
[[ -L tarball/bin/suif-cc ]]
tarball/bin/suif-cc -c loops.c
command -v dpkg-shlibdeps >/dev/null || exit 0

dpkg-deb -x packages/suif_*.deb deb
diff <(cd tarball && find . | sort) <(cd deb/usr && find . | sort)
dpkg-deb -f packages/suif_*.deb Depends >depends
has depends 'libc6 (' libffi libgmp libisl libjansson libxxhash libyaml libzstd c-compiler

# Stripping must leave the names that plugins call.
deb/usr/bin/suif run loops.c --load "$build/lib/pass_template.so" -p my-name -o announced.c
has announced.c 'at line %d'
