"""A game's rolls, together with the frames that they split into."""

from typing import NamedTuple

from bowling.core.frames import first_frame, split
from bowling.core.kinds import Frames, Rolls
from bowling.core.rules import TEN_PIN, Rules


class Game(NamedTuple):
    """Balls after the last frame are bowled as if more frames followed. Those frames are `fill`."""

    rolls: Rolls
    frames: Frames
    fill: Frames
    rules: Rules


def split_game(rolls: Rolls, rules: Rules = TEN_PIN, frames_before: int = 0) -> Game:
    """Split the rolls of a game. They may begin after some of its frames.

    >>> game = split_game((10, 7, 2), Rules(frames=1))
    >>> game.frames, game.fill
    ((Strike(bonus=(7, 2)),), (Open(first=7, second=2),))
    """
    counts = counted(rolls, rules)
    frames = split(counts, rules.frames - frames_before, rules)
    rest = counts[sum([frame.size for frame in frames]) :]
    fill = split(rest, len(rest), rules) if rest else ()
    return Game(rolls, frames, fill, rules)


def counted(rolls: Rolls, rules: Rules) -> Rolls:
    """What each ball counts for. Only in a no-tap game does that differ from its pins.

    >>> counted((9, 0, 9, 9), Rules(no_tap=9))
    (10, 0, 9, 10)
    """
    if rules.no_tap is None or not rolls:
        return rolls
    if rules.no_tap <= rolls[0] < rules.pins:
        return (rules.pins, *counted(rolls[1:], rules))
    size = first_frame(rolls[: rules.balls], rules).size
    return rolls[:size] + counted(rolls[size:], rules)
