# shellcheck shell=bash
# Sourced by each test, whose arguments are the command and a folder to work in. Gives the checks of
# the driver's tests, and names this folder and the top of the sources.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck disable=SC2034
top=$here/../..
# shellcheck source=tests/driver/harness.sh
source "$here/../driver/harness.sh"
