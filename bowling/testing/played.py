"""A game with its frames laid out, for code that talks about what happened in it."""

from typing import NamedTuple

from bowling.core.frames import split
from bowling.core.rules import TEN_PIN, Frames, Rolls, Rules


class PlayedGame(NamedTuple):
    """Balls after the last frame are bowled as if more frames followed. Those frames are `fill`."""

    rolls: Rolls
    frames: Frames
    fill: Frames
    rules: Rules


def split_game(rolls: Rolls, rules: Rules = TEN_PIN) -> PlayedGame:
    """The frames of legal rolls.

    >>> game = split_game((10, 7, 2), Rules(frames=1))
    >>> game.frames, game.fill
    ((Strike(bonus=(7, 2)),), (Open(first=7, second=2),))
    """
    racks = split(rolls, len(rolls), rules)
    return PlayedGame(rolls, racks[: rules.frames], racks[rules.frames :], rules)
