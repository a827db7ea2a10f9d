"""1. A tour."""

from collections.abc import Iterator

from bowling.core.rules import Rolls
from bowling.core.scoring import max_score
from bowling.course.comparing import ComparedExercise, each
from bowling.course.inputs import first_frames, games_so_far, the_rolls, whole_games

kind = ComparedExercise(
    each(first_frames),
    "A 10 and then a 0 add up to ten as well. Which question must you ask first?",
    game_in=the_rolls,
)
earns = ComparedExercise(
    each(first_frames),
    "A strike borrows two balls, a spare one, and an open frame none.",
    game_in=the_rolls,
)
bonus_points = ComparedExercise(
    each(whole_games),
    "Take the score out of its Success. How many pins fell in all?",
    game_in=the_rolls,
)


def close_targets() -> Iterator[tuple[Rolls, int]]:
    for rolls in games_so_far()[::3]:
        best = max_score(rolls).unwrap()
        yield from ((rolls, target) for target in (best // 2, best - 1, best, 300))


can_beat = ComparedExercise(
    close_targets,
    "Which function gives the best score still possible? Unwrap it. A tie is not enough.",
    game_in=the_rolls,
)
