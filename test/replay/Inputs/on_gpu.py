#!/usr/bin/env python3
"""Checks --replay and --isolate on a GPU: on_gpu.py FOLDER [CHECK...].

cuda-regfix and nvcc are taken from PATH. Each check works in a folder of its own.
Some leave NAME.recording there, for the tests that have no GPU.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
TESTS = HERE.parents[1]
FLAGS = ["-std=c++17", "-O3", "-arch=native"]


def run(folder, *command, status=0):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if status is not None:
        assert done.returncode == status, (command, done.stdout[-1500:], done.stderr)
    return done


def build(folder, source, *flags):
    shutil.copyfile(source, folder / source.name)
    run(folder, "nvcc", *FLAGS, *flags, source.name, "-o", "app")
    return [source.name, "--", *FLAGS, *flags]


def report(folder, *arguments, status=0):
    done = run(folder, "cuda-regfix", "--format=json", *arguments, status=status)
    assert done.stdout, done.stderr
    (folder / "report.json").write_text(done.stdout)
    return json.loads(done.stdout)


def recorded(name, command="./app"):
    return f"{sys.executable} {HERE / 'gpu.py'} record {name}.recording {command}"


def kernels(found):
    return {k["name"].split("::")[-1]: k for k in found["replay"]["kernels"]}


def results(found):
    return [r for trial in found["replay"]["trials"] for r in trial["replayed"]]


def check_features(folder):
    target = build(folder, HERE / "features.cu")
    only = "--checks=-*,regfix-local-table"
    found = report(folder, f"--replay={recorded('features')} >>printed", only, *target)
    assert (folder / "printed").read_text() == "printed once\n"
    assert found["replay"]["runs"] == 1
    seen = {r["kernel"].split("::")[-1]: r for r in results(found)}
    for name in (
        "on_stream on_variables on_managed on_pool on_thread with_shared "
        "cooperative printing in_graph"
    ).split():
        assert seen[name]["result"] == "same", seen[name]
        assert seen[name]["speedup"] > 0
    assert seen["on_stream"]["launches"] == 2
    assert seen["with_atomics"]["result"] == "within-spread", seen["with_atomics"]
    for name, why in {
        "on_pinned": "host's memory",
        "behind_pointer": "host's memory",
        "on_heap": "heap",
    }.items():
        assert why in kernels(found)[name]["notChecked"], kernels(found)[name]
    assert all(f["status"] != "fixed" for f in found["findings"])


def check_signatures(folder):
    target = build(folder, HERE / "signatures.cu", "-rdc=true")
    found = report(folder, "--replay=./app", *target)
    for kernel, fix in [("threaded", "kernel arguments"), ("bundled", "kernel down")]:
        tried = [
            r["result"]
            for trial in found["replay"]["trials"]
            for r in trial["replayed"]
            if fix in trial["fix"] and r["kernel"] == kernel
        ]
        assert tried and set(tried) == {"same"}, (kernel, tried)


def check_tuning(folder):
    target = build(folder, HERE / "tuning.cu")
    frames = "--checks=-regfix-timed-tuning"
    report(folder, "--replay=" + recorded("tuning"), frames, *target)
    found = report(folder, "--replay=./app", "--allow=numerics", "--fix", *target)
    assert kernels(found)["histogram"]["fixed"]["result"] == "same"
    assert 0 < kernels(found)["decay"]["fixed"]["largestError"] < 1e-4
    text = (folder / "tuning.cu").read_text()
    assert "__fdividef" in text and "  const short primes" in text
    run(folder, "nvcc", *FLAGS, "tuning.cu", "-o", "app")
    run(folder, "./app")


def check_launchers(folder):
    target = build(folder, HERE / "tuning.cu", "-shared", "-Xcompiler=-fPIC")
    python = "python3 -c \"import ctypes; exit(ctypes.CDLL('./app').main())\""
    commands = {python: 1}
    if shutil.which("mpirun"):
        commands[f"mpirun --allow-run-as-root --oversubscribe -n 2 {python}"] = 2
    for command, processes in commands.items():
        only = "--checks=-*,regfix-shared-local"
        found = report(folder, "--replay=" + command, only, *target)
        assert [(r["result"], r["launches"]) for r in results(found)] == [
            ("same", processes)
        ], results(found)


def check_faults(folder):
    target = build(folder, HERE / "tuning.cu")
    text = (folder / "tuning.cu").read_text()
    text = text.replace("out[i] = sum;", "out[i] = 0 + sum;")
    for name, ruin, expected in [
        ("faults", "out[i + (1L << 40)] = 1;", "faults"),
        ("hang", "while (*(volatile int *)keys >= 0) ++*out;", "does not end"),
    ]:
        edited = text.replace("  out[i] = bins", ruin + " out[i] = bins")
        (folder / "edited.cu").write_text(edited)
        edit = "--replay-edit=tuning.cu=edited.cu"
        command = "--replay=" + recorded(name)
        found = report(folder, command, edit, *target, status=1)
        seen = {r["kernel"]: r for r in results(found)}
        assert expected in seen["histogram"]["detail"], seen
        assert seen["decay"]["result"] == "same" and found["replay"]["runs"] == 2
    assert not list(Path(os.environ["XDG_CACHE_HOME"]).glob("**/run.*/abandoned"))


# What becomes of each kernel: a result, or a part of the reason for not checking it.
PROGRAMS = {
    "cluster-attribute": {"clustered": "same"},
    "deep-queue": {"late": "same"},
    "gated-stream": {"work": "same"},
    "graph-allocation": {"update": "cannot be saved"},
    "graphs": dict.fromkeys(["captured", "branch", "moved", "updated"], "same")
    | {"allocating": "graph"},
    "heap-later": {"update": "cannot be saved"},
    "host-in-struct": {"one_based": "host's memory", "combined": "host's memory"},
    "managed-writer": {"beside": "managed memory"},
    "outside-writer": {"interior": "same"},
    "resident-grid": {"persistent": "same"},
    "should-work": dict.fromkeys(
        ["by_extra", "by_big", "dependent", "on_mapped", "on_pitched"], "same"
    ),
    "views": dict.fromkeys(
        ["in_view", "in_many", "in_table", "in_list", "in_call", "staged"], "same"
    ),
}
# These leave no memory for others, so they run last and one at a time.
LARGE_PROGRAMS = {"one-large-pool": {"deep": "same"}}


def check_program(folder, name, expected):
    """The program checks its own results, and no edit may be accused."""
    shutil.copy(HERE / "programs" / "digits.h", folder)
    target = build(folder, HERE / "programs" / f"{name}.cu", "-lcuda")
    found = report(folder, "--replay=./app", *target)
    for kernel, outcome in expected.items():
        seen = [r for r in results(found) if r["kernel"] == kernel]
        assert any(outcome in r["result"] + r["detail"] for r in seen), (kernel, seen)


def copy_program(folder, row):
    """Builds the program of a row of twins.tsv, and returns its arguments."""
    program = TESTS / row["program"]
    others = [] if row["other sources"] == "-" else row["other sources"].split()
    flags = [] if row["nvcc flags"] == "-" else row["nvcc flags"].split()
    flags = FLAGS[:2] + flags if "-arch" in "".join(flags) else FLAGS + flags
    for copy in ["old", "new"]:
        home = folder / copy / Path(row["program"]).parent
        if program.parent.name == "traps":
            home.mkdir(parents=True)
            shutil.copy(program, home)
        else:
            shutil.copytree(program.parent, home)
    sources = ["old/" + name for name in [row["program"], *others]]
    run(folder, "nvcc", *flags, *sources, "-o", "app")
    return [*(name for name in sources if name.endswith(".cu")), "--", *flags]


def check_twin(folder, row):
    target = copy_program(folder, row)
    run(folder / "new", "patch", "-p1", "-i", HERE / "twins" / f"{row['name']}.diff")
    edit = "--replay-edit=old/{0}=new/{0}".format(row["edited file"])
    found = report(folder, "--replay=./app", edit, *target, status=None)
    verdicts = {r["result"]: r["detail"] for r in results(found)}
    if "through pointers" not in verdicts.get("not-checked", ""):
        assert verdicts.keys() & {"differs", "fails"}, verdicts


def check_right_fixes(folder, row):
    """Replays the tool's own fixes and tuning edits again and again."""
    target = copy_program(folder, row)
    target.insert(0, os.environ.get("CHECKS", "--checks=regfix-*"))
    report(folder, "--replay=./app", "--replay-export=away", *target)
    plan = (folder / "away" / "plan").read_text()
    repeats = int(os.environ.get("REPEATS", "2")) if "kernel" in plan else 0
    verdicts = []
    for _ in range(repeats):
        run(folder, "away/run")
        found = report(folder, "--replay-results=away/results.jsonl", *target)
        verdicts += [r["result"] for r in results(found)]
    return {verdict: verdicts.count(verdict) for verdict in set(verdicts)}


def check_hazard(folder, source):
    target = build(folder, source)
    lines = source.read_text().splitlines()
    faults = [n + 1 for n, line in enumerate(lines) if "// fault" in line]
    found = report(folder, "--isolate=" + recorded(source.stem), "--fix", *target)
    blamed = [f["line"] for f in found["findings"]]
    assert blamed == faults, (blamed, found["isolation"])
    if found["written"]:
        run(folder, "nvcc", *FLAGS, source.name, "-o", "app")
        run(folder, "./app")
    return found["isolation"]


def check_guess(folder):
    """An unset sum whose uses do not show that it is one."""
    text = (TESTS / "isolate" / "Inputs" / "uninitialised-sum.cu").read_text()
    source = folder / "edited" / "unset-guess.cu"
    source.parent.mkdir()
    source.write_text(text.replace("sum += row", "sum = 1 * sum + row"))
    return check_hazard(folder, source)


def all_checks():
    checks = {
        name: (globals()["check_" + name],)
        for name in "features signatures tuning launchers faults guess".split()
    }
    for name, expected in (PROGRAMS | LARGE_PROGRAMS).items():
        checks[name] = (check_program, name, expected)
    with open(HERE / "twins" / "twins.tsv") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            checks["twin-" + row["name"]] = (check_twin, row)
            checks["right-" + row["name"]] = (check_right_fixes, row)
    for source in sorted((TESTS / "isolate" / "Inputs").glob("*.cu")):
        checks["isolate-" + source.stem] = (check_hazard, source)
    return checks


def main():
    root = Path(sys.argv[1]).resolve()
    os.environ.setdefault("XDG_CACHE_HOME", str(root / "cache"))
    wanted = re.compile("|".join(sys.argv[2:]))

    def attempt(item):
        name, (check, *arguments) = item
        folder = root / name
        folder.mkdir(parents=True)
        try:
            print(f"PASS {name}", check(folder, *arguments) or "", flush=True)
            return True
        except (AssertionError, KeyError) as failure:
            print(f"FAIL {name}", repr(failure)[:1500], flush=True)
            return False

    checks = [item for item in all_checks().items() if wanted.match(item[0])]
    large = [item for item in checks if item[0] in LARGE_PROGRAMS]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(attempt, [c for c in checks if c not in large]))
    return not all(passed + [attempt(item) for item in large])


if __name__ == "__main__":
    sys.exit(main())
