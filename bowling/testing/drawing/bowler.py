"""How a game is drawn. Three habits of Hypothesis give it its shape.

It shrinks toward fewer draws. If we drew only for the balls that are bowled, a game would shrink
to strikes and not to gutter balls. So every box of the card takes two draws.

It takes two examples for different if any draw differs, so a draw that we ignored would give
repeats. So an empty box gets draws that have only one choice.

For the same reason, we cannot favour strikes by listing them twice. So we first draw the outcome
of a ball (the fewest pins, some, or the most), and only then its count.
"""

from collections.abc import Sequence
from functools import cache

from hypothesis import strategies as st

from bowling.core.position import position_after
from bowling.core.rules import Rolls, Rules
from bowling.testing.aims import box
from bowling.testing.drawing.constraints import Choices, any_legal_ball

# A form is the part of the three outcomes that a bowler has.
ANY, WEAK, GOOD, PERFECT = slice(None), slice(None, -1), slice(-2, None), slice(-1, None)

# A style is a bowler's usual form, and their form in the last frame and in one other.
# The first can bowl every game, so a game of any style can shrink into it.
STYLES = ((ANY, ANY), (WEAK, ANY), (GOOD, GOOD), (GOOD, ANY), (PERFECT, ANY), (PERFECT, PERFECT))

integers = cache(st.integers)  # A game needs the same few strategies again and again.


@st.composite
def bowled(draw: st.DrawFn, rolls: Rolls, rules: Rules, choices: Choices, boxes: int) -> Rolls:
    """The rolls, and balls from `choices` after them, in so many boxes of the card."""
    usual, unusual = draw(st.sampled_from(STYLES))
    odd_frame = draw(st.integers(1, 1 if usual == unusual else rules.frames))
    at = position_after(rolls, rules)
    for place in range(box(at, rules), boxes):
        if at.is_over or place < box(at, rules):
            draw_ball(draw, [0], ANY)  # An empty box, as after a strike.
        else:
            form = unusual if at.frame in (odd_frame, rules.frames) else usual
            pins = draw_ball(draw, choices(rolls, at), form)
            rolls, at = (*rolls, pins), at.after[pins]
    return rolls


@st.composite
def unfinished(draw: st.DrawFn, rules: Rules) -> Rolls:
    """The first boxes of a card. If they finish the game, its last ball is left out."""
    boxes = draw(st.integers(0, rules.most_balls - 1))
    rolls = draw(bowled((), rules, any_legal_ball, boxes))
    return rolls[:-1] if position_after(rolls, rules).is_over else rolls


def draw_ball(draw: st.DrawFn, counts: Sequence[int], form: slice) -> int:
    """One of the counts, in two draws. It shrinks to the lowest."""
    outcomes = [group for group in (counts[:1], counts[1:-1], counts[1:][-1:]) if group]
    numbers = range(len(outcomes))[form] or range(1)
    outcome = outcomes[draw(integers(numbers[0], numbers[-1]))]
    return outcome[draw(integers(0, len(outcome) - 1))]
