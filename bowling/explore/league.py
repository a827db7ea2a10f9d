"""A league's table, as a fold over a sheet's games. It needs no pandas."""

from collections.abc import Iterable
from operator import add
from typing import Any, NamedTuple

from bowling.core.frames import split
from bowling.core.replay import with_positions
from bowling.core.rules import Rolls, Rules, Spare, Strike
from bowling.core.values import is_whole
from bowling.errors import BadSheet
from bowling.errors.quoting import brief, is_not
from bowling.sheets.record import Entry, score_of


class Figures(NamedTuple):
    """What is kept for a bowler. All but the high game add up."""

    high: int = 0
    games: int = 0
    pins: int = 0
    errors: int = 0
    frames: int = 0
    strikes: int = 0
    spares: int = 0
    first_balls: int = 0
    clean_games: int = 0


class LeagueRow(NamedTuple):
    """A row of the table. A figure is None where there are no games, or no balls, to give it."""

    name: str | None
    games: int
    average: int | None
    high_game: int | None
    handicap: int | None
    strike_rate: float | None
    spare_rate: float | None
    first_ball_average: float | None
    clean_games: int | None
    errors: int


League = dict[str | None, Figures]  # It grows only with the number of bowlers.


def figures_of(entry: Entry, rules: Rules | None) -> Figures:
    """Without rules we do not look at the frames, which is much quicker."""
    if (score := score_of(entry)) is None:
        return Figures(errors=1)
    if entry.only_total is not None or rules is None:
        return Figures(high=score, games=1, pins=score)
    kinds = [type(frame) for frame in split(entry.rolls, rules.frames, rules)]
    strikes, spares = kinds.count(Strike), kinds.count(Spare)
    first_balls, is_clean = sum(first_balls_of(entry.rolls, rules)), strikes + spares == len(kinds)
    return Figures(score, 1, score, 0, len(kinds), strikes, spares, first_balls, int(is_clean))


def first_balls_of(rolls: Rolls, rules: Rules) -> list[int]:
    return [pins for at, pins in with_positions(rolls, rules) if at.ball == 1]


def combine(one: Figures, other: Figures) -> Figures:
    return Figures(max(one.high, other.high), *map(add, one[1:], other[1:]))


def enter(league: League, entry: Entry, rules: Rules | None = None) -> None:
    """The step of the fold. To copy the league for each game would be slow, so it changes."""
    league[entry.name] = combine(league.get(entry.name, Figures()), figures_of(entry, rules))


def standings(entries: Iterable[Entry], rules: Rules, basis: int, percent: int) -> list[LeagueRow]:
    """The best average first."""
    league: League = {}
    for entry in entries:
        enter(league, entry, rules)
    best_first = sorted(league.items(), key=lambda item: -(share(item[1].pins, item[1].games) or 0))
    return [standing(name, figures, int(basis), int(percent)) for name, figures in best_first]


def standing(name: str | None, figures: Figures, basis: int, percent: int) -> LeagueRow:
    """An average drops its fraction, and so does a handicap, which is never below 0.

    >>> standing("Ann", Figures(high=180, games=2, pins=341), basis=220, percent=80)[:5]
    ('Ann', 2, 170, 180, 40)
    """
    average = figures.pins // figures.games if figures.games else None
    return LeagueRow(
        name=name,
        games=figures.games,
        average=average,
        high_game=figures.high if figures.games else None,
        handicap=None if average is None else max(0, (basis - average) * percent // 100),
        strike_rate=share(figures.strikes, figures.frames),
        spare_rate=share(figures.spares, figures.frames - figures.strikes),
        first_ball_average=share(figures.first_balls, figures.frames),
        clean_games=figures.clean_games if figures.frames else None,
        errors=figures.errors,
    )


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def problem_with_handicap(basis: Any, percent: Any) -> BadSheet | None:
    if not is_whole(basis) or int(basis) < 0:
        return BadSheet(is_not(brief(basis), "a basis: a whole score, such as 220"), True)
    if not is_whole(percent) or not 0 <= int(percent) <= 100:
        return BadSheet(is_not(brief(percent), "a whole percent from 0 to 100"), True)
    return None
