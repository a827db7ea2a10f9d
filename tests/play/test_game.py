import itertools
import json
from dataclasses import asdict

import pytest
from returns.maybe import Nothing, Some
from returns.result import Failure

from bowling import NO_TAP, BowlingGame, GameComplete, NotEnoughPinsLeft, Player, Strike, Unfinished
from bowling.testing import state_machine
from tests.helpers import PERFECT

TestAsAnyOtherClass = state_machine(BowlingGame, validation=True).TestCase


@pytest.mark.parametrize(
    ("rolls", "total"), [((0, 10, 10, 5, 5, *[10] * 7, 2, 8), 252), (PERFECT, 300)]
)
def test_there_is_no_score_until_the_end_and_no_ball_after_it(rolls, total):
    game = BowlingGame()
    for pins in rolls:
        assert game.score() == Nothing
        game = game.roll(pins).unwrap()
    assert game.score() == Some(total)
    assert game.roll(0) == Failure(GameComplete(10, 4))


def test_rolling_leaves_the_game_as_it_was():
    game = BowlingGame().roll(7).unwrap()
    assert game.roll(3).unwrap().rolls == (7, 3)
    assert game.roll(4) == Failure(NotEnoughPinsLeft(1, 2, 4, 3))
    assert game == BowlingGame((7,))


def test_the_rolls_are_read_once_and_kept():
    game = BowlingGame(10 for _ in range(12))
    assert game.score() == game.score() == Some(300)
    assert Player("Red", iter(PERFECT)) == Player("Red", PERFECT)
    assert BowlingGame(itertools.repeat(0)).score() == Nothing
    rolls = [7]
    game = BowlingGame(rolls)
    rolls.append(3)
    assert {game} == {BowlingGame((7,))}


def test_a_game_keeps_its_rules_and_its_fouls():
    game = BowlingGame.from_line("F9", rules=NO_TAP).bind(lambda game: game.roll(9)).unwrap()
    assert repr(game) == "BowlingGame(rolls=(0, 9, 9), rules=Rules(no_tap=9), fouls=(0,))"
    assert BowlingGame((9,) * 12, rules=NO_TAP).score() == Some(300)


def test_ten_pin_values_are_plain_data():
    values = [
        BowlingGame((7,)),
        BowlingGame().roll(11).failure(),
        *Player("Red", (10, 1, 2)).frames,
    ]
    assert [json.loads(json.dumps(asdict(value)))["rules"]["pins"] for value in values] == [10] * 4


def test_a_game_has_its_frames():
    assert BowlingGame((10, 7)).frames == (Strike((7,)), Unfinished(7))
    assert BowlingGame((7, 4)).frames == ()
