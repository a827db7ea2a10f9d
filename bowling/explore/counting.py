"""Every way that a game can go on, without playing them: a memoised recursion over the core."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, reduce
from operator import or_

from bowling.core.inputs import problem_with_rules
from bowling.core.position import Position, advance, start
from bowling.core.replay import with_each_ball
from bowling.core.rules import TEN_PIN, Rolls, Rules, first_frame
from bowling.errors import BadRules

MOST_NUMBERS = 8_000_000  # That `futures` may remember. So many take less than 1 GB.

Futures = Callable[[int, Rolls], Mapping[int, float]]


class Counts(tuple[int, ...]):
    """A count at each score. The type tells a plot that these are no scores themselves."""


def futures(weight: Callable[[Position, int], float], rules: Rules = TEN_PIN) -> Futures:
    """Weigh each ball by 1 to count games, or by its chance to get probabilities.

    Whole weights stay whole, so counts are exact however large they grow.
    """

    def points_from(number: int, balls: Rolls) -> Mapping[int, float]:
        """The points from frame `number` on, given the balls bowled since that frame began."""
        if number > rules.frames:
            return {0: 1}
        if balls and not (frame := first_frame(balls, rules)).waits_for:
            earned, later = frame.points or 0, points_from(number + 1, balls[frame.size :])
            return {earned + points: ways for points, ways in later.items()}
        return after_each_ball(number, balls)

    @cache
    def after_each_ball(number: int, balls: Rolls) -> Mapping[int, float]:
        """The frame waits for a ball, so we try each one."""
        at = reduce(advance, balls, start(rules)._replace(frame=number))
        every: dict[int, float] = defaultdict(int)
        for pins in at.legal:
            this_ball = weight(at, pins)
            for points, ways in points_from(number, (*balls, pins)).items():
                every[points] += this_ball * ways
        return every

    return points_from


def too_large_to_count(rules: Rules) -> BadRules | None:
    """`futures` remembers a number for each total, at each place where a frame waits for a ball."""
    waiting: list[Rolls] = [()]
    points = set()
    for rolls in waiting:
        for more in with_each_ball(rolls, rules):
            if (earned := first_frame(more, rules).points) is None:
                waiting.append(more)
            else:
                points.add(int(earned))
    numbers, totals = 0, 1  # Bit n of `totals` says whether so many frames can add up to n.
    for _ in range(rules.frames):
        totals = reduce(or_, [totals << earned for earned in points])
        numbers += len(waiting) * totals.bit_count()
    if numbers <= MOST_NUMBERS:
        return None
    return BadRules(
        f"These rules are too large to count: that would hold up to {numbers:,} numbers in memory, "
        f"and the limit is {MOST_NUMBERS:,}. Use fewer pins, fewer frames or fewer points."
    )


def games_per_score(*, rules: Rules = TEN_PIN) -> tuple[int, ...]:
    """How many different games give each score, from 0 to the best.

    Raises `ValueError` for rules that cannot be played, or are too large to count.

    >>> counts = games_per_score()
    >>> counts[0], counts[1], counts[300], sum(counts) == 66**9 * 241
    (1, 20, 1, True)
    >>> games_per_score(rules=Rules(pins=1, frames=1))
    (1, 2, 3, 1)
    """
    if error := problem_with_rules(rules) or too_large_to_count(rules):
        raise ValueError(str(error))
    counts = futures(lambda at, pins: 1, rules)(1, ())
    return Counts(int(counts.get(score, 0)) for score in range(max(counts) + 1))
