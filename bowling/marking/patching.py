"""A mutant takes the place of a student's own scorer, behind the student's own interface.

Only the ways in and out are replaced. The student's code still runs behind them, so tests of its
helpers go on working, and a bad game is refused in the student's own way where there is one.
Tests that come without their scorer get a fake module.
"""

import ast
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial, wraps
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from returns.maybe import Maybe
from returns.result import Result

from bowling.core.inputs import is_source
from bowling.core.position import Position
from bowling.core.replay import position_after
from bowling.core.rules import Rules
from bowling.errors import GameIncomplete
from bowling.marking.mutants import Balls, Deferred, Mutant, Refused
from bowling.notation.marks import MISSES
from bowling.notation.reader import read_padded
from bowling.testing.answers import BUGS, unwrapped
from bowling.testing.calls import ScorerCall
from bowling.testing.formats import MARKS, ROLLS, InputFormat
from bowling.testing.textbook import error_of
from bowling.watching.inspection import globals_of

Function = Callable[..., Any]
MOST_ITEMS = 100


@dataclass
class Stage:
    """The mutant of this round, and what each game object has been given in it."""

    mutant: Mutant = field(default_factory=Mutant)
    games: dict[tuple[int, str], tuple[object, list[Any]]] = field(default_factory=dict)
    is_in_their_code: bool = False
    has_lost_a_game: bool = False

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


def swap(call: ScorerCall, scorer: Any, stage: Stage, modules: Sequence[ModuleType]) -> None:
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
        is_next_game = (
            "{game} = " in call.feed if call.is_by_steps else isinstance(unwrapped(outcome), scorer)
        )
        after = unwrapped(outcome) if is_next_game else game
        stage.given_to(after)[:] = so_far
        return (game if call.is_by_steps else None) if isinstance(outcome, Exception) else outcome

    def read(given: list[Any], outcome: Any) -> Any:
        fill = [stage.given_to(given[0], method)[-1:] for method in call.fill]
        return scored([*history_of(given[0], outcome, call, stage), *fill], outcome)

    def filled(method: str, given: list[Any], outcome: Any) -> None:
        stage.given_to(given[0], method).append(given[-1])

    for method in call.fill:
        replace_member(scorer, method, stage, partial(filled, method))
    if call.is_by_steps:
        roll = globals_of(scorer)["roll"]
        replace_everywhere(roll, stage.around(roll, fed), modules)
        replace_everywhere(scorer, stage.around(scorer, read), modules)
    elif not inspect.isclass(scorer):
        replace_everywhere(scorer, stage.around(scorer, scored), modules)
    elif "{data}" in call.ask:
        replace_member(
            scorer, call.names[-1], stage, lambda given, outcome: scored(given[-1:], outcome)
        )
    else:
        replace_member(scorer, "__init__" if "{data}" in call.make else call.names[1], stage, fed)
        replace_member(scorer, call.names[-1], stage, read)


def history_of(game: Any, outcome: Any, call: ScorerCall, stage: Stage) -> list[Any]:
    """The balls of a game. If it was copied, it has more than we saw it get.

    Then it may hold them in a list. We take balls only if the student's scorer gives them the
    score that it gave this game.
    """
    seen, rules = stage.given_to(game), stage.mutant.rules
    is_short = call.format == ROLLS and isinstance(error_of(seen, rules), GameIncomplete)
    if not is_short or type(unwrapped(outcome)) is not int or "{data}" in call.make:
        return seen
    parts = [game, *(game if isinstance(game, tuple) else getattr(game, "__dict__", {}).values())]
    held = [list(one) for one in parts if isinstance(one, list | tuple)]
    whole = [balls for balls in held if error_of(balls, rules) is None]
    for balls in (*whole, seen, *held):
        if unwrapped(stage.theirs(call.function(rules), [balls], {})) == unwrapped(outcome):
            return balls
    stage.has_lost_a_game = True
    return seen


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


def fake_module(name: str, tests: ast.AST, stage: Stage) -> ModuleType:
    """A name with a capital is a class of games, and any other is a function of one game."""
    calls = (node.func for node in ast.walk(tests) if isinstance(node, ast.Call))
    methods = {call.attr for call in calls if isinstance(call, ast.Attribute)}

    def score(*given: Any) -> int:
        return stage.mutant.score(balls_of(given, stage))

    class Game:
        def __init__(self, *given: Any) -> None:
            stage.given_to(self).extend(given)

        def __getattr__(self, member: str) -> Any:
            if member.startswith("_"):
                raise AttributeError(member)
            return partial(use, self) if member in methods else use(self)

    def use(game: Game, *given: Any) -> int | None:
        """Numbers are balls to roll. With a whole game, or with nothing, it asks for the score."""
        so_far = [*stage.given_to(game), *given]
        if given and not isinstance(given[0], str | list | tuple):
            stage.mutant.take(balls_of(so_far, stage))
            stage.given_to(game)[:] = so_far
            return None
        stage.given_to(game)[:] = so_far
        return score(*so_far)

    @cache
    def member(wanted: str) -> Any:
        if wanted.startswith("_") or wanted.startswith(("pytest", "setup", "setUp", "tear")):
            raise AttributeError(wanted)
        if wanted.endswith(("Error", "Exception")):
            return ValueError
        return Game if wanted[0].isupper() else score

    module = ModuleType(name)
    vars(module).update(__getattr__=member, __path__=[])
    return module


def balls_of(given: Any, stage: Stage) -> Balls:
    is_marks = any(isinstance(one, str) for one in given)
    return balls_in(given, MARKS if is_marks else ROLLS, stage.mutant.rules)


def install_fake_module(name: str, files: Sequence[Path], stage: Stage) -> None:
    """Tests that are not Python are left to pytest, which has already said what is wrong."""
    try:
        tests = ast.Module([one for file in files for one in ast.parse(file.read_bytes()).body], [])
    except SyntaxError:
        return
    parts = name.split(".")
    for count in range(len(parts), 0, -1):
        module = fake_module(".".join(parts[:count]), tests, stage)
        if count < len(parts):
            setattr(module, parts[count], sys.modules[".".join(parts[: count + 1])])
        sys.modules[module.__name__] = module


def balls_in(given: Sequence[Any], form: InputFormat, rules: Rules) -> Balls:
    """The balls of all that was given. What is no ball stays as it is, and will be refused."""
    balls: list[Any] = []
    for item in items_of(given, form, rules):
        if isinstance(item, str):
            before = balls[-1] if balls and isinstance(balls[-1], int) else rules.pins + 1
            signs = {**MISSES, "X": rules.pins, "/": rules.pins - before}
            item = int(item) if re.fullmatch("-?[0-9]+", item) else signs.get(item.upper(), item)
        balls.append(item)
    frames = frames_in(given) if form.by_frame else []
    if any(len(frame) > 1 and frame[0] == rules.pins for frame in frames[: rules.frames - 1]):
        form = form._replace(is_padded=True)  # A scorer may take [10] and [10, 0] alike.
    return (
        unpadded(balls, form, frames[rules.frames - 1 :], rules) if form.is_padded else tuple(balls)
    )


def items_of(given: Any, form: InputFormat, rules: Rules) -> Iterator[Any]:
    """Lists, text and frame objects, taken apart."""
    if isinstance(given, str) and form.marks:
        yield from (sign for sign in given if sign not in f" \n,|{form.between or ''}")
    elif isinstance(given, str) and form.between:
        yield from re.findall(r"[^\s,]+", given)
    elif is_source(given):
        for part in islice(given, MOST_ITEMS):
            yield from items_of(part, form, rules)
    elif form.by_frame and hasattr(given, "__dict__"):
        yield from [one for one in vars(given).values() if type(one) is int][: rules.balls]
    else:
        yield given


def frames_in(given: Any) -> list[Sequence[Any]]:
    """The innermost lists of what was given."""
    inner = [part for part in given[:MOST_ITEMS] if isinstance(part, list | tuple)]
    return [frame for part in inner for frame in frames_in(part)] or [given]


def unpadded(
    balls: list[Any], form: InputFormat, ending: Sequence[Sequence[Any]], rules: Rules
) -> Balls:
    """Leave out the 0 after a strike, and those after the end. `ending` is the last frames."""
    last_is_padded = len(ending[0]) > 1 if len(ending) > 1 else form.fill != "joined"

    def is_padded(at: Position) -> bool:
        return at.frame < rules.frames or (last_is_padded and at.ball == 1)

    rolls, pads, count = read_padded(list(map(repr, balls)), is_padded, rules)
    if any(balls[place] != 0 for place in pads):
        return tuple(balls)
    is_over = position_after(rolls, rules).is_over
    return rolls + tuple(ball for ball in balls[count:] if not (is_over and ball == 0))
