"""Start a child process. It gets new folders, and none of the teacher's keys and settings.

To start Python and import our code takes longer than to mark many a scorer. So, where the platform
can, each child is forked from a clean parent that has done both, and that runs no student's code.
"""

import os
import signal
import site
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from select import select
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory
from typing import Any

CAN_FORK = hasattr(os, "fork") and sys.platform != "darwin"  # On macOS, a fork may crash.
# -P keeps the current folder, and so a student's bowling.py, from hiding our package.
PYTHON = [sys.executable, "-P", "-B", "-m"]
NEEDED = (  # The variables that Python needs to start, and to find its packages and other programs.
    *("PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONUTF8", "LD_LIBRARY_PATH"),
    *("LANG", "LC_ALL", "LC_CTYPE", "SYSTEMROOT", "COMSPEC", "PATHEXT"),
)


def environment_in(folder: Path) -> dict[str, str]:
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


def new_python(module: str, word: str, environment: dict[str, str], streams: int) -> Popen[bytes]:
    """The module is told our own id too, so that it can leave when we have gone."""
    return Popen(
        [*PYTHON, module, word, str(os.getpid())],
        bufsize=0,
        stdin=streams,
        stdout=streams,
        stderr=DEVNULL,
        env=environment,
        start_new_session=True,
    )


def new_child(folder: Path, environment: dict[str, str]) -> Popen[bytes]:
    """A child that is not forked. The folder has its job."""
    return new_python("bowling.classroom.worker", str(folder), environment, DEVNULL)


class CleanParent:
    """Our end of `forking.py`. It has one child at a time, for the jobs of one verb."""

    def __init__(self, verb: str) -> None:
        self.folder = TemporaryDirectory(ignore_cleanup_errors=True)
        environment = environment_in(Path(self.folder.name))
        self.process: Any = new_python("bowling.classroom.forking", verb, environment, PIPE)

    def fork(self, folder: Path) -> "ForkedChild":
        """If the parent itself has crashed, its own id and status stand for the child's."""
        with suppress(BrokenPipeError):
            self.process.stdin.write(os.fsencode(folder).hex().encode() + b"\n")
        return ForkedChild(int(self.process.stdout.readline() or self.process.pid), self.process)

    def close(self) -> None:
        with self.process, self.folder:
            self.process.kill()


@dataclass
class ForkedChild:
    """As much of a `Popen` as a supervisor needs."""

    pid: int
    parent: Any
    status: int | None = None

    def wait(self, timeout: float | None = None) -> int:
        if self.status is None:
            if not select([self.parent.stdout], [], [], timeout)[0]:
                raise TimeoutExpired("the child", timeout or 0)
            self.status = int(self.parent.stdout.readline() or self.parent.wait())
        return self.status

    def kill(self) -> None:
        if self.status is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)


Child = Popen[bytes] | ForkedChild
