"""Runs the commands in a page's `console` blocks, and compares their output with the page.

Usage: run_page.py PAGE. A line that holds only "..." stands for any number of lines.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text(encoding="utf-8")
blocks = "".join(re.findall(r"^```console\n(.*?)^```$", page, re.M | re.S))
steps = re.split(r"^\$ ", blocks, flags=re.M)[1:]
if not steps:
    sys.exit("the page has no commands")
for step in steps:
    command, *lines = step.splitlines()
    if command.startswith("cd "):
        os.chdir(command.removeprefix("cd "))
        continue
    output = subprocess.check_output(command, shell=True, text=True)
    pattern = "".join(r"(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    if not re.fullmatch(pattern, output):
        sys.exit(f"The page says:\n$ {step}\nThe command printed:\n{output}")
