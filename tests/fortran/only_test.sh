#!/usr/bin/env bash
# --only ignores the case of Fortran's names, and not that of C's.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

cat >old.f <<'EOF'
      SUBROUTINE FIRST(N)
      DO I = 1, N
      END DO
      END
      SUBROUTINE SECOND(N)
      DO J = 1, N
      END DO
      END
EOF
sed 's/J = 1/J = 2/' old.f >new.f
echo 'int third(void) { return 3; }' >other.c

suif dump old.f other.c --only Second >one.sir
has one.sir second
lacks one.sir first
suif run old.f -p instrument-loops --only second -o lower.suif
suif run old.f -p instrument-loops --only SECOND -o upper.suif
cmp lower.suif upper.suif
suif diff old.f new.f --only FIRST
if suif diff old.f new.f --only SECOND >changes; then fail "the difference was missed"; fi
has changes second
refuses 1 "does not define 'THIRD'" suif dump old.f other.c --only THIRD
