"""Which balls can still lead to a game of the kind that was asked for.

The recursion that counts games knows every total that can follow a position. So a strategy can
offer only the balls that keep its goal within reach, and never has to throw a game away.
"""

from collections.abc import Callable, Collection, Sequence
from typing import get_args

from bowling.core.frames import split
from bowling.core.position import Position
from bowling.core.replay import with_positions
from bowling.core.rules import Frame, Open, Rolls, Rules, Spare, Strike, Unfinished, first_frame
from bowling.core.scoring import add_up
from bowling.core.values import is_whole
from bowling.errors.quoting import brief, is_not
from bowling.explore.counting import Futures, futures, too_large_to_count
from bowling.testing.arguments import invalid

Kind = type[Strike] | type[Spare] | type[Open]
Choices = Callable[[Rolls, Position], Sequence[int]]  # The balls that may follow these rolls.

EVERY_KIND = frozenset(get_args(Frame)) - {Unfinished}


def any_legal_ball(rolls: Rolls, at: Position) -> Sequence[int]:
    return at.legal


def balls_toward(total: object, kinds: object, start: Rolls, rules: Rules) -> Choices:
    """The choices of a game with these constraints. Raises if there is no such game."""
    if total is None and kinds is None:
        return any_legal_ball
    allowed, wanted = read_kinds(kinds), read_total(total)
    if error := rules.remembered(too_large_to_count)():
        raise invalid("rules", rules, error)

    def can_go_on(rolls: Rolls) -> bool:
        return any(wanted is None or one in wanted for one in totals_after(rolls, allowed, rules))

    def choices(rolls: Rolls, at: Position) -> list[int]:
        return [p for p in at.legal if keeps_to(allowed, at, p, rules) and can_go_on((*rolls, p))]

    if not totals_after((), allowed, rules):
        raise invalid("kinds", kinds, "these rules have no game of only such frames.")
    starts_well = all(
        keeps_to(allowed, at, pins, rules) for at, pins in with_positions(start, rules)
    )
    possible = totals_after(start, allowed, rules) if starts_well else []
    if not possible:
        raise invalid("starting_with", start, f"it does not fit kinds={names_of(allowed)}.")
    if not can_go_on(start):
        others = [f"starting_with={start}"] * bool(start)
        others += [f"kinds={names_of(allowed)}"] * (kinds is not None)
        such = f" with {' and '.join(others)}" if others else ""
        span = f"The lowest is {min(possible)}, and the highest {max(possible)}."
        raise invalid("total", total, f"no game{such} has such a total. {span}")
    return choices


def totals_after(rolls: Rolls, allowed: frozenset[type], rules: Rules) -> list[int]:
    """Every final total that can follow these rolls, with frames of the allowed kinds."""
    frames = split(rolls, rules.frames, rules)
    settled = add_up(frames)
    rest = rolls[sum(frame.size for frame in frames[: len(settled)]) :]
    so_far, to_come = max(settled, default=0), rules.remembered(counting)(allowed)
    return [so_far + points for points, ways in to_come(len(settled) + 1, rest).items() if ways > 0]


def counting(allowed: frozenset[type], rules: Rules) -> Futures:
    """A ball that ends a frame of the wrong kind has no weight, so its games are not counted."""
    return futures(lambda at, pins: int(keeps_to(allowed, at, pins, rules)), rules)


def keeps_to(allowed: frozenset[type], at: Position, pins: int, rules: Rules) -> bool:
    """Is the frame still of an allowed kind after this ball? Fill balls may be anything."""
    frame = first_frame((*at.rack, pins), rules)
    return at.is_fill_ball or type(frame) in {*allowed, Unfinished}


def read_total(total: object) -> range | None:
    if total is None or isinstance(total, range):
        return total
    if is_whole(total):
        return range(int(total), int(total) + 1)
    advice = "Give 200, or range(200, 251)."
    raise invalid("total", total, is_not(brief(total), "a whole number or a range", advice))


def read_kinds(kinds: object) -> frozenset[type]:
    if kinds is None:
        return EVERY_KIND
    given = list(kinds) if isinstance(kinds, Collection) else list(get_args(kinds)) or [kinds]
    if not given or not all(isinstance(kind, type) and kind in EVERY_KIND for kind in given):
        raise invalid("kinds", kinds, "give Strike, Spare or Open, or a list of them.")
    return frozenset(given)


def names_of(kinds: frozenset[type]) -> str:
    return f"[{', '.join(sorted(kind.__name__ for kind in kinds))}]"
