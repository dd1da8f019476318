#!/usr/bin/env python3
"""Runs the tests of the pages: every NAME_test.py beside this file, all in one browser.

usage: harness.py SUIF [WORD...]    only the tests whose names hold a WORD, if any is given

A test's files stay in a folder under `browser/` in the build, with a screenshot if it fails.
"""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
from chromium import Browser, Page  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]


class PageTest(unittest.TestCase):
    """Gives each test an empty `folder`, and a `page` that is a new tab."""

    command: Path
    browser: Browser

    def setUp(self) -> None:
        self.folder = self.command.parents[1] / "browser" / self.id()
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        self.page = Page(self.browser)
        self.addCleanup(self.page.close)

    def write(self, name: str, text: str) -> str:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def suif(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs the command in the test's folder, and checks its exit status."""
        done = subprocess.run([self.command, *arguments], cwd=self.folder, capture_output=True,
                              text=True, errors="replace", timeout=300)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def open(self, name: str, fragment: str = "") -> Page:
        self.page.open(self.folder / name, fragment)
        return self.page


class PicturedResult(unittest.TextTestResult):
    def addFailure(self, test, error) -> None:
        super().addFailure(test, error)
        try:
            test.page.screenshot(test.folder / "failure.png")
            self.stream.writeln(f"see {test.folder}/failure.png")
        except (AssertionError, AttributeError, RuntimeError):
            pass  # The failure itself is what matters.


def main(arguments: list[str]) -> int:
    if not arguments or not Path(arguments[0]).is_file():
        print(__doc__, file=sys.stderr)
        return 2
    PageTest.command = Path(arguments[0]).resolve()
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*" for word in arguments[1:]] or None
    tests = loader.discover(str(Path(__file__).parent), "*_test.py")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        PageTest.browser = Browser(Path(folder))
        try:
            result = unittest.TextTestRunner(verbosity=2, resultclass=PicturedResult).run(tests)
        finally:
            PageTest.browser.close()
    return 0 if result.wasSuccessful() and result.testsRun > 0 else 1


if __name__ == "__main__":
    sys.modules["harness"] = sys.modules[__name__]  # The tests must import this very PageTest.
    sys.exit(main(sys.argv[1:]))
