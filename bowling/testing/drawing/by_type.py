"""What `st.from_type` gives for our types: legal values, and small rule sets."""

from dataclasses import replace
from typing import Any

from hypothesis import strategies as st

from bowling.core.rules import TEN_PIN, Rules
from bowling.core.variants import CURRENT_FRAME, DUCKPIN, NO_TAP
from bowling.play.game import BowlingGame
from bowling.play.match import Match, Player
from bowling.testing.drawing.strategies import every_frame, games, partial_games

NAMES = ("Red", "Blue", "Zoë", "山田")


@st.composite
def rule_sets(draw: st.DrawFn) -> Rules:
    """Rules that can be played, and whose games are quick to count. Shrinks to the smallest."""
    pins = draw(st.integers(1, 12))
    longest_bonus = 3 if pins <= 5 else 2
    rules = Rules(
        pins=pins,
        frames=draw(st.integers(1, 12)),
        balls=draw(st.integers(1, 3)),
        strike_bonus=draw(st.integers(0, longest_bonus)),
        spare_bonus=draw(st.integers(0, longest_bonus)),
    )
    has_no_tap = pins > 1 and draw(st.booleans())
    return replace(rules, no_tap=draw(st.integers(1, pins - 1))) if has_no_tap else rules


def strategy_for(kind: type) -> st.SearchStrategy[Any]:
    """The strategy for one of our types. Frames, games and matches are of ten-pin."""
    rolls = partial_games() | games()
    if kind is Rules:
        return rule_sets() | st.sampled_from([TEN_PIN, DUCKPIN, NO_TAP, CURRENT_FRAME])
    if kind is BowlingGame:
        return rolls.map(BowlingGame)
    if kind is Player:
        return st.builds(Player, st.sampled_from(NAMES), rolls)
    if kind is Match:
        matches = st.dictionaries(st.sampled_from(NAMES), rolls, min_size=1).map(Match.resume)
        return matches.map(lambda match: match.unwrap())
    frames = TEN_PIN.remembered(every_frame)()
    return st.sampled_from([frame for frame in frames if type(frame) is kind])
