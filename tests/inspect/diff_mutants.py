"""diff_mutants.py FILE.json COUNT SEED: `suif diff` must find the file equal to itself renumbered,
and must explain each of COUNT changes to a single brick."""
import json
import random
import subprocess
import sys

path, count, seed = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
random.seed(seed)
with open(path) as source:
    program = json.load(source)
objects = program["objects"]
by_id = {each["id"]: each for each in objects}
POSITIONS = {"file", "line", "column", "sources"}


def kind(each):
    return each["tag"].rsplit("/", 1)[-1]


def compare(other):
    with open("mutant.json", "w") as out:
        out.write(json.dumps(other))
    return subprocess.run(["suif", "diff", path, "mutant.json"], capture_output=True, text=True,
                          errors="replace", check=False)


def renumbered():
    """New ids, a new order of objects, classes, interned types and temporaries, and new lines."""
    ids = dict(zip(by_id, random.sample(list(by_id), len(by_id))))
    copy = json.loads(json.dumps(program), object_hook=lambda value: {
        key: ids[item] if key in ("id", "ref", "own", "root") and isinstance(item, int) else item
        for key, item in value.items()})
    copies = {each["id"]: each for each in copy["objects"]}

    def floats(link):
        each = copies[link["own"]]
        fields = each["fields"]
        if kind(each) in ("variable_symbol", "code_label_symbol"):
            return fields["name"][-1:].isdigit() and not fields["line"]
        return kind(each) in ("pointer_type", "qualified_type", "c_procedure_type")

    for each in copy["objects"]:
        for entries in each["fields"].values() if kind(each) == "symbol_table" else []:
            places = [i for i, link in enumerate(entries) if floats(link)]
            for i, link in zip(places, random.sample([entries[i] for i in places], len(places))):
                entries[i] = link
                if copies[link["own"]]["fields"]["name"]:
                    copies[link["own"]]["fields"]["name"] += "00"
        if each["fields"].get("line"):
            each["fields"]["line"] += 5
    random.shuffle(copy["objects"])
    random.shuffle(copy["classes"])
    return copy


def changed(value):
    """Another value of the same kind, or None."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if isinstance(value, str):
        return value + "x"
    if isinstance(value, list) and value:
        i = random.randrange(len(value))
        item = changed(value[i])
        return None if item is None else value[:i] + [item] + value[i + 1:]
    if isinstance(value, dict) and "bits" in value:
        return {"bits": value["bits"] + "00"}
    if isinstance(value, dict) and "ref" in value:
        old = by_id[value["ref"]]
        others = [each for each in objects if each["tag"] == old["tag"] and each is not old]
        namesakes = [each for each in others if each["fields"].get("name") == old["fields"].get("name")]
        return {"ref": random.choice(namesakes or others)["id"]} if others else None
    return None


def explains(text):
    return any(line[:1] in "+-" or "system headers" in line for line in text.splitlines() if line)


result = compare(renumbered())
assert result.returncode == 0 and not result.stdout, result
enums = {(cls["tag"], field["name"]): field["values"]
         for cls in program["classes"] for field in cls["fields"] if "values" in field}
done = refused = 0
while done < count:
    victim = random.choice(objects)
    name = random.choice(list(victim["fields"]))
    if name in POSITIONS or (kind(victim) == "file_block" and name in ("name", "macros")):
        continue
    old = victim["fields"][name]
    values = next((values for (tag, field), values in enums.items()
                   if field == name and victim["tag"].startswith(tag)), None)
    new = random.choice(values) if values else changed(old)
    if new is None or new == old:
        continue
    victim["fields"][name] = new
    result = compare(program)
    victim["fields"][name] = old
    assert result.returncode == 1, (victim, name, new, result)
    assert result.stderr or explains(result.stdout), (victim, name, new, result)
    refused += bool(result.stderr)
    done += 1
assert refused < count / 4, f"{refused} of {count} mutants could not be read"
