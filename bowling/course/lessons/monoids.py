"""10. Monoids and composition."""

from collections.abc import Iterator
from itertools import product
from string import ascii_letters
from typing import Any

from bowling.course.asking import holds
from bowling.course.comparing import ComparedExercise, Typed
from bowling.course.inputs import scores

ADD, MAX, KEEP_FIRST = Typed("add"), Typed("max"), Typed("lambda one, other: one")


def pairs_of_figures() -> Iterator[tuple[Typed, ...]]:
    some = scores()[:6] + scores()[6::12]
    figures = [Typed(f"Figures{len(one), sum(one), max(one, default=0)}") for one in some]
    return product(figures, repeat=2)


combine = ComparedExercise(
    pairs_of_figures, "Two of the three figures add up. The high game does not."
)


is_associative = ComparedExercise(
    lambda: (
        (combine, *three)
        for three in product((0, 1, 4), repeat=3)
        for combine in (
            ADD,
            MAX,
            KEEP_FIRST,
            Typed("lambda one, other: one - other"),
            Typed("middle"),
        )
    ),
    "Keep a, b and c in their order, and move only the brackets.",
    ask=holds,
)


pair_up = ComparedExercise(
    lambda: (
        (*ways, *pairs)
        for pairs in product([(0, 0), (1, 2), (5, 3)], repeat=2)
        for ways in product((ADD, MAX, KEEP_FIRST), repeat=2)
    ),
    "Return a function of two pairs. It combines their first parts, and then their second parts.",
    written="{name}({0}, {1})({2}, {3})",
)


def things_to_fold() -> Iterator[tuple[Typed, Any, tuple[Any, ...]]]:
    for count in (*range(9), 31, 52):
        yield ADD, "", tuple(ascii_letters[:count])
        yield Typed("min"), 300, tuple(100 + (n * 37) % 90 for n in range(count))


in_halves = ComparedExercise(
    things_to_fold, "There are two base cases: no items, and one. Keep the left half on the left."
)


def every_marks() -> list[str]:
    short = ("".join(marks) for count in range(4) for marks in product("X-", repeat=count))
    return [*short, "-XXX-", "X-XXX-XX", "XXXXX"]


join_streaks = ComparedExercise(
    lambda: product([Typed(f"streak_of({marks!r})") for marks in every_marks()], repeat=2),
    "A run can cross the join. If one side is all strikes, the other side's run goes through it.",
)
