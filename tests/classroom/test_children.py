"""No process outlives its time limit, or the command."""

import shlex
import signal
import subprocess
import sys
import time
from threading import Event

import psutil
import pytest

from bowling.classroom import supervisor
from tests.helpers import BOWLING, posix_only

SPINS = (
    "import os\nwith open({file!r}, 'w') as file: file.write(str(os.getpid()))\nwhile True: pass"
)
SMALL = "pins=2,frames=2"


def spinner(folder):
    """A script that never ends, and a function that waits until it runs and gives its process."""
    record = folder / "id.txt"
    (folder / "spins.py").write_text(SPINS.format(file=str(record)))

    def process():
        for _ in range(1200):
            if record.exists() and record.read_text():
                return psutil.Process(int(record.read_text()))
            time.sleep(0.05)

    return [sys.executable, str(folder / "spins.py")], process


def has_ended(process):
    for _ in range(200):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    process.kill()
    return False


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
def test_a_program_ends_with_the_command(tmp_path, name):
    command, process = spinner(tmp_path)
    words = [*BOWLING, "check", "--rules", SMALL, "--command", shlex.join(command)]
    with subprocess.Popen(words, preexec_fn=lambda: signal.signal(1, signal.SIG_DFL)) as run:
        spinning = process()
        run.send_signal(getattr(signal, name))
    assert has_ended(spinning)


def test_a_program_is_ended_where_there_is_no_killpg(tmp_path, monkeypatch):
    monkeypatch.delattr(supervisor.os, "killpg", raising=False)
    command, process = spinner(tmp_path)
    child = subprocess.Popen(
        [sys.executable, "-c", f"import subprocess; subprocess.run({command})"]
    )
    spinning = process()
    assert supervisor.wait_and_end(child, 0.1, Event()) == "time"
    assert has_ended(spinning)
