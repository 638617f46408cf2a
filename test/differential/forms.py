"""Finds out which checks rewrote each case, and in which of their forms."""

import collections
import pathlib
import re

from generator.files import lines_by_case

# What each form leaves in the descriptions of the fixes, or in the lines that they add.
FORMS = {
    "constant-pointer": {
        "argument": r"pass the pointers",
        "restrict": r"__restrict__",
        "host variable": r"static .*host_",
        "members": r"c_in_c\d+_",
        "inlined readers": r"inline their readers",
    },
    "device-printf": {
        "guard": r"#ifdef DEVICE_DEBUG",
        "guard in new braces": r"(?s)(\)|else) \{\n.*#ifdef DEVICE_DEBUG",
    },
    "dynamic-index": {
        "unrolled": r"#pragma unroll$",
        "looped to the extent": r"if \(\w+ >=? \w+\)\s+break;",
        "looped from a variable": r"\w+ - first < ",
        "against a pragma": r"against their pragmas",
        **{helper: rf"\b{helper}\b" for helper in [
            "select_at", "store_at", "update_at", "apply_at", "swap_at", "select_byte",
            "store_byte", "update_byte", "swap_contents", "sort_items"]},
        "selected values": r"select the elements",
        "copy in each branch": r"copy in each branch",
    },
    "local-table": {"static const": r"static const"},
    "long-parameter-list": {
        "from the kernel down": r"from the kernel down",
        "by const reference": r"bundle .* by const reference",
        "by value": r"bundle .* by value",
    },
    "missing-forceinline": {"__forceinline__": r"__forceinline__"},
    "parameter-copy": {
        "__grid_constant__": r"declare .* __grid_constant__",
        "const reference": r"pass .* by const reference",
    },
    "register-pressure": {"int counter": r"count in an int"},
    "register-spill": {
        "added bounds": r"add __launch_bounds__",
        "smaller block": r"lower '\w+' to",
        "launch bounds": r"ask for only",
        "shared memory": r"enable_smem_spilling",
    },
    "shared-local": {
        "column": r"One copy for each thread",
        "row": r"SharedRows<\s*struct",
        "fast kernel": r"_regfix_fast",
    },
    "trig-slow-path": {
        "small float": r"small_anglef\(",
        "small double": r"small_angle\(",
        "reduced float": r"reduced_anglef\(",
        "reduced double": r"reduced_(angle|real)\(",
    },
    "variable-scope": {
        "narrowed": r"declare it where it is used",
        "narrowed and initialised": r"declare and initialise it",
        "initialised": r"^initialise it",
    },
    "volatile-local": {
        "keyword": r"(?s)\A(?!.*remove_volatile).*without volatile",
        "template argument": r"remove_volatile_t<",
    },
}
NAMES = [f"{check}: {form}" for check in FORMS for form in FORMS[check]]


def split(texts):
    lines = collections.defaultdict(list)
    for text in texts.values():
        for number, line in lines_by_case(text):
            lines[number].append(line)
    return lines


def rewrites(before, after, findings):
    """For each case whose text changed, the forms that each check applied to it."""
    owners = {file: [number for number, _ in lines_by_case(text)] for file, text in before.items()}
    fixes = collections.defaultdict(lambda: collections.defaultdict(list))
    for finding in findings:
        if finding["status"] == "fixed":
            number = owners[pathlib.Path(finding["file"]).name][finding["line"] - 1]
            fixes[number][finding["check"].removeprefix("regfix-")].append(finding["fix"] + "\n")
    old, new, result = split(before), split(after), {}
    for number in old.keys() - {None}:
        if old[number] != new[number]:
            added = [line for line in new[number] if line not in old[number]]
            result[number] = {
                check: [form for form, pattern in FORMS[check].items()
                        if re.search(pattern, "".join(descriptions + added), re.M)]
                for check, descriptions in fixes[number].items()}
    return result
