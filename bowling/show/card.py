"""The score card: one layout, drawn as text, HTML or SVG.

With every style taken away, the HTML still reads as a table. The SVG is for a slide. It is black on
white, and ASCII only, so that any way of saving it is right.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from html import escape
from itertools import accumulate, pairwise
from textwrap import wrap

from bowling.errors.quoting import width
from bowling.show.layout import Box, Card, CardRow, Square, lined_up, warnings_of
from bowling.show.markup import LEFT, LINE, tag, text
from bowling.show.records import pad

CELL = "text-align:center;padding:3px 4px"
BAD = "background-color:#c62828;color:#fff"
CIRCLED = {str(pins): circle for pins, circle in enumerate("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲", start=1)}
SQUARE = 28  # The side of the square of one ball.
LETTER = 10  # The room for one column of a name.


def as_text(card: Card) -> str:
    """A line of frame numbers, then a line of marks and a line of totals for each player."""
    card = lined_up(card)
    margin = max(width(row.name) for row in card)
    columns = list(zip(*(row.boxes for row in card), strict=True))
    widths = [max(len(words) for box in column for words in drawn(box)) for column in columns]

    def line(name: str, cells: Iterable[str]) -> str:
        boxes = "".join(f"{cell:^{wide}}|" for cell, wide in zip(cells, widths, strict=True))
        return (pad(name, margin) + " |" if margin else "|") + boxes

    lines = [line("", (str(n) for n, _ in enumerate(columns, start=1)))]
    for row in card:
        marks, totals = zip(*map(drawn, row.boxes), strict=True)
        lines += [line(row.name, marks), line("", totals)]
    return "\n".join(lines + warnings_of(card))


def drawn(box: Box) -> tuple[str, str]:
    """The marks of a box and its total. A split's brackets take the place of the spaces beside it.

    Totals are centred, but the X of a waiting strike stands right under its mark.
    """
    marks, gap = "", " "
    for square in box.squares:
        marks += ("(" if square.is_split else gap) + (square.mark or " ")
        gap = ")" if square.is_split else " "
    marks += gap
    return marks, " X".ljust(len(marks)) if box.total == "X" else box.total


def as_html(card: Card) -> str:
    """A row of frame numbers, then a row of marks and a row of totals for each player."""
    card = lined_up(card)
    named = any(row.name for row in card)
    numbers = (
        tag("th", str(n), f"{CELL};border:{LINE}", colspan=len(box.squares))
        for n, box in enumerate(card[0].boxes, start=1)
    )
    head = tag("tr", tag("th", "") * named + "".join(numbers))
    body = "".join(html_rows(row, named) for row in card)
    style = "border-collapse:collapse;table-layout:auto;margin:4px 0;font-size:14px"
    warnings = "".join(tag("p", tag("strong", text(line))) for line in warnings_of(card))
    return tag("table", tag("thead", head) + tag("tbody", body), style) + warnings


def html_rows(row: CardRow, named: bool) -> str:
    name = tag("th", text(row.name), f"{LEFT};border:{LINE}", rowspan=2) * named
    marks = (
        html_square(square, n == 0) for box in row.boxes for n, square in enumerate(box.squares)
    )
    under = f"{CELL};border:{LINE};border-top:none;font-weight:bold;font-size:16px"
    totals = (
        tag("td", box.total or "&nbsp;", under, colspan=len(box.squares)) for box in row.boxes
    )
    lines = (name + "".join(marks), "".join(totals))
    return "".join(tag("tr", line, "background-color:transparent") for line in lines)


def html_square(square: Square, is_first: bool) -> str:
    """The first ball stands free, and the others have their small squares."""
    style = f"{CELL};min-width:16px;border:{LINE}" + (";border-bottom:none" if is_first else "")
    if square.is_bad:
        return tag("td", tag("strong", square.mark), f"{style};{BAD}")
    if square.is_split:
        return tag("td", CIRCLED[square.mark], f"{style};font-size:18px;padding:0 2px")
    return tag("td", square.mark or "&nbsp;", style)


def as_svg(card: Card) -> str:
    """The card as a whole SVG document."""
    card = lined_up(card)
    longest = max(width(row.name) for row in card)
    margin = longest and longest * LETTER + 16
    edges = list(accumulate((len(box.squares) * SQUARE for box in card[0].boxes), initial=margin))
    shapes = [
        svg_box(left, 0, right - left, SQUARE, str(number))
        for number, (left, right) in enumerate(pairwise(edges), start=1)
    ]
    for n, row in enumerate(card):
        shapes += svg_row(row, edges, top=(1 + 2 * n) * SQUARE)
    bottom = (1 + 2 * len(card)) * SQUARE
    for warning in warnings_of(card):
        for line in wrap(warning, edges[-1] // LETTER):
            shapes.append(label(0, bottom, edges[-1], SQUARE, line))
            bottom += SQUARE
    wide, high = edges[-1] + 2, bottom + 2
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" '
        f'viewBox="-1 -1 {wide} {high}" font-family="monospace" font-size="16" '
        'text-anchor="middle"><title>Score card</title>\n'
        f'<rect x="-1" y="-1" width="{wide}" height="{high}" fill="white"/>\n'
    )
    return (
        (document + "\n".join(shapes) + "\n</svg>\n").encode("ascii", "xmlcharrefreplace").decode()
    )


def svg_row(row: CardRow, edges: list[int], top: int) -> Iterator[str]:
    if edges[0]:
        yield svg_box(0, top, edges[0], 2 * SQUARE, row.name)
    for box, (left, right) in zip(row.boxes, pairwise(edges), strict=True):
        yield outline(left, top, right - left, 2 * SQUARE)
        yield label(left, top + SQUARE, right - left, SQUARE, box.total)
        for n, square in enumerate(box.squares):
            yield (svg_box if n else label)(left + n * SQUARE, top, SQUARE, SQUARE, square.mark)
            if square.is_split:
                yield circle(left + n * SQUARE + SQUARE // 2, top + SQUARE // 2)


def circle(x: int, y: int) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{SQUARE // 2 - 3}" fill="none" stroke="black"/>'


def svg_box(x: int, y: int, wide: int, high: int, words: str) -> str:
    return outline(x, y, wide, high) + label(x, y, wide, high, words)


def outline(x: int, y: int, wide: int, high: int) -> str:
    return f'<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill="none" stroke="#555"/>'


def label(x: int, y: int, wide: int, high: int, words: str) -> str:
    return f'<text x="{x + wide // 2}" y="{y + high // 2 + 6}">{escape(words)}</text>'


class HasCard(ABC):
    """A game, a player or a match: whatever can lay itself out can be drawn in every way."""

    @abstractmethod
    def _card(self) -> Card: ...

    def scorecard(self) -> str:
        """The score card as text."""
        return as_text(self._card())

    def scorecard_svg(self) -> str:
        """The score card as an SVG document."""
        return as_svg(self._card())

    def _repr_html_(self) -> str:
        return as_html(self._card())
