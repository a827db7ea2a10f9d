"""The card for a slide: black on white, and ASCII only, so that any way of saving it is right."""

from collections.abc import Iterator
from html import escape
from itertools import accumulate, pairwise
from textwrap import wrap

from bowling.errors.quoting import width
from bowling.show.layout import Card, CardRow, lined_up, warnings_of

SQUARE = 28  # The side of the square of one ball.
LETTER = 10  # The room for one column of a name.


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
