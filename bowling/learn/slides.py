"""The lines of a substitution on a page: as text, and as HTML with the next change marked."""

from dataclasses import dataclass
from typing import NamedTuple

from bowling.show.markup import Report, pre, tag, text

CUT = "... This run is long, so the other steps are left out."
MARKED = "background-color:rgba(56,139,253,0.3);border-bottom:2px solid rgb(56,139,253)"
ROW = "font-family:monospace;padding:2px 0 2px 4ch;text-indent:-4ch;white-space:pre-wrap"
REASON = "font-style:italic;color:#888"


class Row(NamedTuple):
    """A line, or a `where` under it. The reason is for the step that led to it."""

    words: str
    start: int = 0
    end: int = 0
    reason: str = ""


@dataclass(frozen=True, repr=False)
class Slide(Report):
    """Steps are left out before the one at `gap_at`. If it `is_hidden`, a click shows each step."""

    steps: tuple[tuple[Row, ...], ...]
    gap_at: int | None
    problem: str
    is_hidden: bool

    def _blocks(self) -> list[list[tuple[str, Row]]]:
        """For each step, its rows, each after the margin on its left."""
        blocks = [
            [("= " if number else "", line), *(("    ", row) for row in others)]
            for number, (line, *others) in enumerate(self.steps)
        ]
        if self.gap_at is not None:
            blocks.insert(self.gap_at, [("", Row(CUT))])
        return blocks

    def __str__(self) -> str:
        rows = (row for block in self._blocks() for row in block)
        lines = [margin + row.words + comment(row) for margin, row in rows]
        return "\n".join(filter(None, [*lines, self.problem]))

    def _repr_html_(self) -> str:
        blocks = ["".join(html_row(*row) for row in block) for block in self._blocks()]
        first, *later = [*blocks, pre(self.problem)] if self.problem else blocks
        return first + "".join(map(hidden, later) if self.is_hidden else later)


def comment(row: Row) -> str:
    return f"   # {row.reason}" if row.reason else ""


def html_row(margin: str, row: Row) -> str:
    words, start, end, _ = row
    marked = tag("span", text(words[start:end]), MARKED) if end else ""
    reason = tag("span", text(comment(row)), REASON) if row.reason else ""
    return tag("div", text(margin + words[:start]) + marked + text(words[end:]) + reason, ROW)


def hidden(block: str) -> str:
    """The summary is only the little triangle, at the left of the line that it opens."""
    summary = tag("summary", "&nbsp;", "float:left;cursor:pointer;padding:2px 0")
    return tag("details", summary + tag("div", block, "margin-left:3ch"), "overflow:hidden")
