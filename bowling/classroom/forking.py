"""The clean parent: it loads what every job needs, and forks a child for each. See children.py.

Each line of its input names the folder of a job, in hexadecimal. It answers with two lines: the id
of the child, and later its exit status.
"""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from bowling.classroom import worker
from bowling.classroom.children import environment_in
from bowling.core.rules import TEN_PIN
from bowling.marking.trials import Prober
from bowling.testing.calls import SECONDS_FOR_A_GAME, call_of
from bowling.testing.fixed_games import random_games
from bowling.testing.textbook import textbook
from bowling.watching.limits import Timer
from bowling.watching.state import nothing

IMPORTS = {
    "check": (),
    "grade": ("bowling.marking.suites",),
    "course": ("bowling.classroom.exercises", "bowling.course.submitted"),
}


def main(verb: str, marker: str) -> None:
    for module in IMPORTS[verb]:
        import_module(module)
    if verb == "check":
        rehearse()
    for line in sys.stdin:
        folder = Path(os.fsdecode(bytes.fromhex(line)))
        if verb == "check":
            worker.parts_of_exam(worker.job_in(folder).exam)
        gc.freeze()  # None of this will be garbage, so no child needs to look at it.
        child = os.fork() or become_the_child(folder, marker)
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


def rehearse() -> None:
    """Try our own scorer. Then ten-pin remembers the trial games and positions for every child."""
    timer = Timer(SECONDS_FOR_A_GAME)
    Prober(TEN_PIN, timer, nothing).scoring_calls([call_of(textbook, timer)])
    random_games(TEN_PIN)


def become_the_child(folder: Path, marker: str) -> NoReturn:
    """It gets a session and folders of its own, and cannot reach the parent's input or output."""
    os.setsid()
    for stream in (sys.stdin, sys.stdout):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream.fileno())
    os.environ.update(environment_in(folder))
    worker.main(str(folder), marker)


if __name__ == "__main__":
    main(*sys.argv[1:])
