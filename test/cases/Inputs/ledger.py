"""Prints the ledgers of a JSON report, and fails unless they account for each frame."""

import json
import sys

for kernel in json.load(sys.stdin)["kernels"]:
    after = kernel.get("after", kernel)
    slots = kernel["slots"]
    assert sum(slot["bytes"] for slot in slots) == kernel["frame"], slots
    assert sum(slot["bytes"] for slot in slots if slot["cause"] == "unexplained") <= 8, slots
    changes = [
        f"{label} {kernel[key]} -> {after[key]}"
        for label, key in [
            ("frame", "frame"),
            ("read-only loads", "readOnlyLoads"),
            ("stores", "stores"),
        ]
    ]
    print(f"{kernel['name']}: {', '.join(changes)}")
    for slot in slots:
        print(slot["bytes"], slot["cause"], slot["name"])
