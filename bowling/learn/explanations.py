"""Where each point of a score comes from."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from returns.result import Result

from bowling.core.frames import Rolls, Unfinished, first_frame, split
from bowling.core.scoring import totals
from bowling.core.validation import validate
from bowling.errors import BowlingError
from bowling.notation.parser import parse
from bowling.show.html_card import as_html
from bowling.show.layout import lay_out
from bowling.show.records import Records
from bowling.show.text_card import as_text


class Earning(NamedTuple):
    """One frame: its own balls and those that it borrows. While it waits, it has no points."""

    frame: int
    kind: str
    own: Rolls
    bonus: Rolls
    points: int | None
    total: int | None
    waits_for: str


class Explanation(Records[Earning]):
    """The earnings of a game, shown under its card."""

    def _rolls(self) -> Rolls:
        return sum((frame.own for frame in self), ()) + (self[-1].bonus if self else ())

    def _header(self) -> list[str]:
        return ["Frame", "Kind", "Own pins", "Bonus balls", "Earns", "Total"]

    def _rows(self) -> list[list[str]]:
        return [
            [str(frame), kind, added(own), added(bonus)]
            + ([f"waits for {waits}", ""] if waits else [str(points), str(total)])
            for frame, kind, own, bonus, points, total, waits in self
        ]

    def __str__(self) -> str:
        return as_text([lay_out("", self._rolls())]) + "\n" + super().__str__()

    def _repr_html_(self) -> str:
        return as_html([lay_out("", self._rolls())]) + super()._repr_html_()


def explain(game: str | Iterable[int]) -> Result[Explanation, BowlingError]:
    """What each frame earns, for a line or for rolls, at any stage.

    >>> explain("X 7/").unwrap()[0]
    Earning(frame=1, kind='strike', own=(10,), bonus=(7, 3), points=20, total=20, waits_for='')
    """
    rolls = parse(game) if isinstance(game, str) else validate(getattr(game, "rolls", game))
    return rolls.map(lambda legal: Explanation(earnings(legal)))


def earnings(rolls: Rolls) -> Iterator[Earning]:
    so_far = iter(totals(rolls))
    for number, frame in enumerate(split(rolls), start=1):
        own, rolls = rolls[: frame.size], rolls[frame.size :]
        bonus, kind = getattr(frame, "bonus", ()), type(frame).__name__.lower()
        waits = waiting(own + bonus)
        yield Earning(number, kind, own, bonus, frame.points, next(so_far, None), waits)


def waiting(balls: Rolls) -> str:
    """What a frame lacks. We ask the core how many more balls would settle it."""
    if isinstance(first_frame(balls), Unfinished):
        return "its second ball"
    missing = next(n for n in count() if first_frame(balls + (0,) * n).points is not None)
    return ("", "1 more ball", f"{missing} more balls")[min(missing, 2)]


def added(balls: Rolls) -> str:
    return " + ".join(map(str, balls))
