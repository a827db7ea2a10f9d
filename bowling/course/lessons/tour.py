"""1. A tour."""

from collections.abc import Iterator

from bowling.core.frames import first_frame
from bowling.core.rules import Rolls
from bowling.core.scoring import max_score, score
from bowling.course.comparing import each, exercise
from bowling.course.inputs import first_frames, games_so_far, the_rolls, whole_games
from bowling.learn.demands import without_the_package


@exercise(
    each(first_frames),
    "A 10 and then a 0 add up to ten as well. Which question must you ask first?",
    demands=[without_the_package],
    game_in=the_rolls,
)
def kind(rolls: Rolls) -> str:
    return type(first_frame(rolls)).__name__.lower()


@exercise(
    each(first_frames),
    "A strike borrows two balls, a spare one, and an open frame none.",
    demands=[without_the_package],
    game_in=the_rolls,
)
def earns(rolls: Rolls) -> int | None:
    return first_frame(rolls).points


@exercise(
    each(whole_games),
    "Take the score out of its Success. How many pins fell in all?",
    game_in=the_rolls,
)
def bonus_points(rolls: Rolls) -> int:
    return score(rolls).unwrap() - sum(rolls)


def close_targets() -> Iterator[tuple[Rolls, int]]:
    for rolls in games_so_far()[::3]:
        best = max_score(rolls).unwrap()
        yield from ((rolls, target) for target in (best // 2, best - 1, best, 300))


@exercise(
    close_targets,
    "Which function gives the best score still possible? A tie is not enough.",
    game_in=the_rolls,
)
def can_beat(rolls: Rolls, target: int) -> bool:
    return max_score(rolls).unwrap() > target
