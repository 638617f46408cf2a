"""Runs a command beside a Slurm cluster of one node, which lives in the given folder."""

import argparse
import contextlib
import getpass
import os
import pathlib
import socket
import subprocess
import sys
import time

CONFIGURATION = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES State=UP
"""


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as first:
        with socket.create_server(("127.0.0.1", 0)) as second:
            return first.getsockname()[1], second.getsockname()[1]


@contextlib.contextmanager
def daemon(folder, *command):
    with open(folder / f"{command[0]}.out", "w") as log:
        with subprocess.Popen(command, stdout=log, stderr=log) as process:
            try:
                yield
            finally:
                process.terminate()


def wait_for(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)


def words(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.split()


def run_and_cancel(command, every):
    """Cancels each so-manyth job that it sees running."""
    seen, cancelled = set(), 0
    with subprocess.Popen(command) as process:
        while process.poll() is None:
            for job in set(words("squeue", "-h", "-t", "RUNNING", "-o", "%i")) - seen:
                seen.add(job)
                if every and len(seen) % every == 0:
                    cancelled += subprocess.run(["scancel", job]).returncode == 0
            time.sleep(0.1)
    print(f"{cancelled} of {len(seen)} jobs were cancelled")
    return process.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda path: pathlib.Path(path).resolve())
    parser.add_argument("--cancel-every", type=int, default=0)
    parser.add_argument("command", nargs=argparse.PARSER)
    options = parser.parse_args()
    folder = options.folder
    for name in ("state", "spool"):
        (folder / name).mkdir(parents=True)
    (folder / "munge.key").touch(0o600)
    (folder / "munge.key").write_bytes(os.urandom(128))
    (folder / "slurm.conf").write_text(CONFIGURATION.format(
        host=socket.gethostname().split(".")[0], ports=free_ports(), user=getpass.getuser(),
        folder=folder))
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
    os.environ["PATH"] += ":/usr/sbin"
    munge_files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "log", "seed")]
    with daemon(folder, "munged", "-F", "--force", f"--socket={folder}/munge.socket", *munge_files):
        wait_for((folder / "munge.socket").exists, "munged")
        with daemon(folder, "slurmctld", "-D"), daemon(folder, "slurmd", "-D", "-N", "node"):
            wait_for(lambda: words("sinfo", "-h", "-o", "%t") == ["idle"], "the node")
            return run_and_cancel(options.command, options.cancel_every)


sys.exit(main())
