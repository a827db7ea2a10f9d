"""The recursion that splits rolls into frames."""

from bowling.core.rules import TEN_PIN, Frames, Rolls, Rules, first_frame

__all__ = ["first_frame", "split"]  # The notebooks import both from here.


def split(rolls: Rolls, frames_left: int = 10, rules: Rules = TEN_PIN) -> Frames:
    """Take one frame off the front, and split the rest in the same way.

    We count the frames, so the tenth is no special case:
    its fill balls are simply its bonus.

    >>> split((10, 7, 2, 4))
    (Strike(bonus=(7, 2)), Open(first=7, second=2), Unfinished(first=4))
    """
    if frames_left == 0 or not rolls:
        return ()
    frame = first_frame(rolls, rules)
    return (frame,) + split(rolls[frame.size :], frames_left - 1, rules)
