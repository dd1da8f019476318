#!/usr/bin/env python3
"""Usage: check.py SUIF FOLDER PROGRAM...

Parallelizes each program, and checks the remark of each loop that has a comment
`/* expect: VERDICT TEXT */`, where TEXT is a part of the reason. The result must print the same on
1, 2 and 4 threads as NAME.expected has, or as the program did. A second run must change nothing.

A comment `/* settings: ... */` replaces the settings, and `/* prints: TEXT */` looks at the result.
With `/* forks: N */`, so many parallel loops must start when it runs. In Fortran each of these
is a comment line, and a mark stands before its loop.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

COUNTER = r"""
#include <stdio.h>
static int forks;
void __real_GOMP_parallel(void (*)(void *), void *, unsigned, unsigned);
void __wrap_GOMP_parallel(void (*work)(void *), void *data, unsigned threads, unsigned flags)
{
    __atomic_add_fetch(&forks, threads != 1, __ATOMIC_RELAXED);
    __real_GOMP_parallel(work, data, threads, flags);
}
__attribute__((destructor)) static void report(void) { fprintf(stderr, "%d", forks); }
"""


def run(*command, threads=1):
    environment = dict(os.environ, OMP_NUM_THREADS=str(threads), OMP_WAIT_POLICY="passive")
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{command[0]} gave status {done.returncode}: {done.stderr}")
    return done


def as_c_comments(text):
    """Fortran's marks as C has them, each `expect` on the line after its own."""
    text = re.sub(r"(?m)^ *! (expect: .*)\n", r"\n/* \1 */ ", text)
    return re.sub(r"(?m)^ *! ((?:settings|prints|forks):.*)$", r"/* \1 */", text)


def check_remarks(text, remarks, marks_all):
    for number, line in enumerate(text.splitlines(), 1):
        found = [remark for remark in remarks if remark["line"] == number]
        if not marks_all and "/* expect: " not in line:
            continue
        if len(found) != bool(re.search(r"^\s*(for|while) \(|/\* expect: ", line)):
            yield f"line {number} has {len(found)} remarks"
        elif mark := re.search(r"/\* expect: (\w+) ?(.*?) \*/", line):
            verdict, reason = found[0]["verdict"], found[0]["reason"]
            # Where a mark gives no reason, a test at run time may keep the loop serial.
            is_left_to_test = (mark[1], mark[2], verdict) == ("serial", "", "guarded")
            if not is_left_to_test and (verdict != mark[1] or mark[2] not in reason):
                yield f"line {number} is {verdict}: {reason}"


def check(suif, folder, program):
    is_c = program.suffix == ".c"
    text = program.read_text() if is_c else as_c_comments(program.read_text())
    compiler = ["gcc"] if is_c else ["gfortran", "-std=legacy", "-J", folder]
    ends = (program.suffix, "2" + program.suffix, "", ".json")
    result, again, binary, log = (folder / (program.stem + end) for end in ends)
    chosen = re.search(r"/\* settings:(.*?)\*/", text)
    settings = (chosen[1] if chosen else "min-work=0 reassociate=true").split()
    command = [suif, "run", program, "--verify-each", *(f"--set=parallelize.{s}" for s in settings)]
    run(*command, "-p", "parallelize", "--remarks", log, "-o", result)
    remarks = [json.loads(line) for line in log.read_text().splitlines()]
    yield from check_remarks(text, remarks, is_c)
    for wanted in re.findall(r"/\* prints: (.*?) \*/", text):
        if wanted not in re.sub(r"/\*.*?\*/|! prints:.*", "", result.read_text()):
            yield f"the result lacks '{wanted}'"
    run(*command, "-p", "parallelize,parallelize", "-o", again)
    if again.read_text() != result.read_text():
        yield "a second run changes it"

    if program.with_suffix(".expected").exists():
        expected = program.with_suffix(".expected").read_text()
    else:
        run(*compiler, "-w", program, "-lm", "-o", binary)
        expected = run(binary).stdout
    run(*compiler, "-fopenmp", result, folder / "counter.o", "-Wl,--wrap=GOMP_parallel", "-lm", "-o", binary)
    for threads in (1, 2, 4):
        done = run(binary, threads=threads)
        if done.stdout != expected:
            yield f"on {threads} threads it prints\n{done.stdout}and not\n{expected}"
    forks = re.search(r"/\* forks: (\d+) \*/", text)
    if forks and forks[1] != done.stderr:
        yield f"it starts {done.stderr} parallel loops"


def main():
    suif, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "counter.c").write_text(COUNTER)
    run("gcc", "-c", folder / "counter.c", "-o", folder / "counter.o")
    faults = []
    for program in map(Path, sys.argv[3:]):
        try:
            for fault in check(suif, folder, program):
                faults.append(f"{program.name}: {fault}")
        except RuntimeError as error:
            faults.append(f"{program.name}: {error}")
    sys.exit("\n".join(faults) or None)


main()
