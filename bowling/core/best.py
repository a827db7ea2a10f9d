"""The best total that is still possible.

In ten-pin, it is best to clear every rack. Under other rules a spare may earn more than a strike,
so we try every ball, and remember the answers.
"""

from bowling.core.replay import with_each_ball
from bowling.core.rules import TEN_PIN, Rolls, Rules, first_frame


def best_total(rolls: Rolls, frames_left: int = 10, rules: Rules = TEN_PIN) -> int:
    """Step over the frames that have their points, as `split` does, and search from there.

    >>> best_total(()), best_total((9, 0))
    (300, 279)
    """
    if frames_left == 0:
        return 0
    if rolls and (frame := first_frame(rolls, rules)).points is not None:
        return frame.points + best_total(rolls[frame.size :], frames_left - 1, rules)
    return rules.remembered(best_of_each_ball, most=None)(rolls, frames_left)


def best_of_each_ball(rolls: Rolls, frames_left: int, rules: Rules) -> int:
    """The first frame of these rolls waits for a ball, so we try each one.

    >>> best_of_each_ball((7,), 1, TEN_PIN)
    20
    """
    return max(best_total(more, frames_left, rules) for more in with_each_ball(rolls, rules))
