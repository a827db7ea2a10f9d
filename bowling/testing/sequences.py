"""Was a scorer written for a tuple or for a list? To Python, `(10,)` does not equal `[10]`."""

from collections.abc import Sequence
from dataclasses import replace
from operator import eq
from typing import Any

from bowling.core.rules import Rolls, Rules
from bowling.core.scoring import totals
from bowling.testing.answers import Answer, answer, has_hung
from bowling.testing.calls import ScorerCall
from bowling.testing.fixed_games import random_games
from bowling.watching.limits import Timer, WorkClock
from bowling.watching.state import Undo

GAMES = 60
MOST_SECONDS = 1  # Of work.


def trial_games(rules: Rules) -> list[Rolls]:
    """Those with the most pins come first, since they take a scorer through the most cases."""
    return random_games(rules, GAMES)[::-1]


def spy(seen: set[type]) -> type:
    """A sequence that equals both a tuple and a list, and notes which of them it meets."""

    def as_list(other: Any) -> Any:
        seen.update({type(other)} & {tuple, list})
        return list(other) if isinstance(other, tuple) else other

    class Spy(list[Any]):
        def __eq__(self, other: object) -> bool:
            return list(self) == as_list(other)  # type: ignore[no-any-return]

        def __ne__(self, other: object) -> bool:
            return not self == other

        def __add__(self, other: Any) -> Any:
            return Spy([*self, *as_list(other)])

        def __radd__(self, other: Any) -> Any:
            return Spy([*as_list(other), *self])

        def __getitem__(self, place: Any) -> Any:
            found = super().__getitem__(place)
            return Spy(found) if isinstance(place, slice) else found

    return Spy


def for_its_sequence(
    call: ScorerCall, rules: Rules, timer: Timer, undo: Undo, games: Sequence[Rolls] = ()
) -> ScorerCall:
    """The call with the kind of sequence that the code was written for.

    That is the only kind for which it gives numbers. Or else it is the kind that it compares or
    joins the game with, or the kind with which it is right more often. If all is equal, a list.
    """
    if not call.gives_a_sequence:
        return call
    seen, clock = set[type](), WorkClock()
    given: dict[type, list[Answer]] = {list: [], tuple: [], spy(seen): []}
    functions = {kind: replace(call, sequence=kind).function(rules) for kind in given}
    right = []
    for rolls in games or rules.remembered(trial_games)():
        right.append(totals(rolls, rules)[-1])
        for kind, function in functions.items():
            undo()
            given[kind].append(answer(timer.call, function, rolls))
        if clock() > MOST_SECONDS:
            break
    undo()

    def fit(kind: type) -> tuple[bool, bool, int]:
        takes_it = bool(games) or any(isinstance(one, int) or has_hung(one) for one in given[kind])
        return takes_it, kind in seen, sum(map(eq, given[kind], right))

    differs = given[list] != given[tuple] and any(fit(kind)[0] for kind in (list, tuple))
    return replace(call, sequence=max((list, tuple), key=fit), minds_the_sequence=differs)
