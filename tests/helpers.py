"""Games and tools that several test files share."""

import ast
import io
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path

import hypothesis
import pytest
from hypothesis import given, settings
from returns.result import safe

import bowling as package
from bowling import CURRENT_FRAME, TEN_PIN, GameIncomplete, Rules, score
from bowling.cli import main
from bowling.testing import MISTAKES, games, illegal_games, partial_games
from bowling.watching.loading import parsed

ROOT = Path(__file__).parent.parent
LINE = "X 7/ 9- X -8 8/ -6 X X X81"
ROLLS = (10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1)
GUTTERS = (0,) * 20
PERFECT = (10,) * 12
NINE_GUTTER_FRAMES = (0,) * 18

THREE_BY_THREE = Rules(pins=3, frames=3)
TOYS = [  # Small enough to try every game. Between them they use every field.
    THREE_BY_THREE,
    Rules(pins=2, frames=2, balls=3),
    Rules(pins=2, frames=2, balls=3, strike_bonus=3, spare_bonus=2),
    Rules(pins=3, frames=3, balls=1),
    Rules(pins=3, frames=2, no_tap=2),
    Rules(pins=3, frames=2, no_tap=1, balls=3),
    Rules(pins=2, frames=3, strike_bonus=3),
    Rules(pins=1, frames=3, strike_bonus=4, spare_bonus=0),
    Rules(pins=2, frames=3, strike_bonus=0, spare_bonus=2),
    replace(CURRENT_FRAME, pins=3, frames=2),
    Rules(pins=12, frames=1),
]
NAMES = "score split_frames running_totals max_score pins_standing take_game notate"
RULED_FUNCTIONS = [getattr(package, name) for name in NAMES.split()]  # Each takes rolls and rules.

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell or POSIX signals")

BOWLING = [sys.executable, "-P", "-m", "bowling"]  # Like the script, it ignores the current folder.


def verdict(rolls, rules=TEN_PIN):
    """What the core says of some rolls, in the words of the oracle."""
    result = score(rolls, rules=rules)
    error = result.swap().value_or(None)
    if error is None:
        return result.unwrap()
    return "unfinished" if isinstance(error, GameIncomplete) else "illegal"


def bowling(*words, stdin="", cwd=None):
    """Run the command, and give its status, its output and its complaints."""
    if words[:1] in (("check",), ("grade",)):  # So each exam is built once for all the tests.
        return in_this_process(words, cwd)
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


def in_this_process(words, cwd):
    """Students' code still runs in children. The manual's examples try these commands whole."""
    streams = [io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2)]
    with chdir(cwd or "."), redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        try:
            status = main(list(map(str, words)))
        except SystemExit as refusal:
            status = refusal.code
    for stream in streams:
        stream.seek(0)
    return status, streams[0].read(), streams[1].read()


def python(code):
    """Run code in a fresh interpreter."""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")


def defined(code):
    """The names that some code defines, as if it were a cell of a notebook."""
    place = f"cell {hash(code)}"
    exec(compile(ast.Module(parsed(code, place), []), place, "exec"), names := {"__name__": "cell"})
    return names


def terminal(*words, **options):
    """The command on a real terminal. Where there is none to be had, the test is skipped."""
    pexpect = pytest.importorskip("pexpect")
    if os.name != "posix":
        pytest.skip("needs a POSIX terminal")
    return pexpect.spawn(BOWLING[0], [*BOWLING[1:], *map(str, words)], timeout=120, **options)


def sample(strategy, count=100, seed=0):
    """The examples that one run of a property would see."""
    seen = []
    run = settings(max_examples=count, database=None)(given(strategy)(lambda one: seen.append(one)))
    hypothesis.seed(seed)(run)()
    return seen


def mistakes_shown(seed):
    """The known mistakes that one run of each strategy shows, at Hypothesis's default size."""
    drawn = [
        rolls
        for make in (games, illegal_games, partial_games)
        for rolls in sample(make(), seed=seed)
    ]
    scores = [(rolls, score(rolls).value_or(None)) for rolls in drawn]

    def is_shown(mistake):
        is_of_scoring = score(mistake.smallest).value_or(None) is not None
        fitting = (one for one in scores if (one[1] is not None) == is_of_scoring)
        return any(safe(mistake.scorer)(rolls).value_or(None) != total for rolls, total in fitting)

    return [mistake.name for mistake in MISTAKES if is_shown(mistake)]
