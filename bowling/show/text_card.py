"""The card for a terminal."""

from collections.abc import Iterable

from bowling.errors.quoting import width
from bowling.show.columns import pad
from bowling.show.layout import Box, Card, lined_up, warnings_of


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
