"""3. Folds and pipelines."""

from bowling.course.comparing import Compared, each
from bowling.course.inputs import games_so_far, rolls_of_frames, scored_frames, the_rolls

strikes = Compared(
    each(scored_frames),
    "Give reduce a start, and let the step return a count for every kind of frame.",
    game_in=rolls_of_frames,
)
longest_run = Compared(
    each(scored_frames),
    "Give the fold a start. Any frame that is no strike ends a run, but the longest must stay.",
    game_in=rolls_of_frames,
)
left_standing = Compared(
    each(scored_frames),
    "Keep the open frames, turn each into the pins that did not fall, and add up.",
    game_in=rolls_of_frames,
)
costs = Compared(
    each(lambda: games_so_far()[:40] + games_so_far()[40::9]),
    "Unwrap each best score, and compare it with the one just before it. Return a tuple.",
    game_in=the_rolls,
)
