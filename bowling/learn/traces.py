"""The calls of a recursion as plain data, and how they read: as a ladder, or as a tree."""

import ast
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import eq
from types import CodeType
from typing import Any, NamedTuple

from bowling.learn.definitions import definition_of_code
from bowling.learn.values import agree, call_text, short_repr
from bowling.show.markup import LEFT, Report, pre, tag, text
from bowling.watching.tracer import CallRecord

IN_ASCII = str.maketrans("│├└─", "||`-")  # Not every terminal can draw the branches.
MOST_LINES, LINES_WHEN_CUT = 200, 14
DOWN, UP = "56,139,253", "46,160,67"  # Blue and green.


def taken(outer: CallRecord, inner: CallRecord, indexes: Collection[tuple[str, str]]) -> Any:
    """The front that the inner call was not given, or that an index has passed, or None.

    `indexes` has the two names of each `rolls[at]` in the code.
    """
    for whole, count, is_the_front in shortened(outer, inner):
        if is_the_front:
            return front(whole, 0, count)
    moves = {
        (name, outer.values[index], inner.values[index])
        for name, index in indexes
        if {name, index} <= outer.values.keys() & inner.values.keys()
        and isinstance(outer.values[name], Sequence)
        and type(outer.values[index]) is type(inner.values[index]) is int
        and is_alike(outer.values[name], inner.values[name])
    }
    match [(outer.values[name], start, end) for name, start, end in moves if start != end]:
        case [(sequence, start, end)] if 0 <= start < end and start < len(sequence):
            return front(sequence, start, end)
    return None


def shortened(outer: CallRecord, inner: CallRecord) -> Iterator[tuple[Sequence[Any], int, bool]]:
    """Each sequence that the inner call gets less of: how much less, and whether of its front."""
    for whole, rest in zip(outer.arguments.values(), inner.arguments.values(), strict=False):
        if isinstance(whole, Sequence) and isinstance(rest, Sequence) and len(rest) < len(whole):
            count = len(whole) - len(rest)
            yield whole, count, is_alike(list(rest), list(whole)[count:])


def takes_from_elsewhere(outer: CallRecord, inner: CallRecord) -> bool:
    cuts = [is_the_front for _, _, is_the_front in shortened(outer, inner)]
    return bool(cuts) and not any(cuts)


def indexes_in(code: CodeType) -> Iterator[tuple[str, str]]:
    """Only a bare name counts, as in `rolls[at]` or `rolls[at:]`. `rolls[-at]` reads elsewhere."""
    for node in ast.walk(definition_of_code(code) or ast.Pass()):
        match node:
            case ast.Subscript(ast.Name(name), ast.Name(index) | ast.Slice(ast.Name(index))):
                yield name, index


def is_alike(one: Any, other: Any) -> bool:
    """Each call has its own copy of an object, and copies are not equal if it has no `__eq__`."""
    if not isinstance(other, Sequence) or len(one) != len(other):
        return False
    return agree(one, other) or all(map(eq, map(short_repr, one), map(short_repr, other)))


def front(sequence: Sequence[Any], start: int, end: int) -> Sequence[Any]:
    """A slice. Some sequences, such as a `deque`, have none of their own."""
    can_slice = isinstance(sequence, tuple | list | str | bytes | range)
    return (sequence if can_slice else list(sequence))[start:end]


class Call(NamedTuple):
    """One call. `took` is what it took off the front of a sequence before it called again.

    For a generator, `returned` holds the items that it yielded.
    """

    depth: int
    function: str
    arguments: dict[str, Any]
    took: Any = None
    returned: Any = None
    finished: bool = False


class Line(NamedTuple):
    margin: str
    words: str
    remark: str = ""
    is_ending: bool = False


@dataclass(frozen=True, repr=False)
class Trace(Report):
    """Each call, followed by the calls inside it. `problem` says why there is no `result`."""

    calls: tuple[Call, ...]
    result: Any = None
    problem: str = ""
    endings: tuple[str, ...] = ()  # For each call, how it ended, in words.
    note: str = ""

    @property
    def _is_tree(self) -> bool:
        return any(0 < later.depth <= one.depth for one, later in pairwise(self.calls))

    def _lines(self) -> list[Line]:
        endings = self.endings or tuple(
            f"returns {short_repr(call.returned)}" if call.finished else "" for call in self.calls
        )
        lines = list((tree if self._is_tree else ladder)(self.calls, endings))
        is_cut = self.problem and len(lines) > 2 * LINES_WHEN_CUT
        room = LINES_WHEN_CUT if is_cut else MOST_LINES
        if len(lines) <= room:
            return lines
        gap = Line("", f"... and {len(lines) - room:,} more lines")
        return [*lines[:room], gap] if is_cut else [*lines[: room - 3], gap, *lines[-3:]]

    def __str__(self) -> str:
        lines = [
            f"{margin.translate(IN_ASCII)}{words}  {remark}".rstrip()
            for margin, words, remark, _ in self._lines()
        ]
        return "\n".join([*lines, *filter(None, [self.problem, self.note])])

    def _repr_html_(self) -> str:
        is_tree = self._is_tree
        style = f"{LEFT};font-family:monospace;white-space:pre"  # Wrapping would hide the depth.

        def row(margin: str, words: str, remark: str, is_ending: bool) -> str:
            start = margin if is_tree else "  " * (len(margin) // 2) + "↓↑"[is_ending] + " "
            cells = (start.replace(" ", "&nbsp;") + text(words), text(remark))
            colour = f"background-color:rgba({UP if is_ending else DOWN},0.13)"
            return tag("tr", "".join(tag("td", cell, style) for cell in cells), colour)

        rows = "".join(row(*line) for line in self._lines())
        table = tag("table", tag("tbody", rows), "margin-left:0;table-layout:auto")
        return tag("div", table, "overflow-x:auto") + "".join(
            pre(words) for words in (self.problem, self.note) if words
        )


def ladder(calls: tuple[Call, ...], endings: tuple[str, ...]) -> Iterator[Line]:
    """A line for each call on the way down, and one for its ending on the way back up."""
    under_way: list[Line] = []
    for call, ending in zip(calls, endings, strict=True):
        yield from (line for line in reversed(under_way[call.depth :]) if line.words)
        margin = "│ " * call.depth
        yield Line(
            margin,
            call_text(call.function, call.arguments),
            "" if call.took is None else f"takes {short_repr(call.took)}",
        )
        under_way[call.depth :] = [Line(margin, ending, is_ending=True)]
    yield from (line for line in reversed(under_way) if line.words)


def tree(calls: tuple[Call, ...], endings: tuple[str, ...]) -> Iterator[Line]:
    """A line for each call, on a branch of its caller, and a last line for the result."""
    margins = []  # They are worked out from the bottom.
    branches_below: set[int] = set()
    for call in reversed(calls):
        trunks = ("│   " if depth in branches_below else "    " for depth in range(1, call.depth))
        branch = "├── " if call.depth in branches_below else "└── "
        margins.append("".join(trunks) + branch if call.depth else "")
        branches_below = {depth for depth in branches_below if depth < call.depth} | {call.depth}
    words = (call_text(call.function, call.arguments) for call in calls)
    yield from map(Line, reversed(margins), words, endings)
    if endings[0]:
        yield Line("", f"In the end, {calls[0].function} {endings[0]}", is_ending=True)
