"""The usual shapes of a scorer, all made to answer in one way."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

from returns.maybe import Maybe
from returns.pipeline import is_successful
from returns.result import Result

from bowling.core.kinds import Rolls
from bowling.core.position import advance, position_after
from bowling.core.rules import TEN_PIN
from bowling.errors.quoting import brief, is_not, printable
from bowling.notation.marks import mark_for
from bowling.testing.aims import gutters_from


@dataclass(frozen=True)
class NoScore:
    """What a scorer did in place of giving a number."""

    what: str
    is_refusal: bool = True

    def __str__(self) -> str:
        return self.what


Answer = int | NoScore

GUTTER_GAME = gutters_from(position_after(()))


@dataclass(frozen=True)
class Adapter:
    """A scorer of any shape: how to ask it, and the lines of Python that ask it about one game.

    `ask` takes many games, so that a program need not be started once for each. The last of the
    `code` lines is the expression for the score.
    """

    ask: Callable[[Sequence[Rolls]], Iterable[Answer]]
    code: Callable[[Rolls], list[str]]
    imports: tuple[str, ...] = ()
    takes: Callable[[Rolls], bool] = lambda rolls: True


def adapt(scorer: Any) -> Adapter:
    """The adapter for a function of the rolls, or for a class with `roll` and `score`."""
    if isinstance(scorer, Adapter):
        return scorer
    if isinstance(scorer, Result | Maybe):
        raise TypeError(is_not(brief(scorer), "a scorer"))
    return from_class(scorer) if inspect.isclass(scorer) else from_function(scorer, list)


def from_marks(function: Callable[[str], Any], separator: str = " ") -> Adapter:
    """A function of a line such as "X 7/ 9- ... X81", with `separator` between the frames."""
    adapter = from_function(function, lambda rolls: separator.join(written(rolls)))
    return replace(adapter, takes=can_be_written)


def can_be_written(rolls: Rolls) -> bool:
    """There is no mark for -1 or 11."""
    return all(0 <= pins <= TEN_PIN.pins for pins in rolls)


def written(rolls: Rolls) -> list[str]:
    """The marks of each frame. Unlike `notate`, this writes a bad ball down too."""
    frames: dict[int, str] = {}
    at = start = position_after(())
    for pins in rolls:
        mark = mark_for(at, pins) if pins <= at.standing else mark_for(start, pins)
        frames[at.frame] = frames.get(at.frame, "") + mark
        at = at if at.is_over else advance(at, min(pins, at.standing))
    return list(frames.values())


def from_function(function: Callable[[Any], Any], argument: Callable[[Rolls], Any]) -> Adapter:
    name, imports = name_of(function)

    def call(rolls: Rolls) -> Any:
        return function(argument(rolls))

    def code(rolls: Rolls) -> list[str]:
        return [f"{name}({argument(rolls)!r}){unwrapping(lambda: call(GUTTER_GAME))}"]

    return Adapter(one_by_one(call), code, imports)


def from_class(cls: Callable[[], Any]) -> Adapter:
    """A class with `roll(pins)` and `score()`. `roll` may change it, or return the next game."""
    name, imports = name_of(cls)

    def play(rolls: Rolls) -> Any:
        game = cls()
        for pins in rolls:
            after = game.roll(pins)
            if isinstance(after, Result | Maybe):
                if not is_successful(after):
                    return after
                after = after.unwrap()
            game = after if type(after) is type(game) else game
        return game.score() if callable(game.score) else game.score

    def code(rolls: Rolls) -> list[str]:
        rolled = "game.roll(pins)" + unwrapping(lambda: cls().roll(0))
        returns_a_game = holds(lambda: type(unwrapped(cls().roll(0))) is cls)
        call = "()" if callable(getattr(cls, "score", None)) else ""
        return [
            f"game = {name}()",
            f"for pins in {list(rolls)}:",
            f"    {'game = ' * returns_a_game}{rolled}",
            f"game.score{call}{unwrapping(lambda: play(GUTTER_GAME))}",
        ]

    return Adapter(one_by_one(play), code, imports)


def one_by_one(call: Callable[[Rolls], Any]) -> Callable[[Sequence[Rolls]], Iterator[Answer]]:
    return lambda games: (answer(call, rolls) for rolls in games)


def answer(call: Callable[..., Any], *arguments: object) -> Answer:
    """The number that a call gives, or what it did instead."""
    try:
        value = call(*arguments)
    except (Exception, SystemExit) as error:
        what = printable(f"raised {type(error).__name__}: {error}")[:200].rstrip(":")
        return NoScore(what, is_refusal=not isinstance(error, SystemExit))
    if type(value) is int:
        return value
    inner = unwrapped(value)
    if isinstance(inner, Real) and not isinstance(inner, bool) and inner % 1 == 0:
        return int(float(inner))
    return NoScore(printable(f"returned {brief(value)}"), is_refusal=inner is None)


def is_refusal(given: Answer) -> bool:
    return isinstance(given, NoScore) and given.is_refusal


def holds(question: Callable[[], bool]) -> bool:
    """Ask something about a scorer. If the scorer raises, the answer is no."""
    return answer(lambda: int(question())) == 1


def unwrapped(value: Any) -> Any:
    return value.value_or(None) if isinstance(value, Result | Maybe) else value


def unwrapping(call: Callable[[], Any]) -> str:
    """The code that gets the number out of what a call returns."""
    return ".unwrap()" if holds(lambda: isinstance(call(), Result | Maybe)) else ""


def name_of(scorer: object) -> tuple[str, tuple[str, ...]]:
    """What to call a scorer in a test, and the line that imports it, where there is one."""
    name, module = getattr(scorer, "__name__", ""), getattr(scorer, "__module__", "__main__")
    if not name.isidentifier():
        return "score", ()
    is_importable = module != "__main__" and all(map(str.isidentifier, str(module).split(".")))
    is_own = getattr(scorer, "__qualname__", "") == name and not str(module).startswith("bowling.")
    return name, (f"from {module} import {name}",) * (is_importable and is_own)
