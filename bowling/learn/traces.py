"""The calls of a recursion as plain data, and how they read: down, and back up."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from bowling.learn.values import shown
from bowling.show.markup import LEFT, Report, tag, text

MOST_LINES, LINES_WHEN_CUT = 200, 14


class Call(NamedTuple):
    """One call. `took` is what it took off the front of a sequence before it called again."""

    depth: int
    function: str
    arguments: dict[str, Any]
    took: Any = None
    returned: Any = None
    finished: bool = False


@dataclass(frozen=True, repr=False)
class Trace(Report):
    """The calls in the order that they began. `problem` says why there is no `result`."""

    calls: tuple[Call, ...]
    result: Any = None
    problem: str = ""

    def _steps(self) -> Iterator[tuple[int, str, str]]:
        """The depth, the words and the remark of each line."""
        under_way: list[Call] = []
        for call in (*self.calls, None):
            while under_way and (call is None or under_way[-1].depth >= call.depth):
                if (done := under_way.pop()).finished:
                    yield done.depth, f"returns {shown(done.returned)}", ""
            if call:
                under_way.append(call)
                arguments = ", ".join(map(shown, call.arguments.values()))
                took = "" if call.took is None else f"takes {shown(call.took)}"
                yield call.depth, f"{call.function}({arguments})", took

    def _lines(self) -> list[tuple[int, str, str]]:
        steps = list(self._steps())
        room = LINES_WHEN_CUT if self.problem and len(steps) > 2 * LINES_WHEN_CUT else MOST_LINES
        more = [(0, f"... and {len(steps) - room:,} more lines", "")] if len(steps) > room else []
        return steps[:room] + more

    def __str__(self) -> str:
        lines = (f"{'| ' * depth}{words}  {took}".rstrip() for depth, words, took in self._lines())
        return "\n".join([*lines, self.problem]).rstrip()

    def _repr_html_(self) -> str:
        def row(depth: int, words: str, took: str) -> str:
            is_return = words.startswith("returns ")
            arrow, colour = ("↑", "46,160,67") if is_return else ("↓", "56,139,253")
            indent = tag("span", "&nbsp;" * 2 * depth)
            style = f"{LEFT};font-family:monospace"
            cells = tag("td", f"{indent}{arrow} {text(words)}", style) + tag(
                "td", text(took), style
            )
            return tag("tr", cells, f"background-color:rgba({colour},0.13)")

        rows = "".join(row(*line) for line in self._lines())
        problem = tag("p", tag("strong", text(self.problem))) if self.problem else ""
        return tag("table", tag("tbody", rows), "margin-left:0;table-layout:auto") + problem
