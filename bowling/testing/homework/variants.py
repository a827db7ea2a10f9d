"""Rule sets for homework. Each differs from ten-pin in ways that change the recursion."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bowling.core.rules import Frame, Open, Rules, Spare, Strike

# A house rule's docstring is its sentence in the statement, and its source goes into rules.py.


def double_spare_bonus(frame: Frame) -> int:
    """A spare's bonus balls count double for that spare."""
    times = 2 if isinstance(frame, Spare) else 1
    return sum(frame.balls) + times * sum(frame.bonus)


def best_ball_of_a_strike(frame: Frame) -> int:
    """Of a strike's bonus balls, only the best one counts for that strike, and it counts double."""
    bonus = 2 * max(frame.bonus) if isinstance(frame, Strike) else sum(frame.bonus)
    return sum(frame.balls) + bonus


def spare_repeats_its_first_ball(frame: Frame) -> int:
    """A spare also earns the pins of its own first ball a second time."""
    extra = frame.first if isinstance(frame, Spare) else 0
    return sum(frame.balls) + sum(frame.bonus) + extra


def a_miss_spoils_an_open_frame(frame: Frame) -> int:
    """A frame that is neither a strike nor a spare earns nothing if its first ball is a miss."""
    if isinstance(frame, Open) and frame.first == 0:
        return 0
    return sum(frame.balls) + sum(frame.bonus)


HOUSE_RULES: tuple[Callable[[Frame], int], ...] = (
    double_spare_bonus,
    best_ball_of_a_strike,
    spare_repeats_its_first_ball,
    a_miss_spoils_an_open_frame,
)


def rules_from(seed: int) -> Rules:
    """Other sizes, two changes to where frames end or what they borrow, and one house rule.

    >>> rules_from(1) == rules_from(1) != rules_from(2)
    True
    """
    dice = random.Random(f"homework {seed}")
    has_three_balls = dice.random() < 0.4
    pins = dice.randint(4, 6) if has_three_balls else dice.randint(6, 9)
    twists: list[dict[str, Any]] = [{"strike_bonus": 3}, {"spare_bonus": 2}, {"no_tap": pins - 1}]
    rules = Rules(pins=pins, frames=dice.randint(5, 8), balls=3 if has_three_balls else 2)
    for twist in dice.sample(twists, 1 if has_three_balls else 2):
        rules = replace(rules, **twist)
    return replace(rules, earns=dice.choice(HOUSE_RULES))
