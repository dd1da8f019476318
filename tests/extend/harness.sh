# shellcheck shell=bash
# The driver's harness, with this suite's inputs. The third argument is the folder of the plugins.
suite=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/driver/harness.sh
source "$suite/../driver/harness.sh"
cp "$suite"/inputs/* .
unset SUIF_PLUGIN_PATH

# shellcheck disable=SC2034
forms=(suif sir json yaml)

# runs FILE.c OUTPUT: the program must print that.
runs() {
    cc -w "$1" -o program
    [[ $(./program 2>/dev/null) == "$2" ]] || fail "$1 does not print '$2'"
}
