"""The sentence that says when a scorer is wrong, read as a student would and tried on new games."""

import re
from functools import cache

import pytest

from bowling.testing import check_scorer
from bowling.testing.mistakes.catalogue import SCORING
from tests.benchmark import bare_loop, mixed_games
from tests.oracle import judge
from tests.testing.other_shapes import scorer_with


@cache
def new_games():
    return {rolls: judge(rolls) for rolls in mixed_games(800)}


def frames_of(rolls):
    """For each of the ten frames: its own balls, and all the balls after it."""
    for _ in range(10):
        size = 1 if rolls[0] == 10 else 2
        yield rolls[:size], rolls[size:]
        rolls = rolls[size:]


def is_true(fact, own, after):
    bonus = after[: 3 - len(own)] if sum(own) == 10 else ()
    next_two = sum(after[:2]) if after[1:] and after[0] < 10 else None
    return {
        "is a strike": own == (10,),
        "is a spare": sum(own) == 10 and len(own) == 2,
        "is a strike or a spare": sum(own) == 10,
        "is open": sum(own) < 10,
        "is a gutter spare": own == (0, 10),
        "is a gutter frame": own == (0, 0),
        "begins a double": own + after[:1] == (10, 10),
        "begins a turkey": own + after[:2] == (10, 10, 10),
        "knocks down a pin": sum(own) > 0,
        "has a gutter ball": 0 in own,
        "starts with a ball that scores": own[0] > 0,
        "ends with a ball that scores": own[-1] > 0,
        "a bonus ball scores": sum(bonus) > 0,
        "a bonus ball is a miss": 0 in bonus,
        "the second ball after it scores": sum(after[1:2]) > 0,
        "is followed by a ball that scores": sum(after[:1]) > 0,
        "is followed by a miss": after[:1] == (0,),
        "is followed by a strike": after[:1] == (10,),
        "is followed by a ball that is no strike": after[:1] not in [(), (10,)],
        "is followed by a spare": next_two == 10,
        "is followed by balls that leave pins standing": next_two in range(10),
        "ends with a ball that makes a full rack with the next one": after[:1] == (10 - own[-1],),
    }[fact.replace("fill ball", "bonus ball")]


def holds(sentence, rolls):
    frames = list(frames_of(rolls))
    for clause in sentence.removeprefix("Wrong only when ").rstrip(".").split(", or when "):
        subject = re.search(r"a frame|frame (\d+)|one of frames (\d+) to (\d+)", clause)
        first, last = subject[1] or subject[2] or 1, subject[1] or subject[3] or 10
        facts = clause.removeprefix(f"{subject[0]} ").replace(subject[0], "it").split(" and ")
        if any(all(is_true(f, *one) for f in facts) for one in frames[int(first) - 1 : int(last)]):
            return True
    return False


def total_by(scorer, rolls):
    try:
        if not isinstance(scorer, type):
            return scorer(list(rolls))
        game = scorer()
        for pins in rolls:
            game.roll(pins)
        return game.score()
    except (IndexError, ValueError):
        return None


@pytest.mark.usefixtures("short_exam")
@pytest.mark.parametrize("mistake", SCORING[:-1], ids=lambda mistake: mistake.name)
def test_in_code_of_another_shape_a_mistake_is_named_and_its_sentence_is_true(mistake):
    scorer = scorer_with(mistake.name)
    found = check_scorer(scorer).failure()
    assert found.mistake == mistake
    wrong = [rolls for rolls, total in new_games().items() if total_by(scorer, rolls) != total]
    assert all(holds(found.when, rolls) for rolls in [found.rolls, *wrong]), found.when
    assert not all(holds(found.when, rolls) for rolls in new_games()), "It should tell something."


def wrong_if(is_wrong):
    return lambda rolls: bare_loop(rolls) + is_wrong(list(frames_of(tuple(rolls))))


@pytest.mark.parametrize(
    ("is_wrong", "when"),
    [
        (
            lambda frames: frames[9][0] == (10,) and any(frames[9][1]),
            "Wrong only when frame 10 is a strike and a fill ball scores.",
        ),
        (
            lambda frames: frames[3][0] == frames[4][0] == (10,) or frames[0][0] == (0, 10),
            "Wrong only when frame 4 begins a double, or when frame 1 is a gutter spare.",
        ),
        (lambda frames: 1, "Wrong on all 2,000 games that were tried."),
        (lambda frames: sum(frames[0][0] + frames[0][1]) % 2 == 0, None),
    ],
)
def test_the_sentence_for_a_bug_that_has_no_name(is_wrong, when):
    assert check_scorer(wrong_if(is_wrong)).failure().when == when


def test_one_wrong_game_in_the_covering_set_is_enough_to_refute_a_sentence():
    rare = [0] * 4 + [3, 4, 2, 5] + [0] * 12

    def scorer(rolls):
        return bare_loop(rolls) + (rolls[0] == 10 or rolls == rare)

    when = check_scorer(scorer).failure().when
    assert when is None or holds(when, tuple(rare))
