"""Run one job in a child process, with a time limit. This is not a sandbox."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import psutil

from bowling.cli.marking.jobs import Job, Record

# -P keeps the current folder, and so a student's bowling.py, from hiding our package.
CHILD = [sys.executable, "-P", "-B", "-m", "bowling.cli.marking.child"]
LOOK_EVERY = 0.25  # Seconds.


def supervise(job: Job, stop: Event) -> Record:
    """The child's record. It comes in a file, where nothing that a student prints can spoil it."""
    if stop.is_set():
        return {"status": "error", "message": "The run was stopped."}
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        answer = Path(folder, "record.json")
        child = subprocess.Popen(
            [*CHILD, json.dumps(job), answer, str(time.time() + job.timeout), str(os.getpid())],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONHASHSEED": "0"},  # So sets keep their order between runs.
            start_new_session=True,
        )
        status = wait_and_end(child, time.monotonic() + job.timeout, stop)
        with suppress(OSError, ValueError):
            return dict(json.loads(answer.read_text()))
    if status is None:
        late = f"It gave no answer in {job.timeout:g} seconds. Is there a loop that never ends?"
        return {"status": "timeout", "message": late}
    return {"status": "error", "message": f"Its process crashed, with status {status}."}


def wait_and_end(child: subprocess.Popen[bytes], deadline: float, stop: Event) -> int | None:
    """The child's exit status, or None if it ran too long. Nothing that it started is left.

    We keep a list of its descendants, because one whose parent has gone is hard to find.
    """
    started: set[psutil.Process] = set()
    while child.poll() is None and time.monotonic() < deadline and not stop.is_set():
        with suppress(subprocess.TimeoutExpired):
            child.wait(min(LOOK_EVERY, max(0, deadline - time.monotonic())))
        started |= descendants(child.pid) if child.poll() is None else set()
    status = child.poll()
    child.kill()
    end(started)
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
    return status


def descendants(process_id: int) -> set[psutil.Process]:
    with suppress(psutil.Error):
        return set(psutil.Process(process_id).children(recursive=True))
    return set()


def end(processes: Iterable[psutil.Process]) -> None:
    """psutil makes sure that an id has not been given to another process since."""
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
