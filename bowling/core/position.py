"""Where a game stands between two balls. It all follows from the frames."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from bowling.core.game import Game, split_game
from bowling.core.kinds import Rolls, Unfinished
from bowling.core.rules import TEN_PIN, Rules


class Position(NamedTuple):
    """The place of the next ball, and as little of the past as the rest of the game needs."""

    frame: int
    ball: int  # Its number within the frame. Fill balls belong to the last frame.
    rack: Rolls  # The balls already bowled at the pins that now stand.
    standing: int
    is_over: bool
    frames_before: int  # The frames that have their points, and can be forgotten.
    recent: Rolls  # The balls since those frames.
    rules: Rules

    @property
    def legal(self) -> range:
        """The counts that the next ball may have.

        >>> position_after((7,)).legal, position_after((10,) * 12).legal
        (range(0, 4), range(0, 0))
        """
        return range(0 if self.is_over else self.standing + 1)


def position_of(game: Game, frames_before: int = 0) -> Position:
    """Where a legal game stands. The next ball goes on with an unfinished frame, or starts one.

    >>> at = position_of(split_game((10, 7)))
    >>> at.frame, at.ball, at.standing
    (2, 2, 3)
    """
    rolls, frames, fill, rules = game
    match frames + fill:
        case (*_, Unfinished() as last):
            rack, standing = last.balls, last.pins_left
        case _:
            rack, standing = (), rules.pins

    frames_begun = frames_before + len(frames)
    is_in_last_frame = frames_begun == rules.frames
    left_behind = frames[:-1] if rack or is_in_last_frame else frames
    settled = tuple(takewhile(lambda frame: not frame.waits_for, left_behind))
    return Position(
        frame=frames_before + len(left_behind) + 1,
        ball=len(rolls) - sum(frame.size for frame in left_behind) + 1,
        rack=rack,
        standing=standing,
        is_over=is_in_last_frame and not any(frame.waits_for for frame in frames),
        frames_before=frames_before + len(settled),
        recent=rolls[sum(frame.size for frame in settled) :],
        rules=rules,
    )


def position_after(rolls: Rolls, rules: Rules = TEN_PIN, frames_before: int = 0) -> Position:
    """Where legal rolls lead. They may begin after some frames of the game.

    >>> position_after((10,)).frame, position_after((10,), frames_before=9).frame
    (2, 10)
    """
    return position_of(split_game(rolls, rules, frames_before), frames_before)


@lru_cache(maxsize=8192)
def advance(at: Position, pins: int) -> Position:
    """The position after one more legal ball. Ten-pin has few positions, so they are kept.

    >>> advance(position_after((10, 7)), 2) == position_after((10, 7, 2))
    True
    """
    return position_after((*at.recent, pins), at.rules, at.frames_before)


def placed(rolls: Rolls, rules: Rules = TEN_PIN) -> Iterator[tuple[Position, int]]:
    """Each legal ball, after the position from which it was bowled.

    >>> [(at.frame, at.ball, pins) for at, pins in placed((10, 7, 2))]
    [(1, 1, 10), (2, 1, 7), (2, 2, 2)]
    """
    positions = accumulate(rolls, advance, initial=position_after((), rules))
    return zip(positions, rolls, strict=False)
