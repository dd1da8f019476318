#!/usr/bin/env bash
# --format html: what goes into a page and what stays out. tests/browser/ tries the page itself.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/driver/harness.sh
source "$here/../driver/harness.sh"

# section NAME PAGE: decodes it into the file NAME.
section() {
    sed -n "s|^<script type=\"application/octet-stream\" id=\"data-$1\">\(.*\)</script>|\1|p" "$2" |
        base64 -d >"$1"
}

# unpack INPUT [OPTION]...
unpack() {
    suif dump "$@" -o page.html
    section sources page.html
    section strings page.html
}

cat >a.c <<'END'
double grid[1000][1000];
void fill(void)
{
    for (int i = 0; i < 1000; i++)   for (int j = 0; j < 1000; j++) grid[i][j] = j;
}
int other(void) { return 987654; }
END
suif run a.c -o a.suif

# The ways to ask for it agree.
suif dump a.suif --format html >one.html
suif dump a.suif -o two.HTML
suif run a.c -o three.html
cmp one.html two.HTML
cmp one.html three.html
has one.html "default-src 'none'"
lacks one.html unsafe-inline
refuses 1 "did you mean 'other'" suif dump a.suif --only othre -o page.html
refuses 2 html suif dump a.suif --format htlm

unpack a.suif
has sources 'i++)   for'
has strings 'its iterations are independent' 987654
lacks strings omp_
unpack a.suif --only fill --set html.min-work=100000000
has strings unprofitable
lacks strings 987654
unpack a.suif --set html.verdicts=false
lacks strings 'its iterations are independent'

# An IR file cannot name a file into the page, nor try several hashes for one.
echo 'int pin = 4711;' >secret.c
suif run secret.c -o secret.json
suif run a.c -o a.json
right=$(grep -o '[0-9a-f]\{16\} secret.c' secret.json)
sed 's/a\.c/secret.c/g' a.json >forged.json
unpack forged.json
has strings 'has changed since it was read'
lacks sources 4711
sed "s/[0-9a-f]\{16\} secret.c/$right/" forged.json >knowing.json
unpack knowing.json
has sources 4711
sed -e "s|\([0-9a-f]\{16\} secret.c\)|\1\\\\n${right/ / ./}|" \
    -e '/load_constant/s|"secret.c"|"./secret.c"|' forged.json >guessing.json
has guessing.json "${right/ / ./}" '"./secret.c"'
unpack guessing.json
lacks sources 4711

# Nor can a line marker, even through a link.
echo 'password 4711' >credentials
ln -s credentials link.h
printf '# 1 "link.h" 1\nint x;\n# 3 "marked.c" 2\n' >marked.c
unpack marked.c
has strings 'its name is not that of a C or Fortran file'
lacks sources 4711

echo '/* later */' >>a.c
unpack a.suif
has strings 'has changed since it was read'
lacks sources later
