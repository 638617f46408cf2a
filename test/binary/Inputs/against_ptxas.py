"""Holds the JSON report on standard input against the log of ptxas -v that is named."""

import json
import re
import sys

expected = sorted(
    (symbol, arch, *map(int, figures), int(shared or 0))
    for symbol, arch, *figures, shared in re.findall(
        r"function '(\w+)' for '(\w+)'\n.*\n +(\d+) bytes stack frame, (\d+) bytes spill stores, "
        r"(\d+) bytes spill loads\n.*Used (\d+) registers(?:.* (\d+) bytes smem)?",
        open(sys.argv[1]).read()))
fields = ("symbol", "arch", "frame", "spillStores", "spillLoads", "registers", "shared")
found = sorted(tuple(kernel[field] for field in fields)
               for kernel in json.load(sys.stdin)["kernels"])
assert expected and found == expected, (found, expected)
assert any(figures[3] for figures in found), "nothing spills"
