"""Prints a compile database for the current folder, from 'FILE FLAGS...' arguments."""

import json
import os
import shlex
import sys

print(json.dumps([
    {"directory": os.getcwd(), "file": file, "arguments": ["nvcc", *flags, "-c", file]}
    for file, *flags in map(shlex.split, sys.argv[1:])
]))
