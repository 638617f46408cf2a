"""Rewrites generated programs, runs both versions on a GPU, and compares each kernel's results.

FOLDER gets summary.json, and keeps the programs that fail. To see one kernel of them alone,
repeat the command with --seed=SEED --count=1 --only=KERNEL.
"""

import argparse
import collections
import concurrent.futures as futures
import json
import os
import pathlib
import statistics
import sys
import time

import forms
import project
import trial
from generator.program import size_of

FAILURES = ["mismatches", "build_failures", "tool_failures", "generator_failures"]


def seeds(options):
    seed, kernels = options.seed, 0
    while kernels < options.count:
        yield seed
        kernels += size_of(seed, options.size)
        seed += 1


def trials(options):
    """Yields them as they end. None starts that would hardly end before the deadline."""
    waiting, running, walls = collections.deque(seeds(options)), set(), []
    with futures.ProcessPoolExecutor(options.jobs) as pool:
        while True:
            while waiting and len(running) < options.jobs and not (
                    options.deadline
                    and time.time() + statistics.median(walls or [0]) > options.deadline):
                running.add(pool.submit(trial.attempt, waiting.popleft(), options))
            if not running:
                return
            done, running = futures.wait(running, return_when=futures.FIRST_COMPLETED)
            for future in done:
                walls.append(future.result()["wall"])
                yield future.result()


def summarise(done, options, wall):
    counts, seconds = collections.defaultdict(collections.Counter), collections.Counter()
    for one in done:
        for name, counter in one["counts"].items():
            counts[name].update(counter)
        if one["is_finished"]:
            seconds.update(one["seconds"])
    kernels = counts["totals"]["kernels_run"]
    return {
        "first_seed": options.seed,
        "next_seed": max(one["seed"] for one in done) + 1,
        "size": options.size,
        "skip": options.skip,
        "kernels_run": kernels,
        **counts["totals"],
        "programs_out_of_time": sum(not one["is_finished"] for one in done),
        "seconds": round(wall, 1),
        "core_ms_per_kernel": {stage: round(1000 * value / max(kernels, 1), 1) for stage, value
                               in [*seconds.items(), ("all", seconds.total())]},
        "checks": {check: counts["checks"][check] for check in forms.FORMS},
        "forms": {name: counts["forms"][name] for name in forms.NAMES},
        **{how: [failure for one in done for failure in one["failures"].get(how, [])]
           for how in FAILURES},
        "edits": dict(sorted(counts["edits"].items())),
        "kinds": {name: dict(run=run, rewritten=counts["kinds_rewritten"][name])
                  for name, run in sorted(counts["kinds_run"].items())},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda name: pathlib.Path(name).resolve())
    project.add_arguments(parser)
    parser.add_argument("--count", type=int, default=1000, help="the least number of kernels")
    parser.add_argument("--size", type=int, default=400, help="kernels in a program")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--time-limit", type=float, help="seconds after which the run ends")
    parser.add_argument("--only", type=int, action="append", help="leave out the other kernels")
    parser.add_argument("--edit", action="store_true",
                        help="edit both versions after the fix, as a later commit would")
    parser.add_argument("--keep", action="store_true", help="keep the programs that pass too")
    options = parser.parse_args()
    start = time.time()
    options.deadline = options.time_limit and start + options.time_limit
    options.folder.mkdir(parents=True, exist_ok=True)

    done = []
    for one in trials(options):
        done.append(one)
        # Written each time, so that a run that is killed leaves what it found.
        summary = summarise(done, options, time.time() - start)
        (options.folder / "summary.json").write_text(json.dumps(summary, indent=1) + "\n")
    for how in FAILURES:
        by_kind = collections.defaultdict(list)
        for failure in summary[how]:
            by_kind[failure.get("kind", "program")].append(failure)
        for kind, (first, *others) in sorted(by_kind.items()):
            print(f"FAIL: {len(others) + 1} {how} in {kind}, as in seed {first['seed']}, "
                  f"kernel {first.get('kernel', 'unknown')}: {first['message']}")
    print(f"{summary['kernels_run']} kernels run, {summary.get('kernels_rewritten', 0)} rewritten, "
          f"{summary['core_ms_per_kernel']['all']} ms of a core each, in {summary['seconds']} s; "
          f"the next seed is {summary['next_seed']}")
    return 1 if any(summary[how] for how in FAILURES) or not summary["kernels_run"] else 0


if __name__ == "__main__":
    sys.exit(main())
