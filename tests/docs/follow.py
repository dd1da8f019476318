#!/usr/bin/env python3
"""usage: follow.py BUILD ROOT [PAGE...]

Installs BUILD in a home of its own, and follows the manual under ROOT as a reader would.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

from blocks import Failure, Reader, run_block
from pages import Page, check_links, check_names, links_of, read_page


def install(build: Path, home: Path) -> dict[str, str]:
    """Gives the environment of someone who has done what the README's first lines say."""
    prefix = home / ".local"
    subprocess.run(
        ["cmake", "--install", build, "--prefix", prefix], stdout=subprocess.DEVNULL, check=True
    )
    headers = sorted((prefix / "include").rglob("*.h"))
    includes = "".join(f'#include "{path}"\n' for path in headers)
    (home / "all.h").write_text("#include <string.h>\n" + includes, encoding="utf-8")
    return {"HOME": str(home), "PATH": f"{prefix}/bin:{os.environ['PATH']}", "LC_ALL": "C"}


def public_names(prefix: Path) -> set[str]:
    paths = [*prefix.glob("include/**/*.h"), *prefix.rglob("suifHelpers.cmake")]
    return {name for path in paths for name in re.findall(r"\w+", path.read_text(encoding="utf-8"))}


def run_blocks(page: Page, root: Path, home: Path, environment: dict[str, str]) -> None:
    """The blocks of a page run in order, and see the files that earlier ones left."""
    reader = Reader(home / page.path.stem, environment)
    if page.blocks:
        shutil.copytree(root / "examples/manual", reader.folder)
    if any("examples/" in block.text + block.argument for block in page.blocks):
        shutil.copytree(root / "examples", reader.folder / "examples")
    for block in page.blocks:
        try:
            run_block(reader, block)
        except (Failure, OSError, subprocess.TimeoutExpired) as failure:
            page.faults.append((block.line, str(failure)))


def main(build: Path, root: Path, chosen: list[Path]) -> int:
    manual = sorted(root.glob("docs/*.md"))
    readme = root / "README.md"
    pages = [read_page(path) for path in chosen or [*sorted(root.glob("*.md")), *manual]]
    listed = {path for _, path, _ in links_of(read_page(readme))}
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        environment = install(build, home)
        names = public_names(home / ".local")
        for page in pages:
            if page.path in manual and page.path not in listed:
                page.faults.append((1, "the README does not list this page"))
            page.faults += [*check_links(page), *check_names(page, home / ".local", names)]
            run_blocks(page, root, home, environment)
            for line, fault in sorted(page.faults):
                print(f"{os.path.relpath(page.path, root)}:{line}: error: {fault}", flush=True)
    marks = [block.mark for page in pages for block in page.blocks]
    print(f"{len(pages)} pages, {len(marks)} blocks, {marks.count('skip')} of them skipped")
    return int(any(page.faults for page in pages))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    places = [Path(argument).resolve() for argument in sys.argv[1:]]
    sys.exit(main(places[0], places[1], places[2:]))
