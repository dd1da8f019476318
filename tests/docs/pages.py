"""Reads a Markdown page as prose and code blocks, and checks what the prose points to."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

MARK = re.compile(r"\s*<!-- (\w+)(?: (\S+))?: *(.*?) *-->")
FENCE = re.compile(r"( *)```(\w*)")
# SUIF_ is left out, as the variables of the environment start with it too.
NAME = re.compile(r"\b(?:sty|zot|pyg|suif|STY|ZOT|PYG)_\w*[^\W_]\b(?!\.)")
ITEM = re.compile(r" *(-|\d+\.) ")


@dataclass
class Block:
    line: int
    language: str
    text: str = ""
    # The parts of the `<!-- mark name: argument -->` on the line before it.
    mark: str = ""
    name: str = ""
    argument: str = ""


@dataclass
class Page:
    path: Path
    prose: list[tuple[int, str]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)


def read_page(path: Path) -> Page:
    page = Page(path)
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    before, in_list = "", False
    for number, line in lines:
        mark = MARK.fullmatch(before)
        if fence := FENCE.fullmatch(line):
            block = Block(number, fence[2])
            if mark:
                block.mark, block.name, block.argument = mark.groups("")
            for _, code in lines:
                if code.strip() == "```":
                    break
                block.text += code.removeprefix(fence[1]) + "\n"
            else:
                page.faults.append((number, "this block does not end"))
            page.blocks.append(block)
        elif mark:
            page.faults.append((number - 1, "this mark has no block"))
        elif line.lstrip().startswith(("```", "~~~")) or (
            line.startswith("    ") and not before and not in_list
        ):
            page.faults.append((number, "write this block between plain fences of ```"))
        elif not MARK.fullmatch(line):
            page.prose.append((number, line))
        if ITEM.match(line) or line[:1].strip():
            in_list = bool(ITEM.match(line))
        before = line
    return page


def anchors_of(page: Page) -> set[str]:
    """Spells the headings as GitHub does."""
    anchors: set[str] = set()
    for _, line in page.prose:
        if heading := re.fullmatch(r"#+ (.*)", line):
            stem = re.sub(r"[^\w\- ]", "", heading[1].lower()).replace(" ", "-")
            anchor, count = stem, 0
            while anchor in anchors:
                count += 1
                anchor = f"{stem}-{count}"
            anchors.add(anchor)
    return anchors


def links_of(page: Page) -> Iterator[tuple[int, Path, str]]:
    """Gives the line, file and anchor of each link that stays within the repository."""
    for number, line in page.prose:
        for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", line)):
            if not re.match(r"\w+:", target):
                name, _, anchor = target.partition("#")
                yield number, (page.path.parent / name if name else page.path).resolve(), anchor


def check_links(page: Page) -> Iterator[tuple[int, str]]:
    for number, path, anchor in links_of(page):
        if not path.exists():
            yield number, f"there is no file {path}"
        elif anchor and (path.suffix != ".md" or anchor not in anchors_of(read_page(path))):
            yield number, f"{path.name} has no heading #{anchor}"


def check_names(page: Page, prefix: Path, names: set[str]) -> Iterator[tuple[int, str]]:
    """The headers and the library's names that the prose mentions must be installed."""
    for number, line in page.prose:
        for code in re.findall(r"`([^`]*)`", line):
            for header in re.findall(r"<((?:sty|zot|pyg|suif|passes)/\w+\.h)>", code):
                if not (prefix / "include" / header).exists():
                    yield number, f"there is no public header <{header}>"
            for name in NAME.findall(code):
                if name not in names:
                    yield number, f"'{name}' is no public name"
