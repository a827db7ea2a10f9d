"""Try calls and forms on a few games, to see which of them are ways to a score."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bowling.core.kinds import Rolls
from bowling.core.rules import Rules
from bowling.testing.calling.answers import Answer, Hung, NoScore, answer, has_hung, is_own_doing
from bowling.testing.calling.calls import PICKS, printing
from bowling.testing.calling.forms import Form, write
from bowling.testing.calling.shared_state import Undo
from bowling.testing.calling.watch import Watch
from bowling.testing.calling.way import Call, Way

Games = Mapping[Rolls, int]  # Games with their right scores.

FAR = 4  # Times fewer.
MOST_HANGS = 3  # Then a function is left alone. It may be a menu that waits for a person.


@dataclass
class Trials:
    """`plain` games show whether a call gives scores at all. `varied` ones tell forms apart."""

    things: Mapping[str, Any]
    rules: Rules
    plain: Games
    varied: Games
    forms: tuple[Form, ...]
    watch: Watch
    undo: Undo
    hangs: Counter[tuple[str, ...]] = field(default_factory=Counter)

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
        """For each call that gets a plain game right, the way with the form that suits it best."""
        families = self.families()
        found = []
        for call in calls:
            ways = [way for family in families for way in self.ways_in(call, family)]
            found += [self.best_of(ways)] if ways else []
        return found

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
            answers = zip(self.ask(variant, self.plain), self.plain.values(), strict=True)
            if any(given == total for given, total in answers):
                return [replace(variant, form=form) for form in family]
        return []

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

    def best_of(self, ways: Iterable[Way]) -> Way:
        """The most usual form, unless another fits far better. A little better could be luck."""
        best, *others = sorted(ways, key=lambda way: self.forms.index(way.form))
        wrong, puzzled = self.faults(best)
        for way in others:
            if wrong and (fewer := self.far_fewer_faults(way, wrong, puzzled)):
                best, (wrong, puzzled) = way, fewer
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
