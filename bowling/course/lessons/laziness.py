"""9. Laziness."""

from collections.abc import Iterator, Sequence

from bowling.core.frames import split
from bowling.course.comparing import ComparedExercise, Typed, each
from bowling.course.how import LONG_WAIT
from bowling.course.inputs import games_so_far, scores

FIRST_ITEMS = "list(islice({name}({0}), {1}))"


def endless(items: Sequence[int]) -> Typed:
    return Typed(f"endless({', '.join(map(str, items))})")


def bests_in(scores: Sequence[int]) -> list[int]:
    return [one for n, one in enumerate(scores) if all(one > earlier for earlier in scores[:n])]


def seasons_that_end_in_a_best() -> Iterator[tuple[Typed, int]]:
    seasons = (one for one in scores() if one)
    ending = (
        one if one[-1] > max(one[:-1], default=-1) else (*one, max(one) + 1) for one in seasons
    )
    return ((endless(one), len(bests_in(one))) for one in sorted(dict.fromkeys(ending), key=len))


personal_bests = ComparedExercise(
    seasons_that_end_in_a_best,
    "Yield as you go. The first score is a best, even if it is 0. To equal the best is not enough.",
    written=FIRST_ITEMS,
)


pinfall = ComparedExercise(each(scores), "At the base case, the answer is in the accumulator.")


def waits() -> Iterator[tuple[int, Typed]]:
    for before in (one for one in scores() if len(one) < 5):
        target = max(before, default=99) + 1
        yield from ((target, endless((*before, last))) for last in (target, target + 30))
    yield 200, Typed(f"endless(*[90] * {LONG_WAIT}, 200)")


games_until = ComparedExercise(
    waits,
    "Count the game that reaches the target too. For the others, return `lambda: ...` with a call.",
    written="trampoline({name}({0}, {1}))",
)


def settled(balls: Sequence[int]) -> list[int]:
    points = [frame.points for frame in split(tuple(balls), frames_left=len(balls))]
    return [one for one in points if one is not None]


def balls_that_settle_a_frame() -> Iterator[tuple[Typed, int]]:
    """Each source has just the balls that its points need. Some go on past ten frames."""
    long = [(10,) * 14, (5, 5) * 12 + (3,), (10, 7, 3, 9, 0) * 5]
    for balls in [*games_so_far(longest=9), *long]:
        if (count := len(settled(balls))) > len(settled(balls[:-1])):
            yield endless(balls), count


frame_points = ComparedExercise(
    balls_that_settle_a_frame,
    "Keep the balls that you have read but not yet stepped over. Read only when you must.",
    written=FIRST_ITEMS,
)
