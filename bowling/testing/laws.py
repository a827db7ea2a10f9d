"""Laws that every right scorer keeps. None of them needs to know the right score of a game.

Each is a function of a scorer and a finished game, and its docstring is its exact statement.
An open frame is "untouched" if no earlier frame borrows a ball from it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations, repeat
from pathlib import Path
from typing import Any
from unittest import TestCase

from hypothesis import given, settings

from bowling.core.position import advance, start
from bowling.core.questions import max_score
from bowling.core.replay import with_positions
from bowling.core.rules import TEN_PIN, Open, Rolls, Rules, Strike
from bowling.testing.answers import NoScore, answer
from bowling.testing.arguments import check_rules, invalid
from bowling.testing.calls import SECONDS_FOR_A_GAME, call_of
from bowling.testing.sequences import for_its_sequence
from bowling.testing.strategies import games
from bowling.testing.vocabulary import PlayedGame, own_balls, split_game
from bowling.watching.console import Console
from bowling.watching.limits import Timer
from bowling.watching.state import remember

Score = Callable[[Rolls], int]

__tracebackhide__ = __unittest = True  # So pytest and unittest leave our frames out of a report.


def replayed(game: PlayedGame, pieces: Sequence[Rolls]) -> Rolls:
    """The game of these frames. Missing fill balls are misses, and extra ones are dropped."""
    at, rolls = start(game.rules), []
    balls = chain(*pieces, repeat(0))
    while not at.is_over:
        rolls.append(next(balls))
        at = advance(at, rolls[-1])
    return tuple(rolls)


def with_frame(game: PlayedGame, index: int, balls: Rolls) -> Rolls:
    pieces = own_balls(game.rolls, game.rules)
    return replayed(game, [*pieces[:index], balls, *pieces[index + 1 :]])


def untouched(game: PlayedGame) -> list[int]:
    """The indexes of the open frames from which no earlier frame borrows a ball."""
    starts = [at for at, _ in with_positions(game.rolls, game.rules) if at.ball == 1]
    unborrowed = [n for n, at in enumerate(starts) if at.bonus_balls == 0]
    return [n for n in unborrowed if isinstance(game.frames[n], Open)]


def with_one_more_pin(game: PlayedGame, index: int) -> Iterator[Rolls]:
    """The game with one more pin for the last ball of this frame, if one was left standing."""
    frame = game.frames[index]
    if frame.pins_left > 0:
        yield with_frame(game, index, (*frame.balls[:-1], frame.balls[-1] + 1))


def with_a_better_frame(game: PlayedGame) -> Iterator[Rolls]:
    """Each game in which one frame has one more pin with its last ball, or has become a strike."""
    for index, frame in enumerate(game.frames):
        yield from with_one_more_pin(game, index)
        if not isinstance(frame, Strike):
            yield with_frame(game, index, (game.rules.pins,))


def with_open_frames_swapped(game: PlayedGame) -> Iterator[Rolls]:
    for one, other in combinations(untouched(game), 2):
        pieces = own_balls(game.rolls, game.rules)
        pieces[one], pieces[other] = pieces[other], pieces[one]
        yield replayed(game, pieces)


def with_an_open_frame_first(game: PlayedGame) -> Iterator[Rolls]:
    """Each game in which an untouched open frame has moved to the front."""
    for index in untouched(game):
        pieces = own_balls(game.rolls, game.rules)
        yield replayed(game, [pieces.pop(index), *pieces])


def within_bounds(score: Score, game: PlayedGame) -> bool:
    """A score is from 0 to the best that the rules allow."""
    return 0 <= score(game.rolls) <= max_score((), rules=game.rules).unwrap()


def same_game_same_score(score: Score, game: PlayedGame) -> bool:
    """Asking again about the same game gives the same score."""
    return score(game.rolls) == score(game.rolls)


def open_frames_can_swap(score: Score, game: PlayedGame) -> bool:
    """Swapping two untouched open frames does not change the score."""
    total = score(game.rolls)
    return all(score(other) == total for other in with_open_frames_swapped(game))


def an_open_frame_can_go_first(score: Score, game: PlayedGame) -> bool:
    """Moving an untouched open frame to the front does not change the score."""
    total = score(game.rolls)
    return all(score(other) == total for other in with_an_open_frame_first(game))


def every_pin_counts(score: Score, game: PlayedGame) -> bool:
    """The score is at least the sum of the rolls."""
    return score(game.rolls) >= sum(game.rolls)


def no_pin_counts_too_often(score: Score, game: PlayedGame) -> bool:
    """The score is at most the sum of the rolls, times one more than the longest bonus."""
    longest_bonus = max(game.rules.strike_bonus, game.rules.spare_bonus)
    return score(game.rolls) <= (1 + longest_bonus) * sum(game.rolls)


def no_bonus_no_extra_points(score: Score, game: PlayedGame) -> bool:
    """If no frame before the last borrows a pin, the score is the sum of the rolls."""
    borrowed = sum(sum(frame.bonus) for frame in game.frames[:-1])
    return borrowed > 0 or score(game.rolls) == sum(game.rolls)


def a_bonus_adds_points(score: Score, game: PlayedGame) -> bool:
    """If a frame before the last borrows a pin from the next ball, the score is above that sum."""
    borrowed = sum(sum(frame.bonus[:1]) for frame in game.frames[:-1])
    return borrowed == 0 or score(game.rolls) > sum(game.rolls)


def one_more_pin_is_one_more_point(score: Score, game: PlayedGame) -> bool:
    """One more pin with the last ball of an untouched open frame that stays open adds one point."""
    total = score(game.rolls)
    staying_open = [n for n in untouched(game) if game.frames[n].pins_left > 1]
    better = (other for n in staying_open for other in with_one_more_pin(game, n))
    return all(score(other) == total + 1 for other in better)


def a_better_frame_never_lowers_the_score(score: Score, game: PlayedGame) -> bool:
    """One more pin with a frame's last ball, or a strike in its place, never lowers the score."""
    total = score(game.rolls)
    return all(score(other) >= total for other in with_a_better_frame(game))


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


KINDS = {
    "invariant": (within_bounds, every_pin_counts, no_pin_counts_too_often),
    "postcondition": (no_bonus_no_extra_points, a_bonus_adds_points),
    "metamorphic": (
        same_game_same_score,
        open_frames_can_swap,
        an_open_frame_can_go_first,
        one_more_pin_is_one_more_point,
        a_better_frame_never_lowers_the_score,
    ),
}


@dataclass(frozen=True, repr=False)
class Law:
    """A property of right scorers. `holds_under(rules)` says whether it is sure to hold."""

    _is_kept: Callable[[Score, PlayedGame], bool]
    holds_under: Callable[[Rules], bool] = field(default=any_rules)

    @property
    def name(self) -> str:
        return self._is_kept.__name__

    @property
    def kind(self) -> str:
        """As Hughes sorts properties in "How to Specify It!"."""
        return next(kind for kind, laws in KINDS.items() if self._is_kept in laws)

    @property
    def statement(self) -> str:
        return self._is_kept.__doc__ or ""

    def check(self, scorer: Any, *, rules: Rules = TEN_PIN) -> None:
        """Raise `AssertionError` if Hypothesis finds a game on which the scorer breaks the law."""
        check_rules(rules)
        if not self.holds_under(rules):
            raise invalid("rules", rules, f"{self.name} needs {self.holds_under.__doc__}.")
        timer = Timer(SECONDS_FOR_A_GAME)
        call = call_of(scorer, timer)
        with timer.timing(), Console().catching():
            call = for_its_sequence(call, rules, timer, remember(*call.namespace.values()))
        function = call.function(rules)
        about_the_call = ["The games were given as tuples."] * (call.sequence is tuple)

        @settings(deadline=None)  # A law is about the answers, and not about their speed.
        @given(rolls=games(rules=rules))
        def is_kept(rolls: Rolls) -> None:
            if problem := breach(self, function, split_game(rolls, rules)):
                raise AssertionError("\n".join([problem, *about_the_call]))

        try:
            is_kept()
        except AssertionError as broken:  # Raise it anew, without Hypothesis's long traceback.
            raise AssertionError(str(broken)) from None

    def __repr__(self) -> str:
        return f"<Law: {self.name}>"


LAWS = (
    Law(within_bounds),
    Law(same_game_same_score),
    Law(open_frames_can_swap),
    Law(an_open_frame_can_go_first),
    Law(every_pin_counts, usual_points),
    Law(no_pin_counts_too_often, real_pins),
    Law(no_bonus_no_extra_points, real_pins),
    Law(a_bonus_adds_points, usual_points),
    Law(one_more_pin_is_one_more_point, real_pins),
    Law(a_better_frame_never_lowers_the_score, strikes_are_best),
)


class Unscored(Exception):
    """A legal game got no score, so the law cannot even be asked."""


def breach(law: Law, scorer: Callable[[Rolls], Any], game: PlayedGame) -> str | None:
    """How the scorer breaks the law on this game, or None if it keeps it."""
    asked: list[str] = []

    def score(rolls: Rolls) -> int:
        given = answer(scorer, rolls)
        if isinstance(given, NoScore):
            raise Unscored(
                f"{list(rolls)} is a legal game, but the scorer {given}{at_line(given)}."
            )
        asked.append(f"  {list(rolls)} got {given}")
        return given

    try:
        is_kept = law._is_kept(score, game)
    except Unscored as problem:
        return str(problem)
    return None if is_kept else "\n".join([f"{law.statement} But:", *asked[:1], *asked[1:][-1:]])


def at_line(given: NoScore) -> str:
    return f", at line {given.place.line} of {Path(given.place.file).name}" if given.place else ""


def law_tests(scorer: Any, *, rules: Rules = TEN_PIN) -> type[TestCase]:
    """A test class for pytest or unittest, with a test for each law that holds under the rules.

    In a test file, write `TestLaws = law_tests(score)`.
    """
    check_rules(rules)

    def test_of(law: Law) -> Callable[[TestCase], None]:
        return lambda _: law.check(scorer, rules=rules)

    tests = {f"test_{law.name}": test_of(law) for law in LAWS if law.holds_under(rules)}
    return type("Laws", (TestCase,), tests)
