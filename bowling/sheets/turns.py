"""The form with a name and one ball on each line, players taking turns.

A log does not say where a game ends, so one lost line could shift every later game unseen.
The turns guard against that: each should be one frame, and they should go round.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Generator, Iterable, Sequence
from itertools import accumulate, dropwhile, groupby, pairwise
from typing import NamedTuple

from returns.result import Success
from toolz import peek, peekn

from bowling.core.position import Position, advance, start
from bowling.core.replay import position_after
from bowling.core.rules import TEN_PIN, Rolls
from bowling.errors import BadSheet, BowlingError
from bowling.notation.likeness import has_marks_somewhere, is_only_marks
from bowling.notation.marks import MISSES, counts, error_at, error_of_mark, pins_for
from bowling.sheets.cells import FRAMES, ball_mark
from bowling.sheets.columns import ColumnRole, indexes_for
from bowling.sheets.record import Entry, RowOutcome, RowOutcomes, refused, scored, tidy
from bowling.sheets.rows import Row

PINS = TEN_PIN.pins
ONE_BALL = {*counts(TEN_PIN), *MISSES, "X", "/"}
TURN = re.compile(
    r"""\s*("(?:[^"]|"")*"|[^,;\t"]*[^\s,;:"])[\s,;:]++"?([^\s,;:"]+)"?[\s,;"]*(?:\#.*)?"""
)
BLANKS = ' \t,;:"'
NOT_A_BALL = BadSheet("This line is not a name and one ball.")
OUT_OF_TURN = "the turns do not go round here, so a line is missing or doubled."
LONGEST_TURN = 4  # A last frame with one line too many. More is a player bowling alone.
DOUBLED = {(PINS,), (PINS, PINS), (0, PINS, PINS), (0, 0, PINS)}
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
            places = frozenset([advance(at, pins)])
            return LoggedGame(self.line_number or number, (*self.rolls, pins), None, places)
        slips = frozenset(advance(at, pins) for pins in at.legal)
        if_one_is_missing = places_after(slips, mark)
        rolls = self.rolls
        error = error_of_mark(rolls, mark, TEN_PIN) if mark else error_at(rolls, BLANK, TEN_PIN)
        return LoggedGame(number, self.rolls, error, slips | if_one_is_missing)

    def with_error(self, number: int, problem: str, after_frame: int | None) -> "LoggedGame":
        """The game with an error, going on after a frame or, with None, lost for good."""
        error = error_at(self.rolls, problem, TEN_PIN)
        game = self if self.error else LoggedGame(number, self.rolls, error)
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
        error = BadSheet(self.error.sentence + lost, rolls=self.rolls)
        return refused(self.line_number, name, error)


class Ball(NamedTuple):
    line_number: int
    name: str
    mark: str | RowOutcome  # Or what becomes of a line that has some other shape.


class Seat(NamedTuple):
    """A player between turns."""

    game: LoggedGame = LoggedGame()
    frames: int = 0  # All that they have bowled, in every game.
    turn_frame: int | None = None  # The frame of their last turn, if that was about one frame.
    may_be_doubled: bool = False  # Could one line too many have made that turn two frames?
    follows: tuple[str, int] = ("", 0)  # Who bowled before that turn, and their `frames` then.


Turn = Generator[RowOutcome, None, Seat]


def ball_on(row: Row, players: Collection[str] = ()) -> Ball:
    """A line with nothing but the name of one of the players has a ball that is blank."""
    if (name := tidy(row.text.strip(BLANKS))) and name in players:
        return Ball(row.number, name, "")
    found = TURN.fullmatch(row.text)
    if found and (name := tidy(found[1].strip('"').replace('""', '"'))):
        return Ball(row.number, name, ball_mark(found[2]))
    return Ball(row.number, "", row.aside or refused(row.number, None, NOT_A_BALL))


def ball_in(row: Row, parts: list[ColumnRole]) -> Ball:
    """For a log whose columns the user has named."""
    names, (ball,) = indexes_for(parts, "name"), indexes_for(parts, "ball")
    name = tidy(" ".join(map(row.cell, names))) or ""
    return Ball(row.number, name, row.aside or ball_mark(row.cell(ball)))


def players_in(sample: Sequence[Row]) -> set[str]:
    """Empty, unless most lines from the first player's on are a name and one ball."""
    balls = [ball_on(row) for row in sample]
    lines = Counter(ball.name for ball in balls if ball.mark in ONE_BALL)
    good = [one for one in balls if one.mark in ONE_BALL and is_a_player(one.name, lines[one.name])]
    names = {ball.name for ball in good}
    log = list(dropwhile(lambda ball: ball.name not in names, balls))
    return names if 2 * len(good) > len(log) and len(good) > 2 else set()


def start_of_log(sample: Sequence[Row], players: set[str]) -> int:
    """Above the log of one player, their name alone is a title. With a delimiter, it is not."""
    rows = (row for row in sample if len(players) > 1 or row.text.strip(" :") not in players)
    return next(row.number for row in rows if ball_on(row, players).name in players)


def is_a_player(name: str, lines: int) -> bool:
    """Is it a name, and not the start of a game? Even 007 is a name, if it keeps coming."""
    if lines > 2 and len(name.split()) == 1 and not has_marks_somewhere(name):
        return True
    return not name.isdigit() and not is_only_marks(" ".join(name.split()[-2:]))


def read_turns(every: Iterable[Ball]) -> RowOutcomes:
    """A record for each game. Where players swap after every ball, there is nothing to check."""
    sample, balls = peekn(20, every)
    by_frames = any(one.name == other.name for one, other in pairwise(b for b in sample if b.name))
    named = accumulate(balls, lambda last, ball: ball._replace(name=ball.name or last.name))
    seats: dict[str, Seat] = defaultdict(Seat)
    before = ""
    for name, lines in groupby(named, key=lambda ball: ball.name):
        first, turn = peek(lines)
        if by_frames:
            seats[name], seats[before] = checked(
                seats[name], seats[before], before, first.line_number
            )
        seats[name] = yield from take_turn(name, seats[name], turn, by_frames)
        before = name
    yield from (seat.game.record(name) for name, seat in seats.items() if seat.game.line_number)


def checked(seat: Seat, previous: Seat, before: str, number: int) -> tuple[Seat, Seat]:
    """The seats of the player who is up and of the one before, with any break in the turns."""
    game, (name, frames_then) = seat.game, seat.follows
    if not game.next_frame:
        game = game.with_error(number, "the turn passed in the middle of a frame.", seat.turn_frame)
    bowled_since = previous.frames - frames_then if name == before and game.next_frame != 1 else 1
    opened_a_match = game.next_frame == 1 and len(previous.game.rolls) == 1
    if bowled_since > 2 or (previous.may_be_doubled and not opened_a_match):  # Either may be wrong.
        game = game.with_error(number, OUT_OF_TURN, None)
        previous = Seat(previous.game.with_error(number, OUT_OF_TURN, None), previous.frames)
    elif bowled_since == 2 and game.next_frame:  # This player's strike was left out.
        game = game.with_error(number, OUT_OF_TURN, game.next_frame)
    return seat._replace(game=game, follows=(before, previous.frames)), previous


def take_turn(name: str, seat: Seat, turn: Iterable[Ball], by_frames: bool) -> Turn:
    """Yield the games that end in this turn, and return the player's seat after it."""
    game, start, count = seat.game, seat.game.next_frame, 0
    ended: LoggedGame | None = None  # It is held back until we know that no stray ball follows it.
    for number, _, mark in turn:
        if not isinstance(mark, str):
            yield mark
            continue
        if game.is_over:
            yield from [ended.record(name)] if ended else []
            ended, game, start = game, LoggedGame(), start or 1
        game, count = game.bowl(number, mark), count + 1
    is_short = by_frames and count <= LONGEST_TURN
    if is_short and ended and start != 1 and len(game.rolls) < 2 and not game.next_frame:
        game = ended.with_error(number, "the game was already over.", FRAMES)
        ended = None
    if is_short and game.is_over and start == FRAMES - 1:
        game = game.with_error(number, OUT_OF_TURN, FRAMES)
    yield from (one.record(name) for one in (ended, game) if one and one.is_over)
    game = LoggedGame() if game.is_over else game
    frames = (game.next_frame - start) % FRAMES if start and game.next_frame else 1
    may_be_doubled = frames == 2 and is_short and game.rolls[-count:] in DOUBLED
    return Seat(
        game, seat.frames + frames, start if is_short else None, may_be_doubled, seat.follows
    )


def places_after(places: Places, mark: str) -> Places:
    """Where a game may stand after this ball: nowhere known, if it may already have ended."""
    if not all(at.legal for at in places):
        return LOST
    return frozenset(advance(at, pins) for at in places if (pins := pins_for(at, mark)) is not None)
