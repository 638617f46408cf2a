"""Holds the ledgers of generated kernels against what their frames are known to hold.

Fails if too few bytes have the right name, or if a wrong name is shown as exact.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from generate import Kernel, Object, generate

GOAL = 0.97


def may_hold(host: Object, guest: Object) -> bool:
    """Whether the slot of `host` can serve `guest` at another time."""
    return host.size >= guest.size and 0 != host.scope != guest.scope != 0


def judge(kernel: Kernel, slots: list[dict[str, Any]]) -> list[tuple[str, dict[str, Any]]]:
    """Each slot but padding, with "right", "wrong" or "unexplained"."""
    left: Counter[tuple[str, int]] = Counter()
    for known in kernel.objects:
        left[known.name, known.size] += known.copies
    verdicts = []
    # Where a name is given too often, the exact slots are the ones to be counted as wrong.
    for slot in sorted(slots, key=lambda slot: slot.get("confidence", "exact") == "exact"):
        if slot["cause"] == "padding":
            continue
        if slot["cause"] == "unexplained":
            # It is right for a temporary, whose slot then has the padding too.
            sizes = range(slot["bytes"], slot["bytes"] - 16, -1)
            key = next((("", size) for size in sizes if left["", size] > 0), None)
            verdict = "right" if key else "unexplained"
        else:
            key = slot["name"], slot["bytes"]
            verdict = "right" if slot["name"] and left[key] > 0 else "wrong"
        if key and verdict == "right":
            left[key] -= 1
        verdicts.append((verdict, slot))
    # Inlined copies may share one slot, which leaves a spare copy for a wrong name to hide behind.
    # So for each object that is missing, a name of its size that is given twice counts as wrong.
    shown = {(slot["name"], slot["bytes"]) for _, slot in verdicts}
    for known in kernel.objects:
        if left[known.name, known.size] < known.copies or any(
            may_hold(other, known) and (other.name, other.size) in shown for other in kernel.objects
        ):
            continue
        right = [index for index, (verdict, _) in enumerate(verdicts) if verdict == "right"]
        names = Counter(verdicts[index][1]["name"] for index in right)
        for index in right:
            slot = verdicts[index][1]
            if slot["name"] and slot["bytes"] == known.size and names[slot["name"]] > 1:
                verdicts[index] = "wrong", slot
                break
    return verdicts


def explain(tool: str, source: Path, arch: str) -> dict[str, Any]:
    command = [tool, "--explain-only", "--format=json", str(source)]
    command += ["--", "-std=c++17", "-O3", f"-arch={arch}"]
    run = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if run.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} ended with status {run.returncode}")
    return {kernel["name"]: kernel["slots"] for kernel in json.loads(run.stdout)["kernels"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="where the sources are written")
    parser.add_argument("--seed", type=int, default=1, help="of the first file")
    parser.add_argument("--count", type=int, default=1, help="files, each with the next seed")
    parser.add_argument("--kernels", type=int, default=25, help="in each file")
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument("--tool", default="cuda-regfix")
    options = parser.parse_args()
    options.directory.mkdir(parents=True, exist_ok=True)

    tally: Counter[tuple[str, str]] = Counter()
    for seed in range(options.seed, options.seed + options.count):
        text, kernels = generate(seed, options.kernels)
        source = options.directory / f"seed{seed}.cu"
        source.write_text(text)
        ledgers = explain(options.tool, source, options.arch)
        for kernel in kernels:
            for verdict, slot in judge(kernel, ledgers[kernel.name]):
                # A tool that states no confidence shows every name as exact.
                confidence = slot.get("confidence", "exact")
                tally[verdict, confidence] += slot["bytes"]
                if verdict != "right":
                    print(
                        f"{source}:{slot['line']}: {verdict} in {kernel.name}: {slot['bytes']} B,"
                        f" {slot['cause']} '{slot['name']}' ({confidence})"
                    )

    total = sum(tally.values())
    for (verdict, confidence), size in sorted(tally.items()):
        print(f"{verdict}, {confidence}: {size} B ({size / total:.2%})")
    right = sum(size for (verdict, _), size in tally.items() if verdict == "right")
    print(f"named rightly: {right} of {total} B ({right / total:.2%})")
    return int(right < GOAL * total or tally["wrong", "exact"] != 0)


if __name__ == "__main__":
    sys.exit(main())
