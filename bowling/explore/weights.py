"""How much each score weighs, from whatever is given to `plot_scores`."""

from collections import Counter
from collections.abc import Mapping
from math import isnan
from numbers import Real
from statistics import median
from typing import Any

from bowling.core.validation import is_source
from bowling.errors.quoting import brief, is_not
from bowling.explore.counting import Counts
from bowling.explore.odds import ScoreChance
from bowling.sheets.header import TOTALS, squashed

HIGHEST = 3000  # No score is higher, under any rules that people play.
LOW_GAME, LONG_TABLE = 20, 100
TEN_PIN_TABLE = 301
CHOOSE = (
    "I cannot tell whether these numbers are the scores of games, or a count for each score. "
    "Give Counter(scores) for the first, and a dict from score to count for the second."
)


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
