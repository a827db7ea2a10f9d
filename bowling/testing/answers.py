"""A number, or what a scorer did in place of giving one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Real
from traceback import walk_tb
from types import FrameType
from typing import Any

from returns.maybe import Maybe
from returns.result import Result

from bowling.errors.quoting import brief, printable
from bowling.watching.limits import MOST_NEW_BYTES, Hung, OutOfMemory
from bowling.watching.ownership import Place, where_it_stopped

STOPPED: dict[type, str] = {
    Hung: "did not come back",
    OutOfMemory: f"was stopped when it had taken {MOST_NEW_BYTES // 1_000_000} MB of memory",
}
# These do not come from being given a game in the wrong format.
BUGS = (NameError, IndexError, ZeroDivisionError, RecursionError, SystemExit, Hung)


class Crashed(RuntimeError):
    """What a program in another process did, in place of raising an exception."""


@dataclass(frozen=True)
class NoScore:
    """What a scorer did in place of giving a number. `raised` is the type of its exception."""

    what: str
    is_refusal: bool = True
    raised: type[BaseException] | None = field(default=None, repr=False, compare=False)
    place: Place | None = field(default=None, repr=False, compare=False)
    hides_a_method: bool = field(default=False, repr=False, compare=False)

    def __str__(self) -> str:
        return self.what

    def __getstate__(self) -> dict[str, Any]:
        """A student's own kind of exception may not pickle, so we store the one that it extends."""
        kinds = self.raised.__mro__ if self.raised else ()
        known = (kind for kind in kinds if kind in STOPPED or kind.__module__ == "builtins")
        return {**vars(self), "raised": next(known, None)}


Answer = int | NoScore


def answer(call: Callable[..., Any], *arguments: object) -> Answer:
    """The number that a call gives, or what it did instead."""
    try:
        value = call(*arguments)
    except (Exception, SystemExit, Hung) as error:
        return no_score(error)
    if type(value) is int:
        return value
    inner = unwrapped(value)
    if isinstance(inner, Real) and not isinstance(inner, bool) and inner % 1 == 0:
        return int(float(inner))
    return NoScore(one_line(f"returned {brief(value)}"), is_refusal=inner is None)


def no_score(error: BaseException) -> NoScore:
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    words = error.msg if isinstance(error, SyntaxError) else error
    return NoScore(
        STOPPED.get(type(error)) or one_line(f"raised {type(error).__name__}: {words}"),
        is_refusal=isinstance(error, Exception),
        raised=type(error),
        place=where_it_stopped(error),
        hides_a_method="object is not callable" in str(error) and hides_a_method(frames[-1]),
    )


def hides_a_method(frame: FrameType) -> bool:
    """Does the code here name a method that one of its objects has replaced by a plain value?"""
    return any(
        name in frame.f_code.co_names and not callable(value)
        for thing in frame.f_locals.values()
        for name, value in getattr(thing, "__dict__", {}).items()
        if inspect.isfunction(getattr(type(thing), name, None))
    )


@lru_cache(maxsize=1024)
def one_line(text: str) -> str:
    return printable(text[:1000])[:200].rstrip(":")


def is_refusal(given: Answer) -> bool:
    return isinstance(given, NoScore) and given.is_refusal


def has_hung(given: Answer) -> bool:
    return isinstance(given, NoScore) and given.raised in STOPPED


def has_crashed(given: Answer) -> bool:
    return isinstance(given, NoScore) and given.raised is Crashed


def is_own_doing(given: Answer) -> bool:
    """Is this what a scorer does with a game that it understands, rightly or not?"""
    if isinstance(given, int) or given.hides_a_method or given.what == "returned None":
        return True
    return given.raised is not None and issubclass(given.raised, BUGS)


def unwrapped(value: Any) -> Any:
    return value.value_or(None) if isinstance(value, Result | Maybe) else value
