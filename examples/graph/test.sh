#!/bin/sh
# usage: test.sh METRO
set -eux
rm -f city.zot
"$1" city.zot Harbour Market 4
"$1" city.zot Market Castle 3
"$1" city.zot Castle Harbour 9
"$1" city.zot >city.txt
diff - city.txt <<'END'
Harbour: Market (4 min) Castle (9 min)
Market: Harbour (4 min) Castle (3 min)
Castle: Market (3 min) Harbour (9 min)
END
