"""Rule sets as values, and the games that they make."""

import gc
import pickle
import weakref
from dataclasses import replace

import numpy as np
import pytest
from hypothesis.errors import InvalidArgument
from returns.result import Failure, Success

from bowling import (
    CANDLEPIN,
    CURRENT_FRAME,
    DUCKPIN,
    NO_TAP,
    TEN_PIN,
    BadRules,
    BowlingGame,
    GameComplete,
    GameIncomplete,
    Match,
    NotEnoughPinsLeft,
    Open,
    Rules,
    Spare,
    Strike,
    Unfinished,
    max_score,
    parse,
    running_totals,
    score,
    score_line,
    score_sheet,
    split_frames,
    take_game,
)
from bowling.core.frames import split
from bowling.core.position import start
from bowling.core.validation import check_ball
from bowling.explore import Bowler, final_scores, games_per_score
from bowling.learn import explain
from bowling.testing import check_scorer, frames, games
from tests.helpers import RULED_FUNCTIONS, sample


def double_spares(frame):
    match frame:
        case Spare(first, second, (next_ball,)):
            return first + second + 2 * next_ball
    return sum(frame.balls) + sum(frame.bonus)


HOUSE = Rules(earns=double_spares)


@pytest.mark.parametrize(
    ("rules", "rolls", "total"),
    [
        (DUCKPIN, (2, 3, 4) * 10, 90),
        (DUCKPIN, (2, 3, 5) * 10, 100),
        (CANDLEPIN, (10, 2, 3, 4, 6, 4) + (1, 1, 1) * 7, 15 + 9 + 11 + 21),
        (NO_TAP, (9,) * 12, 300),
        (NO_TAP, (8, 2, 9, 0, 9) + (0,) * 14, 20 + 19 + 9),
        (NO_TAP, (0,) * 18 + (9, 1, 9), 20),
        (CURRENT_FRAME, (10,) * 10, 300),
        (CURRENT_FRAME, (7, 3, 10) + (4, 5) * 8, 17 + 30 + 72),
        (HOUSE, (5, 5, 3, 0) + (0,) * 16, 19),
        (Rules(pins=15, frames=1), (15, 12, 3), 30),
        (Rules(balls=1, frames=3), (10, 4, 6), 30),
    ],
)
def test_games_worked_out_from_the_rules(rules, rolls, total):
    assert score(rolls, rules=rules) == Success(total)


def test_the_frames_of_other_games():
    assert split_frames((2, 3, 5, 1, 2), rules=DUCKPIN) == Success(
        (Open(2, 3, 5), Unfinished(1, 2))
    )
    assert split_frames((9, 9), rules=NO_TAP) == Success((Strike((10,)), Strike(())))
    assert take_game([9] * 20, rules=NO_TAP) == Success((9,) * 12)
    assert repr(Open(2, 3, 5)) == "Open(first=2, second=3, third=5)"


def test_errors_follow_the_rules():
    assert score((2, 3, 6), rules=DUCKPIN) == Failure(NotEnoughPinsLeft(1, 3, 6, 5))
    assert score((10,) * 11, rules=CURRENT_FRAME) == Failure(GameComplete(10, 2))


def test_a_long_bonus_can_outlast_an_open_last_frame():
    rules = Rules(frames=2, strike_bonus=3)
    assert score((10, 1, 2), rules=rules) == Failure(GameIncomplete(2, 3, 0, 26))
    assert running_totals((10, 1, 2, 4), rules=rules) == Success((17, 20))


def test_the_best_total_need_not_come_from_strikes():
    rules = Rules(strike_bonus=0, spare_bonus=1)
    assert score((10,) * 10, rules=rules) == Success(100)
    assert max_score((), rules=rules) == Success(9 * 19 + 20)


@pytest.mark.parametrize("rules", [TEN_PIN, DUCKPIN, NO_TAP, CURRENT_FRAME, HOUSE], ids=repr)
def test_a_rule_set_is_an_immutable_value(rules):
    assert rules.problem is None
    assert {rules} == {pickle.loads(pickle.dumps(rules))} == {replace(rules)}
    with pytest.raises(AttributeError):
        rules.pins = 9


def test_split_knows_no_tap():
    assert split((9, 9, 0, 9), 10, NO_TAP) == (Strike((10, 0)), Strike((0, 9)), Open(0, 9))


@pytest.mark.parametrize(
    "ask",
    [
        lambda rules: score([1] * 4, rules=rules).unwrap(),
        lambda rules: max_score([], rules=rules).unwrap(),
        lambda rules: score([1], rules=rules).failure().best,
        lambda rules: explain("11 11", rules=rules).unwrap()[-1].total,
        lambda rules: next(score_sheet(["11 11"], rules=rules)).result.unwrap(),
        lambda rules: len(games_per_score(rules=rules)) - 1,
        lambda rules: round(final_scores(Bowler.uniform(rules=rules)).unwrap().mean),
        lambda rules: 2 * sample(frames(rules=rules), count=1)[0].points,
        lambda rules: check_scorer(lambda rolls: 0, rules=rules).failure().expected,
    ],
)
def test_new_rules_never_get_the_points_of_old_ones(ask):
    def house(frame):
        return points

    for points in (3, 7):
        assert ask(Rules(pins=3, frames=2, earns=house)) == 2 * points


def test_nothing_is_kept_of_rules_that_are_no_longer_used():
    rules = Rules(frames=2, earns=double_spares)
    assert score_line("X 7", rules=rules).failure().best == 50
    gone, rules = weakref.ref(rules), None
    gc.collect()
    assert gone() is None


def test_any_rules_hash_and_different_ones_seldom_collide():
    bad = [
        Rules(pins=10.5),
        Rules(pins="10"),
        Rules(pins=[10]),
        Rules(earns={}),
        Rules(frames=([],)),
    ]
    assert len({*bad, *map(replace, bad)}) == len(bad)
    houses = [Rules(earns=lambda frame: 1) for _ in range(100)]
    assert len(set(map(hash, houses))) == 100


def test_rules_that_are_too_large_to_count_are_refused_there_and_can_still_be_scored():
    rules = Rules(
        pins=20,
        frames=30,
        earns=lambda frame: 16 * (sum(frame.balls) + sum(frame.bonus)) + frame.size,
    )
    assert score([0] * 60, rules=rules) == Success(60)
    assert "too large to count" in str(final_scores(Bowler.uniform(rules=rules)).failure())
    with pytest.raises(ValueError, match="too large to count"):
        games_per_score(rules=rules)
    with pytest.raises(InvalidArgument, match="too large to count"):
        games(rules=rules, total=60)


def test_a_rule_set_prints_only_what_differs():
    assert list(map(repr, (TEN_PIN, NO_TAP, HOUSE))) == [
        "Rules()",
        "Rules(no_tap=9)",
        "Rules(earns=double_spares)",
    ]


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (Rules(pins=0), "pins must be a whole number from 1 to 20, not 0"),
        (Rules(pins=10.0), "not 10.0"),
        (Rules(pins=[10]), "not [10]"),
        (Rules(frames=10**9), "frames must be a whole number from 1 to 30"),
        (Rules(balls=True), "not True"),
        (Rules(strike_bonus=-1), "strike_bonus must be"),
        (Rules(spare_bonus="1"), "spare_bonus must be"),
        (Rules(no_tap=10), "no_tap must be a whole number from 1 to 9"),
        (Rules(pins=1, no_tap=1), "two pins or more"),
        (Rules(pins=20, spare_bonus=4), "too large"),
        (Rules(earns=30), "raised TypeError"),
        (Rules(earns=lambda frame: frame.first), "earns(Strike(bonus=(0, 0))) raised Attribute"),
        (Rules(earns=lambda frame: frame.points), "raised RecursionError"),
        (Rules(earns=lambda frame: 1 if frame.bonus else None), "not None"),
        (Rules(earns=lambda frame: -1), "from 0 to 1000, not -1"),
        ("duckpin", "is not a set of rules"),
        (Success(DUCKPIN), "is a Result"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_rules_that_cannot_be_played_get_one_clear_error_everywhere(rules, reason):
    results = [function([0], rules=rules) for function in RULED_FUNCTIONS]
    results += [parse("X", rules=rules), explain("X", rules=rules), explain([0], rules=rules)]
    results += [Match.start("Red", rules=rules), BowlingGame(rules=rules).roll(0)]
    results += [Bowler.from_rates(0.1, 0.1, rules=rules), Bowler.fit([[0]], rules=rules)]
    (error,) = {result.failure() for result in results}
    assert isinstance(error, BadRules)
    assert reason in str(error)
    assert reason in BowlingGame([0], rules=rules).scorecard()
    assert reason in str(next(score_sheet(["X"], rules=rules)).result.failure())
    with pytest.raises(ValueError, match="rules"):
        games_per_score(rules=rules)


@pytest.mark.parametrize("odd", [(1.0, 2.0, 0.0, 0.0), (True, 2, False, 0), np.int8([1, 2, 0, 0])])
def test_other_numbers_that_are_given_to_split_do_not_reach_a_later_score(odd):
    rules = Rules(frames=2)
    split(tuple(odd), 2, rules)
    check_ball(start(rules), odd[0])
    assert repr(score([1, 2, 0, 0], rules=rules)) == "<Success: 3>"
    assert repr(split_frames([1], rules=rules)) == "<Success: (Unfinished(first=1),)>"


def test_small_numpy_numbers_in_the_rules_do_not_overflow():
    rules = Rules(*np.int8([9, 10, 2, 2, 1, 8]))
    assert repr(rules) == "Rules(pins=9, no_tap=8)"
    assert repr(score([8] * 12, rules=rules)) == "<Success: 270>"
    in_bytes = Rules(earns=lambda frame: np.uint8(sum(frame.balls + frame.bonus)))
    assert repr(score([10] * 12, rules=in_bytes)) == "<Success: 300>"
