"""Try calls and forms on a few games, to see which of them are ways to a score."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, takewhile
from operator import eq
from typing import Any

from toolz import groupby

from bowling.core.rules import Rolls, Rules
from bowling.testing.calling.answers import Answer, Hung, NoScore, answer, has_hung, is_own_doing
from bowling.testing.calling.calls import PICKS, printing
from bowling.testing.calling.forms import MARKS, ROLLS, Form, write
from bowling.testing.calling.shared_state import Undo
from bowling.testing.calling.watch import Watch
from bowling.testing.calling.way import Call, Way

Games = Mapping[Rolls, int]  # Games with their right scores.

SECONDS = 8  # After that, no new call is tried.
FAR = 4  # Times fewer.
MOST_HANGS = 3  # Then a function is left alone. It may be a menu that waits for a person.


@dataclass
class Trials:
    """`plain` games show whether a call gives scores at all. The others tell forms apart."""

    things: Mapping[str, Any]
    rules: Rules
    plain: Games
    varied: Games
    more: Games
    forms: tuple[Form, ...]
    watch: Watch
    undo: Undo
    deadline: float = field(default_factory=lambda: time.monotonic() + SECONDS)
    hangs: Counter[tuple[str, ...]] = field(default_factory=Counter)
    starts: dict[tuple[object, Form], bool] = field(default_factory=dict)

    def ask(self, way: Way, games: Iterable[Rolls]) -> Iterator[Answer]:
        """Each game starts from a clean slate, so that one trial cannot spoil the next."""
        scorer = way.scorer(self.rules)
        for rolls in games:
            self.undo()
            if self.hangs[way.call.names] >= MOST_HANGS:
                yield NoScore("did not come back", is_refusal=False, raised=Hung)
                continue
            given = answer(self.watch.call, scorer, rolls)
            self.hangs[way.call.names] += has_hung(given)
            yield given

    def ways_that_score(self, calls: Iterable[Call]) -> list[Way]:
        """For each call that gives scores, the way with the form that suits it best."""
        found = []
        for call in takewhile(lambda _: time.monotonic() < self.deadline, calls):
            fitting = (family for family in self.families if self.takes_the_game(call, family[0]))
            ways = [way for family in fitting for way in self.ways_in(call, family)]
            found += [self.best_of(ways)] if ways else []
        return found

    def takes_the_game(self, call: Call, form: Form) -> bool:
        """Many calls begin alike, so we find out just once whether their beginning raises."""
        start = Call(call.names[:2], "0", call.make, call.feed)
        if (start[1:], form) not in self.starts:
            self.starts[start[1:], form] = 0 in self.ask(Way(start, form, self.things), self.plain)
        return self.starts[start[1:], form]

    @cached_property
    def families(self) -> list[list[Form]]:
        """The forms in groups that write the first plain game alike. We try one of each."""
        first = next(iter(self.plain))
        groups: dict[str, list[Form]] = {}
        for form in self.forms:
            groups.setdefault(repr(write(form, first, self.rules)), []).append(form)
        return list(groups.values())

    def ways_in(self, call: Call, family: list[Form]) -> list[Way]:
        """The call with each form of the family, if it scores with the first of them."""
        for variant in self.variants(Way(call, family[0], self.things)):
            if self.is_ever_right(variant) or self.is_mostly_near(variant):
                return [replace(variant, form=form) for form in family]
        return []

    def is_ever_right(self, way: Way) -> bool:
        return any(map(eq, self.ask(way, self.plain), self.plain.values()))

    def is_mostly_near(self, way: Way) -> bool:
        """A scorer that drops a frame gets no game right, but its numbers follow the scores."""
        answers = zip(self.ask(way, self.plain), self.plain.values(), strict=True)
        near = {n for n, total in answers if isinstance(n, int) and abs(n - total) <= total / FAR}
        return len(near) > len(self.plain) / 2

    def only_adds_pins(self, way: Way) -> bool:
        answers = zip(self.ask(way, self.varied), self.varied, strict=True)
        return all(given == sum(rolls) or isinstance(given, NoScore) for given, rolls in answers)

    def variants(self, way: Way) -> Iterator[Way]:
        """The way itself or, if what it returns is no number, ways to get one from that."""
        (given,) = self.ask(way, list(self.plain)[:1])
        if isinstance(given, int) or given.raised:
            is_wrong_kind = isinstance(given, NoScore) and given.raised in (
                TypeError,
                AttributeError,
            )
            yield from [] if is_wrong_kind else [way]
        elif given.what == "returned None":
            yield from (way, replace(way, call=printing(way.call)))
        else:
            yield from (replace(way, call=way.call._replace(pick=pick)) for pick in PICKS)

    def best_of(self, ways: list[Way]) -> Way:
        """The way with the form that the scorer was written for, as far as we can tell.

        A scorer of marks often takes a list of counts too, or 0 for a miss. That must not hide a
        bug in its marks. So signs that it mostly understands are kept, even if others do better.
        """
        ways = sorted(ways, key=lambda way: self.forms.index(way.form))
        by_signs = groupby(lambda way: way.form.marks, ways)
        bests = [self.best_fit(group) for group in by_signs.values()]
        in_marks = [way for way in bests if way.form.marks and self.reads_marks(way)]
        usual = (in_marks or bests)[0]
        is_mostly_right = self.count_wrong(usual) < len(self.varied) / FAR
        return usual if is_mostly_right else self.best_fit(in_marks or bests)

    def reads_marks(self, way: Way) -> bool:
        """Does it get a game right that has the sign for a strike or a spare in it?"""
        with_signs = {
            rolls: total
            for rolls, total in self.varied.items()
            if {"X", "/"} & set(write(MARKS, rolls, self.rules))
        }
        return any(map(eq, self.ask(way, with_signs), with_signs.values()))

    def best_fit(self, ways: list[Way]) -> Way:
        """The first, unless a later one fits far better. A little better could be luck."""
        best, *others = ways
        wrong, puzzled = self.faults(best)
        for way in others:
            if wrong and (fewer := self.far_fewer_faults(way, wrong, puzzled)):
                best, (wrong, puzzled) = way, fewer
        if (
            others and not wrong and best.form != ROLLS and self.more
        ):  # Two forms may differ only in rare games.
            answers = zip(self.more.items(), self.ask(best, self.more), strict=True)
            if rare := dict(islice((game for game, given in answers if given != game[1]), FAR)):
                return replace(self, varied={**rare, **self.varied}, more={}).best_fit(ways)
        return best

    def each_fault(self, way: Way) -> Iterator[tuple[int, int]]:
        """After each wrong answer: how many there are, and how many suggest the wrong form."""
        wrong = puzzled = 0
        for given, total in zip(self.ask(way, self.varied), self.varied.values(), strict=True):
            if given != total:
                wrong, puzzled = wrong + 1, puzzled + (not is_own_doing(given))
                yield wrong, puzzled

    def faults(self, way: Way) -> tuple[int, int]:
        return max(self.each_fault(way), default=(0, 0))

    def far_fewer_faults(self, way: Way, wrong: int, puzzled: int) -> tuple[int, int] | None:
        faults = (0, 0)
        for faults in self.each_fault(way):
            is_less_puzzled = faults[0] <= wrong and faults[1] < puzzled / FAR
            if faults[0] > wrong / FAR and not is_less_puzzled:
                return None
        return faults

    def count_wrong(self, way: Way) -> int:
        return self.faults(way)[0]
