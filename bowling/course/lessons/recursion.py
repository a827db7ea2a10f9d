"""2. Recursion."""

from bowling.course.comparing import ComparedExercise, each
from bowling.course.inputs import games_so_far, the_rolls, whole_games

misses = ComparedExercise(
    each(games_so_far),
    "What is the answer for no rolls? And the rest must be counted, miss or no miss.",
    game_in=the_rolls,
)
frames = ComparedExercise(
    each(lambda: games_so_far(longest=9)),  # Too short for fill balls, which come later.
    "Return a tuple of tuples. The rest begins after the first frame, whatever its size.",
    game_in=the_rolls,
)
mended = ComparedExercise(
    each(whole_games), "Stop when no frames are left, even if some rolls are.", game_in=the_rolls
)
running = ComparedExercise(
    each(whole_games), "The next call's so_far is this frame's total.", game_in=the_rolls
)
