"""Each law holds wherever it says that it does, and together they catch most mistakes."""

from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from hypothesis.errors import InvalidArgument

from bowling import CURRENT_FRAME, NO_TAP, TEN_PIN, Rules, score
from bowling.testing import LAWS, all_games, law_tests
from bowling.testing.fixed_games import random_games
from bowling.testing.laws import breach
from bowling.testing.mistakes import SCORING
from bowling.testing.vocabulary import split_game
from tests.benchmark import MutableGame
from tests.helpers import TOYS
from tests.oracle import judge

TestOnAClass = law_tests(MutableGame)
TestUnderOtherRules = law_tests(lambda rolls: judge(rolls, NO_TAP), rules=NO_TAP)

EVERY_SHAPE = [
    Rules(pins=2, frames=2, balls=balls, strike_bonus=strike, spare_bonus=spare, no_tap=no_tap)
    for balls, strike, spare, no_tap in product((1, 2, 3), (0, 1, 2, 3), (0, 1, 3), (None, 1))
]
ODD_POINTS = Rules(pins=3, frames=2, earns=lambda frame: 5 * (frame.balls[-1] == 1))
RULE_SETS = [*TOYS, *EVERY_SHAPE, ODD_POINTS, replace(CURRENT_FRAME, pins=2, frames=3)]


@cache
def games_and_scores(rules):
    every = list(all_games(rules))
    scores = {rolls: score(rolls, rules=rules).unwrap() for rolls in every}
    return [split_game(rolls, rules) for rolls in every], scores


def is_always_kept(law, rules):
    """A changed game that was not legal would be missing from `scores`, and so raise."""
    every, scores = games_and_scores(rules)
    return all(law._is_kept(scores.__getitem__, game) for game in every)


@pytest.mark.parametrize("law", LAWS, ids=lambda law: law.name)
def test_by_exhaustion_a_law_holds_where_it_says_and_its_condition_is_needed(law):
    claimed = [rules for rules in RULE_SETS if law.holds_under(rules)]
    assert [rules for rules in claimed if not is_always_kept(law, rules)] == []
    others = [rules for rules in RULE_SETS if rules not in claimed]
    assert not others or not all(is_always_kept(law, rules) for rules in others)


def test_a_broken_law_shows_its_statement_and_the_games():
    (law,) = [law for law in LAWS if law.name == "an_open_frame_can_go_first"]
    with pytest.raises(AssertionError) as raised:
        law.check(lambda rolls: sum(rolls[2:]))
    statement, one, other = raised.value.args[0].splitlines()
    assert statement == f"{law.statement} But:"
    assert {one[-5:], other[-5:]} == {"got 0", "got 1"}


def test_a_legal_game_with_no_score_breaks_a_law():
    with pytest.raises(AssertionError, match="is a legal game, but the scorer raised IndexError"):
        LAWS[0].check(lambda rolls: rolls[20])


def test_a_scorer_with_a_memory_breaks_a_law():
    calls = iter(range(9))
    assert breach(LAWS[1], lambda rolls: next(calls), split_game((0,) * 20))


def test_a_law_is_not_tried_under_rules_where_it_may_be_false():
    with pytest.raises(InvalidArgument, match="needs no `earns`"):
        LAWS[-1].check(sum, rules=CURRENT_FRAME)
    assert not hasattr(law_tests(sum, rules=CURRENT_FRAME), f"test_{LAWS[-1].name}")


def test_the_laws_catch_all_but_three_mistakes():
    played = [*(mistake.smallest for mistake in SCORING), *random_games(TEN_PIN)[::3]]
    every = [split_game(rolls) for rolls in played]
    assert [
        mistake.name
        for mistake in SCORING
        if not any(breach(law, mistake.scorer, game) for game in every for law in LAWS)
    ] == [
        "a double looks only one frame ahead",
        "a strike in the ninth misses the tenth's second ball",
        "a double in the ninth and tenth misses the tenth's second ball",
    ]
