"""What a rule set remembers. This makes the core quicker, and changes none of its answers."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache, cached_property, lru_cache, partial, wraps
from typing import Any, Protocol, TypeVar, cast

from returns.result import safe

from bowling.core.limits import plain_int

MOST = 16_384  # Answers that one function keeps, unless it asks for another number.

T = TypeVar("T")
FirstFrame = TypeVar("FirstFrame", bound=Callable[..., Any])


def only_the_fields(record: Any) -> tuple[type, tuple[Any, ...]]:
    """How to build a dataclass again. So a pickle holds nothing that was remembered.

    >>> from bowling import Rules
    >>> only_the_fields(Rules(pins=5))[1]
    (5, 10, 2, 2, 1, None, None)
    """
    return type(record), tuple(getattr(record, one.name) for one in fields(record))


def hash_of_fields(record: Any) -> int:
    """Python's own hash. It has none for bad rules such as `pins=[10]`, so those get 0.

    >>> from bowling import Rules
    >>> hash_of_fields(Rules(pins=[10]))
    0
    """
    return safe(hash)(only_the_fields(record)).value_or(0)


class Remembered(Protocol):
    def __call__(self, function: Callable[..., T], most: int | None = ...) -> Callable[..., T]: ...


@dataclass(frozen=True)
class HasMemory:
    """The memory belongs to one object, so new rules never get the points of old ones."""

    __reduce__ = only_the_fields

    def __post_init__(self) -> None:
        """Keep plain ints. NumPy's small integers would overflow in a sum."""
        vars(self).update({name: plain_int(value) for name, value in vars(self).items()})

    @cached_property
    def remembered(self) -> Remembered:
        """`rules.remembered(function)` is a pure function with a memory, under these rules."""
        return cache(lambda function, most=MOST: lru_cache(most)(partial(function, rules=self)))


def frames_by_balls(first_frame: Any, rules: Any) -> Callable[..., Any]:
    """The memory behind `built_once`. A cache takes 1.0 and True for 1, so it keeps plain ints.

    >>> from bowling.core.rules import Rules, first_frame
    >>> frames_by_balls(first_frame, Rules())(1.0, 2.0)
    Open(first=1, second=2)
    """
    return lru_cache(MOST)(lambda *balls: first_frame.__wrapped__(tuple(map(int, balls)), rules))


def built_once(find_frame: FirstFrame) -> FirstFrame:
    """For `first_frame`. Frames never change, so the same few balls can give the same frame again.

    >>> from bowling.core.rules import first_frame
    >>> first_frame((1, 2, 0)) is first_frame((1, 2, 0, 9))
    True
    """
    (ten_pin,) = find_frame.__defaults__ or ()

    @wraps(find_frame)
    def first_frame(rolls: Any, rules: Any = ten_pin) -> Any:
        return rules.known_frames(*rolls[: rules.reach])

    return cast(FirstFrame, first_frame)
