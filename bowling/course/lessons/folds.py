"""3. Folds and pipelines."""

from itertools import groupby, pairwise

from bowling.core.rules import Frames, Rolls, Strike
from bowling.core.scoring import max_score
from bowling.course.comparing import each, exercise
from bowling.course.inputs import games_so_far, rolls_of_frames, scored_frames, the_rolls
from bowling.learn.demands import using

PIPELINES = ["pipe", "thread_first", "thread_last", "compose", "compose_left", "flow"]


def runs_of_strikes(frames: Frames) -> list[int]:
    return [len(list(run)) for kind, run in groupby(frames, type) if kind is Strike]


@exercise(
    each(scored_frames),
    "Give reduce a start, and let the step return a count for every kind of frame.",
    demands=[using("reduce")],
    game_in=rolls_of_frames,
)
def strikes(frames: Frames) -> int:
    return sum(runs_of_strikes(frames))


@exercise(
    each(scored_frames),
    "Any frame that is no strike ends a run. The longest so far must outlive it.",
    demands=[using("reduce", "accumulate")],
    game_in=rolls_of_frames,
)
def longest_run(frames: Frames) -> int:
    return max(runs_of_strikes(frames), default=0)


@exercise(
    each(scored_frames),
    "Keep the open frames, turn each into the pins that did not fall, and add up.",
    demands=[using(*PIPELINES)],
    game_in=rolls_of_frames,
)
def left_standing(frames: Frames) -> int:
    return sum(frame.pins_left for frame in frames)


@exercise(
    each(lambda: games_so_far()[:40] + games_so_far()[40::9]),
    "Compare each game of the history with the one just before it. Return a tuple.",
    game_in=the_rolls,
)
def costs(rolls: Rolls) -> tuple[int, ...]:
    best = [max_score(rolls[:length]).unwrap() for length in range(len(rolls) + 1)]
    return tuple(before - after for before, after in pairwise(best))
