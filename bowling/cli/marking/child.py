"""The child process: mark one submission, and write its record to a file."""

import faulthandler
import json
import os
import sys
import time
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import NoReturn

import psutil

from bowling.cli.marking.jobs import Job, Record
from bowling.cli.marking.supervisor import LOOK_EVERY, descendants, end
from bowling.errors.quoting import printable
from bowling.testing.marking.trouble import MarkingError, NeverLoaded
from bowling.watching.clock import IDLE

MODULES = {"check": "of_scorer", "grade": "of_tests", "course": "of_exercises"}


def main(job_json: str, answer: str, parent: str) -> NoReturn:
    job = Job(*json.loads(job_json))
    del sys.argv[1:]
    # If the parent is killed, it cannot end us. The second guard works even inside one long sum.
    Thread(target=leave_with, args=(psutil.Process(int(parent)),), daemon=True).start()
    faulthandler.dump_traceback_later(job.timeout / IDLE, exit=True)

    def save(record: Record) -> None:
        draft = Path(answer).with_suffix(".draft")  # We may be ended in the middle of writing.
        draft.write_text(json.dumps(record))
        draft.replace(answer)

    scratch = Path(answer).resolve().with_name("scratch")
    scratch.mkdir()
    try:
        marker = import_module(f"bowling.cli.marking.{MODULES[job.verb]}")
        save(marker.record_of(job, scratch, save))
    except MarkingError as trouble:
        status = "timeout" if isinstance(trouble, NeverLoaded) else "error"
        save({"status": status, "message": printable(str(trouble))})
    leave()


def leave_with(parent: psutil.Process) -> NoReturn:
    while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
        time.sleep(LOOK_EVERY)
    leave()


def leave() -> NoReturn:
    end(descendants(os.getpid()))
    os._exit(0)  # A thread that the student left running must not keep us waiting.


if __name__ == "__main__":
    main(*sys.argv[1:])
