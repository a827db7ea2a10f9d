"""Each student has a process of their own, and none outlives its time limit or the command."""

import json
import shlex
import signal
import subprocess
import sys
import time
from threading import Event

import psutil
import pytest

from bowling.classroom import supervisor
from bowling.cli import main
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


TELLS = """
import builtins, os, pathlib, sys, tempfile
seen = [os.getpid(), str(pathlib.Path.home()), tempfile.gettempdir()]
clean = [hasattr(builtins, "left_behind"), "TEACHERS_KEY" in os.environ, os.listdir(seen[1])]
pathlib.Path({file!r}).write_text(repr([seen, clean, hash("order"), os.read(0, 9)]))
builtins.left_behind = pathlib.Path.home().joinpath("mine").touch()
os.write(1, b"0\\n")
def score(rolls): return sum(rolls)
"""


def marked(folder, capsys, codes):
    files = [folder / f"student{number}.py" for number in range(len(codes))]
    for file, code in zip(files, codes, strict=True):
        file.write_text(code)
    main(["check", "--rules", "pins=3,frames=1", "--format", "json", *map(str, files)])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("can_fork", {supervisor.CAN_FORK, False})
def test_no_student_meets_another(tmp_path, capsys, monkeypatch, can_fork):
    monkeypatch.setattr(supervisor, "CAN_FORK", can_fork)
    monkeypatch.setenv("TEACHERS_KEY", "secret")
    files = [tmp_path / f"{n}.txt" for n in range(5)]
    records = marked(tmp_path, capsys, [TELLS.format(file=str(one)) for one in files])
    own, *shared = zip(*(eval(one.read_text()) for one in files), strict=True)
    assert [record["status"] for record in records] == ["pass"] * 5
    assert len({one for seen in own for one in seen}) == 15
    assert shared == [([False, False, []],) * 5, (shared[1][0],) * 5, (b"",) * 5]
    running = [one for one in psutil.Process().children() if one.status() != psutil.STATUS_ZOMBIE]
    assert not any("bowling.classroom" in " ".join(one.cmdline()) for one in running)


@pytest.mark.skipif(not supervisor.CAN_FORK, reason="Only a forked child has a parent of its own.")
def test_a_crash_of_a_child_or_of_its_parent_costs_nobody_else(tmp_path, capsys):
    right = "def score(rolls): return sum(rolls)"
    kills = "import os, time; os.kill(os.getppid(), 9); time.sleep(1)"
    records = marked(tmp_path, capsys, [kills, kills, "import os; os._exit(7)", right, right])
    assert [record["status"] for record in records] == ["error"] * 3 + ["pass"] * 2
    assert records[2]["message"] == "Its process crashed, with status 7."
