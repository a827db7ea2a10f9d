"""2. Recursion."""

from bowling.core.rules import Rolls
from bowling.core.scoring import running_totals, score, split_frames
from bowling.course.comparing import each, exercise
from bowling.course.inputs import games_so_far, the_rolls, whole_games
from bowling.learn.demands import by_recursion, without_the_package

OWN_RECURSION = [without_the_package, by_recursion]


@exercise(
    each(games_so_far),
    "What is the answer for no rolls? And the rest must be counted, miss or no miss.",
    demands=OWN_RECURSION,
    game_in=the_rolls,
)
def misses(rolls: Rolls) -> int:
    return rolls.count(0)


@exercise(
    each(lambda: games_so_far(longest=9)),  # Too short for fill balls, which come later.
    "Return a tuple of tuples. The rest begins after the first frame, whatever its size.",
    demands=OWN_RECURSION,
    game_in=the_rolls,
)
def frames(rolls: Rolls) -> tuple[Rolls, ...]:
    return tuple(frame.balls for frame in split_frames(rolls).unwrap())


@exercise(
    each(whole_games),
    "Stop when no frames are left, even if some rolls are.",
    demands=OWN_RECURSION,
    game_in=the_rolls,
)
def mended(rolls: Rolls) -> int:
    return score(rolls).unwrap()


@exercise(
    each(whole_games),
    "The next call's so_far is this frame's total.",
    demands=OWN_RECURSION,
    game_in=the_rolls,
)
def running(rolls: Rolls) -> tuple[int, ...]:
    return running_totals(rolls).unwrap()
