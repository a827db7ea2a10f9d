"""One game of a turn log, under way. A bad ball spoils it, but its end must still be found."""

from typing import NamedTuple

from returns.result import Success

from bowling.core.position import Position, position_after, start
from bowling.core.rules import TEN_PIN, Rolls
from bowling.errors import BadSheet, BowlingError
from bowling.notation.marks import error_at, error_of_mark, pins_for
from bowling.sheets.record import Entry, refused, scored

Places = frozenset[Position]
BLANK = "this ball is blank. Write 0 for a miss."
LOST: Places = frozenset()


class LoggedGame(NamedTuple):
    """`places` is everywhere that the game might stand: one position, until there is an error."""

    line_number: int = 0
    rolls: Rolls = ()
    error: BowlingError | None = None
    places: Places = frozenset([start()])
    unplaced: int = 0  # Balls that came while it was lost.

    @property
    def is_over(self) -> bool:
        return bool(self.places) and not any(at.legal for at in self.places)

    @property
    def next_frame(self) -> int | None:
        """The frame that the next ball begins, if it is sure to begin one."""
        match list({(at.frame, at.ball) for at in self.places}):
            case [(frame, 1)]:
                return frame
        return None

    def bowl(self, number: int, mark: str) -> "LoggedGame":
        """The game after the ball on a line, good or bad."""
        if self.error:
            places = places_after(self.places, mark)
            return self._replace(places=places, unplaced=0 if places else self.unplaced + 1)
        (at,) = self.places
        if (pins := pins_for(at, mark)) is not None:
            places = frozenset([at.after[pins]])
            return LoggedGame(self.line_number or number, (*self.rolls, pins), None, places)
        slips = frozenset(at.after.values())
        if_one_is_missing = places_after(slips, mark)
        error = (
            error_of_mark(self.rolls, mark, TEN_PIN)
            if mark
            else error_at(self.rolls, BLANK, TEN_PIN)
        )
        return LoggedGame(number, self.rolls, error, slips | if_one_is_missing)

    def with_error(self, number: int, problem: str, after_frame: int | None) -> "LoggedGame":
        """The game with an error, going on after a frame or, with None, lost for good."""
        game = (
            self
            if self.error
            else LoggedGame(number, self.rolls, error_at(self.rolls, problem, TEN_PIN))
        )
        if after_frame is None:
            return game._replace(places=LOST)
        at = position_after((0, 0) * after_frame)
        return game._replace(places=frozenset([at]), unplaced=0)

    def record(self, name: str) -> Entry:
        if self.error is None:
            return scored(self.line_number, name, Success(self.rolls), TEN_PIN)
        if self.unplaced <= 2:  # No more than the rest of a frame.
            return refused(self.line_number, name, self.error)
        lost = f" This player's last {self.unplaced:,} balls cannot be placed in a game."
        return refused(
            self.line_number, name, BadSheet(self.error.sentence + lost, rolls=self.rolls)
        )


def places_after(places: Places, mark: str) -> Places:
    """Where a game may stand after this ball: nowhere known, if it may already have ended."""
    if not all(at.legal for at in places):
        return LOST
    return frozenset(at.after[pins] for at in places if (pins := pins_for(at, mark)) is not None)
