"""10. Monoids and composition."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import product
from operator import add, sub
from string import ascii_letters
from typing import Any, NamedTuple

from bowling.course.comparing import exercise, holds
from bowling.course.inputs import scores
from bowling.learn.demands import by_recursion
from bowling.watching.attempts import Attempt

Combine = Callable[[Any, Any], Any]


class Figures(NamedTuple):
    games: int
    pins: int
    high: int


class Streak(NamedTuple):
    frames: int
    opening: int
    longest: int
    closing: int


def pairs_of_figures() -> Iterator[tuple[Figures, ...]]:
    some = scores()[:6] + scores()[6::12]
    return product([Figures(len(one), sum(one), max(one, default=0)) for one in some], repeat=2)


@exercise(pairs_of_figures, "Two of the three figures add up. The high game does not.")
def combine(one: Figures, other: Figures) -> Figures:
    return Figures(one.games + other.games, one.pins + other.pins, max(one.high, other.high))


def keep_first(one: int, other: int) -> int:
    return one


def mean_of_two(one: float, other: float) -> float:
    return (one + other) / 2


@exercise(
    lambda: (
        (combine, *three)
        for three in product((0, 1, 4), repeat=3)
        for combine in (add, max, keep_first, sub, mean_of_two)
    ),
    "Keep a, b and c in their order, and move only the brackets.",
    ask=holds,
)
def is_associative(combine: Combine, a: int, b: int, c: int) -> bool:
    return bool(combine(combine(a, b), c) == combine(a, combine(b, c)))


@exercise(
    lambda: (
        (*ways, *pairs)
        for pairs in product([(0, 0), (1, 2), (5, 3)], repeat=2)
        for ways in product((add, max, keep_first), repeat=2)
    ),
    "Return a function of two pairs. It combines their first parts, and then their second parts.",
    ask=lambda answer, first, second, one, other: answer(first, second)(one, other),
    written="{name}({0}, {1})({2}, {3})",
)
def pair_up(first: Combine, second: Combine, one: Any, other: Any) -> tuple[Any, Any]:
    return first(one[0], other[0]), second(one[1], other[1])


def by_halves(attempts: Sequence[Attempt]) -> str | None:
    """Halving 52 items takes 7 levels, and taking them off one by one takes 52."""
    if max(one.level for attempt in attempts for one in attempt.run.seen) <= 12:
        return None
    return "Now cut the items in the middle, so that the two halves could be done at the same time."


def things_to_fold() -> Iterator[tuple[Combine, Any, tuple[Any, ...]]]:
    for count in (*range(9), 31, 52):
        yield add, "", tuple(ascii_letters[:count])
        yield min, 300, tuple(100 + (n * 37) % 90 for n in range(count))


@exercise(
    things_to_fold,
    "There are two base cases: no items, and one. Keep the left half on the left.",
    demands=[by_recursion, by_halves],
)
def in_halves(combine: Combine, empty: Any, items: tuple[Any, ...]) -> Any:
    return reduce(combine, items, empty)


def streak_of(marks: str) -> Streak:
    runs = [len(run) for run in marks.split("-")]
    return Streak(len(marks), runs[0], max(runs), runs[-1])


def marks_of(streak: Streak) -> str:
    """Some frames that have this streak."""
    return next(marks for marks in every_marks() if streak_of(marks) == streak)


def every_marks() -> list[str]:
    short = ("".join(marks) for count in range(4) for marks in product("X-", repeat=count))
    return [*short, "-XXX-", "X-XXX-XX", "XXXXX"]


@exercise(
    lambda: product(map(streak_of, every_marks()), repeat=2),
    "A run can cross the join. If one side is all strikes, the other side's run goes through it.",
)
def join_streaks(one: Streak, other: Streak) -> Streak:
    return streak_of(marks_of(one) + marks_of(other))
