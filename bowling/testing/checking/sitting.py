"""One scorer's answers, within its time, and free of what earlier games left behind."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bowling.core.rules import Rolls
from bowling.testing.calling.adapters import Adapter
from bowling.testing.calling.answers import Answer, answer, has_hung
from bowling.testing.calling.shared_state import Undo, remember
from bowling.testing.calling.watch import Watch
from bowling.testing.checking.exam import Exam

Found = tuple[Rolls, Answer]  # A game, and a scorer's answer to it.

FIRST_BATCH, GROWTH = 50, 6
SHORTEST_LIMIT, A_PAUSE = 0.01, 0.1  # Seconds.


class OutOfTime(Exception):
    """A question was left unanswered, so what depends on it cannot be said."""


@dataclass
class Sitting:
    """We put a scorer's shared state back only once we have seen it change an answer."""

    scorer: Adapter
    exam: Exam
    watch: Watch
    undo: Undo
    deadline: float  # By `time.monotonic`.
    leak: Found | None = None  # A wrong answer that was another one on a clean slate.
    asking: Rolls = ()
    slowest: float = field(default=0, init=False)

    def time_left(self) -> float:
        return self.deadline - time.monotonic()

    def in_time(self, games: Iterable[Rolls]) -> Iterator[Rolls]:
        """Games for long work of our own, which must not look like a scorer that hangs."""
        for rolls in games:
            if self.time_left() < 0:
                raise OutOfTime
            yield rolls

    def answers(self, games: Sequence[Rolls], share_of_time: float = 1) -> Iterator[Found]:
        """The answers to as many games as fit. A program gets them in batches that grow."""
        stop = time.monotonic() + share_of_time * self.time_left()
        done, size = 0, FIRST_BATCH if self.scorer.way is None else len(games)
        while (batch := games[done : done + size]) and (started := time.monotonic()) < stop:
            yield from self.one_by_one(batch, stop)
            done, now = done + len(batch), time.monotonic()
            fitting = len(batch) * (stop - now) / max(now - started, SHORTEST_LIMIT)
            size = max(1, int(min(GROWTH * size, fitting)))

    def one_by_one(self, games: Sequence[Rolls], stop: float) -> Iterator[Found]:
        replies, before = iter(self.scorer.ask(games)), time.monotonic()
        for rolls in games:
            self.asking = rolls
            if self.leak:
                self.undo()
            given, now = next(replies), time.monotonic()
            if has_hung(given) and self.watch.limit < A_PAUSE:
                (given,) = self.scorer.ask([rolls])  # The machine may just have been busy.
            elif has_hung(given):  # It had its full time once. From now on we are less patient.
                self.watch.limit = min(self.watch.limit, max(SHORTEST_LIMIT, 5 * self.slowest))
            elif now - before > self.slowest:
                self.slowest = now - before
            yield rolls, given
            before = time.monotonic()
            if before > stop and self.scorer.way:
                return

    def all_answers(self, games: Sequence[Rolls]) -> Iterator[Found]:
        """The answers to all the games, for as long as they are wanted. Raises if time runs out."""
        count = 0
        for count, found in enumerate(self.answers(games), start=1):  # noqa: B007
            yield found
        if count < len(games):
            raise OutOfTime

    def is_wrong(self, found: Found) -> bool:
        return found[1] != self.exam.score_of(found[0])

    def first_wrong(self, games: Sequence[Rolls]) -> Found | None:
        return next(filter(self.is_wrong, self.answers(games, share_of_time=0.25)), None)

    def finds_a_leak(self, found: Found) -> bool:
        """Does this wrong answer change when the game is the scorer's first?"""
        rolls, given = found
        if self.scorer.way is None or self.leak or has_hung(given):
            return False
        with self.clean_slate():
            (again,) = self.scorer.ask([rolls])
        if again != given and int in (type(again), type(given)):
            self.leak = found
        return self.leak is not None

    @contextmanager
    def clean_slate(self) -> Iterator[None]:
        """The scorer as it was before its first game, and afterwards as it is now."""
        redo = remember(*self.scorer.things.values())
        self.undo()
        try:
            yield
        finally:
            redo()

    def run(self, function: Any) -> Answer:
        """What some of our own lines of Python give, within the time limit of a game."""
        return answer(self.watch.call, function)
