#!/usr/bin/env python3
"""A pass over the JSON form: turns `a / b` on ints into `checked_divide(a, b)`."""
import json
import sys
from typing import Any, Iterator

Object = dict[str, Any]

program: Object = json.load(sys.stdin)
objects: dict[int, Object] = {item["id"]: item for item in program["objects"]}
last_id: int = max(objects)


def fields(link: dict[str, int]) -> Object:
    (target,) = link.values()
    return objects[target]["fields"]


def each(name: str, start: int = program["root"]) -> Iterator[Object]:
    """The objects of a class, or of its subclasses, under `start`."""
    pending = [start]
    while pending:
        item = objects[pending.pop()]
        if name in item["tag"].split("/"):
            yield item
        for value in item["fields"].values():
            links = value if isinstance(value, list) else [value]
            pending += [link["own"] for link in links if isinstance(link, dict) and "own" in link]


def add(tag: str, **values: Any) -> int:
    """Appends an object. The fields that are left out take their defaults."""
    global last_id
    last_id += 1
    objects[last_id] = {"id": last_id, "tag": tag, "fields": values}
    program["objects"].append(objects[last_id])
    return last_id


def pointer_to(target: dict[str, int]) -> dict[str, int]:
    for item in each("pointer_type"):
        if item["fields"]["target"] == target:
            return {"ref": item["id"]}
    pointer = add("azot/sto/type/data_type/pointer_type", target=target)
    fields(objects[program["root"]]["fields"]["symbols"])["types"].append({"own": pointer})
    return {"ref": pointer}


helper = next((s for s in each("procedure_symbol") if s["fields"]["name"] == "checked_divide"), None)
if helper is None:
    sys.exit("check_division.py: the program must declare int checked_divide(int, int)")
pointer = pointer_to(helper["fields"]["type"])

for procedure in list(each("procedure_definition")):
    if procedure["fields"]["symbol"] == {"ref": helper["id"]}:
        continue
    for division in list(each("divide", procedure["id"])):
        values = division["fields"]
        if fields(values["type"])["name"] != "int":
            continue
        callee = add("azot/szot/instruction/load_address_instruction",
                     symbol={"ref": helper["id"]}, type=pointer)
        division["tag"] = "azot/szot/instruction/call_instruction"
        values["callee"] = {"own": callee}
        values["arguments"] = [values.pop("left"), values.pop("right")]

json.dump(program, sys.stdout)
