"""What holds for every game, and some things that only seem to."""

from hypothesis import given
from hypothesis import strategies as st
from returns.result import Result, Success

import bowling
from bowling import (
    GameIncomplete,
    max_score,
    pins_standing,
    roll,
    running_totals,
    score,
    split_frames,
    take_game,
)
from bowling.testing import games, partial_games
from tests.helpers import NINE_GUTTER_FRAMES
from tests.oracle import judge


@given(games())
def test_a_score_is_between_the_pins_and_three_times_the_pins(rolls):
    assert sum(rolls) <= score(rolls).unwrap() <= min(3 * sum(rolls), 300)


@given(games())
def test_ten_totals_never_fall_and_end_at_the_score(rolls):
    totals = running_totals(rolls).unwrap()
    assert len(totals) == len(split_frames(rolls).unwrap()) == 10
    assert list(totals) == sorted(totals)
    assert Success(totals[-1]) == score(rolls)


@given(games(), st.integers(0, 21))
def test_a_settled_total_never_changes(rolls, n):
    early = running_totals(rolls[:n]).unwrap()
    assert running_totals(rolls).unwrap()[: len(early)] == early


@given(games())
def test_max_score_never_rises_and_ends_at_the_score(rolls):
    best = [max_score(rolls[:n]).unwrap() for n in range(len(rolls) + 1)]
    assert best == sorted(best, reverse=True)
    assert Success(best[-1]) == score(rolls)


@given(partial_games())
def test_max_score_is_reachable(rolls):
    best = max_score(rolls).unwrap()
    while judge(rolls) == "unfinished":
        rolls = roll(rolls, pins_standing(rolls).unwrap()).unwrap()
    assert judge(rolls) == best


@given(games(), games())
def test_take_game_leaves_the_next_game_whole(first, second):
    source = iter(first + second)
    assert (take_game(source), tuple(source)) == (Success(first), second)


def verdict(rolls):
    result = score(rolls)
    if isinstance(result, Success):
        return result.unwrap()
    return "unfinished" if isinstance(result.failure(), GameIncomplete) else "illegal"


@given(games(), st.lists(st.integers(-1, 11), max_size=3))
def test_the_oracle_agrees_wherever_a_game_is_cut_and_whatever_follows(rolls, more):
    for n in range(len(rolls) + 1):
        assert verdict(rolls[:n]) == judge(rolls[:n])
        assert verdict((*rolls[:n], *more)) == judge((*rolls[:n], *more))


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
)


@given(anything)
def test_nothing_raises(value):
    names = "score split_frames running_totals max_score pins_standing take_game parse notate"
    results = [getattr(bowling, name)(value) for name in names.split()]
    for result in [*results, roll(value, 1), roll((), value)]:
        assert isinstance(result, Result)
        assert str(result)


def test_it_is_false_that_more_pins_make_a_higher_score():
    more, fewer = (9, 0) * 3 + (0,) * 14, (5, 5, 5, 5, 5, 0) + (0,) * 14
    assert sum(more) > sum(fewer)
    assert score(more).unwrap() < score(fewer).unwrap()


def test_it_is_false_that_the_order_of_frames_does_not_matter():
    assert score((5, 5, 1, 0) + (0,) * 16) != score((1, 0, 5, 5) + (0,) * 16)


def test_it_is_false_that_a_strike_always_lifts_the_score_above_the_pins():
    rolls = (*NINE_GUTTER_FRAMES, 10, 10, 10)
    assert score(rolls) == Success(sum(rolls))
