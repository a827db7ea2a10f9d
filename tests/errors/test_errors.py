import pickle

import pytest

from bowling import BowlingError, NotEnoughPinsLeft, parse, score
from tests.helpers import PERFECT

SENTENCES = {
    score([10, 7, 4]): "Frame 2, ball 2: 4 pins cannot fall with only 3 standing. "
    "This ball can be 0 to 3.",
    score([7, [1]]): "Frame 1, ball 2: [1] is not a count of pins. Give a whole number from 0 to 3",
    score([*PERFECT, 1]): "Frame 10, ball 4: the game was over after ball 3",
    score([9, 0]): "The total so far is 9, and the best still possible is 279.",
    score([-(10**5000)]): "a huge number is not a count",
    score(None): "None is not a sequence of rolls",
    parse("X ?"): "Frame 2, ball 1: '?' is not a mark. Write 0 to 10, - or X.\n  X ?\n    ^",
}


@pytest.mark.parametrize("result", SENTENCES)
def test_an_error_is_an_immutable_value_with_a_sentence(result):
    error = result.failure()
    assert isinstance(error, BowlingError)
    assert SENTENCES[result] in str(error)
    assert {error} == {pickle.loads(pickle.dumps(error))}
    with pytest.raises(AttributeError):
        error.rolls = ()


def test_errors_are_made_for_match():
    match score([10, 7, 4]).failure():
        case NotEnoughPinsLeft(frame, ball, pins, standing):
            facts = (frame, ball, pins, standing)
    assert facts == (2, 2, 4, 3)
