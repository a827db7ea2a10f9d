"""Legal games from any numbers at all, so that no game is ever made and then thrown away.

A bowler has an aim for each box of the card. The ball knocks down that many pins, or all that are
standing if those are fewer. Boxes that the game does not need are ignored.
"""

from collections.abc import Sequence

from bowling.core.position import Position, start, with_positions
from bowling.core.rules import Rolls, Rules

# A style is how many extra aims it has for a full rack, and how many for a miss.
STYLES = ((4, 2), (4, 30), (20, 0), (100, 0))
LAST_FRAME = (8, 2)  # Whatever the style, fill balls are common.


def box(at: Position, rules: Rules) -> int:
    """The index of the box in which the next ball is written."""
    return rules.balls * (at.frame - 1) + at.ball - 1


def choices(style: tuple[int, int], rules: Rules) -> list[Rolls]:
    """For each box, the aims that a bowler of this style picks from. Every count is among them."""

    def aims(full_racks: int, misses: int) -> Rolls:
        extra = sorted([(full_racks, rules.pins), (misses, 0)], reverse=True)
        return (*range(rules.pins + 1), *(pins for count, pins in extra for _ in range(count)))

    last = max(style, LAST_FRAME, key=sum)
    return [aims(*style)] * (rules.most_balls - rules.reach) + [aims(*last)] * rules.reach


def bowl(aims: Sequence[int], rules: Rules, at: Position | None = None) -> Rolls:
    """The game that these aims give, or the rest of it from a position.

    >>> bowl([10, 4, 7, 9] + [0] * 17, Rules())[:4]
    (10, 7, 3, 0)
    """
    at, rolls = at or start(rules), []
    while not at.is_over:
        rolls.append(min(aims[box(at, rules)], at.standing))
        at = at.after[rolls[-1]]
    return tuple(rolls)


def aims_of(rolls: Rolls, rules: Rules) -> list[int]:
    """Aims from which `bowl` gives this game."""
    written = {box(at, rules): pins for at, pins in with_positions(rolls, rules)}
    return [written.get(n, 0) for n in range(rules.most_balls)]


def gutters_from(at: Position, rules: Rules) -> Rolls:
    """The misses that finish a game."""
    return bowl([0] * rules.most_balls, rules, at)
