#!/usr/bin/env python3
"""Compares what a build offers with the lists of what is promised, or adds to those lists."""
import argparse
import re
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

sys.dont_write_bytecode = True
from headers import Headers, run

HERE = Path(__file__).resolve().parent
# Each plugin defines it.
NOT_EXPORTED = {"suif_plugin_register"}


def schema_lines(build: Path) -> Iterator[str]:
    for path in (build / "share/suif/schemas").glob("*.yaml"):
        schema = yaml.load(path.read_text(), yaml.BaseLoader)
        yield f"dialect {schema['dialect']}"
        for cls in schema["classes"]:
            yield f"class {cls['name']} extends {cls.get('extends', 'nothing')}"
            for name in cls.get("properties", []):
                yield f"class {cls['name']} has {name}"
            for field in cls.get("fields", []):
                name = f"{cls['name']}.{field['name']}"
                marks = [mark for mark in ("list", "optional") if field.get(mark) == "true"]
                words = [field["kind"], field.get("class"), *marks]
                yield f"field {name}: {' '.join(filter(None, words))}"
                yield f"default {name}: {field.get('default', 'none')}"
                for index, value in enumerate(field.get("values", [])):
                    yield f"value {name} {index}: {value}"


def pass_lines(suif: Path) -> Iterator[str]:
    for name in re.findall(r"^\S+", run(suif, "list", "properties"), re.M):
        yield f"property {name}"
    for name in re.findall(r"^\S+", run(suif, "list", "passes"), re.M):
        yield f"pass {name}"
        description = run(suif, "describe", name)
        for key, words in re.findall(r"^  (format|extensions|generates): +(.*)", description, re.M):
            yield from (f"pass {name} {key} {word}" for word in words.split())
        for option, values, default in re.findall(r"^  --set (\S+?)=(\S+)(?: \(default: (.*)\))?",
                                                  description, re.M):
            yield f"default {name} {option}: {default or 'none'}"
            yield from (f"option {name} {option}={value}" for value in values.split("|"))


def flag_lines(command: str, help_text: str) -> Iterator[str]:
    for short, flag, value in re.findall(r"^  (?:(-\w), )?(-[\w-]+)([ =][A-Z])?", help_text, re.M):
        for spelling in filter(None, (short, flag)):
            yield f"flag {command} {spelling}{' VALUE' if value else ''}"


def command_lines(suif: Path) -> Iterator[str]:
    overview = run(suif, "--help")
    yield from flag_lines("suif", overview)
    for name in re.findall(r"^  (?!suif)([a-z-]+)", overview.split("options:")[0], re.M):
        yield f"subcommand {name}"
        yield from flag_lines(f"suif {name}", run(suif, name, "--help"))


def export_faults(headers: Headers, library: Path) -> Iterator[str]:
    """The library exports what the headers declare, and no more. Names in `_` are the tools'."""
    table = run("nm", "-D", "--defined-only", library)
    exported = set(re.findall(r" ([a-z]\w*)$", table, re.M))
    for name in sorted(headers.symbols - exported - NOT_EXPORTED):
        yield f"declared, but not exported: {name}"
    for name in sorted(exported - headers.symbols):
        yield f"exported, but in no public header: {name}"


def compare(path: Path, offered: set[str], extends: bool, abi: str | None) -> Iterator[str]:
    """With `abi`, the list holds only for that version, which is one of its lines."""
    promised = set(path.read_text().splitlines()) if path.exists() else set()
    loss = "gone or changed"
    if abi:
        loss = "changed for compiled plugins, so raise SUIF_PLUGIN_ABI"
        offered = offered | {f"ABI {abi}"}
        promised = promised if f"ABI {abi}" in promised else set()
    if struct.calcsize("P") != 8:  # the sizes are those of 64-bit machines
        sizes = {line for line in promised if line.startswith("size ")}
        offered = {line for line in offered if not line.startswith("size ")} | sizes
    yield from (f"{loss}: {line}" for line in sorted(promised - offered))
    if extends:
        path.write_text("".join(f"{line}\n" for line in sorted(promised | offered)))
    else:
        yield from (f"new, so run ./dev api: {line}" for line in sorted(offered - promised))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder that holds a finished build")
    parser.add_argument("--extend", action="store_true", help="add what is new; never removes")
    parser.add_argument("--lists", type=Path, default=HERE / "promised", help="their folder")
    parser.add_argument("--source", type=Path, default=HERE.parents[1], help="the project's root")
    parser.add_argument("--compiler", default="cc")
    options = parser.parse_args()
    build = options.build.resolve()
    headers = Headers(options.compiler, options.source.resolve(), build)
    suif = build / "bin/suif"
    offers = {"c": headers.lines, "abi": headers.layout, "schemas": set(schema_lines(build)),
              "command": {*pass_lines(suif), *command_lines(suif)}}
    faults = list(export_faults(headers, build / "lib/libsuif.so"))
    for name, offered in offers.items():
        faults += compare(options.lists / f"{name}.txt", offered, options.extend,
                          headers.plugin_abi if name == "abi" else None)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
