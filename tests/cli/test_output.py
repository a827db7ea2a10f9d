"""Output that cannot be written is reported as that, by every command."""

import os
import subprocess

import pytest

from tests.helpers import BOWLING, LINE, python

CALLS = [["score", LINE], ["score", "--file", "-"], ["card", "X"], ["explain", "X"], ["play"]]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", CALLS, ids=" ".join)
def test_a_full_disk(words):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*BOWLING, *words], input=LINE, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 2
    assert done.stderr.endswith("The output cannot be written: No space left on device.\n")
    assert "Traceback" not in done.stderr
    assert ('bowling play "Player 1:"' in done.stderr) == (words == ["play"])


@pytest.mark.parametrize("source", ["line", "file"])
def test_a_closed_pipe_as_windows_reports_it(tmp_path, source):
    (tmp_path / "games.txt").write_text(LINE)
    words = [LINE] if source == "line" else ["--file", str(tmp_path / "games.txt")]
    done = python(
        "import errno, sys, bowling.cli\n"
        "def write(text): raise OSError(errno.EINVAL, 'Invalid argument')\n"
        "sys.stdout.write = write\n"
        f"sys.exit(bowling.cli.main(['score', *{words}]))"
    )
    assert (done.returncode, done.stderr) == (141, "")
