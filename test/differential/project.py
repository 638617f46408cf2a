"""A generated program on disk: rewrites it, builds it and runs it."""

import collections
import contextlib
import json
import os
import re
import signal
import subprocess
import time

import forms
from generator import kernel
from generator.files import lines_by_case

# The flags for the host compiler also change macros that loop/host-flag-macro tests.
NVCC = ["-std=c++20", "-gencode=arch=compute_90,code=sm_90", "-fmad=false", "-w",
        "--expt-relaxed-constexpr", "-Xcompiler=-pthread", "-Xcudafe=--error_limit=1000",
        # A quarter off the time for the kernels' host stubs.
        "-Xcompiler=-fno-exceptions,-fno-asynchronous-unwind-tables"]


class Failure(Exception):
    pass


class OutOfTime(Exception):
    pass


class Runner:
    """Runs commands up to a deadline, and adds up the processor time of each stage."""

    def __init__(self, deadline=None):
        self.deadline = deadline
        self.seconds = collections.Counter()

    def run(self, stage, command, folder):
        before = os.times()
        # In a group of its own, so that the compilers that it starts can be ended with it.
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, errors="replace",
                                   stderr=subprocess.PIPE, start_new_session=True)
        try:
            out, errors = process.communicate(timeout=self.deadline and self.deadline - time.time())
        except subprocess.TimeoutExpired:
            raise OutOfTime from None
        finally:
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        after = os.times()
        self.seconds[stage] += (after.children_user + after.children_system
                                - before.children_user - before.children_system)
        return process.returncode, out, errors

    def output(self, stage, command, folder):
        status, out, errors = self.run(stage, command, folder)
        if status != 0:
            raise Failure(f"{command[0]} ended with {status}:\n{errors or out[-2000:]}")
        return out


class Project:
    def __init__(self, program, folder, options, runner):
        self.program, self.folder, self.options, self.runner = program, folder, options, runner
        folder.mkdir(parents=True)
        self.write(program.files())
        self.nvcc = [options.nvcc, *NVCC] + ["-rdc=true"] * ("rdc" in program.features)
        self.nvcc += ["-maxrregcount=32"] * ("maxrregcount" in program.features)
        self.commands = {
            file: (self.nvcc if file.endswith(".cu") else ["g++", "-std=c++20", "-w"])
            + ["-c", file, "-o", file + ".o"]
            for file in self.texts if file.endswith((".cu", ".cpp"))}
        (folder / "compile_commands.json").write_text(json.dumps(
            [dict(directory=str(folder), file=file, arguments=command)
             for file, command in self.commands.items()], indent=1))

    def rewrite(self):
        """Fixes the files in place, and returns the rewrites of each case."""
        program = self.program
        command = [self.options.tool, "-p", self.folder, "--fix", "--allow=all", "--no-cache",
                   "-j1", "--format=json",
                   "--checks=-*," + ",".join("regfix-" + check for check in program.checks),
                   "--accept=no-worse" if program.is_measured else "--no-measure"]
        # What nvcc does not unroll by itself grows beyond the default, in kernels this short.
        settings = {"regfix-stack-frame.MaxCodeGrowthPercent": "5000"}
        if "named" in program.features:
            settings["regfix-shared-local.Variables"] = ";".join(kernel.NAMES)
        command.append("--config=" + json.dumps({"CheckOptions": settings}))
        text = self.runner.output("measured tool" if program.is_measured else "tool", command,
                                  self.folder)
        (self.folder / "report.json").write_text(text)
        before = self.texts
        self.texts = {file: (self.folder / file).read_text() for file in before}
        return forms.rewrites(before, self.texts, json.loads(text)["findings"])

    def write(self, texts):
        self.texts = texts
        for file, text in texts.items():
            (self.folder / file).write_text(text)

    def build(self, flags=()):
        # The database lacks WIDE, as it lacks every configuration but the one that wrote it.
        macros = ["-DWIDE", *flags] + ["-DDEVICE_DEBUG"] * ("debug" in self.program.features)
        for command in self.commands.values():
            self.runner.output("build", command + macros, self.folder)
        objects = [command[-1] for command in self.commands.values()]
        self.runner.output("build", [*self.nvcc, *objects, "-o", "program"], self.folder)

    def blame(self, errors):
        """The cases that a compiler's or a linker's messages are about."""
        numbers = set()
        for file, line in re.findall(r"([\w.]+)[(:](\d+)(?:\)|:\d+): error", errors):
            owners = [number for number, _ in lines_by_case(self.texts.get(file, ""))]
            if owners and owners[int(line) - 1] is not None:
                numbers.add(owners[int(line) - 1])
            elif file == "portable.h":
                numbers.update(set(owners) - {None})
        # An open parenthesis is noticed only further on, and the linker knows no lines.
        unbalanced = {number for number, lines in forms.split(self.texts).items()
                      if "".join(lines).count("(") != "".join(lines).count(")")}
        return unbalanced or numbers or set(map(int, re.findall(r"_c(\d{4})", errors)))

    def run(self, first):
        return self.runner.run("run", ["./program", str(first)], self.folder)[1]

    def clean(self):
        for path in [*self.folder.glob("*.o"), self.folder / "program"]:
            path.unlink(missing_ok=True)


def add_arguments(parser):
    """The options of both commands that make projects."""
    def program(name):
        return os.path.abspath(name) if os.sep in name else name

    parser.add_argument("--seed", type=int, default=1, help="the seed of the first program")
    parser.add_argument("--skip", type=lambda text: text.split(","), default=[],
                        help="kinds of cases and features to leave out, separated by commas")
    parser.add_argument("--tool", type=program, default="cuda-regfix")
    parser.add_argument("--nvcc", type=program, default="nvcc")
