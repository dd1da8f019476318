"""random_programs.py LANGUAGE SEED COUNT: writes programs for one of the interpreters in
examples/staging/input, as 0.txt and so on, and cases.h, which lists them for compare.c."""

import json
import random
import sys

language, seed, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
rng = random.Random(seed)
BF_INPUTS = [b"", b"\3\1\2", b"\7\5\2\11\1\4", b"\1\1\6\2\3\3\10\2"]


def bf_code(depth):
    parts = []
    for _ in range(rng.randrange(2, 7)):
        kind = rng.random()
        if kind < 0.3 and depth < 3:
            away = rng.randrange(1, 4)
            body = bf_code(depth + 1)
            drift = body.count(">") - body.count("<") + away
            back = "<" * drift + ">" * -drift
            parts.append(rng.choice([f"[{'>' * away}{body}{back}-]", f"[{body}]", "[-]", "[>]"]))
        else:
            parts.append(rng.choice("++--><.,,x") * rng.choice([1, 1, 1, 2, 5]))
    return "".join(parts)


def bf_rounds(code, data):
    """How often the program goes back to the start of a loop; None if it runs for long, or
    leaves the tape."""
    partner, opened = {}, []
    for at, op in enumerate(code):
        if op == "[":
            opened.append(at)
        elif op == "]":
            partner[at] = opened.pop()
            partner[partner[at]] = at
    tape, head, at, rounds, data = {}, 0, 0, 0, iter(data)
    for _ in range(20000):
        if head < 0:
            return None
        if at == len(code):
            return rounds
        op, cell = code[at], tape.get(head, 0)
        if op in "+-,":
            tape[head] = next(data, 0) if op == "," else (cell + (1 if op == "+" else -1)) % 256
        elif op in "<>":
            head += 1 if op == ">" else -1
        elif op == ("]" if cell else "["):
            at, rounds = partner[at], rounds + (op == "]")
        at += 1
    return None


def bf():
    """One that ends on every input, and whose work depends on it."""
    while True:
        code = ">>>>>>>>," + bf_code(0) + bf_code(0) + ".>.>.<<<."
        rounds = {bf_rounds(code, data) for data in BF_INPUTS}
        if None not in rounds and len(rounds) > 1:
            return code


def stack_value(depth=0):
    kind = rng.random()
    if kind < 0.35 or depth == 3:
        return rng.choice([f"l{rng.choice('aabcde')}", str(rng.randrange(20))])
    if kind < 0.45:
        return f"{stack_value(depth + 1)} d {rng.choice('+*')}"
    operands = f"{stack_value(depth + 1)} {stack_value(depth + 1)}"
    return f"{operands} {rng.choice(['+', '-', '*', '<', '=', 'x -', 'p'])}"


def stack_code(labels, counters):
    parts = []
    for _ in range(rng.randrange(1, 4)):
        kind = rng.random() if len(labels) >= 2 else 1
        if kind < 0.3 and counters:
            top, end, counter = labels.pop(), labels.pop(), counters[0]
            parts.append(
                f"{rng.choice(['la', 'la', '3'])} s{counter} :{top} l{counter} z{end}"
                f" {stack_code(labels, counters[1:])} l{counter} 1 - s{counter} j{top} :{end}"
            )
        elif kind < 0.5:
            other, end = labels.pop(), labels.pop()
            parts.append(
                f"{stack_value()} z{other} {stack_code(labels, counters)} j{end}"
                f" :{other} {stack_value()} {rng.choice(['sb', 'sc', '.', 'r'])} :{end}"
            )
        else:
            parts.append(f"{stack_value()} {rng.choice(['sb', 'sc', 'sd', 'se', '.'])}")
    return " ".join(parts)


def stack():
    """Loops count down in registers of their own, and a value stays on the stack throughout."""
    labels = list("ABCDEFGHIJKL")
    return f"la {stack_code(labels, 'fgh')} {stack_code(labels, 'fgh')} lb + lc * ld - le + r"


def match():
    atoms = ["a", "a", "b", "b", "c", ".", "[ab]", "[bc]"]
    body = "".join(
        rng.choice(atoms) + rng.choice(["", "", "", "*", "*", "+", "?"])
        for _ in range(rng.randrange(2, 8))
    )
    return rng.choice(["", "^"]) + body + rng.choice(["", "$"])


with open("cases.h", "w", encoding="ascii") as cases:
    for number in range(count):
        program = {"bf": bf, "stack": stack, "match": match}[language]()
        with open(f"{number}.txt", "w", encoding="ascii") as file:
            file.write(program)
        print(f"CASE(special_{number}, {json.dumps(program)})", file=cases)
for number, data in enumerate(BF_INPUTS if language == "bf" else []):
    with open(f"{number}.in", "wb") as file:
        file.write(data)
