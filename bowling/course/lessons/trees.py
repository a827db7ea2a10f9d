"""8. Trees and mutual recursion."""

from random import Random

from bowling.course.asking import in_any_order, listed
from bowling.course.comparing import ComparedExercise, Typed, each
from bowling.course.inputs import NAMES

BEATS = Typed("lambda one, other: len(one) / (len(one) + len(other))")  # The long name is better.


def brackets_of(names: tuple[str, ...]) -> list[str]:
    if len(names) == 1:
        return [repr(names[0])]
    return [
        f"Duel({left}, {right})"
        for cut in range(1, len(names))
        for left in brackets_of(names[:cut])
        for right in brackets_of(names[cut:])
    ]


def brackets() -> list[Typed]:
    """Every shape with up to five bowlers, and some with eight."""
    small = [one for count in range(1, 6) for one in brackets_of(NAMES[:count])]
    return list(map(Typed, small + brackets_of(NAMES)[::20]))


entrants = ComparedExercise(
    each(brackets),
    "One bowler is a tuple of one name, as in (name,). A duel has its left side, then its right.",
)


rounds = ComparedExercise(
    each(brackets),
    "A bowler alone needs no round. A duel must wait for the slower of its two sides.",
)


def leagues() -> list[Typed]:
    dice = Random(0)

    def part(depth: int) -> Typed:
        if depth == 0 or dice.random() < 0.3:
            return Typed(dice.randint(60, 300))
        parts = tuple(part(depth - 1) for _ in range(dice.randint(0, 3)))
        return Typed(f"Group({'ABCD'[-depth]!r}, {parts})")

    made = [part(depth) for depth in range(5) for _ in range(20)]
    return sorted(dict.fromkeys([Typed(0), Typed("Group('A', ())"), *made]), key=len)


high_game = ComparedExercise(
    each(leagues),
    "A score is its own high game. A group's is the highest of its parts, or 0 if it has none.",
)


title_chances = ComparedExercise(
    lambda: ((bracket, BEATS) for bracket in brackets()),
    "To win a duel, a bowler must win their own side, and then beat whoever won the other.",
)


all_brackets = ComparedExercise(
    each(lambda: (NAMES[:count] for count in range(1, 8))),
    "Cut the names in two at every place. Any bracket of the front can meet any of the back.",
    ask=listed,
    same=in_any_order,
)
