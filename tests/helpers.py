"""Games and tools that several test files share."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
LINE = "X 7/ 9- X -8 8/ -6 X X X81"
ROLLS = (10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1)
GUTTERS = (0,) * 20
PERFECT = (10,) * 12
NINE_GUTTER_FRAMES = (0,) * 18

BOWLING = [sys.executable, "-P", "-m", "bowling"]  # Like the script, it ignores the current folder.


def bowling(*words, stdin="", cwd=None):
    """Run the command, and give its status, its output and its complaints."""
    done = subprocess.run(
        [*BOWLING, *map(str, words)],
        input=stdin,
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout, done.stderr


def python(code):
    """Run code in a fresh interpreter."""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
