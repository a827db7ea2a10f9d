"""The card for a notebook. With every style taken away it still reads as a table."""

from bowling.show.layout import SLOTS, Box, Card, Row, slots
from bowling.show.markup import LEFT, LINE, tag, text

CELL = "text-align:center;padding:3px 4px"
BAD = "background-color:#c62828;color:#fff"


def as_html(card: Card) -> str:
    """A row of frame numbers, then a row of marks and a row of totals for each player."""
    named = any(row.name for row in card)
    rooms = [max(len(slots(row.boxes[n], room)) for row in card) for n, room in enumerate(SLOTS)]
    numbers = (
        tag("th", str(n), f"{CELL};border:{LINE}", colspan=room)
        for n, room in enumerate(rooms, start=1)
    )
    head = tag("tr", tag("th", "") * named + "".join(numbers))
    body = "".join(player(row, rooms, named) for row in card)
    style = "border-collapse:collapse;table-layout:auto;margin:4px 0;font-size:14px"
    return tag("table", tag("thead", head) + tag("tbody", body), style)


def player(row: Row, rooms: list[int], named: bool) -> str:
    name = tag("th", text(row.name), f"{LEFT};border:{LINE}", rowspan=2) * named
    under = f"{CELL};border:{LINE};border-top:none;font-weight:bold;font-size:16px"
    totals = (
        tag("td", box.total or "&nbsp;", under, colspan=room)
        for box, room in zip(row.boxes, rooms, strict=True)
    )
    lines = (name + "".join(map(marks, row.boxes, rooms)), "".join(totals))
    return "".join(tag("tr", line, "background-color:transparent") for line in lines)


def marks(box: Box, room: int) -> str:
    """The first ball stands free, and the others have their small squares."""

    def square(n: int, mark: str) -> str:
        style = f"{CELL};min-width:16px;border:{LINE}"
        style += "" if n else ";border-bottom:none"
        if box.bad and n == len(box.marks):
            return tag("td", tag("strong", mark), f"{style};{BAD}")
        return tag("td", mark or "&nbsp;", style)

    return "".join(square(n, mark) for n, mark in enumerate(slots(box, room)))
