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
from generator.program import MEASURED, UNMEASURED, Program
from project import Failure, Project, Runner, add_arguments

FEATURES = {"second", "macros", "portable"}
# These slow every parse and build of a file, so their few cases get a program of their own.
SLOW_FEATURES = {"library", "host-side"}
SLOW_CHECKS = ["dynamic-index", "local-table", "parameter-copy", "shared-local"]
# One for each form, because a measured run rebuilds them several times.
MEASURED_KINDS = ["spill/bounds", "spill/capped", "add-bounds/known", "smaller-block/returns",
                  "counter/wide-uses", "long-lived/kept", "range/plain"]
# A measured run chooses these only where an earlier form loses. The first needs a reader that
# nvcc does not inline by itself, and the second a program of its own, with -rdc.
OPTIONAL = {"constant-pointer: inlined readers", "long-parameter-list: by value"}


def programs(options):
    plain = Program(options.seed, UNMEASURED, FEATURES - set(options.skip))
    slow = Program(options.seed, SLOW_CHECKS, SLOW_FEATURES - set(options.skip))
    measured = Program(options.seed, [*MEASURED, "dynamic-index", "shared-local"],
                       {"measured", "maxrregcount"})
    for number, kind in enumerate(KINDS):
        home = slow if kind.needs & SLOW_FEATURES else plain
        if kind.name in MEASURED_KINDS:
            measured.add(number, kind)
        elif kind in home.kinds(options.skip) and (options.misses or not kind.is_miss):
            home.add(number, kind)
    named = {"plain": plain, "slow": slow, "measured": measured}
    return {name: program for name, program in named.items() if program.cases}


def missed(program, rewrites):
    """The hits that name a form, and did not get it."""
    for case in program.cases:
        wanted, own = case.kind.form, rewrites.get(case.number, {}).get(case.kind.check, [])
        # The helpers of a fix cannot go into a header that g++ compiles too.
        if wanted is None or case.values["home"] == "portable":
            continue
        if not any(form.startswith(wanted) for form in own):
            yield case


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
        hits = [case for case in program.cases if not case.kind.is_miss]
        on_target = sum(case.kind.check in rewrites.get(case.number, {}) for case in hits)
        print(f"{on_target} of {len(hits)} {name} hits rewritten by their own check")
        if on_target < 0.65 * len(hits):
            failures.append("too few kernels were rewritten")
        # A near miss can rightly cost the other cases of its file their fixes.
        for case in [] if options.misses else missed(program, rewrites):
            failures.append(f"{case.kind.name}, kernel {case.number}, was not rewritten as "
                            f"intended: {rewrites.get(case.number)}")
    for name in [] if failures else forms.NAMES:
        print(f"{fired[name]:6} {name}")
        if not fired[name] and name not in OPTIONAL:
            failures.append(f"never fired: {name}")
    for failure in failures:
        print("FAIL:", failure)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
