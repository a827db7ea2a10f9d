"""Other kinds of bowling. Each states only what differs from ten-pin."""

from bowling.core.rules import Frame, Rules, Spare, Strike


def current_frame(frame: Frame) -> int:
    """What a frame earns where no frame waits for a later one.

    >>> current_frame(Strike()), current_frame(Spare(7, 3))
    (30, 17)
    """
    match frame:
        case Strike():
            return 3 * frame.rules.pins
        case Spare(first, second):
            return first + second + first
    return sum(frame.balls)


DUCKPIN = Rules(balls=3)
CANDLEPIN = Rules(balls=3)  # The pins and the ball differ from duckpin's, but the scoring does not.
NO_TAP = Rules(no_tap=9)
CURRENT_FRAME = Rules(strike_bonus=0, spare_bonus=0, earns=current_frame)
