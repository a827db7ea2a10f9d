"""9. Laziness."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bowling.core.frames import split
from bowling.core.rules import Rolls
from bowling.course.comparing import each, exercise
from bowling.course.inputs import games_so_far, scores
from bowling.learn.demands import by_recursion, without_the_package
from bowling.watching.attempts import Attempt

LONG_WAIT = 1500  # More games than Python has room for calls.


class ReadTooFar(Exception):
    """Stands in for the endless wait that a real endless source would cause."""


@dataclass(repr=False)
class Endless:
    """A source without end, of which an answer needs only the first items."""

    items: Sequence[int]
    read: int = 0

    def __iter__(self) -> Iterator[int]:
        return self

    def __next__(self) -> int:
        if self.read == len(self.items):
            raise ReadTooFar("it asked for more of an endless source than it needs")
        self.read += 1
        return self.items[self.read - 1]

    def __repr__(self) -> str:
        items = list(map(str, self.items))
        if len(items) > LONG_WAIT:
            items[3:-1] = [f"{len(items) - 4:,} more like these"]
        return f"endless({', '.join(items)}, ...)"


def first_items(answer: Callable[..., Any], source: Endless, count: int) -> Any:
    got = answer(source)
    return list(islice(got, count)) if isinstance(got, Iterator) else got


FIRST_ITEMS = "list(islice({name}({0}), {1}))"


def bests_in(scores: Sequence[int]) -> list[int]:
    return [one for n, one in enumerate(scores) if all(one > earlier for earlier in scores[:n])]


def seasons_that_end_in_a_best() -> Iterator[tuple[Endless, int]]:
    seasons = (one for one in scores() if one)
    ending = (
        one if one[-1] > max(one[:-1], default=-1) else (*one, max(one) + 1) for one in seasons
    )
    return ((Endless(one), len(bests_in(one))) for one in sorted(dict.fromkeys(ending), key=len))


@exercise(
    seasons_that_end_in_a_best,
    "Yield as you go. The first score is a best, even if it is 0. To equal the best is not enough.",
    ask=first_items,
    written=FIRST_ITEMS,
)
def personal_bests(source: Endless, count: int) -> list[int]:
    return bests_in(source.items)


def by_tail_calls(attempts: Sequence[Attempt]) -> str | None:
    """After a tail call there is nothing left to do, so each call returns what the next one did."""
    calls = (one for attempt in attempts for one in attempt.run.seen if one.level > 1)
    if all(one.caller and one.caller.returned == one.returned for one in calls):
        return None
    return "Now make the call a tail call: do the adding in its argument, and return what it gives."


@exercise(
    each(scores),
    "At the base case, the answer is in the accumulator.",
    demands=[by_recursion, by_tail_calls],
)
def pinfall(scores: Rolls) -> int:
    return sum(scores)


def trampoline(answer: Callable[..., Any], *arguments: Any) -> Any:
    step = answer(*arguments)
    while callable(step):
        step = step()
    return step


def by_bouncing(attempts: Sequence[Attempt]) -> str | None:
    bounces = (sum(one.caller is None for one in attempt.run.seen) for attempt in attempts)
    if max(bounces) >= LONG_WAIT:
        return None
    return "Now look at one score only, and return a function that does the rest."


def waits() -> Iterator[tuple[int, Endless]]:
    for before in (one for one in scores() if len(one) < 5):
        target = max(before, default=99) + 1
        yield from ((target, Endless((*before, last))) for last in (target, target + 30))
    yield 200, Endless((90,) * LONG_WAIT + (200,))


@exercise(
    waits,
    "Count the game that reaches the target too. For the others, return `lambda: ...` with a call.",
    demands=[by_bouncing],
    ask=trampoline,
    written="trampoline({name}({0}, {1}))",
)
def games_until(target: int, source: Endless) -> int:
    return len(source.items)


def settled(balls: Sequence[int]) -> list[int]:
    points = [frame.points for frame in split(tuple(balls), frames_left=len(balls))]
    return [one for one in points if one is not None]


def balls_that_settle_a_frame() -> Iterator[tuple[Endless, int]]:
    """Each source has just the balls that its points need. Some go on past ten frames."""
    long = [(10,) * 14, (5, 5) * 12 + (3,), (10, 7, 3, 9, 0) * 5]
    for balls in [*games_so_far(longest=9), *long]:
        if (count := len(settled(balls))) > len(settled(balls[:-1])):
            yield Endless(balls), count


@exercise(
    balls_that_settle_a_frame,
    "Keep the balls that you have read but not yet stepped over. Read only when you must.",
    demands=[without_the_package],
    ask=first_items,
    written=FIRST_ITEMS,
)
def frame_points(source: Endless, count: int) -> list[int]:
    return settled(source.items)
