"""Makes random commits, and holds the gates against clean builds of each.

usage: random_commits.py SEED COMMITS, in an empty folder
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

SIZES = [0, 16, 24, 40, 64]
BODY = """{
#if SIZE
  int bins[SIZE + 1] = {};
  for (int i = 0; i < p[1]; ++i) bins[p[i]] += i;
  p[0] = bins[p[2]];
#endif
}
"""
# Writes the database and a header, as a build system does.
CONFIGURE = """import glob, json, os
os.makedirs("build", exist_ok=True)
open("build/made.h", "w").write("#define MADE " + open("made.in").read())
flags = "-arch=sm_90 -I. -I../first -I../second --options-file ../flags.txt"
json.dump([{"directory": os.getcwd() + "/build", "file": "../" + name,
            "command": f"nvcc {flags} {'-rdc=true' * ('linked' in name)} -c ../{name}"}
           for name in sorted(glob.glob("*.cu"))], open("build/compile_commands.json", "w"))
"""


def run(*command, cwd=".", statuses=(0,)):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode in statuses, (command, done.stdout, done.stderr)
    return done


def git(*arguments, cwd="."):
    return run("git", "-c", "protocol.file.allow=always", *arguments, cwd=cwd).stdout


def write(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text)


def source(kind):
    return next(Path().glob(f"*{kind}.cu"))


def size():
    return random.choice(SIZES)


def edit_source():
    own = source("plain")
    write(own, re.sub(r"OWN \d+", f"OWN {size()}", own.read_text()))


def edit_callee():
    write(source("callee-linked"), f"#define SIZE {size()}\n__device__ void callee(int *p) {BODY}")


def rename_file():
    kind = random.choice(["plain", "caller-linked", "callee-linked"])
    git("mv", source(kind), f"{random.randrange(10**6)}-{kind}.cu")


def bump_submodule():
    write("module/module.h", f"#define MODULE {size()}\n")
    git("commit", "-qa", "--allow-empty", "-m", "bump", cwd="module")
    git("push", "-q", "origin", "HEAD:refs/heads/bumped", cwd="module")


def move_link():
    Path("link.h").unlink(missing_ok=True)
    os.symlink(f"sizes/{size()}.h", "link.h")


def toggle_shadow():
    if os.path.exists("first/found.h"):
        os.remove("first/found.h")
    else:
        write("first/found.h", f"#define FOUND {size()}\n")


def edit_template():
    write("made.in", f"{size()}\n")


def edit_flags():
    write("flags.txt", f"-DFLAG={size()}\n")


def edit_readme():
    write("README.md", f"{random.random()}\n")


STEPS = [edit_source, edit_callee, rename_file, bump_submodule, move_link, toggle_shadow,
         edit_template, edit_flags, edit_readme]


def start():
    git("init", "-q", "module")
    write("module/module.h", "#define MODULE 16\n")
    git("add", "-A", cwd="module")
    git("commit", "-qm", "start", cwd="module")
    git("init", "-q", "project")
    os.chdir("project")
    git("submodule", "-q", "add", os.path.abspath("../module"), "module")
    write(".gitignore", "build\n")
    write("configure.py", CONFIGURE)
    write("second/found.h", "#define FOUND 24\n")
    for each in SIZES:
        write(f"sizes/{each}.h", f"#define LINK {each}\n")
    # Only a compiler can tell which headers this includes.
    text = "#define OWN 16\n#define QUOTE(name) #name\n"
    for header in ("module/module.h", "link.h", "found.h", "made.h"):
        text += f"#include QUOTE({header})\n"
    for macro in ("OWN", "MODULE", "LINK", "FOUND", "MADE", "FLAG"):
        text += f"#define SIZE {macro}\n__global__ void {macro.lower()}(int *p) {BODY}#undef SIZE\n"
    write("plain.cu", text)
    write("caller-linked.cu",
          "__device__ void callee(int *);\n__global__ void caller(int *p) { callee(p); }\n")
    write("callee-linked.cu", "")
    for step in (edit_callee, move_link, edit_template, edit_flags):
        step()


def commit():
    git("add", "-A")
    git("commit", "-q", "--allow-empty", "-m", "next")
    run(sys.executable, "configure.py")


def clean_frames():
    """Each kernel's frame, from a fresh clone and nvcc alone."""
    shutil.rmtree("../clean", ignore_errors=True)
    git("clone", "-q", "--recurse-submodules", ".", "../clean")
    run(sys.executable, "configure.py", cwd="../clean")
    log, cubins = "", []
    for entry in json.loads(Path("../clean/build/compile_commands.json").read_text()):
        command = entry["command"].replace(" -c ", " -cubin ").split()
        if "-rdc=true" in command:
            cubins.append(Path(entry["file"]).stem + ".cubin")
        else:
            command.append("-Xptxas=-v")
        log += run(*command, cwd=entry["directory"]).stderr
    log += run("nvcc", "-arch=sm_90", "-dlink", "-cubin", "-Xnvlink=-v", *cubins,
               cwd="../clean/build").stderr
    found = re.findall(r"properties for '?_Z\d+(\w+?)Pi'?:?\n.*?(\d+) (?:bytes )?stack", log)
    assert len(found) == 7, log
    return {name: int(frame) for name, frame in found}


def regfix(*arguments):
    done = run("cuda-regfix", "--explain-only", "--format=json", *arguments, statuses=(0, 1, 2))
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def frame_changes(report):
    pairs = [(change["after"]["kernel"], change["before"]["frame"], change["after"]["frame"])
             for change in report["comparison"]["changes"]]
    return sorted(pair for pair in pairs if pair[1] != pair[2])


def check(before, after, earlier_baseline):
    changes = sorted((name, before[name], after[name])
                     for name in after if before[name] != after[name])
    grew = int(any(new > old for _, old, new in changes))
    status, report = regfix("--since=HEAD~", f"--configure={sys.executable} configure.py")
    assert (status, frame_changes(report)) == (grew, changes), ("--since", changes, report)

    # With no way to generate the old header, it may give up, but not be wrong.
    touched = git("diff", "--name-only", "--no-renames", "HEAD~").split()
    status, _ = regfix("--since=HEAD~")
    may_give_up = "made.in" in touched or "module" in touched
    assert status == grew or (status == 2 and may_give_up), ("no --configure", status)

    status, cached = regfix(earlier_baseline)
    assert (status, frame_changes(cached)) == (grew, changes), ("the hook", changes, cached)
    status, _ = regfix(earlier_baseline, "--skip-unlisted", "README.md", *touched)
    assert status == grew, ("the hook with files", touched)
    _, uncached = regfix(earlier_baseline, "--no-cache")
    assert {**cached, "compilations": 0} == {**uncached, "compilations": 0}
    return grew


def main(seed, commits):
    random.seed(seed)
    start()
    commit()
    before, grown, waiting = clean_frames(), 0, []
    for _ in range(commits):
        assert regfix("--baseline=../baseline.json", "--update-baseline")[0] == 0
        # Each kind of step has its turn before any has another.
        waiting = waiting or random.sample(STEPS, len(STEPS))
        count = max(random.randint(1, 3), -(-len(STEPS) // commits))
        steps, waiting = waiting[:count], waiting[count:]
        for step in steps:
            print(step.__name__, end=" ")
            step()
        print(flush=True)
        commit()
        after = clean_frames()
        grown += check(before, after, "--baseline=../baseline.json")
        before = after
    print(f"{commits} commits agree with clean builds, and {grown} of them grew a frame")


main(int(sys.argv[1]), int(sys.argv[2]))
