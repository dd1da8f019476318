"""What the public headers declare, a line for each name, as the C compiler sees them."""
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

LAYERS = ("sty", "zot", "pyg", "suif", "passes")
# It serves inline accessors alone, and SUIF_PLUGIN_ABI covers it.
UNPROMISED = "zot/layout.h"
NOISE = re.compile(
    r'__attribute__ *\(\((?:[^()]|\([^()]*\))*\)\)|__asm__\((?:"(?:[^"\\]|\\.)*"|\s)*\);')
# The last word of a parameter, or the name of one that points to a function.
PARAMETER_NAME = re.compile(r"(?<=[\w*]) ?\b(?<![(,])(?<!, )\w+(?=[,)])")


def run(*command: str | Path, text: str | None = None) -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def split(text: str) -> Iterator[str]:
    """The declarations of a file or a struct. A function's definition loses its body."""
    depth = start = opening = 0
    for mark in re.finditer(r"[{};]", text):
        if mark[0] == "{":
            opening = mark.start() if depth == 0 else opening
            depth += 1
        elif mark[0] == "}":
            depth -= 1
            if depth == 0 and text[start:opening].rstrip().endswith(")"):
                yield text[start:opening].strip()
                start = mark.end()
        elif depth == 0:
            yield text[start:mark.start()].strip()
            start = mark.end()


def unnamed(declaration: str) -> str:
    """Less the names of its parameters, which callers do not rely on."""
    head, parameters = re.fullmatch(r"(.*?(?:\(\*\w+\))?)(\((?!\*).*)?", declaration).groups("")
    return head + PARAMETER_NAME.sub("", parameters)


def members(body: str) -> Iterator[str]:
    for member in split(body):
        if "(" in member or "{" in member:
            yield unnamed(member)
            continue
        first, *others = member.split(",")
        base = re.sub(r"\**\w+(\[.*\])?$", "", first)
        yield first
        yield from (base + other.strip() for other in others)


class Headers:
    def __init__(self, compiler: str, source: Path, build: Path) -> None:
        written = [source / layer / "include" for layer in LAYERS]
        folders = written + [build / layer / "include" for layer in LAYERS]
        self.names = {str(path): path.relative_to(folder).as_posix()
                      for folder in folders for path in sorted(folder.glob("*/*.h"))}
        self.generated = {path for path in self.names if Path(path).parents[1] not in written}
        self.compile = [compiler, "-std=c11", *(f"-I{folder}" for folder in folders)]
        self.includes = "".join(f"#include <{name}>\n" for name in self.names.values())
        self.lines: set[str] = set()
        self.symbols: set[str] = set()  # those that the library must export
        self.numbers: dict[str, str] = {}  # the start of a line, and the C expression that ends it
        for path, text in self.preprocess().items():
            self.read(path, text)
        self.evaluate()

    def preprocess(self) -> dict[str, str]:
        """The text of each header. Only the public folders are searched, as for a user."""
        texts: dict[str, list[str]] = {path: [] for path in self.names}
        current: list[str] = []
        for line in run(*self.compile, "-E", "-dD", "-xc", "-", text=self.includes).splitlines():
            if marker := re.match(r'# \d+ "(.*)"', line):
                current = texts.get(marker[1], [])
            else:
                current.append(line)
        return {path: "\n".join(lines) for path, lines in texts.items()}

    def read(self, path: str, text: str) -> None:
        lines = [f"header <{self.names[path]}>"]
        for name, parameters in re.findall(r"^#define (\w+)(\(.*?\))?", text, re.M):
            if not name.endswith("_H"):
                lines.append(f"macro {name}" + re.sub(r"\w+", "_", parameters))
        code = " ".join(NOISE.sub("", re.sub(r"^#.*", "", text, flags=re.M)).split())
        is_promised = self.names[path] != UNPROMISED
        for declaration in split(code.replace("( ", "(").replace("_Bool", "bool")):
            lines += self.describe(declaration, is_promised and path not in self.generated)
        if is_promised:
            self.lines.update(lines)

    def describe(self, declaration: str, has_fixed_numbers: bool) -> Iterator[str]:
        if found := re.fullmatch(r"(?:typedef )?enum ?\w* ?\{(.*)\} ?(\w*)", declaration):
            if found[2]:
                yield f"type enum {found[2]}"
            for name in re.findall(r"(?:^|,) *([A-Z]\w*)", found[1]):
                if has_fixed_numbers and name != "SUIF_TYPE_COUNT":
                    self.numbers[f"constant {name} ="] = name
                else:
                    yield f"constant {name}"
        elif found := re.fullmatch(r"(?:typedef )?(struct|union) ?(\w*) ?\{(.*)\} ?(\w*)",
                                   declaration):
            name = found[4] or found[2]
            yield f"type {found[1]} {name}"
            for index, member in enumerate(members(found[3])):
                if member.startswith("void *reserved["):
                    self.numbers[f"size {name} ="] = f"sizeof({name})"
                else:
                    yield f"member {name} {index}: {member}"
        elif found := re.fullmatch(r"typedef (struct) (\w+) \2", declaration):
            yield f"type {found[1]} {found[2]}"
        elif declaration.startswith("typedef "):
            yield "type " + unnamed(declaration.removeprefix("typedef "))
        elif declaration.startswith("extern "):
            self.symbols.add(declaration.split()[-1])
            yield "variable " + declaration.removeprefix("extern ")
        elif declaration.startswith("static inline "):
            yield "inline " + unnamed(declaration.removeprefix("static inline "))
        elif declaration:
            self.symbols.add(re.search(r"(\w+)\(", declaration)[1])
            yield "function " + unnamed(declaration)

    def evaluate(self) -> None:
        prints = "".join(f'printf("{start} %lld\\n", (long long){expression});\n'
                         for start, expression in self.numbers.items())
        program = f"#include <stdio.h>\n{self.includes}int main(void) {{ {prints} }}\n"
        with tempfile.TemporaryDirectory() as folder:
            run(*self.compile, "-xc", "-", "-o", f"{folder}/numbers", text=program)
            self.lines.update(run(f"{folder}/numbers").splitlines())
