"""Hypothesis strategies. They construct and never filter.

Every game takes the same number of draws. Hypothesis shrinks toward fewer draws, so a strategy
that drew ball by ball would shrink to twelve strikes, and not to gutter balls.
"""

from typing import Any

from hypothesis import strategies as st

from bowling.core.frames import PINS, Frame, Rolls, first_frame
from bowling.core.position import position_after
from bowling.notation.marks import frame_marks
from bowling.testing.aims import STYLES, bowl, choices

NOT_COUNTS = (-1, -PINS, 2.5, True, "7", None)


def games() -> st.SearchStrategy[Rolls]:
    """Any finished game, leaning toward strikes, spares, gutters and fill balls.

    Shrinks to twenty gutter balls.
    """
    bowlers = [st.tuples(*map(st.sampled_from, choices(style))) for style in STYLES]
    return st.one_of(bowlers).map(bowl)


@st.composite
def partial_games(draw: st.DrawFn) -> Rolls:
    """Any legal game that is not over. Shrinks to no balls at all."""
    rolls = draw(games())
    return rolls[: draw(st.integers(0, len(rolls) - 1))]


@st.composite
def illegal_games(draw: st.DrawFn) -> tuple[Any, ...]:
    """A finished game with one thing wrong: too many pins, no count at all, or an extra ball.

    Shrinks to an 11 and nineteen gutter balls.
    """
    rolls, place = draw(games()), draw(st.integers(0, 99))
    fault = draw(st.sampled_from(["too many pins", "not a count", "ball after the end"]))
    if fault == "ball after the end":
        return (*rolls, draw(st.integers(0, PINS)))
    n = place % len(rolls)
    fewest = position_after(rolls[:n]).standing + 1
    bad = st.sampled_from(NOT_COUNTS if fault == "not a count" else range(fewest, PINS + 3))
    return (*rolls[:n], draw(bad), *rolls[n + 1 :])


def frames() -> st.SearchStrategy[Frame]:
    """Any frame: finished or not, with its bonus or waiting for it. Shrinks to `Open(0, 0)`."""
    return st.builds(lambda rolls, n: first_frame(rolls[:n]), games(), st.sampled_from([3, 2, 1]))


@st.composite
def lines(draw: st.DrawFn) -> str:
    """A finished game in marks, in one of the ways people write it.

    Shrinks to ten gutter frames with spaces between them.
    """
    marks = frame_marks(draw(games()))
    line = draw(st.sampled_from([" ", "", "|", " | ", ",", ", "])).join(marks)
    line = line.replace("-", draw(st.sampled_from("-GF–")))
    return line.lower() if draw(st.booleans()) else line
