"""Runs one code block of a page, as its mark says. CONTRIBUTING.md lists the marks."""

import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from pages import Block


class Failure(Exception):
    pass


@dataclass
class Reader:
    """Someone with an installed suif, in a folder with the manual's inputs and the examples."""

    folder: Path
    environment: dict[str, str]

    def run(self, script: str) -> str:
        result = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=300,
            check=False,
        )
        if result.returncode != 0:
            raise Failure(f"status {result.returncode}, after:\n{result.stdout[-2000:]}")
        return result.stdout


def is_shown_by(output: str, shown: str) -> bool:
    """A line of dots stands for any lines, and dots within a line for any part of it."""
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in shown.splitlines()
    )
    return bool(re.fullmatch(pattern, "".join(f"{line.rstrip()}\n" for line in output.splitlines())))


def holds(text: str, excerpt: str) -> bool:
    """Ignores white space. Dots stand for anything."""
    rest = "".join(text.split())
    parts = "".join(excerpt.split()).split("...")
    for part in parts:
        if part not in rest:
            return False
        rest = rest[rest.index(part) + len(part) :]
    return any(parts)


def run_session(reader: Reader, block: Block) -> None:
    steps = re.findall(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE)
    if not block.text.startswith("$ "):
        raise Failure("a console block starts with '$ '")
    script = "set +e\n" + "".join(f"{command}printf '\\036%d\\036' $?\n" for command, _ in steps)
    results = reader.run(script).split("\x1e")
    statuses = ["0"] * (len(steps) - 1) + [block.argument or "0"]
    if len(results) != 2 * len(steps) + 1:
        raise Failure("the shell ended early")
    for (command, shown), wanted, output, status in zip(steps, statuses, results[::2], results[1::2]):
        if status != wanted or not is_shown_by(output, shown):
            raise Failure(f"{command.strip()}\ngives status {status}, and:\n{output[-2000:]}")


def find_in_file(reader: Reader, block: Block) -> None:
    path = reader.folder / block.argument
    if not holds(path.read_text(encoding="utf-8"), block.text):
        raise Failure(f"this is not in {block.argument}")


def find_in_output(reader: Reader, block: Block) -> None:
    output = reader.run(block.argument)
    if not holds(output, block.text):
        raise Failure(f"this is not in the output:\n{output[-2000:]}")


def compare_columns(reader: Reader, block: Block) -> None:
    before = (reader.folder / block.name).read_text(encoding="utf-8")
    after = reader.run(block.argument)
    lines = block.text.splitlines()
    for column in range(max(map(len, lines), default=0)):
        left = "\n".join(line[:column] for line in lines)
        right = "\n".join(line[column:] for line in lines)
        if holds(before, left) and holds(after, right):
            return
    raise Failure(f"these are not {block.name} and the output:\n{after[-2000:]}")


def save_and_run(reader: Reader, block: Block) -> None:
    path = reader.folder / block.name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(block.text, encoding="utf-8")
    reader.run(block.argument)


def compile_fragment(reader: Reader, block: Block) -> None:
    """With parameters, the block is the body of a function that has them."""
    code = f"void fragment({block.argument}) {{\n{block.text}}}\n" if block.argument else block.text
    flags = "-std=c11 -Wall -Wno-unused -Werror -fsyntax-only -I ~/.local/include -include ~/all.h"
    reader.run(f"cc {flags} -x c - <<<{shlex.quote(code)}")


ACTIONS = {
    "status": run_session,
    "from": find_in_file,
    "output": find_in_output,
    "columns": compare_columns,
    "save": save_and_run,
    "compile": compile_fragment,
}


def run_block(reader: Reader, block: Block) -> None:
    if block.mark and block.mark != "compile" and not block.argument:
        raise Failure(f"the mark '{block.mark}' needs something after its colon")
    if block.mark == "skip":
        return
    if block.mark in ACTIONS:
        ACTIONS[block.mark](reader, block)
    elif block.mark:
        raise Failure(f"there is no mark '{block.mark}'")
    elif block.language == "sh":
        reader.run(block.text)
    elif block.language == "console":
        run_session(reader, block)
    else:
        raise Failure("this block is not run; give it one of the marks in CONTRIBUTING.md")
