"""Where each point of a score comes from."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from returns.result import Result

from bowling.core.frames import split
from bowling.core.rules import Frame, Open, Rolls, Rules, Unfinished
from bowling.core.scoring import add_up
from bowling.core.validation import validate
from bowling.errors import BowlingError
from bowling.notation.parser import read_written
from bowling.notation.writer import Written
from bowling.play.game import Bowled, written
from bowling.show.card import as_html, as_text
from bowling.show.layout import lay_out
from bowling.show.records import Records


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

    @cached_property
    def _game(self) -> Written:
        """Plain ten-pin, unless `explain` has set the game with its rules, fouls and splits."""
        return Written(sum((frame.own for frame in self), ()) + (self[-1].bonus if self else ()))

    def _header(self) -> list[str]:
        return ["Frame", "Kind", "Own pins", "Bonus balls", "Earns", "Total"]

    def _rows(self) -> list[list[str]]:
        return [
            [str(frame), kind, added(own), added(bonus)]
            + (
                [f"waits for {waits}", ""]
                if waits
                else [str(points), "" if total is None else str(total)]
            )
            for frame, kind, own, bonus, points, total, waits in self
        ]

    def __str__(self) -> str:
        return as_text([lay_out(self._game)]) + "\n" + super().__str__()

    def _repr_html_(self) -> str:
        return as_html([lay_out(self._game)]) + super()._repr_html_()


def explain(
    game: str | Iterable[int] | Bowled, *, rules: Rules | None = None
) -> Result[Explanation, BowlingError]:
    """What each frame earns, for a line or for rolls, at any stage.

    The rules are ten-pin unless they are given. A `BowlingGame` or a `Player` has its own.

    >>> explain("X 7/").unwrap()[0]
    Earning(frame=1, kind='strike', own=(10,), bonus=(7, 3), points=20, total=20, waits_for='')
    """
    rolls: Any = getattr(game, "rolls", game)
    sheet = written(game) if isinstance(game, Bowled) else Written(rolls)
    if rules is not None:
        sheet = sheet._replace(rules=rules)
    if isinstance(game, str):
        return read_written(game, sheet.rules).map(explanation_of)
    checked = validate(sheet.rolls, sheet.rules)
    return checked.map(lambda legal: explanation_of(sheet._replace(rolls=legal.rolls)))


def explanation_of(game: Written) -> Explanation:
    explanation = Explanation(earnings(game))
    explanation._game = game
    return explanation


def earnings(sheet: Written) -> Iterator[Earning]:
    frames = split(sheet.rolls, sheet.rules.frames, sheet.rules)
    totals = iter(add_up(frames))
    for number, frame in enumerate(frames, start=1):
        total, lacks = next(totals, None), what_it_lacks(frame)
        yield Earning(number, kind_of(frame), frame.balls, frame.bonus, frame.points, total, lacks)


def kind_of(frame: Frame) -> str:
    """A rack that the third ball clears is no spare, but nor are any pins left open."""
    is_cleared = isinstance(frame, Open) and frame.pins_left == 0
    return "cleared" if is_cleared else type(frame).__name__.lower()


def what_it_lacks(frame: Frame) -> str:
    if isinstance(frame, Unfinished):
        return "its second ball" if frame.size == 1 else "its third ball"
    if frame.waits_for == 1:
        return "1 more ball"
    return f"{frame.waits_for} more balls" if frame.waits_for else ""


def added(balls: Rolls) -> str:
    return " + ".join(map(str, balls))
