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
        os.path.join(config.regfix_build_dir, "bin"),
        config.llvm_tools_dir,
        os.environ["PATH"],
        os.path.join(config.regfix_source_dir, ".deps", "bin"),
    ]
)
config.environment["PATH"] = path
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")

config.substitutions += [
    ("%{sm90}", "-std=c++17 -O3 -arch=sm_90"),
    ("%{python}", sys.executable),
    ("%{source}", config.regfix_source_dir),
    ("%{build}", config.regfix_build_dir),
]

if shutil.which("nvdisasm", path=path):
    config.available_features.add("nvdisasm")
if shutil.which("nvidia-smi"):
    if subprocess.run(["nvidia-smi", "-L"], capture_output=True).returncode == 0:
        config.available_features.add("gpu")
