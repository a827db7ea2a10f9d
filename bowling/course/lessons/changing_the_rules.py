"""7. Changing the rules. What is right comes from the package's own `Rules`."""

from collections.abc import Callable, Iterator

from bowling.core.rules import TEN_PIN, Rolls, Rules, counted, first_frame
from bowling.core.variants import CANDLEPIN, CURRENT_FRAME, NO_TAP
from bowling.course.comparing import each, exercise, holds
from bowling.course.inputs import first_frames, games_so_far, shortest_first, starts
from bowling.learn.demands import by_recursion, without_the_package

SizeAndPoints = tuple[int, int | None]
Rule = Callable[[Rolls], SizeAndPoints]


def size_and_points(rolls: Rolls, rules: Rules) -> SizeAndPoints:
    """Of the first frame. Balls that are missing count as misses."""
    frame = first_frame((*rolls, 0, 0, 0), rules)
    return frame.size, frame.points


@exercise(
    each(lambda: first_frames(CURRENT_FRAME)),
    "Return (size, points). No ball of a later frame matters.",
    demands=[without_the_package],
)
def current_frame(rolls: Rolls) -> SizeAndPoints:
    return size_and_points(rolls, CURRENT_FRAME)


@exercise(
    each(
        lambda: shortest_first([*starts(2, NO_TAP), *starts(3, NO_TAP), *games_so_far(NO_TAP, 9)])
    ),
    "A 9 is a strike only as the first ball at a rack. Step over a whole rack at a time.",
    demands=[without_the_package, by_recursion],
)
def as_strikes(rolls: Rolls) -> Rolls:
    return counted(rolls, NO_TAP)


@exercise(
    each(lambda: first_frames(NO_TAP)),
    "Change the balls first, and then ask the ten-pin rule.",
    demands=[without_the_package],
)
def no_tap(rolls: Rolls) -> SizeAndPoints:
    return size_and_points(rolls, NO_TAP)


@exercise(
    each(lambda: first_frames(CANDLEPIN)),
    "Strikes and spares are as in ten-pin. Only a frame that is open after two balls has a third.",
    demands=[without_the_package],
)
def candlepin(rolls: Rolls) -> SizeAndPoints:
    return size_and_points(rolls, CANDLEPIN)


def rule_called(name: str, rules: Rules) -> Rule:
    def rule(rolls: Rolls) -> SizeAndPoints:
        return size_and_points(rolls, rules)

    rule.__name__ = name
    return rule


def rules_and_rolls() -> Iterator[tuple[Rule, Rolls]]:
    kinds = {
        "ten_pin": TEN_PIN,
        "current_frame": CURRENT_FRAME,
        "no_tap": NO_TAP,
        "candlepin": CANDLEPIN,
    }
    for name, rules in kinds.items():
        rule = rule_called(name, rules)
        telling = (rolls for rolls in first_frames(rules) if {*rolls[:3]} <= {0, 1, 2, 8, 9, 10})
        yield from ((rule, rolls) for rolls in telling)


@exercise(
    rules_and_rolls,
    "Keep the frame's own balls, put two misses after them, and ask the rule again.",
    ask=holds,
)
def never_waits(rule: Rule, rolls: Rolls) -> bool:
    size, _ = rule(rolls)
    return rule(rolls[:size]) == rule(rolls)
