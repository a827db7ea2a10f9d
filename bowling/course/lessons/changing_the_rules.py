"""7. Changing the rules."""

from collections.abc import Iterator

from bowling.core.rules import TEN_PIN, Rolls
from bowling.core.variants import CANDLEPIN, CURRENT_FRAME, NO_TAP
from bowling.course.asking import holds
from bowling.course.comparing import ComparedExercise, Typed, each
from bowling.course.inputs import first_frames, games_so_far, shortest_first, starts

current_frame = ComparedExercise(
    each(lambda: first_frames(CURRENT_FRAME)),
    "Return (size, points). No ball of a later frame matters.",
)


as_strikes = ComparedExercise(
    each(
        lambda: shortest_first([*starts(2, NO_TAP), *starts(3, NO_TAP), *games_so_far(NO_TAP, 9)])
    ),
    "A 9 is a strike only as the first ball at a rack. Step over a whole rack at a time.",
)


no_tap = ComparedExercise(
    each(lambda: first_frames(NO_TAP)), "Change the balls first, and then ask the ten-pin rule."
)


candlepin = ComparedExercise(
    each(lambda: first_frames(CANDLEPIN)),
    "Strikes and spares are as in ten-pin. Only a frame that is open after two balls has a third.",
)


def rules_and_rolls() -> Iterator[tuple[Typed, Rolls]]:
    kinds = {
        "ten_pin": TEN_PIN,
        "rule_of(CURRENT_FRAME)": CURRENT_FRAME,
        "rule_of(NO_TAP)": NO_TAP,
        "rule_of(CANDLEPIN)": CANDLEPIN,
    }
    for rule, rules in kinds.items():
        telling = (rolls for rolls in first_frames(rules) if {*rolls[:3]} <= {0, 1, 2, 8, 9, 10})
        yield from ((Typed(rule), rolls) for rolls in telling)


never_waits = ComparedExercise(
    rules_and_rolls,
    "Keep the frame's own balls, put two misses after them, and ask the rule again.",
    ask=holds,
)
