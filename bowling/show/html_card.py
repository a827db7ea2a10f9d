"""The card for a notebook. With every style taken away it still reads as a table."""

from bowling.show.layout import Card, CardRow, Square, lined_up, warnings_of
from bowling.show.markup import LEFT, LINE, tag, text

CELL = "text-align:center;padding:3px 4px"
BAD = "background-color:#c62828;color:#fff"
CIRCLED = {str(pins): circle for pins, circle in enumerate("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲", start=1)}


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
