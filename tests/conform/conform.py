#!/usr/bin/env python3
"""Builds and runs every program in a folder before and after the IR, and lists the differences.

The original is the oracle: no expected output is needed. docs/conformance.md is the manual.
"""

import argparse
import contextlib
import enum
import itertools
import math
import os
import re
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
from pipelines import PASSES, random_pipelines  # noqa: E402

TOOL_SECONDS = 300
MAX_FILE_BYTES = 1 << 28
# Limits count CPU time, so that a busy machine changes no verdict. A sleeper meets the clock.
CLOCK_FACTOR = 10
CLOCK_SECONDS = 30
# A program that only just met the limit must not fail it after the IR.
AFTER_FACTOR = 5
INTERPRETED_FACTOR = 30


@dataclass(frozen=True)
class Language:
    variable: str  # of the environment, which names the compiler to this script and to suif
    compiler: str
    flags: tuple[str, ...]  # those of --flags come later, and so prevail
    libraries: tuple[str, ...]
    openmp: bytes  # the pattern of a directive's first line

    def count_directives(self, source: Path) -> int:
        return len(re.findall(self.openmp, source.read_bytes(), re.IGNORECASE | re.MULTILINE))


C = Language("SUIF_CC", "cc", (), ("-lm",), rb"^[ \t]*#[ \t]*pragma[ \t]+omp[ \t]+parallel")
FORTRAN = Language("SUIF_FC", "gfortran", ("-std=legacy",), (),
                   rb"^(?:[ \t]*!|[c*])\$omp[ \t]*parallel")
FORTRAN_EXTENSIONS = (".f", ".for", ".f90", ".f95")
LANGUAGES = {".c": C, **{case(extension): FORTRAN for extension in FORTRAN_EXTENSIONS
                         for case in (str.lower, str.upper)}}


class Verdict(enum.Enum):
    SAME = "same"
    DIFFERENT = "different"
    REFUSED = "refused"
    SKIPPED = "skipped"


class Finished(Exception):
    """Ends the trial of one program early."""

    def __init__(self, verdict: Verdict, reason: str) -> None:
        super().__init__(reason)
        self.verdict = verdict


@dataclass(frozen=True)
class Outcome:
    status: int | None  # negative for a signal, None if time ran out
    output: bytes
    errors: bytes

    def ending(self) -> str:
        if self.status is None:
            return "runs too long"
        if self.status < 0:
            return f"dies of signal {-self.status}"
        return f"ends with status {self.status}"

    def complaint(self) -> str:
        lines = self.errors.decode(errors="replace").splitlines()
        telling = [line for line in lines if "error" in line or "undefined" in line]
        return (telling or lines or [self.ending()])[0]

    def agrees(self, other: "Outcome") -> bool:
        return (self.status, self.output) == (other.status, other.output)


def run(command: list[str], folder: Path, seconds: float, environment: dict[str, str]) -> Outcome:
    """Runs a command without input, and leaves none of its children behind."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL,
                                 stdout=output, stderr=errors, start_new_session=True)
        status: int | None = None
        try:
            with contextlib.suppress(ProcessLookupError):
                limit = math.ceil(seconds)
                resource.prlimit(child.pid, resource.RLIMIT_CPU, (limit, limit + 1))
                resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (MAX_FILE_BYTES,) * 2)
                resource.prlimit(child.pid, resource.RLIMIT_CORE, (0, 0))
            with contextlib.suppress(subprocess.TimeoutExpired):
                status = child.wait(CLOCK_SECONDS + CLOCK_FACTOR * seconds)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        output.seek(0)
        errors.seek(0)
        return Outcome(None if status == -signal.SIGXCPU else status, output.read(), errors.read())


def first_difference(before: bytes, after: bytes) -> str:
    pairs = itertools.zip_longest(before.splitlines(True), after.splitlines(True), fillvalue=b"")
    number, (old, new) = next((n, p) for n, p in enumerate(pairs, 1) if p[0] != p[1])
    return f"line {number} was {repr(old[:70])[1:]} and is {repr(new[:70])[1:]}"


class Trial:
    """One program's way through the IR, in a scratch folder of its own."""

    def __init__(self, source: Path, folder: Path, options: argparse.Namespace) -> None:
        self.source = source
        self.folder = folder
        self.options = options
        self.language = LANGUAGES[source.suffix]
        self.compiler = os.environ.get(self.language.variable, "").split()
        self.compiler = self.compiler or [self.language.compiler]
        self.includes = [f"-I{path.absolute()}" for path in options.include]
        self.tried: set[bytes] = set()  # printed programs that are known to be right
        # Both readings of the source must see one __DATE__ and one __TIME__.
        self.environment = {"SOURCE_DATE_EPOCH": "0", **os.environ, "NO_COLOR": "1"}

    def build(self, source: Path, name: str) -> Outcome:
        shutil.rmtree(self.folder / name, ignore_errors=True)
        (self.folder / name).mkdir()
        count = self.language.count_directives
        openmp = ["-fopenmp"] if count(source) > count(self.source) else []
        command = [*self.compiler, "-w", *self.language.flags, *openmp, *self.includes, str(source),
                   *self.options.flags, "-o", f"{name}/program", *self.language.libraries]
        return run(command, self.folder, TOOL_SECONDS, self.environment)

    def execute(self, name: str, seconds: float) -> Outcome:
        return run(["./program"], self.folder / name, seconds, self.environment)

    def suif(self, *arguments: str, may_refuse: bool = False) -> None:
        preprocessor = " ".join([*self.compiler, "-w", *self.options.flags])
        outcome = run([self.options.suif, *arguments], self.folder, TOOL_SECONDS,
                      {**self.environment, self.language.variable: preprocessor})
        if outcome.status == 1 and may_refuse:
            raise Finished(Verdict.REFUSED, outcome.complaint())
        if outcome.status != 0:
            raise Finished(Verdict.DIFFERENT, f"suif {arguments[0]} {arguments[1]} "
                                              f"{outcome.ending()}: {outcome.complaint()}")

    def original(self) -> Outcome:
        built = self.build(self.source, "before")
        if built.status != 0:
            raise Finished(Verdict.SKIPPED, f"the original does not build: {built.complaint()}")
        outcome = self.execute("before", self.options.time_limit)
        if outcome.status is None or outcome.status < 0:
            raise Finished(Verdict.SKIPPED, f"the original {outcome.ending()}")
        return outcome

    def pipelines(self) -> list[list[str]]:
        """Each starts with the passes of -p."""
        endings = [[name] for name in PASSES] if self.options.each_pass else []
        endings += random_pipelines(self.options.seed, self.source.name, self.options.random)
        return [self.options.passes + ending for ending in endings or [[]]]

    def transform(self, passes: list[str]) -> str:
        """Returns the name of the IR file that the passes give."""
        if not passes:
            return "program.suif"
        settings = [f"--set={setting}" for setting in self.options.settings]
        self.suif("run", "program.suif", "--auto", "--verify-each", "-p", ",".join(passes), *settings,
                  "-o", "changed.suif", may_refuse=True)
        return "changed.suif"

    def compare(self, before: Outcome, after: Outcome) -> None:
        if before.agrees(after):
            return
        if not before.agrees(self.execute("before", AFTER_FACTOR * self.options.time_limit)):
            raise Finished(Verdict.SKIPPED, "the original does not repeat itself")
        if before.status != after.status:
            raise Finished(Verdict.DIFFERENT,
                           f"it {after.ending()}; the original {before.ending()}")
        raise Finished(Verdict.DIFFERENT, f"output {first_difference(before.output, after.output)}")

    def check_fixed_point(self, printed: Path) -> None:
        again = printed.with_stem("again")
        self.suif("run", printed.name, *self.includes, "-o", again.name)
        first, second = printed.read_bytes(), again.read_bytes()
        if first != second:
            raise Finished(Verdict.DIFFERENT, f"printed again, {first_difference(first, second)}")

    def try_printed(self, stored: str, before: Outcome) -> None:
        printed = self.folder / f"printed{self.source.suffix.lower()}"
        self.suif("run", stored, "--auto", "-o", printed.name, may_refuse=True)
        text = printed.read_bytes()
        if text in self.tried:
            return
        self.tried.add(text)
        built = self.build(printed, "after")
        if built.status != 0:
            raise Finished(Verdict.DIFFERENT, f"the output does not build: {built.complaint()}")
        self.compare(before, self.execute("after", AFTER_FACTOR * self.options.time_limit))
        if stored == "program.suif":
            self.check_fixed_point(printed)

    def try_interpreted(self, stored: str, before: Outcome) -> None:
        (self.folder / "after").mkdir(exist_ok=True)
        after = run([self.options.suif, "exec", f"../{stored}"], self.folder / "after",
                    INTERPRETED_FACTOR * self.options.time_limit, self.environment)
        if after.status == 1 and not before.agrees(after) and b"error: " in after.errors:
            raise Finished(Verdict.REFUSED, after.complaint())
        self.compare(before, after)

    def judge(self) -> tuple[Verdict, str]:
        passes: list[str] = []
        try:
            before = self.original()
            self.suif("run", str(self.source), *self.includes, "-o", "program.suif",
                      may_refuse=True)
            self.suif("verify", "program.suif")
            attempt = self.try_interpreted if self.options.exec else self.try_printed
            for passes in self.pipelines():
                attempt(self.transform(passes), before)
        except Finished as end:
            is_varied = passes and passes != self.options.passes
            return end.verdict, f"with -p {','.join(passes)}: {end}" if is_varied else str(end)
        return Verdict.SAME, before.ending()


def try_program(source: Path, options: argparse.Namespace) -> tuple[Verdict, str]:
    with tempfile.TemporaryDirectory(prefix="suif-conform-") as folder:
        verdict, reason = Trial(source.absolute(), Path(folder), options).judge()
        if options.keep and verdict in (Verdict.DIFFERENT, Verdict.REFUSED):
            shutil.copytree(folder, options.keep / source.relative_to(options.folder),
                            dirs_exist_ok=True)
    return verdict, reason


def try_all(sources: list[Path], options: argparse.Namespace) -> dict[Verdict, list[str]]:
    found: dict[Verdict, list[str]] = {verdict: [] for verdict in Verdict}
    pool = ThreadPoolExecutor(options.jobs)
    try:
        results = pool.map(lambda source: try_program(source, options), sources)
        for done, (source, (verdict, reason)) in enumerate(zip(sources, results), 1):
            line = f"{source.relative_to(options.folder)}: {reason}"
            found[verdict].append(line)
            if options.verbose:
                print(f"[{done}/{len(sources)}] {verdict.value} {line}", file=sys.stderr)
            elif sys.stderr.isatty():
                print(f"{done}/{len(sources)}", end="\r", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)
    return found


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev conform", description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="searched with the folders in it")
    add("-p", dest="passes", action="append", default=[], help="passes to run, with commas between")
    add("--set", dest="settings", action="append", default=[], metavar="PASS.KEY=VALUE",
        help="an option of one of those passes")
    add("--exec", action="store_true", help="interpret the result, rather than print and build it")
    add("--each-pass", action="store_true", help="try each standard pass alone")
    add("--random", type=int, default=0, metavar="N", help="try N random pipelines on each program")
    add("--seed", type=int, default=1, help="of the random pipelines (default: 1)")
    add("-I", dest="include", action="append", default=[], type=Path, metavar="DIR",
        help="a folder of headers or modules")
    add("--flags", action="extend", default=[], type=shlex.split,
        help="for the compiler and its preprocessor, as in --flags='-O2 -std=c99'")
    add("--time-limit", type=int, default=10, metavar="SECONDS",
        help="CPU time for an original (default: 10)")
    add("-j", dest="jobs", type=int, default=len(os.sched_getaffinity(0)),
        help="programs tried at once (default: one a core)")
    add("--suif", default=str(Path(__file__).resolve().parents[2] / "build/bin/suif"),
        help="the command to try (default: build/bin/suif)")
    add("--keep", type=Path, metavar="DIR", help="save the files of each failure here")
    add("-v", dest="verbose", action="store_true", help="give each verdict as it comes")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    if options.jobs < 1 or options.time_limit < 1:
        parser.error("-j and --time-limit must be at least 1")
    options.suif = os.path.abspath(shutil.which(options.suif) or options.suif)
    return options


def main() -> int:
    options = read_options()
    sources = sorted(path for path in options.folder.rglob("*")
                     if path.suffix in LANGUAGES and path.is_file())
    found = try_all(sources, options)
    for verdict in (Verdict.SKIPPED, Verdict.REFUSED, Verdict.DIFFERENT):
        if found[verdict]:
            print(f"{verdict.value}:", *found[verdict], sep="\n  ")
    counts = ", ".join(f"{len(found[verdict])} {verdict.value}" for verdict in Verdict)
    print(f"{len(sources)} program{'' if len(sources) == 1 else 's'}: {counts}")
    if len(found[Verdict.SKIPPED]) == len(sources):
        print("conform: no program could be compared", file=sys.stderr)
        return 1
    return 1 if found[Verdict.DIFFERENT] or found[Verdict.REFUSED] else 0


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"conform: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
