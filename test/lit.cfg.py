"""Settings of the lit suite. lit supplies `config` when it runs this file."""

import os
import shutil
import subprocess
import sys
from typing import Any

import lit.formats  # type: ignore

config: Any = globals()["config"]

config.name = "cuda-regfix"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.regfix_build_dir, "test")

path = os.pathsep.join(
    [
        os.environ.get("REGFIX_TOOLS", os.path.join(config.regfix_build_dir, "bin")),
        config.llvm_tools_dir,
        os.environ["PATH"],
        os.path.join(config.regfix_source_dir, ".deps", "bin"),
    ]
)
config.environment["PATH"] = path
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
# Most tests look at single findings. test/report/short.test is about the default text.
config.environment["CUDA_REGFIX_OPTIONS"] = "--full-report"
# test/mutants/run.py gives each mutant a cache of its own.
if "REGFIX_TOOLS" in os.environ:
    for name in ["XDG_CACHE_HOME", "REGFIX_MUTANT", "REGFIX_SITES"]:
        if name in os.environ:
            config.environment[name] = os.environ[name]
# LLVM's archives are not instrumented, so they neither unpoison what our copies
# of their allocators poison, nor keep containers' annotations up to date. LLVM
# also gives a thread a signal stack of its own, which ASan would try to unmap.
config.environment["ASAN_OPTIONS"] = (
    "allow_user_poisoning=0:detect_container_overflow=0:use_sigaltstack=0"
)
config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1"
inputs = os.path.join(config.test_source_root, "faults", "Inputs")

config.substitutions += [
    ("%{sm90}", "-std=c++17 -O3 -arch=sm_90"),
    ("%{python}", sys.executable),
    ("%{source}", config.regfix_source_dir),
    ("%{build}", config.regfix_build_dir),
    # Runs the rest of the line, which must end with exit status 2.
    ("%{exit2}", """sh -c '"$@" 2>&1; test $? -eq 2' sh"""),
    # clang-tidy has no sanitizer runtime of its own for an instrumented plugin.
    ("%{clang-tidy}", f"env LD_PRELOAD={config.asan_runtime} clang-tidy"),
    # A small kernel with one frame and one fix.
    ("%{table}", os.path.join(inputs, "table.cu")),
    ("%{database}", f"{sys.executable} {inputs}/database.py"),
    # Stands in for a program on a GPU.
    ("%{gpu}", f"{sys.executable} {config.test_source_root}/replay/Inputs/gpu.py"),
    ("%{signal}", f"{sys.executable} {inputs}/send_signal.py"),
]

for program in ["nvdisasm", "bear", "make", "regfix-fuzzer"]:
    if shutil.which(program, path=path):
        config.available_features.add(program)
if config.asan_runtime:
    config.available_features.add("sanitizers")
if "REGFIX_NVCC12" in os.environ:
    config.available_features.add("cuda12")
    config.substitutions.append(("%{nvcc12}", os.environ["REGFIX_NVCC12"]))
if shutil.which("nvidia-smi"):
    if subprocess.run(["nvidia-smi", "-L"], capture_output=True).returncode == 0:
        config.available_features.add("gpu")
