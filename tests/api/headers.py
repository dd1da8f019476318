"""What the public headers declare, a line for each name, as the C compiler sees them."""
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

LAYERS = ("sty", "zot", "pyg", "suif", "passes")
# It serves inline accessors alone.
UNPROMISED = "zot/layout.h"
# Counts, limits and versions, whose values may rise.
VARYING = {"STY_INT_MAX_BITS", "STY_POOL_SIZES", "SUIF_LAST_HOLE", "SUIF_PLUGIN_ABI",
           "SUIF_TYPE_COUNT", "ZOT_FORMAT_VERSION", "ZOT_MAX_DEPTH", "ZOT_MAX_FIELDS"}
# Users may fill these by position, so they gain no members.
CLOSED = {"sty_int", "sty_position", "suif_edge", "suif_limits", "suif_numbers", "suif_range",
          "zot_brick"}
PRIVATE = "private"  # stands, as a member, for the comment that says so of the later ones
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
        self.lines: set[str] = set()  # what source code relies on
        self.layout: set[str] = set()  # what compiled code relies on besides
        self.plugin_abi = ""
        self.symbols: set[str] = set()  # those that the library must export
        # Where a line goes, its start, and the C expression that ends it.
        self.numbers: list[tuple[set[str], str, str]] = []
        for path, text in self.preprocess().items():
            self.read(path, text)
        self.evaluate()

    def preprocess(self) -> dict[str, str]:
        """The text of each header. Only the public folders are searched, as for a user."""
        texts: dict[str, list[str]] = {path: [] for path in self.names}
        current: list[str] = []
        text = run(*self.compile, "-E", "-dD", "-C", "-xc", "-", text=self.includes)
        text = re.sub(r"/\* (All|The rest) is private\. \*/", f"{PRIVATE};", text)
        for line in re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.S).splitlines():
            if marker := re.match(r'# \d+ "(.*)"', line):
                current = texts.get(marker[1], [])
            else:
                current.append(line)
        return {path: "\n".join(lines) for path, lines in texts.items()}

    def read(self, path: str, text: str) -> None:
        header = f"<{self.names[path]}>"
        lines = self.layout if self.names[path] == UNPROMISED else self.lines
        lines.add(f"header {header}")
        for other in re.findall(r"^#include <(.*)>", Path(path).read_text(), re.M):
            if other != UNPROMISED:
                lines.add(f"header {header} includes <{other}>")
        lines.update(f"{line} in {header}" for line in self.macros(text))
        code = " ".join(NOISE.sub("", re.sub(r"^#.*", "", text, flags=re.M)).split())
        for declaration in split(code.replace("( ", "(").replace("_Bool", "bool")):
            for line in self.describe(declaration, lines, path in self.generated):
                lines.add(f"{line} in {header}")

    def macros(self, text: str) -> Iterator[str]:
        """One with parameters may be rewritten, as a function may. A constant keeps its value."""
        withdrawn = re.findall(r"^#undef (\w+)", text, re.M)
        for name, parameters, body in re.findall(r"^#define (\w+)(\(.*?\))?(.*)", text, re.M):
            if name == "SUIF_PLUGIN_ABI":
                self.plugin_abi = body.strip(' "')
            if name.endswith("_H") or name in withdrawn:
                continue
            if parameters or name in VARYING:
                yield f"macro {name}" + re.sub(r"\w+", "_", parameters.replace(" ", ""))
            else:
                yield f"macro {name} = {''.join(body.split())}"

    def note_members(self, name: str, body: str, lines: set[str]) -> None:
        is_sized = name in CLOSED or "reserved[" in body
        self.numbers.append((lines if is_sized else self.layout, f"size {name} =",
                             f"sizeof({name})"))
        for index, member in enumerate(members(body)):
            if member == PRIVATE:
                lines = self.layout
            elif not member.startswith("void *reserved["):
                lines.add(f"member {name} {index}: {member}")

    def describe(self, declaration: str, lines: set[str], is_generated: bool) -> Iterator[str]:
        """The names that it declares. Their numbers and members go to `lines` or to the layout."""
        if found := re.fullmatch(r"(?:typedef )?enum ?\w* ?\{(.*)\} ?(\w*)", declaration):
            if found[2]:
                yield f"type enum {found[2]}"
            for name in re.findall(r"(?:^|,) *([A-Z]\w*)", found[1]):
                yield f"constant {name}"
                if not is_generated:  # a dialect's own hash covers those
                    self.numbers.append((self.layout if name in VARYING else lines,
                                         f"constant {name} =", name))
        elif found := re.fullmatch(r"(?:typedef )?(struct|union) ?(\w*) ?\{(.*)\} ?(\w*)",
                                   declaration):
            yield f"type {found[1]} {found[4] or found[2]}"
            self.note_members(found[4] or found[2], found[3], lines)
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
        prints = "".join(f'printf("%lld\\n", (long long){expression});\n'
                         for _, _, expression in self.numbers)
        program = f"#include <stdio.h>\n{self.includes}int main(void) {{ {prints} }}\n"
        with tempfile.TemporaryDirectory() as folder:
            run(*self.compile, "-xc", "-", "-o", f"{folder}/numbers", text=program)
            for (lines, start, _), value in zip(self.numbers, run(f"{folder}/numbers").split()):
                lines.add(f"{start} {value}")
