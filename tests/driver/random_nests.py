"""Prints a C program of random loop nests, which shows all that each leaves behind."""

import random
import sys

rng = random.Random(int(sys.argv[1]))
INDICES = "ijk"


def subscript(depth):
    if rng.random() < 0.1:
        return str(rng.randrange(2, 5))
    return f"{rng.choice(INDICES[:depth])} + {rng.choice([1, 2, 2, 2, 3])}"


def element(depth):
    array = rng.choice("abcdef")
    if depth > 1 and rng.random() < 0.8:
        row, column = (f"{i} + {rng.choice([1, 2, 2, 2, 3])}" for i in rng.sample(INDICES[:depth], 2))
        return f"{array}[{row}][{column}]"
    return f"{array}[{subscript(depth)}][{subscript(depth)}]"


def operand(depth):
    return rng.choice(["s", "t", "j", "k"]) if rng.random() < 0.08 else element(depth)


def statement(depth, nesting):
    kind = rng.random()
    if kind < 0.2 and depth < 3:
        return loop(depth, nesting)
    if kind < 0.35 and nesting < 2:
        other = f" else {block(depth, nesting + 1)}" if rng.random() < 0.4 else ""
        return f"if ({operand(depth)} % 3) {block(depth, nesting + 1)}{other}"
    if kind < 0.42:
        return f"{{ unsigned u, v = {operand(depth)}; u = v * 5; {element(depth)} += u; }}"
    if kind < 0.44:
        return f"if ({operand(depth)} % 5 == 0) {rng.choice(['continue', 'break'])};"
    target = rng.choice("st") if kind < 0.52 else element(depth)
    return f"{target} = {operand(depth)} * 3 + {rng.choice(['1', operand(depth)])};"


def block(depth, nesting):
    count = rng.choice([1, 1, 2, 2, 3])
    return "{\n" + "\n".join(statement(depth, nesting) for _ in range(count)) + "\n}"


def loop(depth, nesting):
    i = INDICES[depth]
    limit = rng.choice(["n", "m", "n", "m", "4", "g[1]", INDICES[depth - 1] if depth else "n"])
    start = rng.choice(["", "", "int "]) + i
    header = rng.choice(
        [
            f"{start} = 0; {i} < {limit}; {i}++",
            f"{start} = 0; {i} < {limit}; {i}++",
            f"{start} = {limit}; {i} >= 1; {i}--",
            f"{start} = 1; {i} <= {limit}; {i} += 2",
        ]
    )
    is_perfect = depth < 2 and rng.random() < 0.5
    body = loop(depth + 1, nesting) if is_perfect else block(depth + 1, nesting)
    return f"for ({header})\n{body}"


COUNT = 40
print("int printf(const char *, ...);")
print("static unsigned a[9][9], b[9][9], c[9][9], d[9][9], e[9][9], f[9][9];")
print("static int g[2];")
for number in range(COUNT):
    results = rng.choice(["0", "0", "s + 7 * t", "i + 9 * j + 81 * k + s"])
    print(f"static unsigned nest{number}(int n, int m)\n{{")
    print(f"int i = 1, j = 2, k = 3;\nunsigned s = 4, t = 5;\n{loop(0, 0)}\nreturn {results};\n}}")
print("static unsigned (*const nests[])(int, int) = {")
print(", ".join(f"nest{number}" for number in range(COUNT)), "};")
print(f"""static unsigned stir(unsigned (*array)[9], unsigned hash)
{{
    for (int p = 0; p < 81; p++)
        array[p / 9][p % 9] = (hash = hash * 1000003 + array[p / 9][p % 9] + 1) >> 7;
    return hash;
}}
int main(void)
{{
    for (int run = 0; run < {COUNT} * 9; run++) {{
        g[1] = run % 5;
        unsigned result = nests[run / 9](run % 3 * 5 / 2, run / 3 % 3 * 2);
        printf("%d %u %u\\n", run / 9, result, stir(a, stir(b, stir(c, stir(d, stir(e, stir(f, 1)))))));
    }}
    return 0;
}}""")
