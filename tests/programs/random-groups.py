#!/usr/bin/env python3
"""Checks the reader's layout of random structs and unions against the compiler's.

The compiler runs a program that prints each size, alignment and offset. The reader must then accept
the same declarations with a static assertion of every one.

  random-groups.py SUIF SEED WORK_FOLDER
"""

import os
import random
import subprocess
import sys
from pathlib import Path

GROUP_COUNT = 600
INTEGERS = {"_Bool": 1, "char": 8, "unsigned char": 8, "short": 16, "int": 32, "unsigned": 32,
            "long long": 64, "enum small": 8, "enum plain": 32}
OTHERS = ["float", "double", "long double", "void *", "_Complex float", "loose", "tight", "vector",
          "_Atomic long long"]
PRELUDE = """enum __attribute__((packed)) small { SMALL = 200 };
enum plain { PLAIN };
typedef short loose __attribute__((aligned(8)));
typedef long long tight __attribute__((aligned(2)));
typedef float vector __attribute__((vector_size(16)));
"""


def attributes(dice: random.Random, *others: str) -> str:
    choices = ["packed", f"aligned({1 << dice.randrange(6)})", *others]
    return "".join(f" __attribute__(({each}))" for each in choices if dice.random() < 0.15)


def member(dice: random.Random, name: str, groups: list[str]) -> tuple[str, bool]:
    """A declaration, and whether it has an offset in bytes."""
    if dice.random() < 0.45:
        base, bits = dice.choice(list(INTEGERS.items()))
        width = dice.randint(1, bits) if dice.random() < 0.85 else 0
        shown = name if width and dice.random() < 0.85 else ""
        return f"{base} {shown} : {width}{attributes(dice)};", False
    base = dice.choice(groups[:40] if groups and dice.random() < 0.2 else [*INTEGERS, *OTHERS])
    brackets = f"[{dice.randrange(4)}]" if base != "loose" and dice.random() < 0.2 else ""
    return f"{base} {name}{brackets}{attributes(dice)};", True


def generate(dice: random.Random) -> tuple[str, list[str]]:
    """Declarations, and constant expressions about them."""
    text, questions = PRELUDE, []
    groups: list[str] = []
    for number in range(GROUP_COUNT):
        group = f"{'union' if dice.random() < 0.15 else 'struct'} g{number}"
        members = [member(dice, f"m{i}", groups) for i in range(dice.randint(1, 7))]
        body = " ".join(declaration for declaration, _ in members)
        line = f"{group} {{ {body} }}{attributes(dice, 'ms_struct')};\n"
        if dice.random() < 0.25:
            line = f"#pragma pack(push, {1 << dice.randrange(5)})\n{line}#pragma pack(pop)\n"
        text += line
        groups.append(group)
        questions += [f"sizeof({group})", f"_Alignof({group})"]
        questions += [f"__builtin_offsetof({group}, m{i})"
                      for i, (_, has_offset) in enumerate(members) if has_offset]
    return text, questions


def main(suif: str, seed: str, folder: str) -> int:
    work = Path(folder)
    work.mkdir(parents=True, exist_ok=True)
    compiler = [os.environ.get("CC", "cc"), "-w", "-Wno-packed-bitfield-compat"]
    text, questions = generate(random.Random(int(seed)))
    (work / "ask.c").write_text(
        f"#include <stdio.h>\n{text}size_t answers[] = {{{', '.join(questions)}}};\n"
        f'int main(void) {{ for (int i = 0; i < {len(questions)}; i++)'
        ' printf("%zu ", answers[i]); }\n')
    subprocess.run([*compiler, work / "ask.c", "-o", work / "ask"], check=True)
    answers = subprocess.check_output([work.absolute() / "ask"], text=True).split()
    text += "".join(f'_Static_assert({question} == {answer}, "{question} is {answer}");\n'
                    for question, answer in zip(questions, answers, strict=True))
    (work / "check.c").write_text(text)
    # The printed groups must have those layouts too.
    return (subprocess.call([suif, "run", work / "check.c", "-o", work / "printed.c"])
            or subprocess.call([*compiler, "-fsyntax-only", work / "printed.c"]))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
