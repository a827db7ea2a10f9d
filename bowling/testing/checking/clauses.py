"""Learn a condition that all the wrong games meet, and as few of the right ones as possible.

A set of games is a Python int with one bit for each, so that "and" and "or" are quick.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate, combinations
from operator import and_, or_
from typing import NamedTuple

from toolz import unique

from bowling.testing.checking.facts import Facts

GameFacts = tuple[Facts, ...]

MOST_FACTS, MOST_CLAUSES = 3, 3


class Clause(NamedTuple):
    """Some frame from `first` to `last` has all these facts."""

    first: int
    last: int
    facts: Facts

    def frames_in(self, game: GameFacts) -> list[int]:
        return [n for n in range(self.first, self.last + 1) if self.facts <= game[n - 1]]


def meets(game: GameFacts, clauses: Sequence[Clause]) -> bool:
    return any(any(map(one.facts.issubset, game[one.first - 1 : one.last])) for one in clauses)


def learn(wrong: Sequence[GameFacts], right: Sequence[GameFacts]) -> list[Clause]:
    """One clause or, where that says much less, a few with "or" between them. It may be none."""
    all_wrong = (1 << len(wrong)) - 1
    options: dict[Clause, int] = dict(
        unique(every_clause([*wrong, *right], all_wrong), key=lambda option: option[1])
    )

    def right_games_in(games: int) -> int:
        return (games >> len(wrong)).bit_count()

    def cost(clauses: list[Clause]) -> float:
        """Each right game that the condition lets in makes it vaguer, and each fact longer."""
        games = reduce(or_, map(options.__getitem__, clauses))
        length = sum(len(clause.facts) for clause in clauses)
        return (right_games_in(games) + len(right) / 200) * 1.2**length * 1.5 ** len(clauses)

    def likeness(clause: Clause, left: int) -> float:
        games = options[clause]
        shared = (games & left).bit_count() / (left.bit_count() + right_games_in(games))
        return shared * 0.95 ** len(clause.facts)

    whole = [[clause] for clause, games in options.items() if games & all_wrong == all_wrong]
    several: list[Clause] = []
    left = all_wrong
    while left and options and len(several) < MOST_CLAUSES:
        several.append(max(options, key=lambda clause: likeness(clause, left)))
        left &= ~options[several[-1]]
    return min(whole + [several] * (not left), key=cost, default=[])


def every_clause(games: Sequence[GameFacts], wanted: int) -> Iterator[tuple[Clause, int]]:
    """Each clause with the games that meet it, if some wanted game does. Simple ones come first."""
    frames = len(games[0])
    having: dict[str, list[int]] = defaultdict(lambda: [0] * frames)
    for index, game in enumerate(games):
        for n, facts in enumerate(game):
            for fact in facts:
                having[fact][n] |= 1 << index
    for count in range(1, MOST_FACTS + 1):
        for some in combinations(sorted(having, key=lambda fact: (len(fact), fact)), count):
            each = [reduce(and_, column) for column in zip(*map(having.get, some), strict=True)]
            if reduce(or_, each) & wanted:
                for first in range(frames):
                    runs = list(enumerate(accumulate(each[first:], or_), start=first + 1))
                    for last, meeting in reversed(runs):
                        if first + 1 == last or last >= frames - 2 or first == 0:
                            yield Clause(first + 1, last, frozenset(some)), meeting
