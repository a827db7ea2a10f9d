"""Run jobs in child processes, with limits of work and memory. This is not a sandbox."""

import json
import os
import pickle
import signal
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import TimeoutExpired
from tempfile import TemporaryDirectory
from threading import Event

import psutil

from bowling.classroom.children import CAN_FORK, Child, CleanParent, environment_in, new_child
from bowling.classroom.jobs import Job, Record
from bowling.watching.limits import WorkClock

JOB, RECORD = "job.pickle", "record.json"  # The files in the folder of a child.
SECONDS_BETWEEN_LOOKS = 0.1
MOST_MEMORY = 800_000_000  # Bytes, for a child and all that it starts.
Supervise = Callable[[Job], Record]


class Stopped(Exception):
    """The marking was stopped, as by Ctrl-C, before a child was finished."""


class Supervisor:
    """Several threads may use it at once. Setting `stop` ends all their children."""

    def __init__(self) -> None:
        self.stop = Event()
        self.idle: dict[str, list[CleanParent]] = defaultdict(list)  # The keys are verbs.

    def get_ready(self, verb: str, count: int) -> None:
        """Start some parents now, so that they load while we do other things."""
        self.idle[verb] += [CleanParent(verb) for _ in range(count) if CAN_FORK]

    def close(self) -> None:
        for parents in self.idle.values():
            for parent in parents:
                parent.close()

    def supervise(self, job: Job) -> Record:
        """The child's record. Raises `Stopped`.

        The record comes in a file, where nothing that a student prints can spoil it.
        """
        if self.stop.is_set():
            raise Stopped
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            Path(folder, JOB).write_bytes(pickle.dumps(job))
            with self.child_for(job, Path(folder)) as child:
                ending = wait_and_end(child, job.timeout, self.stop)
            if self.stop.is_set() and ending != 0:
                raise Stopped
            return record_after(ending, Path(folder, RECORD), job)

    @contextmanager
    def child_for(self, job: Job, folder: Path) -> Iterator[Child]:
        if job.command and not job.submission:  # It is the user's own program.
            yield new_child(folder, dict(os.environ))
        elif not CAN_FORK:
            yield new_child(folder, environment_in(folder))
        else:
            parent = self.parent_for(job.verb)
            try:
                yield parent.fork(folder)
            finally:
                self.idle[job.verb].append(parent)

    def parent_for(self, verb: str) -> CleanParent:
        """One that is idle, or else a new one. A student's code may have killed its parent."""
        with suppress(IndexError):
            while (parent := self.idle[verb].pop()).process.poll() is not None:
                parent.close()
            return parent
        return CleanParent(verb)


def record_after(ending: int | str, file: Path, job: Job) -> Record:
    if ending == "memory":
        too_much = f"It took more than {MOST_MEMORY // 1_000_000} MB of memory."
        return {"status": "error", "message": too_much}
    with suppress(OSError, ValueError):
        record = dict(json.loads(file.read_text()))
        if not record.pop("is_unfinished", False) or ending == "time":
            return record
    if ending == "time":
        late = f"It gave no answer in {job.timeout:g} seconds of work."
        return {"status": "timeout", "message": late}
    return {"status": "error", "message": f"Its process crashed, with status {ending}."}


def wait_and_end(child: Child, seconds: float, stop: Event) -> int | str:
    """The child's exit status, or the limit that it met. Nothing that it started is left.

    We keep a list of its descendants, because one whose parent has gone is hard to find.
    """
    started: set[psutil.Process] = set()
    family, limit = [child.pid], ""
    clock = WorkClock(lambda: sum(map(cpu_seconds, family)))
    while not limit and not ends_within(SECONDS_BETWEEN_LOOKS, child):
        started |= (now := descendants(child.pid))
        family[1:] = [one.pid for one in now]
        if sum(map(memory_of, {child.pid, *(one.pid for one in started)})) > MOST_MEMORY:
            limit = "memory"
        elif clock() > seconds or stop.is_set():
            limit = "time"
    child.kill()
    end(started)
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    status = child.wait()
    return limit or status


def ends_within(seconds: float, child: Child) -> bool:
    with suppress(TimeoutExpired):
        child.wait(seconds)
        return True
    return False


def cpu_seconds(process_id: int) -> float:
    """Those of a process, and of its children that have ended."""
    with suppress(psutil.Error):
        times = psutil.Process(process_id).cpu_times()
        return float(times.user + times.system + times.children_user + times.children_system)
    return 0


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
