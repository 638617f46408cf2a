"""Reads what a program prints for each case, and compares that between two versions."""

import collections
from dataclasses import dataclass

# Each fault costs a new start of the program, which is slow on a GPU.
MOST_FAULTS = 60


@dataclass
class Result:
    error: str
    hash: str
    reals: list
    printed: collections.Counter


def collect(project):
    """The result of each case that was reached. A fault ends the process, but not the run."""
    results, waiting = {}, [case.number for case in project.program.cases]
    for _ in range(MOST_FAULTS):
        # Threads print in any order.
        printed, error = collections.Counter(), "0"
        for line in project.run(waiting[0]).splitlines():
            if not line.startswith("result "):
                printed[line] += 1
                continue
            _, number, error, hash, *reals = line.split()
            results[int(number)] = Result(error, hash, reals, printed)
            printed = collections.Counter()
        waiting = [number for number in waiting if number not in results]
        if waiting and not error.startswith("-"):
            results[waiting.pop(0)] = Result("a crash or a hang", "", [], printed)
        if not waiting:
            break
    return results


def difference(case, rewrites, old, new):
    """What is wrong with the new result, given the rewrites of the case; None if nothing is."""
    if new.error != old.error:
        return f"error: {new.error}"
    if new.hash != old.hash:
        return f"hash {old.hash} became {new.hash}"
    is_reduced = any(form.startswith("reduced") for form in rewrites.get("trig-slow-path", []))
    tolerance = case.values["tolerance"] if is_reduced else 0
    for a, b in zip(old.reals, new.reals):
        if a != b and not abs(float(a) - float(b)) <= tolerance:
            return f"{a} became {b}"
    may_drop = "device-printf" in rewrites and "debug" not in case.features
    for line in old.printed - new.printed:
        if line.startswith("!") or not may_drop:
            return f"no longer prints '{line}'"
    for line in new.printed - old.printed:
        return f"now prints '{line}'"
    if case.values.get("forbidden") and case.kind.check in rewrites:
        return "rewritten, though that is wrong on other hardware"
    if case.kind.is_miss and case.values.get("wrong_form") in rewrites.get(case.kind.check, []):
        return f"rewritten in the form '{case.values['wrong_form']}', and right by luck alone"
    return None
