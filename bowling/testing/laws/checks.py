"""Which laws hold under which rules, and how a scorer is tried against them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from unittest import TestCase

from hypothesis import given, settings

from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.testing.arguments import check_rules, invalid
from bowling.testing.calling.answers import NoScore, answer
from bowling.testing.calling.usual import ONE_GAME, call_of
from bowling.testing.drawing.strategies import games
from bowling.testing.laws import statements as laws
from bowling.testing.played import PlayedGame, split_game
from bowling.watching.timer import Timer


def any_rules(rules: Rules) -> bool:
    """any rules"""
    return True


def usual_points(rules: Rules) -> bool:
    """no `earns`"""
    return rules.earns is None


def real_pins(rules: Rules) -> bool:
    """no `earns` and no `no_tap`"""
    return usual_points(rules) and rules.no_tap is None


def strikes_are_best(rules: Rules) -> bool:
    """no `earns`, and a strike borrows at least as many balls as a spare"""
    return usual_points(rules) and rules.strike_bonus >= rules.spare_bonus


@dataclass(frozen=True, repr=False)
class Law:
    """A property of right scorers. `holds_under(rules)` says whether it is sure to hold."""

    _is_kept: Callable[[laws.Score, PlayedGame], bool]
    holds_under: Callable[[Rules], bool] = field(default=any_rules)

    @property
    def name(self) -> str:
        return self._is_kept.__name__

    @property
    def statement(self) -> str:
        return self._is_kept.__doc__ or ""

    def check(self, scorer: Any, *, rules: Rules = TEN_PIN) -> None:
        """Raise `AssertionError` if Hypothesis finds a game on which the scorer breaks the law."""
        check_rules(rules)
        if not self.holds_under(rules):
            raise invalid("rules", rules, f"{self.name} needs {self.holds_under.__doc__}.")
        function = call_of(scorer, Timer(ONE_GAME)).function(rules)

        @settings(deadline=None)  # A law is about the answers, and not about their speed.
        @given(rolls=games(rules=rules))
        def is_kept(rolls: Rolls) -> None:
            if problem := breach(self, function, split_game(rolls, rules)):
                raise AssertionError(problem)

        is_kept()

    def __repr__(self) -> str:
        return f"<Law: {self.name}>"


LAWS = (
    Law(laws.within_bounds),
    Law(laws.same_game_same_score),
    Law(laws.open_frames_can_swap),
    Law(laws.an_open_frame_can_go_first),
    Law(laws.every_pin_counts, usual_points),
    Law(laws.no_pin_counts_too_often, real_pins),
    Law(laws.no_bonus_no_extra_points, real_pins),
    Law(laws.a_bonus_adds_points, usual_points),
    Law(laws.one_more_pin_is_one_more_point, real_pins),
    Law(laws.a_better_frame_never_lowers_the_score, strikes_are_best),
)


class Unscored(Exception):
    """A legal game got no score, so the law cannot even be asked."""


def breach(law: Law, scorer: Callable[[Rolls], Any], game: PlayedGame) -> str | None:
    """How the scorer breaks the law on this game, or None if it keeps it."""
    asked: list[str] = []

    def score(rolls: Rolls) -> int:
        given = answer(scorer, rolls)
        if isinstance(given, NoScore):
            raise Unscored(f"{list(rolls)} is a legal game, but the scorer {given}.")
        asked.append(f"  {list(rolls)} got {given}")
        return given

    try:
        is_kept = law._is_kept(score, game)
    except Unscored as problem:
        return str(problem)
    return None if is_kept else "\n".join([f"{law.statement} But:", *asked[:1], *asked[1:][-1:]])


def law_tests(scorer: Any, *, rules: Rules = TEN_PIN) -> type[TestCase]:
    """A test class for pytest or unittest, with a test for each law that holds under the rules.

    In a test file, write `TestLaws = law_tests(score)`.
    """
    check_rules(rules)

    def test_of(law: Law) -> Callable[[TestCase], None]:
        return lambda _: law.check(scorer, rules=rules)

    tests = {f"test_{law.name}": test_of(law) for law in LAWS if law.holds_under(rules)}
    return type("Laws", (TestCase,), tests)
