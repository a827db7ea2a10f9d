"""One scorer's answers, within its time, and free of what earlier games left behind."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from types import FrameType
from typing import Any

from returns.maybe import Maybe
from returns.result import Result

from bowling.core.rules import Rolls, Rules
from bowling.core.values import RulesBase
from bowling.marking import MarkingError
from bowling.marking.candidates import is_about_our_typing
from bowling.marking.exam import Exam
from bowling.testing.answers import Answer, NoScore, answer, has_crashed, has_hung
from bowling.testing.calls import OUR_LINES, ScorerCall
from bowling.testing.fixed_games import bowl
from bowling.testing.formats import can_hold
from bowling.watching.limits import Timer, WorkClock
from bowling.watching.ownership import is_a_students, is_our_work_for_them
from bowling.watching.state import Undo, remember

# A scorer may build its rules, and look at their numbers.
ONLY_DATA = tuple(f"{kind.__module__}.{kind.__name__}." for kind in (Rules, RulesBase))
# The modules that do the marking have given up their names. If this one is there, they imported it.
OUR_CORE = Rules.__module__
Answered = tuple[Rolls, Answer]  # A game, and a scorer's answer to it.
FIRST_BATCH, GROWTH = 50, 6
SHORTEST_LIMIT_SECONDS, PAUSE_SECONDS = 0.01, 0.1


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
    ask = partial(answer, timer.call, call.function(rules))

    def ask_a_script(rolls: Rolls) -> Answer:
        given = ask(rolls)
        if isinstance(given, NoScore) and is_about_our_typing(given):
            return replace(given, what="asked for more input than the game has")
        return given

    def code(rolls: Rolls) -> list[str]:
        *steps, total = call.code(rolls, rules)
        return [*steps, total + unwrapping(call, rules, timer)]

    return Scorer(
        ask=partial(map, ask_a_script if call.label else ask),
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
            if OUR_CORE not in sys.modules:  # Watching is slow, so we wait for a reason.
                given = next(answers)
            if OUR_CORE in sys.modules:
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


class OutOfTime(Exception):
    """A question was left unanswered, so what depends on it cannot be said."""


@dataclass
class ScorerRun:
    """We put a scorer's shared state back only once we have seen it change an answer."""

    scorer: Scorer
    exam: Exam
    timer: Timer
    undo: Undo
    seconds: float  # The whole run may do so many seconds of work.
    clock: WorkClock = field(default_factory=WorkClock)
    leak: Answered | None = None  # A wrong answer that was another one on a clean slate.
    slowest: float = 0

    def time_left(self) -> float:
        return self.seconds - self.clock()

    def answers(self, games: Sequence[Rolls], share_of_time: float = 1) -> Iterator[Answered]:
        """The answers to as many games as fit. A program gets them in batches that grow."""
        stop = self.clock() + share_of_time * self.time_left()
        done, size = 0, len(games) if self.scorer.call else FIRST_BATCH
        while (batch := games[done : done + size]) and (started := self.clock()) < stop:
            yield from self.one_by_one(batch, stop)
            done, now = done + len(batch), self.clock()
            fitting = len(batch) * (stop - now) / max(now - started, SHORTEST_LIMIT_SECONDS)
            size = max(1, int(min(GROWTH * size, fitting)))

    def one_by_one(self, games: Sequence[Rolls], stop: float) -> Iterator[Answered]:
        replies, before = iter(self.scorer.ask(games)), self.clock()
        for rolls in games:
            if self.leak:
                self.undo()
            given, now = next(replies), self.clock()
            if type(given) is not int and has_hung(given):
                given, now = self.after_a_hang(rolls, given), self.clock()
            elif now - before > self.slowest:
                self.slowest = now - before
            yield rolls, given
            before = now
            if now > stop and (self.scorer.call or has_crashed(given)):
                return

    def after_a_hang(self, rolls: Rolls, given: Answer) -> Answer:
        """Once a game has had its full time, we are less patient, and so we ask twice."""
        if self.timer.limit < PAUSE_SECONDS:
            (given,) = self.scorer.ask([rolls])
        self.timer.limit = min(self.timer.limit, max(SHORTEST_LIMIT_SECONDS, 5 * self.slowest))
        return given

    def all_answers(self, games: Sequence[Rolls]) -> Iterator[Answered]:
        """The answers to all the games, for as long as they are wanted. Raises if time runs out."""
        left = len(games)
        for answered in self.answers(games):
            left -= 1
            yield answered
        if left:
            raise OutOfTime

    def is_wrong(self, answered: Answered) -> bool:
        return answered[1] != self.exam.score_of(answered[0])

    def first_wrong(self, games: Sequence[Rolls]) -> Answered | None:
        return next(filter(self.is_wrong, self.answers(games, share_of_time=0.25)), None)

    def finds_a_leak(self, answered: Answered) -> bool:
        """Does this wrong answer change when the game is the scorer's first?"""
        rolls, given = answered
        if self.scorer.call is None or self.leak or has_hung(given):
            return False
        with self.clean_slate():
            (again,) = self.scorer.ask([rolls])
        if again != given and int in (type(again), type(given)):
            self.leak = answered
        return self.leak is not None

    @contextmanager
    def clean_slate(self) -> Iterator[None]:
        """The scorer as it was before its first game, and afterwards as it is now."""
        redo = remember(*self.scorer.namespace.values())
        self.undo()
        try:
            yield
        finally:
            redo()

    def run_alone(self, function: Any) -> Answer:
        """What some of our own lines give on a clean slate, within the time limit of a game."""
        with self.clean_slate():
            return answer(self.timer.call, function)
