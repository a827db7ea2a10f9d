import pytest
from hypothesis import find, given, settings
from returns.result import Success

from bowling import (
    GameComplete,
    NotAPinCount,
    NotEnoughPinsLeft,
    Open,
    Spare,
    Strike,
    Unfinished,
    score,
    score_line,
)
from bowling.testing import frames, games, illegal_games, lines, partial_games
from bowling.testing.aims import EVEN, LAST_FRAME, STYLES, aims_of, bowl
from bowling.testing.cases import covering_games
from tests.helpers import GUTTERS, python
from tests.oracle import judge

PATIENT = settings(max_examples=1000)


@pytest.mark.parametrize(
    ("strategy", "smallest"),
    [
        (games, GUTTERS),
        (partial_games, ()),
        (illegal_games, (11, *GUTTERS[1:])),
        (frames, Open(0, 0)),
        (lines, " ".join(["--"] * 10)),
    ],
)
def test_each_shrinks_to_what_it_says(strategy, smallest):
    assert find(strategy(), lambda _: True) == smallest


@given(games(), partial_games(), illegal_games(), lines())
def test_each_gives_what_it_says(whole, partial, illegal, line):
    assert isinstance(judge(whole), int)
    assert judge(partial) == "unfinished"
    assert isinstance(score(illegal).failure(), NotAPinCount | NotEnoughPinsLeft | GameComplete)
    assert isinstance(score_line(line), Success)


@pytest.mark.parametrize("kind", [NotAPinCount, NotEnoughPinsLeft, GameComplete])
def test_every_kind_of_illegal_game_is_reached(kind):
    assert find(illegal_games(), lambda rolls: isinstance(score(rolls).failure(), kind))


@pytest.mark.parametrize("kind", [Strike, Spare, Open, Unfinished])
def test_every_kind_of_frame_is_reached(kind):
    assert find(frames(), lambda frame: isinstance(frame, kind), settings=PATIENT)


def test_a_perfect_game_is_reached():
    assert find(games(), lambda rolls: judge(rolls) == 300, settings=PATIENT) == (10,) * 12


def test_any_game_has_aims_that_give_it():
    assert all(set(aims) == set(EVEN) for aims in (*STYLES, LAST_FRAME))
    for rolls in covering_games()[::7]:
        assert bowl(aims_of(rolls)) == rolls


def test_without_hypothesis_the_error_gives_the_command():
    done = python("import sys; sys.modules['hypothesis'] = None; import bowling.testing")
    assert 'pip install ".[testing]"' in done.stderr
