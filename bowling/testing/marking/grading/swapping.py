"""A mutant takes the place of a student's own scorer, behind the student's own interface.

Only the ways in and out are replaced. The student's code still runs behind them, so tests of its
helpers go on working, and a bad game is refused in the student's own way where there is one.
"""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial, wraps
from types import ModuleType
from typing import Any

from returns.maybe import Maybe
from returns.result import Result

from bowling.testing.calling.answers import BUGS, unwrapped
from bowling.testing.calling.call import ScorerCall
from bowling.testing.marking.grading.reading import balls_in
from bowling.testing.marking.grading.stand_ins import Balls, Deferred, Mutant, Refused

Function = Callable[..., Any]


@dataclass
class Stage:
    """The mutant of this round, and what each game object has been given in it."""

    mutant: Mutant = field(default_factory=Mutant)
    games: dict[tuple[int, str], tuple[object, list[Any]]] = field(default_factory=dict)
    is_in_their_code: bool = False

    def given_to(self, game: object, method: str = "") -> list[Any]:
        """We hold on to the game, so that no other object can get its id."""
        return self.games.setdefault((id(game), method), (game, []))[1]

    def theirs(self, original: Function, arguments: Any, keywords: Any) -> Any:
        """What the student's own code returns, or the exception that it raises."""
        self.is_in_their_code = True
        try:
            return original(*arguments, **keywords)
        except Exception as error:
            return error
        finally:
            self.is_in_their_code = False

    def around(self, original: Function, act: Callable[[list[Any], Any], Any]) -> Function:
        """`act` gets the arguments and the student's own outcome, and gives ours."""

        @wraps(original)
        def swapped(*arguments: Any, **keywords: Any) -> Any:
            if self.is_in_their_code:
                return original(*arguments, **keywords)
            arguments = tuple(list(one) if inspect.isgenerator(one) else one for one in arguments)
            given = [
                one.copy() if type(one) is list else one for one in (*arguments, *keywords.values())
            ]
            outcome = self.theirs(original, arguments, keywords)
            if self.mutant.defers and isinstance(outcome, Exception):
                raise outcome
            try:
                return act(given, outcome)
            except Deferred:
                return outcome
            except Refused as refusal:
                if type(outcome) in BUGS:  # It may be an accident, so a test may expect either.
                    raise type("Refused", (type(outcome), Refused), {})(outcome) from refusal
                if isinstance(outcome, Exception):
                    raise outcome from None
                if is_a_refusal(outcome):
                    return outcome
                raise

        return swapped


def is_a_refusal(outcome: Any) -> bool:
    """None is not one here: it is what most methods return when all is well."""
    is_empty = isinstance(outcome, Result | Maybe) and unwrapped(outcome) is None
    return is_empty or outcome is False or (type(outcome) is int and outcome < 0)


def swap(call: ScorerCall, scorer: Any, stage: Stage, modules: Iterable[ModuleType]) -> None:
    """Replace the members of a class, or a function wherever the modules have it."""

    def balls(given: list[Any]) -> Balls:
        return balls_in(given, call.format, stage.mutant.rules)

    def scored(given: list[Any], outcome: Any) -> Any:
        try:
            return in_their_shape(stage.mutant.score(balls(given)), outcome, call.pick)
        except Refused:
            if outcome is None:
                return None
            raise

    def fed(given: list[Any], outcome: Any) -> Any:
        game, *items = given
        if "{data}" in call.make:
            items = items[-1:]
        so_far = [*stage.given_to(game), *items]
        stage.mutant.take(balls(so_far))
        after = unwrapped(outcome) if isinstance(unwrapped(outcome), scorer) else game
        stage.given_to(after)[:] = so_far
        return None if isinstance(outcome, Exception) else outcome

    def read(given: list[Any], outcome: Any) -> Any:
        fill = [stage.given_to(given[0], method)[-1:] for method in call.fill]
        return scored([*stage.given_to(given[0]), *fill], outcome)

    def filled(method: str, given: list[Any], outcome: Any) -> None:
        stage.given_to(given[0], method).append(given[-1])

    for method in call.fill:
        replace_member(scorer, method, stage, partial(filled, method))
    if not inspect.isclass(scorer):
        replace_everywhere(scorer, stage.around(scorer, scored), modules)
    elif "{data}" in call.ask:
        replace_member(
            scorer, call.names[-1], stage, lambda given, outcome: scored(given[-1:], outcome)
        )
    else:
        replace_member(scorer, "__init__" if "{data}" in call.make else call.names[1], stage, fed)
        replace_member(scorer, call.names[-1], stage, read)


def in_their_shape(total: int, outcome: Any, pick: str) -> Any:
    """Our total, in the shape that the student's own answer has."""
    if isinstance(outcome, Result | Maybe):
        return (Result if isinstance(outcome, Result) else Maybe).from_value(total)
    if pick == "{}[-1]" and isinstance(outcome, list | tuple):
        return type(outcome)([*outcome[:-1], total])
    if pick == "{}[0]" and isinstance(outcome, list | tuple):
        return type(outcome)([total, *outcome[1:]])
    return str(total) if pick == "int({})" else total


def replace_everywhere(old: object, new: object, modules: Iterable[ModuleType]) -> None:
    for module in modules:
        vars(module).update({name: new for name, value in vars(module).items() if value is old})


def replace_member(cls: type, name: str, stage: Stage, act: Any) -> None:
    member = inspect.getattr_static(cls, name, None)
    if getattr(member, "is_swapped", False):
        return
    new: Any
    if isinstance(member, staticmethod | classmethod):
        new = type(member)(stage.around(member.__func__, act))
    elif inspect.isfunction(member):
        new = stage.around(member, act)
        new.is_swapped = True
    elif isinstance(member, property) and member.fget:
        new = member.getter(stage.around(member.fget, act))
    else:  # A plain attribute. The student's own code still sets it and reads it.
        read = stage.around(lambda game: vars(game).get(name, member), act)
        new = property(read, lambda game, value: vars(game).update({name: value}))
    setattr(cls, name, new)
