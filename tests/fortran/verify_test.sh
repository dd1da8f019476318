#!/usr/bin/env bash
# Damaged Fortran IR is refused, with a message that names the fault.
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/../driver/harness.sh"

cat >sound.f90 <<'END'
real a(3, 3), x
character(4) s
!$omp task shared(x)
where (a > 0) a = 1
!$omp end task
x = a(1, 2) ** 2
s(1:2) = 'ab'
if (x) 10, 20, 20
10 print 30, x
20 read *, x
30 format (f5.1)
go to 10
end
END
suif run sound.f90 -o sound.sir
suif verify sound.sir

# damage SED_SCRIPT MESSAGE
damage() {
    sed -E "s/ +@[^@]*$//; $1" sound.sir >damaged.sir
    refuses 1 "$2" suif verify damaged.sir
}

damage 's/f_at\(a, 1, 2\)/f_at(a, 1)/' 'a subscript for each of its dimensions'
damage 's/f_assign\(x,/f_assign(1,/' 'has a target that is no variable'
damage 's/f_op\(power/f_op(not/' 'has the wrong number of operands'
damage 's/f_substring\(s,/f_substring(x,/' 'needs a string'
damage "s/\['10', '20', '20'\]/['10']/" 'has the wrong number of labels'
damage "s/goto\('10'\)/goto('30')/" 'takes a FORMAT for code'
damage "s/f_label\('30'\)/f_label('20')/" 'or code for a FORMAT'
damage "s/here\('20'\)/here('30')/" 'is placed twice'
damage 's/f_action\(read/f_action(assign/' 'has items that its kind does not take'
damage 's/f_names\(x, 16/f_names(x, 160/' 'has a name that is not within its text'
damage 's/f_unit\(program/f_unit(function/' 'is a function with no result'
