"""The card for a slide: black on white, and ASCII only, so that any way of saving it is right."""

from collections.abc import Iterator
from html import escape
from itertools import accumulate

from bowling.errors.quoting import width
from bowling.show.layout import SLOTS, Card, Row, slots

SQUARE = 28  # The side of the square of one ball.
LETTER = 10  # The room for one column of a name.


def as_svg(card: Card) -> str:
    """The card as a whole SVG document."""
    longest = max(width(row.name) for row in card)
    margin = longest and longest * LETTER + 16
    edges = list(accumulate((room * SQUARE for room in SLOTS), initial=margin))
    wide, high = edges[-1] + 2, (1 + 2 * len(card)) * SQUARE + 2
    shapes = [cell(edges[n], 0, room * SQUARE, SQUARE, str(n + 1)) for n, room in enumerate(SLOTS)]
    for n, row in enumerate(card):
        shapes += player(row, edges, top=(1 + 2 * n) * SQUARE)
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" '
        f'viewBox="-1 -1 {wide} {high}" font-family="monospace" font-size="16" '
        'text-anchor="middle"><title>Score card</title>\n'
        f'<rect x="-1" y="-1" width="{wide}" height="{high}" fill="white"/>\n'
    )
    return (
        (document + "\n".join(shapes) + "\n</svg>\n").encode("ascii", "xmlcharrefreplace").decode()
    )


def player(row: Row, edges: list[int], top: int) -> Iterator[str]:
    if edges[0]:
        yield cell(0, top, edges[0], 2 * SQUARE, row.name)
    for box, room, left in zip(row.boxes, SLOTS, edges, strict=False):
        yield outline(left, top, room * SQUARE, 2 * SQUARE)
        yield label(left, top + SQUARE, room * SQUARE, SQUARE, box.total)
        for n, mark in enumerate(slots(box, room)):
            yield (cell if n else label)(left + n * SQUARE, top, SQUARE, SQUARE, mark)


def cell(x: int, y: int, wide: int, high: int, words: str) -> str:
    return outline(x, y, wide, high) + label(x, y, wide, high, words)


def outline(x: int, y: int, wide: int, high: int) -> str:
    return f'<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill="none" stroke="#555"/>'


def label(x: int, y: int, wide: int, high: int, words: str) -> str:
    return f'<text x="{x + wide // 2}" y="{y + high // 2 + 6}">{escape(words)}</text>'
