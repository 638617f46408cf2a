"""Switches off each refusal of the checks in turn, and counts those that a command catches.

A command catches a mutant by failing. Each is first run unmutated, which has to pass and shows
the refusals that it meets. It finds the program to run first on PATH, and in $REGFIX_TOOLS.
"""

import argparse
import concurrent.futures as futures
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import time

SOURCE = pathlib.Path(__file__).resolve().parents[2]
# CheckContext's function of the same name takes a finding, and only words a refusal.
CALL = re.compile(r"(?<![\w:])(?<!void )(?<!\bC\.)refuse(For)?\((?!\s*(F|Found),)")


def all_sites():
    for folder in ["Checks", "Rewrite"]:
        for path in sorted((SOURCE / "lib" / folder).rglob("*.cpp")):
            text = path.read_text()
            for call in CALL.finditer(text):
                if "Site);" not in text[call.start():text.index(";", call.start()) + 1]:
                    yield f"{path.name}:{text.count(chr(10), 0, call.start()) + 1}"


def passes(command, tools, limit=None, **settings):
    with tempfile.TemporaryDirectory() as scratch:
        settings.update(PATH=f"{tools}:{os.environ['PATH']}", REGFIX_TOOLS=str(tools),
                        XDG_CACHE_HOME=scratch, SCRATCH=scratch)
        timeout = ["timeout", str(limit)] if limit else []
        return subprocess.run([*timeout, "sh", "-c", command], env={**os.environ, **settings},
                              capture_output=True).returncode == 0


def refusals_met(command, tools):
    with tempfile.TemporaryDirectory() as sites:
        start = time.time()
        if not passes(command, tools, REGFIX_SITES=sites):
            sys.exit(f"fails without a mutant: {command}")
        return time.time() - start, command, set(os.listdir(sites))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=lambda name: pathlib.Path(name).resolve(),
                        help="the folder of the target cuda-regfix-mutant")
    parser.add_argument("commands", nargs="+", help="each may write to $SCRATCH")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    with futures.ThreadPoolExecutor(options.jobs) as pool:
        coverage = sorted(pool.map(lambda command: refusals_met(command, options.tools),
                                   options.commands))

        def fate(site):
            meeting = [(seconds, command) for seconds, command, met in coverage if site in met]
            caught = any(not passes(command, options.tools, 60 + 5 * seconds, REGFIX_MUTANT=site)
                         for seconds, command in meeting)
            result = "caught" if caught else "survived" if meeting else "not reached"
            print(site, result, flush=True)
            return result

        fates = list(pool.map(fate, all_sites()))
    print(f"{fates.count('caught')} of {len(fates)} caught, {fates.count('survived')} survived, "
          f"{fates.count('not reached')} not reached")


if __name__ == "__main__":
    main()
