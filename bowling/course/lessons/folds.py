"""3. Folds and pipelines."""

from bowling.course.comparing import ComparedExercise, each
from bowling.course.inputs import games_so_far, rolls_of_frames, scored_frames, the_rolls

strikes = ComparedExercise(
    each(scored_frames),
    "Give reduce a start, and let the step return a count for every kind of frame.",
    game_in=rolls_of_frames,
)
longest_run = ComparedExercise(
    each(scored_frames),
    "Give the fold a start. Any frame that is no strike ends a run, but the longest must stay.",
    game_in=rolls_of_frames,
)
left_standing = ComparedExercise(
    each(scored_frames),
    "Keep the open frames, turn each into the pins that did not fall, and add up.",
    game_in=rolls_of_frames,
)
costs = ComparedExercise(
    each(lambda: games_so_far()[:40] + games_so_far()[40::9]),
    "Unwrap each best score, and compare it with the one just before it. Return a tuple.",
    game_in=the_rolls,
)
