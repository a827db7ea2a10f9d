"""What a call took off the front of a sequence before it called again."""

from collections.abc import Collection, Sequence
from typing import Any

from bowling.learn.values import agree
from bowling.watching.calls import CallRecord


def taken(outer: CallRecord, inner: CallRecord, subscripted: Collection[str]) -> Any:
    """The front that the inner call was not given, or that an index has passed, or None."""
    for whole, rest in zip(outer.arguments.values(), inner.arguments.values(), strict=False):
        if isinstance(whole, Sequence) and isinstance(rest, Sequence):
            count = len(whole) - len(rest)
            if count > 0 and agree(list(rest), list(whole)[count:]):
                return front(whole, 0, count)

    names = [name for name in outer.values if name in inner.values and name in subscripted]
    pairs = [(outer.values[name], inner.values[name]) for name in names]
    sequences = [one for one, other in pairs if isinstance(one, Sequence) and agree(one, other)]
    moves = {(start, end) for start, end in pairs if type(start) is type(end) is int}
    match sequences, [(start, end) for start, end in moves if start != end]:
        case [sequence], [(start, end)] if 0 <= start < end and start < len(sequence):
            return front(sequence, start, end)
    return None


def front(sequence: Sequence[Any], start: int, end: int) -> Sequence[Any]:
    """A slice. Some sequences, such as a `deque`, have none of their own."""
    can_slice = isinstance(sequence, tuple | list | str | bytes | range)
    return (sequence if can_slice else list(sequence))[start:end]
