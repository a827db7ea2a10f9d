"""One scorer's answers, within its time, and free of what earlier games left behind."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bowling.core.rules import Rolls
from bowling.testing.calling.answers import Answer, answer, has_hung
from bowling.testing.marking.examining.exam import Exam
from bowling.testing.marking.examining.scorer import Scorer
from bowling.watching.clock import WorkClock
from bowling.watching.shared_state import Undo, remember
from bowling.watching.timer import Timer

Answered = tuple[Rolls, Answer]  # A game, and a scorer's answer to it.

FIRST_BATCH, GROWTH = 50, 6
SHORTEST_LIMIT, A_PAUSE = 0.01, 0.1  # Seconds.


class OutOfTime(Exception):
    """A question was left unanswered, so what depends on it cannot be said."""


@dataclass
class ScorerRun:
    """We put a scorer's shared state back only once we have seen it change an answer."""

    scorer: Scorer
    exam: Exam
    timer: Timer
    undo: Undo
    seconds: float  # Of work, for the whole run.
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
            fitting = len(batch) * (stop - now) / max(now - started, SHORTEST_LIMIT)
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
            if now > stop and self.scorer.call:
                return

    def after_a_hang(self, rolls: Rolls, given: Answer) -> Answer:
        """Once a game has had its full time, we are less patient, and so we ask twice."""
        if self.timer.limit < A_PAUSE:
            (given,) = self.scorer.ask([rolls])
        self.timer.limit = min(self.timer.limit, max(SHORTEST_LIMIT, 5 * self.slowest))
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
