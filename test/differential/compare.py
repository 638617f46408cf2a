"""Rewrites generated programs, runs both versions on the host, and compares what they print."""

import argparse
import collections
import json
import pathlib
import re
import resource
import subprocess
import sys

from generator import statements

CHECKS = ["regfix-variable-scope", "regfix-long-parameter-list", "regfix-dynamic-index"]
HOST_FLAGS = [
    "-x", "c++", "-std=c++20", "-w", "-D__host__=", "-D__device__=", "-D__forceinline__=inline",
    # The helpers take the path that they have on a GPU.
    "-D__CUDA_ARCH__=900", "-D__isLocal(address)=true", "-D__trap=__builtin_trap",
    "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
    # A value that a rewrite loses must not survive by luck in its old stack slot.
    "-ftrivial-auto-var-init=pattern",
]
# What each rewrite leaves in the fixes' descriptions or in the code, and how often it must
# do so in 100 cases. A generator that no longer provokes a rewrite would prove nothing.
REWRITES = {
    "narrowed": (r"declare it where it is used", 250),
    "narrowed and initialised": (r"declare and initialise it", 10),
    "initialised": (r"^initialise it", 5),
    "bundled": (r"bundle \d+ parameters", 20),
    "bundled down a chain": (r"bundle \d+ parameters of \d+ functions", 15),
    "unrolled": (r"#pragma unroll\n#endif\n +for \((int )?i\d", 10),
    "looped to the extent": (r"if \(i\d+ >=? bound\d+\)\s+break;", 8),
    "select_at": (r"select_at(<\w+>)?\((a\d|items)", 40),
    "store_at": (r"store_at(<\w+>)?\((a\d|items)", 40),
    "update_at": (r"update_at(<\w+>)?\((a\d|items)", 10),
    "apply_at": (r"apply_at(<\w+>)?\((a\d|items)", 5),
    "swap_at": (r"swap_at\(a\d", 2),
    "byte shifts": (r"_byte(<\w+>)?\((a\d|items)", 5),
    "selected values": (r"select the elements, not the address", 5),
    "swapped contents": (r"swap the contents, not the pointers", 4),
}


class Failure(Exception):
    pass


def output(command, what):
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        raise Failure(f"{what}:\n{result.stderr[:4000]}")
    return result.stdout


def results(source, compiler):
    program = source.with_suffix("")
    output([compiler, *HOST_FLAGS, source, "-o", program], f"{source} does not compile")
    # A lost counter can make a loop endless. A limit on CPU time holds on a busy machine too.
    run = subprocess.run([program], capture_output=True, text=True,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (3, 3)))
    lines = run.stdout.splitlines()
    if run.returncode != 0:
        raise Failure(f"{source} fails in case{len(lines)}:\n{run.stderr[:4000] or 'killed'}")
    return lines


def rewrite(source, checks, tool):
    """Fixes the file in place, and counts the rewrites."""
    report = json.loads(output(
        [tool, "--fix", "--no-measure", "--no-cache", "--allow=all", "--format=json",
         "--checks=-*," + ",".join(checks), source, "--", "-std=c++20", "-arch=sm_90",
         "--expt-relaxed-constexpr"], f"the tool fails on {source}"))
    text = "\n".join([f.get("fix", "") for f in report["findings"]] + [source.read_text()])
    return {name: len(re.findall(pattern, text, re.M)) for name, (pattern, _) in REWRITES.items()}


def try_seed(seed, options, fired):
    """Yields a message for each way in which a rewritten program differs."""
    text = statements.program(seed, options.cases)
    original = options.folder / f"seed{seed}.cu"
    original.write_text(text)
    expected = results(original, options.compiler)
    assert len(expected) == options.cases
    for checks in [[check] for check in CHECKS] + [CHECKS]:
        source = original.with_stem(f"seed{seed}-{checks[0] if len(checks) == 1 else 'all'}")
        source.write_text(text)
        try:
            counts = rewrite(source, checks, options.tool)
            if len(checks) == 1:
                fired.update(counts)
            actual = results(source, options.compiler)
            wrong = [a.split()[0] for a, b in zip(expected, actual, strict=True) if a != b]
            if wrong:
                yield f"{source} differs from {original} in {', '.join(wrong)}"
        except Failure as failure:
            yield str(failure)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path, help="where the programs are kept")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=1, help="how many seeds to try")
    parser.add_argument("--cases", type=int, default=35, help="test functions for each seed")
    parser.add_argument("--tool", default="cuda-regfix")
    parser.add_argument("--compiler", default="clang++")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    fired, failures = collections.Counter(), 0
    for seed in range(options.seed, options.seed + options.count):
        for message in try_seed(seed, options, fired):
            print("FAIL:", message, flush=True)
            failures += 1
    for name, (_, rate) in REWRITES.items():
        least = max(1, rate * options.cases * options.count // 100)
        print(f"{fired[name]:6} {name}")
        if fired[name] < least:
            print(f"FAIL: expected at least {least}")
            failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
