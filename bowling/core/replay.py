"""For the tools: go through rolls that are known to be legal, and look one ball ahead."""

from collections.abc import Iterator
from functools import reduce
from itertools import accumulate

from bowling.core.position import Position, advance, start
from bowling.core.rules import TEN_PIN, Rolls, Rules


def position_after(rolls: Rolls, rules: Rules = TEN_PIN) -> Position:
    """Where legal rolls lead.

    >>> position_after((10, 7)).standing, position_after((10,) * 12).is_over
    (3, True)
    """
    return reduce(advance, rolls, start(rules))


def with_positions(rolls: Rolls, rules: Rules = TEN_PIN) -> Iterator[tuple[Position, int]]:
    """Each legal ball, after the position from which it was bowled.

    >>> [(at.frame, at.ball, pins) for at, pins in with_positions((10, 7, 2))]
    [(1, 1, 10), (2, 1, 7), (2, 2, 2)]
    """
    return zip(accumulate(rolls, advance, initial=start(rules)), rolls, strict=False)


def with_each_ball(rolls: Rolls, rules: Rules) -> list[Rolls]:
    """The rolls with each ball that can come next.

    >>> with_each_ball((8,), TEN_PIN)
    [(8, 0), (8, 1), (8, 2)]
    """
    return [(*rolls, pins) for pins in position_after(rolls, rules).legal]
