"""Run one check in a child process, with a time limit. This is not a sandbox."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from bowling.cli.check.verdict import Job, Verdict

# -P keeps the current folder, and so a student's bowling.py, from hiding our package.
CHILD = [sys.executable, "-P", "-B", "-m", "bowling.cli.check.child"]


def supervise(job: Job, timeout: float, stop: Event) -> Verdict:
    """The child's verdict. It comes in a file, where nothing that a student prints can spoil it."""
    if stop.is_set():
        return Verdict(job.submission, "error", message="The run was stopped.")
    with TemporaryDirectory() as folder:
        answer = Path(folder, "verdict.json")
        child = subprocess.Popen(
            [*CHILD, json.dumps(job), answer],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        deadline = time.monotonic() + timeout
        while child.poll() is None and time.monotonic() < deadline and not stop.wait(0.02):
            pass
        status = child.poll()
        end(child)
        with suppress(OSError, ValueError):
            return Verdict(*json.loads(answer.read_text()))
    if status is None:
        late = f"It gave no answer in {timeout:g} seconds. Is there a loop that never ends?"
        return Verdict(job.submission, "timeout", message=late)
    return Verdict(job.submission, "error", message=f"Its process crashed, with status {status}.")


def end(child: subprocess.Popen[bytes]) -> None:
    """End the child and, where the system can, whatever it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()
