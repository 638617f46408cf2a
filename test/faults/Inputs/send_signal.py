"""send_signal.py SIGNAL PIDFILE COMMAND...

Signals the command's process group, as a terminal would, once one of its descendants has
written its own id to PIDFILE. Succeeds if the command dies of it, and the descendant ends too.
"""

import os
import pathlib
import signal
import subprocess
import sys
import time


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def has_ended(pid):
    try:
        return ") Z " in pathlib.Path(f"/proc/{pid}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


number, marker = signal.Signals[sys.argv[1]], pathlib.Path(sys.argv[2])
# A suite that runs in the background passes SIGINT on as ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
command = subprocess.Popen(sys.argv[3:], start_new_session=True, stdout=subprocess.PIPE)
wait_for(lambda: marker.exists() and marker.read_text() or command.poll() is not None)
os.killpg(command.pid, number)
# The guardian holds the pipe until it is done.
command.communicate()
assert command.returncode == -number, command.returncode
wait_for(lambda: has_ended(int(marker.read_text())))
marker.unlink()
