"""What a user does to a program after it was fixed: a larger block, another -D, a new caller.

Each edit is made alike to the original text and to the fixed one.
"""

import re

from .files import lines_by_case

THREADS = 256
# The block of a launch, be it a call with commas of its own.
BLOCK = re.compile(r"(<<<1, |LAUNCH\(kernel_c\d+, )(?:[^,()>]|\([^()]*\)|> )+")
# A fix may have given the author's number a name.
BOUNDS = re.compile(r"(__launch_bounds__\(|kernel_c\d+_threads = )\d+")
CALLER = """
    __global__ void later_kernel@(unsigned *out, const unsigned *in, int n) {
      const unsigned t = THREAD;
      unsigned x = in[t], y = in[t + 512], h = 7;
      $later
      out[t] = out[t] * 3 + h;
    }"""
LATER = """
    Run run@;
    void later@(unsigned *out, const unsigned *in, int n) {
      run@(out, in, n);
      $again<<<1, %d>>>(out, in, n);
    }""" % THREADS


def choose(case):
    """The name of an edit that leaves the original free of undefined behaviour, or None."""
    values, text = case.values, "".join(case.parts.values())
    if "setting" in values:
        return "setting"
    if "later" in values:
        return "caller"
    # These size their own arrays, or their output, by the block.
    if re.search(r"__shared__ (?!unsigned mail)|reals\(|\[t [+*]|printf", text.replace(
            "in[t + 512]", "")):
        return None
    is_plain = not (values["parameters"] or values["teardown"] or values["template"])
    return case.rng.choice(["block", "caller"]) if is_plain else "block"


def plan(case):
    case.edit = choose(case)
    if case.edit != "caller":
        return
    if "later" not in case.values and case.values["work"]:
        case.values["later"] = "$call"
    case.values["again"] = "later_kernel@" if "later" in case.values else "kernel@"
    case.add("later", CALLER * ("later" in case.values) + LATER)


def apply(texts, cases):
    """The edited texts, and the flags of their build."""
    larger = {case.number for case in cases if case.edit == "block"}
    edited = {
        file: "".join(BOUNDS.sub(rf"\g<1>{THREADS}", BLOCK.sub(rf"\g<1>{THREADS}", line))
                      if number in larger else line for number, line in lines_by_case(text))
        for file, text in texts.items()}
    for case in cases:
        if case.edit == "caller":
            edited["kernels.cu"] += f"\n// case {case.number}: later\n{case.parts['later']}"
            edited["host.cpp"] = edited["host.cpp"].replace(f"run{case.suffix}",
                                                            f"later{case.suffix}")
    return edited, ["-D" + case.values["setting"].replace("@", case.suffix)
                    for case in cases if case.edit == "setting"]
