#!/usr/bin/env bash
# JSON and YAML files as input and output, and as other programs read and write them.
example=$(cd "$(dirname "$0")/../.." && pwd)/examples/json-script
# shellcheck source=tests/driver/harness.sh
source "$(dirname "$0")/harness.sh"

# The example is a pass between two runs, and its result is a program that works.
suif run "$example/average.c" --to json -o - | python3 "$example/check_division.py" |
    suif run - --from json -o checked.c
cc checked.c -o checked
./checked >out
diff - out <<'END'
3
cannot divide 12 by zero
0
1.5
END

suif run loops.c -o a.suif
for kind in json yaml YML; do
    suif run a.suif -o a.$kind
    suif run a.$kind -o b.suif
    cmp a.suif b.suif
done
for kind in json yaml; do
    suif dump loops.c --format $kind | cmp - a.$kind
    suif dump a.suif --format $kind --only main >main.$kind
    suif dump loops.c --format $kind --only main | cmp - main.$kind
done

# One definition comes with what it refers to, and with no other body.
python3 - <<'END'
import json
part = json.load(open("main.json"))
objects = {item["id"]: item for item in part["objects"]}
assert objects[objects[part["root"]]["fields"]["symbol"]["ref"]]["fields"]["name"] == "main"
assert [item["id"] for item in objects.values() if "body" in item["fields"]
        and item["tag"].endswith("/procedure_definition")] == [part["root"]]
END

# Other layouts, orders and ids are the same program. PyYAML writes aliases for shared values.
suif run "$example/average.c" -o a.suif
suif run a.suif -o a.json
suif run a.suif -o a.yaml
python=python3
python3 -c 'import yaml' 2>/dev/null || python=/usr/bin/python3 # where python3-yaml installs
$python - <<'END'
import json, yaml
program = json.load(open("a.json"))
assert yaml.safe_load(open("a.yaml")) == program
shared = {}
def renumber(link):
    for key in {"id", "root", "own", "ref"} & link.keys():
        link[key] = 5 - 7 * link[key]
    return shared.setdefault(link["ref"], link) if "ref" in link else link
program = json.load(open("a.json"), object_hook=renumber)
program["objects"].reverse()
program["classes"].reverse()
yaml.safe_dump(program, open("aliased.yaml", "w"))
del program["classes"]
json.dump(program, open("sorted.json", "w"), indent="\t", sort_keys=True)
END
has aliased.yaml '*id001'
unexpand -t 2 --first-only aliased.yaml >tabs.yaml
has tabs.yaml $'\t'
for file in aliased.yaml tabs.yaml sorted.json; do
    suif run $file -o b.suif
    cmp a.suif b.suif
done

echo '{"format": "suif", "version": 1, "root": 0, "objects": [{"id": 0, "tag": "azot/symbol_table"}]}' >part.json
refuses 1 'holds a symbol_table, not a program' suif verify part.json
sed 's/"symbols": {"own": [0-9]*}/"symbols": {"own": -1}/' a.json >wrong.json
refuses 1 "object 0, field 'symbols': dangling id" suif run wrong.json -o never.c
[[ ! -e never.c ]]
