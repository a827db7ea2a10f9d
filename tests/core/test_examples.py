"""The rules, one example at a time."""

import itertools

import numpy as np
import pytest
from returns.result import Failure, Success

from bowling import (
    GameComplete,
    GameIncomplete,
    NotAPinCount,
    NotEnoughPinsLeft,
    NotRolls,
    Open,
    Spare,
    Strike,
    Unfinished,
    max_score,
    pins_standing,
    roll,
    running_totals,
    score,
    split_frames,
    take_game,
)
from tests.helpers import GUTTERS, NINE_GUTTER_FRAMES, PERFECT, ROLLS


@pytest.mark.parametrize(
    ("rolls", "total"),
    {
        "gutter game": (GUTTERS, 0),
        "all ones": ((1,) * 20, 20),
        "one spare": ((5, 5, 3) + (0,) * 17, 16),
        "one strike": ((10, 3, 4) + (0,) * 16, 24),
        "perfect game": (PERFECT, 300),
        "a miss and then ten is a spare": ((0, 10, 3, 4) + (0,) * 16, 20),
        "ten across two frames is no spare": ((0, 5, 5, 1) + (0,) * 16, 11),
        "fill balls count once": ((*NINE_GUTTER_FRAMES, 10, 7, 1), 18),
        "a spare in the fill balls earns nothing": ((*NINE_GUTTER_FRAMES, 10, 7, 3), 20),
    }.values(),
)
def test_the_kata(rolls, total):
    assert score(rolls) == Success(total)


def test_frames_hold_their_balls_and_their_bonus():
    assert split_frames((10, 7, 3, 9, 0, 4)) == Success(
        (Strike((7, 3)), Spare(7, 3, (9,)), Open(9, 0), Unfinished(4))
    )


def test_frames_know_their_size_and_cannot_be_changed():
    frames = split_frames((10, 7, 3, 9, 0, 4)).unwrap()
    assert [frame.size for frame in frames] == [1, 2, 2, 1]
    for frame in frames:  # The cache hands the same frame to every caller.
        with pytest.raises(AttributeError):
            frame.first = 0


def test_the_tenth_frame_keeps_its_fill_balls():
    assert split_frames(ROLLS).unwrap()[9:] == (Strike(bonus=(8, 1)),)


def test_frames_are_made_for_match():
    def call(frame):
        match frame:
            case Strike():
                return "strike"
            case Spare(first):
                return f"{first} and a spare"
            case Open(first, second):
                return f"{first} and {second}"
            case Unfinished(first):
                return f"{first} so far"

    frames = split_frames((10, 7, 3, 9, 0, 4)).unwrap()
    assert list(map(call, frames)) == ["strike", "7 and a spare", "9 and 0", "4 so far"]


@pytest.mark.parametrize(
    ("rolls", "totals"),
    [((), ()), ((3,), ()), ((10, 10), ()), ((10, 10, 4), (24,)), ((5, 5), ()), ((5, 5, 0), (10,))],
)
def test_running_totals_are_of_settled_frames(rolls, totals):
    assert running_totals(rolls) == Success(totals)


@pytest.mark.parametrize(("rolls", "best"), [((), 300), ((0,), 290), (ROLLS, 167)])
def test_max_score(rolls, best):
    assert max_score(rolls) == Success(best)


@pytest.mark.parametrize(
    ("tenth", "standing"), [((), 10), ((3,), 7), ((3, 7), 10), ((10, 6), 4), ((10, 10), 10)]
)
def test_a_cleared_rack_is_set_up_again(tenth, standing):
    assert pins_standing(NINE_GUTTER_FRAMES + tenth) == Success(standing)


@pytest.mark.parametrize(
    ("rolls", "error"),
    [
        ((11,), NotEnoughPinsLeft(frame=1, ball=1, pins=11, standing=10)),
        ((10, 5, 6), NotEnoughPinsLeft(2, 2, 6, 5)),
        ((*NINE_GUTTER_FRAMES, 10, 6, 10), NotEnoughPinsLeft(10, 3, 10, 4)),
        ((5, 6, None), NotEnoughPinsLeft(1, 2, 6, 5)),
        ((*GUTTERS, 0), GameComplete(10, 3)),
        ((*PERFECT, None), GameComplete(10, 4)),
        ((5,) * 22, GameComplete(10, 4)),
        ((), GameIncomplete(frame=1, ball=1, so_far=0, best=300)),
        ((1, 2, 3, 4, 5), GameIncomplete(3, 2, 10, 240)),
        ((10,) * 11, GameIncomplete(10, 3, 270, 300)),
    ],
)
def test_the_first_thing_wrong_is_the_error(rolls, error):
    assert score(rolls) == Failure(error)


@pytest.mark.parametrize("bad", [-1, 2.5, 1.0, True, "7", None, [1], np.True_])
def test_what_is_not_a_pin_count(bad):
    assert roll((4,), 1) == Success((4, 1))  # A cache that has seen 1 must not take True for it.
    assert roll((4,), bad) == Failure(NotAPinCount(1, 2, repr(bad), 6))


@pytest.mark.parametrize("rolls", [(4, 7), (4, None), (4,)])
def test_an_error_keeps_the_good_balls(rolls):
    assert score(rolls).failure().rolls == (4,)
    assert score((*GUTTERS, 1)).failure().rolls == GUTTERS


@pytest.mark.parametrize("bad", ["X 7/", b"X", None, 7, {1, 2}, np.array(7), np.zeros((10, 2))])
@pytest.mark.parametrize("function", [score, split_frames, take_game, pins_standing])
def test_what_is_not_rolls(function, bad):
    assert isinstance(function(bad).failure(), NotRolls)


def test_not_rolls_says_what_to_do():
    message = str(score("X 7/").failure())
    assert message.startswith("'X 7/' is not")
    assert "score_line" in message


@pytest.mark.parametrize("source", [list, iter, np.array, lambda rolls: np.array(rolls, "uint8")])
def test_any_iterable_of_integers_gives_plain_ints(source):
    rolls = roll(source(ROLLS[:-1]), np.int64(1)).unwrap()
    assert rolls == ROLLS
    assert {type(pins) for pins in rolls} == {int}


def test_an_endless_source_fails_after_one_ball_too_many():
    counter = itertools.count()
    assert score(0 for _ in counter) == Failure(GameComplete(10, 3))
    assert next(counter) == 22


def test_take_game_stops_at_a_bad_ball():
    source = iter([5, 6, 7])
    assert take_game(source) == Failure(NotEnoughPinsLeft(1, 2, 6, 5))
    assert list(source) == [7]


def test_take_game_gives_back_the_balls_of_a_source_that_dries_up():
    error = take_game([10, 3]).failure()
    assert (type(error), error.rolls) == (GameIncomplete, (10, 3))
