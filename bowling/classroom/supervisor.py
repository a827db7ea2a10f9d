"""Run one job in a child process, with limits of work and memory. This is not a sandbox."""

import json
import os
import pickle
import signal
import site
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import psutil

from bowling.classroom.jobs import Job, Record
from bowling.watching.limits import WorkClock

# -P keeps the current folder, and so a student's bowling.py, from hiding our package.
CHILD = [sys.executable, "-P", "-B", "-m", "bowling.classroom.worker"]
NEEDED = (  # The variables that Python needs to start, and to find its packages and other programs.
    *("PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONUTF8", "LD_LIBRARY_PATH"),
    *("LANG", "LC_ALL", "LC_CTYPE", "SYSTEMROOT", "COMSPEC", "PATHEXT"),
)
LOOK_EVERY = 0.1  # Seconds.
MOST_MEMORY = 800_000_000  # Bytes, for a child and all that it starts.


class Stopped(Exception):
    """The marking was stopped, as by Ctrl-C, before a child was finished."""


def supervise(job: Job, stop: Event) -> Record:
    """The child's record. Raises `Stopped`.

    The record comes in a file, where nothing that a student prints can spoil it.
    """
    if stop.is_set():
        raise Stopped
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        question, answer = Path(folder, "job.pickle"), Path(folder, "record.json")
        question.write_bytes(pickle.dumps(job))
        child = subprocess.Popen(
            [*CHILD, question, answer, str(os.getpid())],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment_for(job, Path(folder)),
            start_new_session=True,
        )
        ending = wait_and_end(child, job.timeout, stop)
        if stop.is_set() and ending != 0:
            raise Stopped
        if ending == "memory":
            return {
                "status": "error",
                "message": f"It took more than {MOST_MEMORY // 1_000_000} MB of memory.",
            }
        with suppress(OSError, ValueError):
            record = dict(json.loads(answer.read_text()))
            if not record.pop("is_unfinished", False) or ending == "time":
                return record
    if ending == "time":
        late = f"It gave no answer in {job.timeout:g} seconds of work."
        return {"status": "timeout", "message": late}
    return {"status": "error", "message": f"Its process crashed, with status {ending}."}


def environment_for(job: Job, folder: Path) -> dict[str, str]:
    """A student's code gets new folders, and none of the teacher's keys and settings."""
    if job.command and not job.submission:  # It is the user's own program.
        return dict(os.environ)
    home, temporary = folder / "home", folder / "temporary"
    home.mkdir()
    temporary.mkdir()
    return {
        **{name: os.environ[name] for name in NEEDED if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home)),
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary)),
        "PYTHONUSERBASE": site.getuserbase(),  # Where `pip install --user` puts a package.
        "PYTHONHASHSEED": "0",  # So sets keep their order between runs.
    }


def wait_and_end(child: subprocess.Popen[bytes], seconds: float, stop: Event) -> int | str:
    """The child's exit status, or the limit that it met. Nothing that it started is left.

    We keep a list of its descendants, because one whose parent has gone is hard to find.
    """
    started: set[psutil.Process] = set()
    clock, limit = WorkClock(partial(cpu_seconds, child.pid)), ""
    while child.poll() is None and not limit:
        with suppress(subprocess.TimeoutExpired):
            child.wait(LOOK_EVERY)
        if child.poll() is None:
            started |= descendants(child.pid)
            is_too_large = (
                sum(map(memory_of, {child.pid, *(one.pid for one in started)})) > MOST_MEMORY
            )
            limit = (
                "memory" if is_too_large else "time" if clock() > seconds or stop.is_set() else ""
            )
    child.kill()
    end(started)
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    status = child.wait()
    return limit or status


def cpu_seconds(process_id: int) -> float:
    """Those of a process and of all that it has started, ended or not."""
    seconds = 0.0
    for one in (process_id, *(process.pid for process in descendants(process_id))):
        with suppress(psutil.Error):
            times = psutil.Process(one).cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds


def memory_of(process_id: int) -> int:
    with suppress(psutil.Error):
        return int(psutil.Process(process_id).memory_info().rss)
    return 0


def descendants(process_id: int) -> set[psutil.Process]:
    with suppress(psutil.Error):
        return set(psutil.Process(process_id).children(recursive=True))
    return set()


def end(processes: Iterable[psutil.Process]) -> None:
    """psutil makes sure that an id has not been given to another process since."""
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
