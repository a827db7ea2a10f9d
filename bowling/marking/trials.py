"""Try calls on a few games, to see which of them give scores, and with which input format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, product, takewhile
from operator import eq

from toolz import groupby

from bowling.core.rules import Rolls, Rules
from bowling.marking.candidates import PICKS, printing
from bowling.marking.exam import LAST, OPEN, SPARES, STRIKES, skill_games
from bowling.testing.answers import Answer, NoScore, answer, has_hung, is_own_doing
from bowling.testing.calls import ScorerCall
from bowling.testing.fixed_games import bowl, random_games
from bowling.testing.formats import FORMATS, MARKS, SIGNS, InputFormat, write
from bowling.testing.sequences import for_its_sequence
from bowling.testing.vocabulary import final_total
from bowling.watching.limits import Hung, Timer, WorkClock
from bowling.watching.state import Undo

Games = dict[Rolls, int]  # Games with their right scores.
ONE_TRIAL = 0.3  # Seconds. Most of what we try is no scorer.
ALL_TRIALS = 8  # Seconds. After that, no new call is tried.
MOST_HANGS = 3  # Then a function is left alone. It may be a menu that waits for a person.
NEAR = 0.25  # As a share of the right score.
SEVERAL = 3
MOSTLY = 0.75  # As a share of the games.
ODD_FORMAT, PUZZLED = 4, 8  # `rank` multiplies faults by these.


def plain_games(rules: Rules) -> Games:
    """They have no gutter ball and no strike, since people write those in many ways."""
    by_skill, games = rules.remembered(skill_games)(), []
    for skill, count in ((OPEN, 2), (SPARES, 1), (LAST, 2)):
        plainest = sorted(by_skill.get(skill, []), key=lambda one: (0 in one, rules.pins in one))
        games += plainest[:count]
    return {rolls: final_total(rolls, rules) for rolls in games}


def varied_games(rules: Rules) -> Games:
    """Formats differ in their strikes, their misses and, most of all, their last frames."""
    aims = product((0, 1, rules.pins), repeat=min(rules.reach, 3))
    endings = [
        bowl([*[1] * (rules.most_balls - rules.reach), *last, 1, 1, 1], rules) for last in aims
    ]
    by_skill = list(chain(*rules.remembered(skill_games)().values()))
    games = [*by_skill[::3], *endings, *random_games(rules, count=30)]
    return {rolls: final_total(rolls, rules) for rolls in games}


@dataclass
class Prober:
    rules: Rules
    timer: Timer
    undo: Undo
    formats: tuple[InputFormat, ...] = FORMATS
    may_print: bool = True  # May the score be printed, in place of being returned?
    clock: WorkClock = field(default_factory=WorkClock)
    hangs: Counter[tuple[str, ...]] = field(default_factory=Counter)
    stops: dict[object, tuple[ScorerCall, Rolls, NoScore]] = field(default_factory=dict)
    known: dict[object, list[Answer]] = field(default_factory=dict)

    @property
    def plain(self) -> Games:
        return self.rules.remembered(plain_games)()

    @property
    def varied(self) -> Games:
        return self.rules.remembered(varied_games)()

    def ask(self, call: ScorerCall, games: Iterable[Rolls]) -> Iterator[Answer]:
        """Each game starts from a clean slate, so that one trial cannot spoil the next."""
        function = call.function(self.rules)
        for rolls in games:
            self.undo()
            if self.hangs[call.names] >= MOST_HANGS:
                yield NoScore("did not come back", is_refusal=False, raised=Hung)
                continue
            given = answer(self.timer.call, function, rolls)
            if isinstance(given, NoScore) and (given.place or call.names == ("adapter",)):
                self.hangs[call.names] += has_hung(given)
                self.stops.setdefault((given.place, given.raised), (call, rolls, given))
            yield given

    def answers(self, call: ScorerCall) -> list[Answer]:
        """To the varied games."""
        key = (*call.lines(""), call.format, call.sequence)
        if key not in self.known:
            self.known[key] = list(self.ask(call, self.varied))
        return self.known[key]

    def wrong_answers(self, call: ScorerCall) -> list[Answer]:
        both = zip(self.answers(call), self.varied.values(), strict=True)
        return [given for given, total in both if given != total]

    def scoring_calls(self, calls: Iterable[ScorerCall]) -> list[ScorerCall]:
        """Each call that gives scores, rightly or not, with the format that it was written for."""
        found = []
        for call in takewhile(lambda _: self.clock() < ALL_TRIALS, calls):
            fitting = [one for family in self.families for one in self.that_score(call, family)]
            found += [self.best_of(fitting)] if fitting else []
        return found

    def best_of(self, calls: list[ScorerCall]) -> ScorerCall:
        """The first with no fault, if no other can rank before it. That is the common case."""
        calls = sorted(calls, key=lambda one: (not one.format.marks, FORMATS.index(one.format)))
        best_rank = (not calls[0].format.marks, 0, 0, 0)
        faultless = (call for call in calls if self.rank(call)[:-1] == best_rank)
        return next(faultless, None) or min(calls, key=self.rank)

    def rank(self, call: ScorerCall) -> tuple[bool, int, int, int, int]:
        """The format that a scorer was written for has the lowest rank.

        1. A scorer of marks may take counts too. That must not hide a bug in its marks.
        2. Nor must it that a scorer takes 0 for a miss too, if it mostly understands "-".
        3. The formats of one family differ in how they write a strike. So strikes come next.
        4. Then come the faults. An odd format needs far fewer, since a few fewer could be luck.
           An exception that suggests the wrong format counts more than a wrong number.
        5. Last, the more usual format comes first.
        """
        wrong, signs = self.wrong_answers(call), call.format.marks
        reads_marks, place_of_signs = bool(signs) and self.reads_marks(call), 0
        if signs and reads_marks:
            is_mostly_right = len(wrong) < (1 - MOSTLY) * len(self.varied)
            place_of_signs = SIGNS.index(signs) if is_mostly_right else len(SIGNS)
        puzzled = sum(not is_own_doing(given) for given in wrong)
        faults = len(wrong) * ODD_FORMAT**call.format.oddities + puzzled * PUZZLED
        with_strikes = self.trouble_with_strikes(call)
        return not reads_marks, place_of_signs, with_strikes, faults, FORMATS.index(call.format)

    def trouble_with_strikes(self, call: ScorerCall) -> int:
        """0 if most games with one strike are right, and 2 if no frame of a strike can be read.

        All else is 1. In a flat list, to stop after each strike is a well-known mistake.
        """
        strikes = set(self.rules.remembered(skill_games)().get(STRIKES, ()))
        both = zip(self.answers(call), self.varied.items(), strict=True)
        tried = [(given, total) for given, (rolls, total) in both if rolls in strikes]
        if sum(given == total for given, total in tried) >= MOSTLY * len(tried):
            return 0
        always_stops = all(isinstance(given, NoScore) for given, _ in tried)
        return 2 if call.format.by_frame and always_stops else 1

    def reads_marks(self, call: ScorerCall) -> bool:
        """Does it get several games right that have a strike or a spare? One could be luck."""
        both = zip(self.answers(call), self.varied.items(), strict=True)
        right = (rolls for given, (rolls, total) in both if given == total)
        with_signs = (rolls for rolls in right if {"X", "/"} & set(write(MARKS, rolls, self.rules)))
        return len(list(islice(with_signs, SEVERAL))) == SEVERAL

    @cached_property
    def families(self) -> list[list[InputFormat]]:
        """The formats in groups that write the first plain game alike. We try one of each."""
        first = next(iter(self.plain))
        return list(groupby(lambda one: repr(write(one, first, self.rules)), self.formats).values())

    def that_score(self, call: ScorerCall, family: list[InputFormat]) -> list[ScorerCall]:
        """The call with each format of the family, if it gives scores with the first of them."""
        call = replace(call, format=family[0])
        tries = [call, replace(call, sequence=tuple)] if call.gives_a_sequence else [call]
        for variant in (
            one for it in tries if self.takes_the_game(it) for one in self.variants(it)
        ):
            if self.follows_the_scores(variant):
                variant = self.for_its_sequence(variant)
                return [replace(variant, format=one) for one in family]
        return []

    def for_its_sequence(self, call: ScorerCall) -> ScorerCall:
        return for_its_sequence(call, self.rules, self.timer, self.undo)

    def takes_the_game(self, call: ScorerCall) -> bool:
        """Many calls of a class begin alike, so we find out just once whether that part raises."""
        key = (call.make, call.feed, call.format, call.sequence)
        if key not in self.known and (call.make or call.feed):
            start = replace(call, names=call.names[:2], ask="0")
            self.known[key] = [0] if 0 in self.ask(start, self.plain) else []
        return self.known.get(key) != []

    def variants(self, call: ScorerCall) -> list[ScorerCall]:
        """The call itself or, if what it returns is no number, ways to get one from that."""
        given = next(self.ask(call, self.plain))
        if isinstance(given, int) or given.raised:
            is_wrong_kind = isinstance(given, NoScore) and given.raised in (
                TypeError,
                AttributeError,
            )
            return [] if is_wrong_kind else [call]
        if given.what == "returned None":
            return [call, printing(call)] if self.may_print else [call]
        return [replace(call, pick=pick) for pick in PICKS]

    def is_ever_right(self, call: ScorerCall) -> bool:
        return any(map(eq, self.ask(call, self.plain), self.plain.values()))

    def follows_the_scores(self, call: ScorerCall) -> bool:
        """A scorer that drops a frame gets no game right, but most of its numbers are near."""
        near = set()
        for given, total in zip(self.ask(call, self.plain), self.plain.values(), strict=True):
            if given == total:
                return True
            if isinstance(given, int) and abs(given - total) <= NEAR * total:
                near.add(given)
        return len(near) > len(self.plain) / 2

    def only_adds_pins(self, call: ScorerCall) -> bool:
        both = zip(self.answers(call), self.varied, strict=True)
        return all(given == sum(rolls) or isinstance(given, NoScore) for given, rolls in both)

    def runs(self, call: ScorerCall) -> bool:
        """Does it take the game, and then give a wrong number or stop on a bug of its own?"""
        return any(map(is_own_doing, self.ask(call, self.plain)))
