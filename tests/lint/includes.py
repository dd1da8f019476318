#!/usr/bin/env python3
"""Fails if includes form a cycle, of files or of folders, or if one reaches by a relative path out
of its layer or its family of passes. The build keeps the other includes to the order of the layers.
"""
import graphlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

TOPS = ("sty", "zot", "pyg", "suif", "passes", "driver")
Edge = tuple[Path, Path]


def family(path: Path) -> tuple[str, ...]:
    return path.parts[:2] if path.parts[0] == "passes" else path.parts[:1]


def offered_as(path: Path) -> str | None:
    """What stands between < and > for a header in an include/ or internal/ folder."""
    return "/".join(path.parts[-2:]) if path.parent.parent.name in ("include", "internal") else None


def find_includes(files: list[Path]) -> tuple[list[Edge], list[Edge]]:
    """Those in quotes, and those in angle brackets."""
    # An internal header is found before the public one that it extends.
    internal_last = sorted(files, key=lambda path: "internal" in path.parts)
    headers = {offered_as(path): path for path in internal_last}
    quoted, angled = [], []
    for path in files:
        text = path.read_text()
        for name in re.findall(r"^#include_next <(.*)>", text, re.M):
            angled.append((path, Path(path.parts[0], "include", name)))
        for mark, name in re.findall(r'^#include ([<"])(.*?)[>"]', text, re.M):
            target = Path(os.path.normpath(path.parent / name))
            if mark == '"' and target.exists():
                quoted.append((path, target))
            elif mark == "<" and name in headers:
                angled.append((path, headers[name]))
    return quoted, angled


def cycle_in(edges: list[Edge]) -> Iterator[str]:
    sorter: graphlib.TopologicalSorter[Path] = graphlib.TopologicalSorter()
    for user, used in edges:
        sorter.add(used, user)
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        yield "error: a cycle of includes: " + " -> ".join(map(str, error.args[1]))


def main() -> int:
    files = [path for top in TOPS for path in sorted(Path(top).rglob("*.[chly]"))]
    quoted, angled = find_includes(files)
    faults = [f"{user}: error: {used} is private to {'/'.join(family(used))}"
              for user, used in quoted if family(user) != family(used)]
    faults += cycle_in(quoted + angled)
    faults += cycle_in([(a.parent, b.parent) for a, b in quoted if a.parent != b.parent])
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
