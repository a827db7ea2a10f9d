"""The usual ways to write a game down for a program, with the most usual first.

Unlike `notate`, these write a bad game down too.
"""

from collections.abc import Iterator
from itertools import chain, product
from typing import Any, Literal, NamedTuple

from bowling.core.position import advance, position_after
from bowling.core.rules import Rolls, Rules
from bowling.notation.marks import mark_for
from bowling.testing.played import split_game

Fill = Literal["joined", "apart", "one by one", "after bars"]


class Form(NamedTuple):
    """Balls are counts, or marks with these signs. They come one by one, or in frames."""

    by_frame: bool = False
    marks: tuple[str, str] | None = None  # The signs for a strike and for a miss.
    between: str | None = None  # What joins the items into one text. With None, they are a list.
    fill: Fill = "joined"  # Where the fill balls go, if the items are frames.
    is_padded: bool = False  # Is there a miss in each box that a frame leaves empty?
    pads_the_end: bool = False  # In the last frame too?
    item: type = (
        list  # What holds the counts of a frame. For marks, `int` leaves digits as numbers.
    )

    @property
    def kind(self) -> str:
        """The form in a few words, without its details."""
        balls = "marks" if self.marks else "pin counts"
        if self.between is not None:
            return f"a line of {balls}"
        return f"a list of frames of {balls}" if self.by_frame else f"a list of {balls}"


ROLLS = Form()
MARKS = Form(by_frame=True, marks=("X", "-"), between=" ")


def every_form() -> Iterator[Form]:
    paddings = ((False, False), (True, False), (True, True))
    fills: tuple[Fill, ...] = ("joined", "one by one", "apart")
    for is_padded, pads_the_end in paddings:
        form = Form(is_padded=is_padded, pads_the_end=pads_the_end)
        yield form
        for fill, item in product(fills, (list, tuple)):
            yield form._replace(by_frame=True, fill=fill, item=item)
        for between in (" ", ",", ", ", "\n"):
            yield form._replace(between=between)
    for is_padded, marks in product((False, True), product("Xx", "-0")):
        form = Form(marks=marks, is_padded=is_padded)
        for fill, gap in product(fills, (" ", "", "|", ",", ", ", "-", "\n", None)):
            if gap != marks[1] and (gap != "" or fill == "joined"):
                yield form._replace(by_frame=True, fill=fill, between=gap)
        yield form._replace(by_frame=True, fill="after bars", between="|")
        yield from (form._replace(between=gap) for gap in (None, " ", ",", "\n"))
        yield form._replace(item=int)


FORMS = tuple(every_form())


def can_hold(form: Form, rolls: Rolls, rules: Rules) -> bool:
    """There is no mark for -1, or for more pins than a rack has."""
    return not form.marks or all(0 <= pins <= rules.pins for pins in rolls)


def write(form: Form, rolls: Rolls, rules: Rules) -> Any:
    """The game in this form, as a new value that a scorer is free to change.

    >>> write(MARKS, (10, 7, 3, 0), Rules()), write(Form(True, is_padded=True), (10, 7, 3), Rules())
    ('X 7/ -', [[10, 0], [7, 3]])
    """
    frames = frames_in(form, rolls, rules)
    items: list[Any]
    if not form.by_frame:
        items = list(chain(*frames))
        items = [int(one) if form.item is int and one.isdigit() else one for one in items]
    else:
        items = list(map("".join if form.marks else form.item, frames))
    return items if form.between is None else form.between.join(map(str, items))


def frames_in(form: Form, rolls: Rolls, rules: Rules) -> list[tuple[Any, ...]]:
    """The counts or the marks of each frame, and of the fill balls where the form has them."""
    frames, rest = [], rolls
    for frame in split_game(rolls, rules).frames:
        frames.append(rules.remembered(signs)(rest[: frame.size], form.marks))
        rest = rest[frame.size :]
    fill, miss = signs(rest, form.marks, rules), (form.marks[1] if form.marks else 0,)

    def padded(balls: tuple[Any, ...], boxes: int = rules.balls) -> tuple[Any, ...]:
        return balls + miss * (boxes - len(balls)) if form.is_padded else balls

    if not frames or (len(frames) < rules.frames and form.fill != "joined"):
        return frames
    early, last = list(map(padded, frames[:-1])), frames[-1]
    if form.fill == "joined":
        is_whole = form.pads_the_end and len(frames) == rules.frames
        return [*early, padded(last + fill, rules.reach) if is_whole else last + fill]
    if form.fill == "after bars":
        return [*early, padded(last), (), fill]
    extra = [(one,) for one in fill] if form.fill == "one by one" else [fill] * bool(fill)
    return [*early, padded(last), *(map(padded, extra) if form.pads_the_end else extra)]


def signs(balls: Rolls, marks: tuple[str, str] | None, rules: Rules) -> tuple[Any, ...]:
    """Balls that begin at a fresh rack, as they are or as marks."""
    if marks is None:
        return balls
    written, at = [], position_after((), rules)
    fresh = at
    for pins in balls:
        mark = mark_for(at if pins <= at.standing else fresh, pins, rules)
        written.append({"X": marks[0], "-": marks[1]}.get(mark, mark))
        at = advance(at, min(pins, at.standing), rules)
        at = at if at.rack else fresh
    return tuple(written)
