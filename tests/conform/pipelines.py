"""Seeded random pipelines, for conform.py."""

import random

# The passes that promise to change nothing that a program does.
PASSES = (
    "lower-c", "to-instructions", "to-cfg", "to-statements", "flatten", "build-trees", "to-ssa",
    "from-ssa", "layout", "single-return", "single-call", "single-declarator", "single-assignment",
    "normalize-loops", "outline-loops", "inline", "fold", "sccp", "copy-prop", "cse", "dce",
    "simplify-cfg", "strip-annotes", "gc-symbols",
)
SHORTEST, LONGEST = 2, 10


def random_pipelines(seed: int, program: str, count: int) -> list[list[str]]:
    """Each program gets pipelines of its own, the same on every run and machine."""
    chance = random.Random(f"{seed} {program}")
    return [chance.choices(PASSES, k=chance.randint(SHORTEST, LONGEST)) for _ in range(count)]
