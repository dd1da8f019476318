#!/usr/bin/env python3
"""Measures how long a page takes to open: the best of nine, each in a new tab.

usage: opening_time.py PAGE
"""

import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from chromium import Browser, Page  # noqa: E402

ROUNDS = 9


def open_once(browser: Browser, path: Path) -> float:
    page = Page(browser)
    page.open(path)
    page.text('#tree [aria-selected="true"]')
    page.close()
    return page.load_seconds


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or not Path(arguments[0]).is_file():
        print(__doc__, file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        browser = Browser(Path(folder))
        try:
            times = [open_once(browser, Path(arguments[0])) for _ in range(ROUNDS)]
        finally:
            browser.close()
    print(f"{min(times):.2f} s until it is drawn; the worst took {max(times):.2f} s")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
