import pytest
from returns.maybe import Nothing, Some
from returns.result import Failure

from bowling import BowlingGame, GameComplete, NotEnoughPinsLeft
from tests.helpers import PERFECT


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
