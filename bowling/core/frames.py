"""Split: the recursion that cuts rolls into frames.

It takes any whole numbers. Whether the frames can happen is a question for `validate`.
"""

from functools import lru_cache

from bowling.core.kinds import Frame, Frames, Open, Rolls, Spare, Strike, Unfinished
from bowling.core.rules import TEN_PIN, Rules


@lru_cache(maxsize=4096)
def first_frame(rolls: Rolls, rules: Rules = TEN_PIN) -> Frame:
    """The frame that these rolls begin with.

    The function is pure and frames never change,
    so the cache can build each distinct frame just once.

    >>> first_frame((7, 3, 9))
    Spare(first=7, second=3, bonus=(9,))
    >>> first_frame((7,))
    Unfinished(first=7)
    """
    own = rolls[: rules.balls]
    if own[0] == rules.pins:
        return Strike(bonus=rolls[1 : 1 + rules.strike_bonus], rules=rules)
    if sum(own[:2]) == rules.pins:
        return Spare(own[0], own[1], bonus=rolls[2 : 2 + rules.spare_bonus], rules=rules)
    if len(own) < rules.balls:
        return Unfinished(*own, rules=rules)
    return Open(*own, rules=rules)


def split(rolls: Rolls, frames_left: int = 10, rules: Rules = TEN_PIN) -> Frames:
    """Take one frame off the front, and split the rest in the same way.

    We count the frames, so the tenth is no special case:
    its fill balls are simply its bonus.

    >>> split((10, 7, 2, 4))
    (Strike(bonus=(7, 2)), Open(first=7, second=2), Unfinished(first=4))
    >>> split((7, 4))  # This cannot happen, and `validate` will say so.
    (Open(first=7, second=4),)
    """
    if frames_left == 0 or not rolls:
        return ()
    frame = first_frame(rolls[: rules.reach], rules)
    return (frame, *split(rolls[frame.size :], frames_left - 1, rules))
