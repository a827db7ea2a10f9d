"""The smallest game that a scorer gets wrong, and the frame to blame for it."""

from bisect import bisect_left
from collections.abc import Container
from contextlib import suppress
from itertools import combinations

from bowling.core.position import with_positions
from bowling.core.rules import Rolls, Rules, Spare
from bowling.testing.aims import aims_of, bowl
from bowling.testing.fixed_games import size
from bowling.testing.marking.examining.scorer_run import Answered, OutOfTime, ScorerRun
from bowling.testing.played import split_game


def smallest(run: ScorerRun, found: Answered, answered: Container[Rolls]) -> Answered:
    """Try the smaller covering games, then move to a smaller neighbour until none is wrong."""
    covering = run.exam.covering
    smaller = covering[: bisect_left(covering, size(found[0]), key=size)]
    found = run.first_wrong([rolls for rolls in smaller if rolls not in answered]) or found
    while neighbour := run.first_wrong(smaller_games(found[0], run.exam.rules)):
        found = neighbour
    return found


def smaller_games(rolls: Rolls, rules: Rules) -> list[Rolls]:
    """The games with one ball lowered, a run of balls missed, or all the frames moved on."""
    aims = aims_of(rolls, rules)
    lowered = (
        [*aims[:n], pins, *aims[n + 1 :]] for n, aim in enumerate(aims) for pins in range(aim)
    )
    runs = combinations(range(len(aims) + 1), 2)
    missed = (aims[:first] + [0] * (end - first) + aims[end:] for first, end in runs)
    games = (bowl(one, rules) for one in [*lowered, *missed, [0] * rules.balls + aims])
    return sorted({game for game in games if size(game) < size(rolls)}, key=size)


def frame_to_blame(run: ScorerRun, found: Answered) -> int | None:
    """A frame, only where the total cannot have gone wrong in any other.

    Points that are too many may have been added to any frame. Points that are missing can be
    placed if one frame has all the pins, or if a spare lacks its bonus while the frame after it is
    seen to count. After a strike we cannot tell a lost bonus from a lost frame.
    """
    (rolls, given), rules = found, run.exam.rules
    scoring = [(at, pins) for at, pins in with_positions(rolls, rules) if pins]
    if not scoring or not isinstance(given, int) or not 0 <= given < run.exam.score_of(rolls):
        return None
    number, (last, last_pins) = scoring[0][0].frame, scoring[-1]
    if last.frame == number:
        return number
    frame, lost = split_game(rolls, rules).frames[number - 1], run.exam.score_of(rolls) - given
    is_bonus_ball = (last.frame, last.ball) == (number + 1, 1) and last_pins + 1 < rules.pins
    if not (isinstance(frame, Spare) and is_bonus_ball and frame.bonus == (lost,)):
        return None
    aims = aims_of(rolls, rules)
    aims[rules.balls * number + 1] = 1  # One more pin, with a ball that the spare does not borrow.
    with suppress(OutOfTime):
        ((_, then),) = run.all_answers([bowl(aims, rules)])
        return number if then == given + 1 else None
    return None
