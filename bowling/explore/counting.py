"""Every way that a game can go on, without playing them: a memoised recursion over the core."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, reduce

from bowling.core.frames import FRAMES, Rolls, first_frame
from bowling.core.position import Position, advance

Futures = Callable[[int, Rolls], Mapping[int, float]]


def futures(weight: Callable[[Position, int], float]) -> Futures:
    """Weigh each ball by 1 to count games, or by its chance to get probabilities.

    Whole weights stay whole, so counts are exact however large they grow.
    """

    @cache
    def points_from(number: int, balls: Rolls) -> Mapping[int, float]:
        """The points from frame `number` on, given the balls bowled since that frame began."""
        if number > FRAMES:
            return {0: 1}
        if balls and (frame := first_frame(balls[:3])).points is not None:
            later = points_from(number + 1, balls[frame.size :])
            return {frame.points + points: ways for points, ways in later.items()}
        at = reduce(advance, balls, Position(number))
        every: dict[int, float] = defaultdict(int)
        for pins in at.legal:
            this_ball = weight(at, pins)
            for points, ways in points_from(number, (*balls, pins)).items():
                every[points] += this_ball * ways
        return every

    return points_from


def games_per_score() -> tuple[int, ...]:
    """How many different games give each score from 0 to 300.

    >>> counts = games_per_score()
    >>> counts[0], counts[1], counts[300], sum(counts) == 66**9 * 241
    (1, 20, 1, True)
    """
    counts = futures(lambda at, pins: 1)(1, ())
    return tuple(int(counts[score]) for score in sorted(counts))
