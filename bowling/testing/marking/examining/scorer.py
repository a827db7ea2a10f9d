"""A scorer of any shape, made to answer in one way."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any

from returns.maybe import Maybe
from returns.result import Result

from bowling.core.rules import Rolls, Rules
from bowling.testing.aims import bowl
from bowling.testing.calling.answers import Answer, answer
from bowling.testing.calling.call import OUR_LINES, ScorerCall
from bowling.testing.calling.formats import can_hold
from bowling.testing.marking.trouble import MarkingError
from bowling.watching.timer import Timer
from bowling.watching.whose_code import is_a_students, is_our_work_for_them

ONLY_DATA = (  # A scorer may build its rules, and look at their numbers.
    "bowling.core.rules.Rules.",
    "bowling.core.memory.HasMemory.",
    "bowling.core.memory.hash_of_fields",
)


@dataclass(frozen=True)
class Scorer:
    """How to ask a scorer, and the lines of Python that ask it about one game.

    `ask` takes many games, so that a program need not be started once for each. The last of the
    `code` lines is the expression for the score. `imports` has the lines that get each name.
    """

    ask: Callable[[Sequence[Rolls]], Iterable[Answer]]
    code: Callable[[Rolls], list[str]]
    takes: Callable[[Rolls], bool]
    called_as: str
    namespace: Mapping[str, Any]
    imports: Mapping[str, list[str]] = field(default_factory=dict)
    call: ScorerCall | None = None  # None for a program in another process.


def scorer_of(
    call: ScorerCall, imports: Mapping[str, list[str]], rules: Rules, timer: Timer
) -> Scorer:
    function = call.function(rules)

    def code(rolls: Rolls) -> list[str]:
        *steps, total = call.code(rolls, rules)
        return [*steps, total + unwrapping(call, rules, timer)]

    return Scorer(
        ask=lambda games: (answer(timer.call, function, rolls) for rolls in games),
        code=code,
        takes=lambda rolls: can_hold(call.format, rolls, rules),
        called_as=call.described(rules),
        namespace=call.namespace,
        imports=imports,
        call=call,
    )


def unwrapping(call: ScorerCall, rules: Rules, timer: Timer) -> str:
    """The code that gets the number out of a `Result` or a `Maybe`, if the scorer gives one."""
    gutters, function = bowl([0] * rules.most_balls, rules), call.function(rules)
    is_wrapped = answer(timer.call, lambda: int(isinstance(function(gutters), Result | Maybe)))
    return ".unwrap()" if is_wrapped == 1 else ""


def on_its_own(scorer: Scorer) -> Scorer:
    """A submission may import this package, to test itself. But it must score games on its own."""
    used: list[FrameType] = []

    def is_theirs(frame: FrameType) -> bool:
        return is_a_students(frame) or frame.f_code.co_filename == OUR_LINES

    def notice(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and is_our_work_for_them(frame, is_theirs, allowed=ONLY_DATA):
            used.append(frame)

    def ask(games: Sequence[Rolls]) -> Iterable[Answer]:
        answers = iter(scorer.ask(games))
        for rolls in games:
            if not has_imported_us():  # To watch every call is slow, so we wait for a reason.
                given = next(answers)
            if has_imported_us():
                given = watched(rolls)
            yield given

    def watched(rolls: Rolls) -> Answer:
        sys.setprofile(notice)
        try:
            (given,) = scorer.ask([rolls])
        finally:
            sys.setprofile(None)
        if used:
            raise MarkingError("It asks the bowling package to do the work, so it is not marked.")
        return given

    return replace(scorer, ask=ask)


def has_imported_us() -> bool:
    """The modules that do the marking have given up their names, so any that has one is theirs."""
    return "bowling.core.frames" in sys.modules
