"""Was a scorer written for a tuple or for a list? To Python, `(10,)` does not equal `[10]`."""

import builtins
import inspect
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from operator import eq
from types import CodeType, FunctionType, NoneType
from typing import Any, get_origin

from bowling.core.rules import Rolls, Rules
from bowling.testing.answers import Answer, answer, has_hung
from bowling.testing.calls import ScorerCall
from bowling.testing.fixed_games import random_games
from bowling.testing.formats import ROLLS
from bowling.testing.vocabulary import final_total
from bowling.watching.inspection import (
    codes_in,
    globals_of,
    instructions,
    names_in,
    names_seen_by,
    reached_from,
    signature_of,
)
from bowling.watching.limits import Timer, WorkClock
from bowling.watching.state import Undo

GAMES = 60
MOST_SECONDS_OF_WORK = 1
PLAIN = (int, bool, str, NoneType, slice, CodeType)
MORE_THAN_NUMBERS = re.compile(  # Bytecode that builds, changes or examines a collection.
    "BUILD_(?!SLICE)|UNPACK_EX|MATCH|IS_OP|FORMAT|ATTR|METHOD|COMMON|(STORE|DELETE)_(SUBSCR|SLICE)"
)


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

    That is the kind that its annotation names, or the only kind for which it gives numbers. Or else
    it is the kind that it compares or joins the game with, or the kind with which it is right more
    often. If all is equal, it is a list.
    """
    if not call.gives_a_sequence:
        return call
    seen, clock = set[type](), WorkClock()
    given: dict[type, list[Answer]] = {list: [], tuple: [], spy(seen): []}
    functions = {kind: replace(call, sequence=kind).function(rules) for kind in given}
    right = []
    for rolls in games or rules.remembered(trial_games)():
        right.append(final_total(rolls, rules))
        for kind, function in functions.items():
            undo()
            given[kind].append(answer(timer.call, function, rolls))
        if clock() > MOST_SECONDS_OF_WORK:
            break
    undo()

    def fit(kind: type) -> tuple[bool, bool, int]:
        takes_it = bool(games) or any(isinstance(one, int) or has_hung(one) for one in given[kind])
        return takes_it, kind in seen, sum(map(eq, given[kind], right))

    is_alike = list(map(without_words, given[list])) == list(map(without_words, given[tuple]))
    differs = not is_alike and any(fit(kind)[0] for kind in (list, tuple))
    sequence = annotated_kind(call) or max((list, tuple), key=fit)
    return replace(call, sequence=sequence, minds_the_sequence=differs)


def without_words(given: Answer) -> object:
    """Two errors of one kind are the same answer, though one says "list" and the other "tuple"."""
    return given if isinstance(given, int) else given.raised


def annotated_kind(call: ScorerCall) -> type | None:
    """`list` or `tuple`, if the parameter that gets the game is annotated with one of them."""
    function: Any = call.namespace.get(call.names[0])
    is_a_method = inspect.isclass(function) and "{data}" not in call.make
    with suppress(Exception):  # It may have no parameter, or a hint may name what does not exist.
        function = getattr(function, call.names[1]) if is_a_method else function
        parameters = signature_of(function).parameters.values()
        hint = next(one.annotation for one in parameters if one.name != "self")
        if isinstance(hint, str):  # What is in the brackets does not matter.
            home = globals_of(function.__init__ if inspect.isclass(function) else function)
            names = {"List": list, "Tuple": tuple, **home}
            hint = eval(re.sub(r"\[.*?\]+", "", hint.strip("'\"")), names)
        hint = getattr(hint, "__value__", hint)  # As after `type Rolls = ...`.
        kind = get_origin(hint) or hint
        return kind if kind in (list, tuple) else None
    return None


def cannot_tell_them_apart(call: ScorerCall) -> bool:
    """Is it sure that a tuple would get the answers that a list gets?

    It is, if the code only takes numbers out of the game, and has no tuple or list of its own.
    """
    name = call.names[0]
    if call.format != ROLLS or call.lines("rolls") != [f"{name}(rolls)"]:
        return False
    functions = [call.namespace[name], *reached_from(call.namespace[name])]
    allowed = [*functions, len, sum, min, max, range]
    return all(inspect.isfunction(one) and has_only_numbers(one, allowed) for one in functions)


def has_only_numbers(function: FunctionType, allowed: Sequence[object]) -> bool:
    """Are all the values that it mentions numbers, plain constants or `allowed` functions?"""
    codes, names = list(codes_in(function.__code__)), vars(builtins) | names_seen_by(function)
    values = [
        *(one for code in codes for one in code.co_consts),
        *(names.get(name, ...) for name in names_in(function.__code__)),
        *(function.__defaults__ or ()),
        *(function.__kwdefaults__ or {}).values(),
    ]
    operations = (one.opname for code in codes for one in instructions(code).values())
    return (
        all(type(one) in PLAIN or any(one is other for other in allowed) for one in values)
        and not any(map(MORE_THAN_NUMBERS.search, operations))
        and not any(code.co_flags & inspect.CO_VARARGS for code in codes)
    )
