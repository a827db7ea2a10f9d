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


def own_balls(rolls: Rolls, rules: Rules) -> list[Rolls]:
    """The rolls of each frame, and after them the fill balls. A no-tap strike keeps its count.

    >>> own_balls((9, 7, 3, 4), Rules(frames=2, no_tap=9))
    [(9,), (7, 3), (4,)]
    """
    pieces, start = [], 0
    for frame in split(rolls, rules.frames, rules):
        pieces.append(rolls[start : start + frame.size])
        start += frame.size
    return [*pieces, rolls[start:]]
