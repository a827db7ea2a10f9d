"""What can go wrong. Errors are values: they come back inside a `Failure`, and are never raised.

Each holds its facts as fields, and `str` puts them in a sentence. No rule of bowling is here.
"""

from dataclasses import dataclass, field
from typing import Any

from bowling.errors.quoting import brief, is_not, point_at


@dataclass(frozen=True, kw_only=True)
class BowlingError:
    """Any of our errors.

    `rolls` are the good balls before the trouble. `player` bowled them, under `rules`.
    """

    rolls: tuple[int, ...] = field(default=(), repr=False, compare=False)
    player: str = field(default="", repr=False, compare=False)
    rules: Any = field(default=None, repr=False, compare=False)

    @property
    def sentence(self) -> str:
        """Where and why, on one line."""
        return "Something is wrong with this game."

    def __str__(self) -> str:
        return f"{self.player}: {self.sentence}" if self.player else self.sentence


@dataclass(frozen=True)
class NotAPinCount(BowlingError):
    """A ball that is no whole number from 0 up. `given` is its repr, which always hashes."""

    frame: int
    ball: int
    given: str
    standing: int

    @property
    def sentence(self) -> str:
        advice = f"Give a whole number from 0 to {self.standing}."
        problem = is_not(self.given, "a count of pins", advice)
        return f"Frame {self.frame}, ball {self.ball}: {problem}"


@dataclass(frozen=True)
class NotEnoughPinsLeft(BowlingError):
    """A ball that knocks down more pins than are standing."""

    frame: int
    ball: int
    pins: int
    standing: int

    @property
    def sentence(self) -> str:
        return (
            f"Frame {self.frame}, ball {self.ball}: {brief(self.pins)} pins cannot fall with only "
            f"{self.standing} standing. This ball can be 0 to {self.standing}."
        )


@dataclass(frozen=True)
class GameComplete(BowlingError):
    """A ball after the end. `frame` and `ball` say where it would have gone."""

    frame: int
    ball: int

    @property
    def sentence(self) -> str:
        return (
            f"Frame {self.frame}, ball {self.ball}: the game was over after ball {self.ball - 1}, "
            "so no more balls can be bowled."
        )


@dataclass(frozen=True)
class GameIncomplete(BowlingError):
    """A game that needs another ball. `so_far` is the total of its settled frames."""

    frame: int
    ball: int
    so_far: int
    best: int

    @property
    def sentence(self) -> str:
        return (
            f"The game is not over: frame {self.frame}, ball {self.ball} is still to come. "
            f"The total so far is {self.so_far}, and the best still possible is {self.best}."
        )


@dataclass(frozen=True)
class NotRolls(BowlingError):
    """Something else in place of the whole sequence of rolls. `given` is its repr."""

    given: str

    @property
    def sentence(self) -> str:
        advice = (
            "Give one number per ball, as in [10, 7, 3]. "
            "For a line of marks such as 'X 7/', use score_line or parse."
        )
        return is_not(self.given, "a sequence of rolls", advice)


@dataclass(frozen=True)
class WithReason(BowlingError):
    """An error whose first field is its sentence."""

    reason: str

    @property
    def sentence(self) -> str:
        return self.reason


@dataclass(frozen=True)
class BadNotation(WithReason):
    """Text that cannot be read as one game. The trouble is at `text[index]`.

    Where the marks are clear but the ball is illegal, `cause` is the error of that ball.
    """

    text: str = ""
    index: int = 0
    frame: int = 1
    ball: int = 1
    cause: BowlingError | None = None

    def __str__(self) -> str:
        return super().__str__() + (point_at(self.text, self.index) if self.text else "")


@dataclass(frozen=True)
class BadPlayers(WithReason):
    """Names that cannot make a match."""


@dataclass(frozen=True)
class BadRules(WithReason):
    """Rules that are impossible or too large, or something else in place of rules."""


@dataclass(frozen=True)
class BadSheet(WithReason):
    """A row of a score sheet, or the whole file, from which no game can be read."""

    whole_file: bool = False


@dataclass(frozen=True)
class WrongTotal(BowlingError):
    """A game whose balls do not add up to the total written beside them."""

    recorded: int
    scored: int

    @property
    def sentence(self) -> str:
        return f"The recorded total is {self.recorded}, but the balls score {self.scored}."


# All that `score` can fail with. A type checker can see that a `match` has a case for each.
ScoreError = NotRolls | BadRules | NotAPinCount | NotEnoughPinsLeft | GameComplete | GameIncomplete
