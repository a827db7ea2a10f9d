"""The usual ways to write a game down for a program, with the most usual first.

Unlike `notate`, these write a bad game down too.
"""

from collections.abc import Iterator
from itertools import chain, product
from typing import Any, Literal, NamedTuple

from bowling.core.position import advance, start
from bowling.core.rules import Rolls, Rules
from bowling.notation.marks import mark_for
from bowling.testing.vocabulary import own_balls

Fill = Literal["joined", "apart", "one by one", "after bars"]
Signs = tuple[str, str]  # For a strike, and for a miss.

FILLS: tuple[Fill, ...] = ("joined", "one by one", "apart")
SIGNS: tuple[Signs, ...] = (("X", "-"), ("X", "0"), ("x", "-"), ("x", "0"))


class InputFormat(NamedTuple):
    """Balls are counts, or marks with these signs. They come one by one, or in frames."""

    by_frame: bool = False
    marks: Signs | None = None
    between: str | None = None  # What joins the items into one text. With None, they are a list.
    fill: Fill = "joined"  # Where the fill balls go, if the items are frames.
    is_padded: bool = False  # Is there a miss in each box that a frame leaves empty?
    pads_the_end: bool = False  # In the last frame too?
    item: type = list  # What holds a frame's counts. For marks, `int` leaves digits as numbers.
    within: str = ""  # What joins the balls of a frame, if it is text.

    @property
    def kind(self) -> str:
        """The format in a few words, without its details."""
        balls = "marks" if self.marks else "pin counts"
        if self.between is not None:
            return f"a line of {balls}"
        return f"a list of frames of {balls}" if self.by_frame else f"a list of {balls}"

    @property
    def oddities(self) -> int:
        """How many of its details are not the usual ones."""
        return self.is_padded + self.pads_the_end + (self.fill != "joined")


ROLLS = InputFormat()
MARKS = InputFormat(by_frame=True, marks=SIGNS[0], between=" ")


def formats_of_counts() -> Iterator[InputFormat]:
    for is_padded, pads_the_end in ((False, False), (True, False), (True, True)):
        flat = InputFormat(is_padded=is_padded, pads_the_end=pads_the_end)
        in_frames = [flat._replace(by_frame=True, fill=fill) for fill in FILLS]
        yield flat
        yield from (one._replace(item=item) for one in in_frames for item in (list, tuple))
        yield from (flat._replace(between=gap) for gap in (" ", ",", ", ", "\n"))
        yield from (one._replace(between="\n", within=gap) for one in in_frames for gap in " ,")


def formats_of_marks() -> Iterator[InputFormat]:
    for is_padded, marks in product((False, True), SIGNS):
        flat = InputFormat(marks=marks, is_padded=is_padded)
        for fill, gap in product(FILLS, (" ", "", "|", ",", ", ", "-", "\n", None)):
            if gap != marks[1] and (gap != "" or fill == "joined"):
                yield flat._replace(by_frame=True, fill=fill, between=gap)
        yield flat._replace(by_frame=True, fill="after bars", between="|")
        yield from (flat._replace(by_frame=True, between="\n", within=gap) for gap in " ,")
        yield from (flat._replace(between=gap) for gap in (None, " ", ",", "\n"))
        yield flat._replace(item=int)


FORMATS = (*formats_of_counts(), *formats_of_marks())


def can_hold(form: InputFormat, rolls: Rolls, rules: Rules) -> bool:
    """There is no mark for -1, or for more pins than a rack has."""
    return not form.marks or all(0 <= pins <= rules.pins for pins in rolls)


def write(form: InputFormat, rolls: Rolls, rules: Rules) -> Any:
    """The game in this format, as a new value that a scorer is free to change.

    >>> write(MARKS, (10, 7, 3, 0), Rules())
    'X 7/ -'
    >>> write(InputFormat(by_frame=True, is_padded=True), (10, 7, 3), Rules())
    [[10, 0], [7, 3]]
    """
    frames = frames_in(form, rolls, rules)
    items: list[Any]
    if not form.by_frame:
        items = [int(one) if form.item is int and one.isdigit() else one for one in chain(*frames)]
    elif form.marks:
        items = list(map(form.within.join, frames))
    else:
        items = [
            form.within.join(map(str, one)) if form.within else form.item(one) for one in frames
        ]
    return items if form.between is None else form.between.join(map(str, items))


def frames_in(form: InputFormat, rolls: Rolls, rules: Rules) -> list[tuple[Any, ...]]:
    """The counts or the marks of each frame, and of the fill balls where the format has them."""
    pieces: list[tuple[Any, ...]] = rules.remembered(own_balls)(rolls)  # All formats share this.
    if form.marks:
        in_marks = rules.remembered(marks_of)
        pieces = [in_marks(balls, form.marks) for balls in pieces]
    *frames, fill = pieces
    miss = form.marks[1] if form.marks else 0

    def padded(balls: tuple[Any, ...], boxes: int = rules.balls) -> tuple[Any, ...]:
        return balls + (miss,) * (boxes - len(balls)) if form.is_padded else balls

    if not frames or (len(frames) < rules.frames and form.fill != "joined"):
        return frames
    *early, last = frames
    early = list(map(padded, early)) if form.is_padded else early
    if form.fill == "joined":
        is_whole = form.pads_the_end and len(frames) == rules.frames
        return [*early, padded(last + fill, rules.reach) if is_whole else last + fill]
    if form.fill == "after bars":
        return [*early, padded(last), (), fill]
    extra = [(one,) for one in fill] if form.fill == "one by one" else [fill] * bool(fill)
    return [*early, padded(last), *(map(padded, extra) if form.pads_the_end else extra)]


def marks_of(balls: Rolls, signs: Signs, rules: Rules) -> tuple[str, ...]:
    """Balls that begin at a fresh rack, as marks."""
    written, at = [], start(rules)
    for pins in balls:
        mark = mark_for(at if pins <= at.standing else start(rules), pins, rules)
        written.append({"X": signs[0], "-": signs[1]}.get(mark, mark))
        at = advance(at, max(0, min(pins, at.standing)))
        at = at if at.rack else start(rules)
    return tuple(written)
