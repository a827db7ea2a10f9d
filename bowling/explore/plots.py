"""Plots. Each takes a matplotlib `Axes`, or makes one, and returns it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import cycle
from math import isnan
from numbers import Real
from statistics import median
from typing import TYPE_CHECKING, Any

from returns.result import Failure
from toolz import groupby

from bowling.core.inputs import is_source
from bowling.core.questions import running_totals
from bowling.core.validation import validate
from bowling.errors.extras import require
from bowling.errors.quoting import brief, is_not, printable
from bowling.explore.counting import Counts
from bowling.explore.odds import Odds, ScoreChance
from bowling.play.game import BowlingGame
from bowling.play.match import Match, Player
from bowling.sheets.header import TOTALS, squashed

if TYPE_CHECKING:
    from matplotlib.axes import Axes
HIGHEST = 3000  # No score is higher, under any rules that people play.
TEN_PIN_TABLE = 301
CHOOSE = (
    "I cannot tell whether these numbers are the scores of games, or a count for each score. "
    "Give Counter(scores) for the first, and a dict from score to count for the second."
)


def plot_scores(scores: Any, ax: "Axes | None" = None, label: str = "") -> "Axes":
    """The share of games with each score.

    Give the scores of some games, a `Counter` of them, or what `final_scores` or
    `games_per_score` gives. Numbers that could be scores as well as counts are refused.
    """
    weights = weights_of(scores)
    total = sum(weights.values())
    shares = [weights.get(score, 0) / total for score in range(max(weights) + 1)]
    ax = axes(ax, "Final score", "Share of games")
    (line,) = ax.plot(shares, label=literal(label))
    ax.fill_between(range(len(shares)), shares, color=line.get_color(), alpha=0.2)
    return with_legend(ax)


def plot_totals(
    game: Match | Player | BowlingGame | Iterable[int], ax: "Axes | None" = None
) -> "Axes":
    """The running total at each settled frame, with a line for each player."""
    if not isinstance(game, Match | Player | BowlingGame):
        expect(is_source(game), game, "a match, a player, a game or its rolls")
        if isinstance(checked := validate(game), Failure):
            raise ValueError(str(checked.failure()))
        game = BowlingGame(checked.unwrap().rolls)
    ax = axes(ax, "Frame", "Running total")
    games = game.players if isinstance(game, Match) else [game]
    styles = styles_of([getattr(one, "name", "") for one in games])
    for one in games:
        totals = running_totals(one.rolls, rules=one.rules).value_or(())
        ax.plot(range(1, len(totals) + 1), totals, "o-", **styles[getattr(one, "name", "")])
    ax.set_xticks(range(1, max(one.rules.frames for one in games) + 1))
    return with_legend(ax)


def plot_odds(odds: Iterable[Odds], ax: "Axes | None" = None) -> "Axes":
    """Each player's chance to win, ball by ball, from `odds_by_ball`."""
    expect(is_source(odds), odds, "a sequence of odds")
    odds = list(odds)
    for one in odds:
        expect(hasattr(one, "win"), one, "a record from odds_by_ball")
    ax = axes(ax, "Balls bowled", "Chance to win")
    by_name = groupby(lambda one: one.name, odds)
    for name, style in styles_of(list(by_name)).items():
        ax.plot([one.ball for one in by_name[name]], [one.win for one in by_name[name]], **style)
    ax.set_ylim(-0.02, 1.02)
    return with_legend(ax)


def expect(is_right: bool, value: object, wanted: str) -> None:
    """A plot has no `Result` in which to return an error, so it raises one."""
    if not is_right:
        raise TypeError(is_not(brief(value), wanted))


def axes(ax: "Axes | None", across: str, up: str) -> "Axes":
    if ax is None:
        require("matplotlib", extra="notebooks")
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=(7, 3), layout="constrained")
    ax.set(xlabel=across, ylabel=up)
    return ax


def styles_of(names: list[str]) -> dict[str, dict[str, Any]]:
    """A label for each player. One who is called Red is drawn in red, and then nobody else is."""
    from matplotlib.colors import TABLEAU_COLORS

    own = {name: f"tab:{name.lower()}" for name in names if f"tab:{name.lower()}" in TABLEAU_COLORS}
    free = cycle([one for one in TABLEAU_COLORS if one not in own.values()] or [None])
    colours = {name: own.get(name) or (next(free) if own else None) for name in names}
    return {name: {"label": literal(name), "color": colours[name]} for name in names}


def with_legend(ax: "Axes") -> "Axes":
    if ax.get_legend_handles_labels()[1]:
        ax.legend()
    return ax


def literal(name: str) -> str:
    """To matplotlib, $ starts a formula, and a leading _ hides a label."""
    shown = printable(name).replace("$", r"\$")
    return f" {shown}" if shown.startswith("_") else shown


LOW_GAME, LONG_TABLE = 20, 100


def weights_of(given: Any) -> Mapping[int, float]:
    """A plot has no `Result` in which to return an error, so this raises one."""
    if not isinstance(given, Mapping) and not is_source(given):
        raise TypeError(is_not(brief(given), "scores, counts or chances"))
    weights = given if isinstance(given, Mapping) else from_sequence(given)
    for score in weights:
        if not isinstance(score, Real) or score % 1 or not 0 <= float(score) <= HIGHEST:
            raise ValueError(is_not(brief(score), "a score"))
    if not any(weights.values()):
        raise ValueError("There are no games to plot.")
    return {int(score): weight for score, weight in weights.items()}


def from_sequence(given: Any) -> Mapping[Any, float]:
    items = list(given)
    if all(isinstance(one, ScoreChance) for one in items):
        return dict(items)
    for one in items:
        if not isinstance(one, Real):
            raise TypeError(is_not(brief(one), "a number"))
    is_a_series = hasattr(given, "value_counts")
    by_place = dict(given.items()) if is_a_series else dict(enumerate(items))
    if isinstance(given, Counts) or (is_a_series and is_by_score(given)):
        return by_place
    numbers = [one for one in items if not isnan(one)] or [0]  # A refused row has no score.
    is_a_table = len(numbers) > LONG_TABLE and median(numbers) < LOW_GAME
    if is_a_table or max(numbers) > HIGHEST or 0 < max(numbers) <= 1:
        return by_place
    if is_a_series and may_be_by_score(given):
        if median(numbers) < LOW_GAME:
            return by_place
        raise ValueError(CHOOSE)
    if median(numbers) < LOW_GAME or (len(items) == TEN_PIN_TABLE and 0 in numbers):
        raise ValueError(CHOOSE)
    return Counter(numbers)


def is_by_score(series: Any) -> bool:
    """As from pandas' `value_counts`, or from `groupby("score").size()`."""
    is_of_scores = squashed(str(series.index.name)) in TOTALS.split()
    return is_of_scores or series.name in ("count", "proportion")


def may_be_by_score(series: Any) -> bool:
    """It is no column of a table, and its index has numbers that could be scores."""
    has_own_numbers = series.index.dtype.kind in "iuf" and getattr(series.index, "step", 0) != 1
    return series.name is None and has_own_numbers and median(series.index) >= LOW_GAME
