"""The card for a terminal."""

from collections.abc import Iterable

from bowling.errors.quoting import width
from bowling.show.columns import pad
from bowling.show.layout import SLOTS, Box, Card, slots


def as_text(card: Card) -> str:
    """A line of frame numbers, then a line of marks and a line of totals for each player."""
    margin = max(width(row.name) for row in card)

    def line(name: str, cells: Iterable[str]) -> str:
        drawn = "".join(f"{cell:^{2 * room + 1}}|" for cell, room in zip(cells, SLOTS, strict=True))
        return (pad(name, margin) + " |" if margin else "|") + drawn

    lines = [line("", (str(n) for n, _ in enumerate(SLOTS, start=1)))]
    for name, boxes in card:
        marks = (" ".join(mark or " " for mark in squares) for squares in map(slots, boxes, SLOTS))
        lines += [line(name, marks), line("", map(total, boxes, SLOTS))]
    return "\n".join(lines)


def total(box: Box, room: int) -> str:
    """Totals are centred, but the X of a waiting strike stands right under its mark."""
    return "X".ljust(2 * room - 1) if box.total == "X" else box.total
