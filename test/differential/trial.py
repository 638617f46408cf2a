"""Tries one seed on the GPU: both versions of its program, and what tells them apart."""

import collections
import dataclasses
import shutil
import time

import results
from generator import edits
from generator.program import random_program
from project import Failure, OutOfTime, Project, Runner

# A rewrite that breaks the build must not hide the other cases of its program.
MOST_BUILDS = 4


class Trial:
    def __init__(self, seed, options):
        self.seed, self.options = seed, options
        self.folder = options.folder / f"seed{seed}"
        self.runner = Runner(options.deadline)
        self.counts = collections.defaultdict(collections.Counter)
        self.failures = collections.defaultdict(list)
        self.is_finished, self.wall = False, 0.0

    def fail(self, how, message, case=None):
        about = dict(kernel=case.number, kind=case.kind.name) if case else {}
        self.failures[how].append(dict(seed=self.seed, **about, message=message[:600]))

    def built(self, program, name, failures, is_rewritten):
        """A project that builds, without the cases that kept it from that, and its rewrites."""
        for attempt in range(MOST_BUILDS):
            project = Project(program, self.folder / f"{name}{attempt or ''}", self.options,
                              self.runner)
            try:
                rewrites = project.rewrite() if is_rewritten else {}
            except Failure as failure:
                self.fail("tool_failures", str(failure))
                break
            try:
                project.build()
                return project, rewrites
            except Failure as failure:
                errors = str(failure)
            project.clean()
            (project.folder / "errors.txt").write_text(errors)
            blamed = project.blame(errors)
            guilty = [case for case in program.cases if case.number in blamed]
            for case in guilty or [None]:
                self.fail(failures, f"see {project.folder.name}/errors.txt", case)
            program = dataclasses.replace(
                program, cases=[case for case in program.cases if case not in guilty])
            if not guilty or not program.cases:
                break
        return None, {}

    def results(self, project):
        found = results.collect(project)
        project.clean()
        return found

    def compare(self):
        program = random_program(self.seed, self.options.size, self.options.skip)
        if self.options.only:
            program.cases = [case for case in program.cases if case.number in self.options.only]
        original, _ = self.built(program, "original", "generator_failures", False)
        if not original:
            return
        old = self.results(original)
        rewritten, rewrites = self.built(original.program, "rewritten", "build_failures", True)
        if not rewritten:
            return
        new = self.results(rewritten)
        for case in rewritten.program.cases:
            number, own = case.number, rewrites.get(case.number, {})
            if number not in old or number not in new:
                self.counts["totals"]["kernels_not_reached"] += 1
            elif old[number].error != "0":
                self.fail("generator_failures", f"error: {old[number].error}", case)
            else:
                self.count(case, number in rewrites, own)
                if wrong := results.difference(case, own, old[number], new[number]):
                    self.fail("mismatches", f"{wrong}; by {', '.join(own) or 'no check'}", case)
        self.counts["totals"].update(programs=1, programs_measured=int(program.is_measured))

    def build_edited(self, project, cases):
        """Builds it with the edits of as many cases as compile, and returns those cases."""
        unedited = project.texts
        while True:
            texts, flags = edits.apply(unedited, cases)
            project.write(texts)
            try:
                project.build(flags)
                return cases
            except Failure as failure:
                blamed = project.blame(str(failure))
                if not any(case.number in blamed for case in cases):
                    raise
            cases = [case for case in cases if case.number not in blamed]

    def compare_edited(self):
        """After an edit, a fixed kernel may fail to build or to launch, but not differ."""
        program = random_program(self.seed, self.options.size, self.options.skip)
        original, fixed = (Project(program, self.folder / name, self.options, self.runner)
                           for name in ("original", "rewritten"))
        try:
            rewrites = fixed.rewrite()
            for case in program.cases:
                edits.plan(case)
            valid = self.build_edited(original, [case for case in program.cases
                                                 if case.edit and case.number in rewrites])
            built = self.build_edited(fixed, valid)
        except Failure as failure:
            return self.fail("build_failures", str(failure))
        old, new = self.results(original), self.results(fixed)
        for case in valid:
            number, own = case.number, rewrites[case.number]
            # The edit has broken the original too.
            if number not in old or old[number].error != "0":
                continue
            if case not in built:
                outcome = "compile error"
            elif number not in new:
                outcome = "not reached"
            elif new[number].error.lstrip("-").isdigit() and new[number].error != "0":
                outcome = "launch error"
            elif wrong := results.difference(case, own, old[number], new[number]):
                outcome = "another result"
                self.fail("mismatches", f"after the edit '{case.edit}', {wrong}; by "
                          + ", ".join(own), case)
            else:
                outcome = "right"
            self.count(case, True, own)
            self.counts["edits"][f"{case.edit}: {outcome}"] += 1

    def count(self, case, is_rewritten, rewrites):
        is_on_target = case.kind.check in rewrites
        self.counts["totals"].update(
            kernels_run=1, kernels_rewritten=int(is_rewritten), near_misses=int(case.kind.is_miss),
            kernels_rewritten_by_their_own_check=int(is_on_target))
        self.counts["kinds_run"][case.kind.name] += 1
        self.counts["kinds_rewritten"][case.kind.name] += is_on_target
        for check, forms in rewrites.items():
            self.counts["checks"][check] += 1
            self.counts["forms"].update(f"{check}: {form}" for form in forms)


def attempt(seed, options):
    trial, start = Trial(seed, options), time.time()
    shutil.rmtree(trial.folder, ignore_errors=True)
    try:
        trial.compare_edited() if options.edit else trial.compare()
        trial.is_finished = True
    except OutOfTime:
        pass
    if not trial.failures and not options.keep:
        shutil.rmtree(trial.folder, ignore_errors=True)
    trial.wall = time.time() - start
    return dict(seed=seed, is_finished=trial.is_finished, wall=trial.wall, counts=trial.counts,
                failures=trial.failures, seconds=trial.runner.seconds)
