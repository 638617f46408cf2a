#!/usr/bin/env python3
"""Stands in for a program under the replay library, where there is no GPU.

  gpu.py record FILE COMMAND...  run COMMAND on a GPU, and add its answer to FILE
  gpu.py play FILE               give the next answer of FILE
  gpu.py invent N                launch each kernel, of which build N is twice as fast
  gpu.py differ                  the same, and build 1 leaves a word different
  gpu.py graph                   launch each kernel from a graph

A recording names a build by the digest of its PTX, so it says nothing of other code.
When a fix or nvcc changes that code, on_gpu.py has to record the answer again.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

if "REGFIX_REPLAY_PLAN" not in os.environ:
    sys.exit()
PLAN = Path(os.environ["REGFIX_REPLAY_PLAN"]) / "plan"
RUN = Path(os.environ["REGFIX_REPLAY_RUN"])


def builds_by_kernel():
    found = {}
    for words in map(str.split, PLAN.read_text().splitlines()):
        if words[0] == "kernel":
            builds = found.setdefault(words[1], [])
        elif words[0] == "build":
            builds.append(words[1])
    return found


def record(path, *command):
    status = subprocess.run(command).returncode
    text = "".join(part.read_text() for part in RUN.glob("process-*"))
    with open(path, "a") as recording:
        recording.write(f"{text}exit {status & 255}\n")
    return status


def play(path):
    with open(Path(path).name + ".played", "a+") as counter:
        played = counter.tell()
        counter.write(".")
    lines = []
    for line in Path(path).read_text().splitlines():
        if not line.startswith("exit "):
            lines += [line + "\n"] if played == 0 else []
        elif (played := played - 1) < 0:
            break
    else:
        sys.exit("the recording has no more runs")
    text = "".join(lines)
    (RUN / "process-0").write_text(text)
    if '"how":"fault' in text or '"how":"hang' in text:
        (RUN / "settling").touch()
        (RUN / "abandoned").touch()
    return int(line.split()[1])


def answer(lines):
    lines = [{"type": "process"}, {"type": "device", "name": "invented GPU"}, *lines]
    (RUN / "process-0").write_text("".join(json.dumps(x) + "\n" for x in lines))


def invent(fastest, differences=()):
    lines = []
    for kernel, builds in builds_by_kernel().items():
        lines += [
            dict(type="launches", kernel=kernel, count=1, inGraphs=0, nanoseconds=2000),
            dict(type="stop", kernel=kernel, launch=1, control=builds[0]),
        ]
        for index, build in enumerate(builds):
            time = 1000 if index == int(fastest) else 2000
            own = list(differences) if index == int(fastest) else []
            lines += [
                dict(type="run", build=build, printsAlike=True, differences=own),
                dict(type="times", build=build, nanoseconds=[time]),
            ]
    answer(lines)


def differ():
    word = dict(region=0, name="", bytes=64, words=1, offset=0, expected=5, found=6)
    invent(1, [word | dict(permuted=False, floatError=2, doubleError=2)])


def graph():
    answer(
        dict(type="launches", kernel=kernel, count=1, inGraphs=1, nanoseconds=2000)
        for kernel in builds_by_kernel()
    )


if __name__ == "__main__":
    actions = {f.__name__: f for f in (record, play, invent, differ, graph)}
    sys.exit(actions[sys.argv[1]](*sys.argv[2:]))
