"""Checks that the generator provokes every form of every rewrite, and that the results compile.

It runs nothing, so it needs no GPU: on_gpu.py compares the results.
"""

import argparse
import collections
import pathlib
import shutil
import sys

import forms
from generator.families import KINDS
from generator.program import SPILL, UNMEASURED, Program
from project import Failure, Project, Runner, add_arguments

FEATURES = {"second", "macros", "portable"}
MEASURED = ["spill/bounds", "spill/capped"]
# A measured run chooses these only where an earlier form loses. The first needs a reader that
# nvcc does not inline by itself, and the second a program of its own, with -rdc.
OPTIONAL = {"constant-pointer: inlined readers", "long-parameter-list: by value"}


def programs(options):
    features = FEATURES - set(options.skip)
    plain = Program(options.seed, UNMEASURED, features)
    measured = Program(options.seed, [SPILL], {"measured"})
    possible = plain.kinds(options.skip)
    for number, kind in enumerate(KINDS):
        if kind.name in MEASURED:
            measured.add(number, kind)
        elif kind in possible and (options.misses or not kind.is_miss):
            plain.add(number, kind)
    return {"plain": plain, "measured": measured}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda name: pathlib.Path(name).resolve())
    add_arguments(parser)
    parser.add_argument("--misses", action="store_true", help="compile the near misses too")
    options = parser.parse_args()

    fired, failures = collections.Counter(), []
    for name, program in programs(options).items():
        shutil.rmtree(options.folder / name, ignore_errors=True)
        project = Project(program, options.folder / name, options, Runner())
        try:
            rewrites = project.rewrite()
            # A measured run has built its result already.
            if not program.is_measured:
                project.build()
        except Failure as failure:
            blamed = project.blame(str(failure))
            kinds = [case.kind.name for case in program.cases if case.number in blamed]
            failures.append(f"{project.folder} {kinds}: {str(failure)[:4000]}")
            continue
        fired.update(f"{check}: {form}" for one in rewrites.values()
                     for check in one for form in one[check])
        on_target = sum(case.kind.check in rewrites.get(case.number, {}) for case in program.cases)
        print(f"{on_target} of {len(program.cases)} {name} kernels rewritten by their own check")
        if on_target < 0.65 * len(program.cases):
            failures.append("too few kernels were rewritten")
    for name in [] if failures else forms.NAMES:
        print(f"{fired[name]:6} {name}")
        if not fired[name] and name not in OPTIONAL:
            failures.append(f"never fired: {name}")
    for failure in failures:
        print("FAIL:", failure)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
