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

HIGHEST = 3000  # No score is higher, under any rules that people play.
LOW_GAME, LONG_TABLE = 20, 100
TEN_PIN_TABLE = 301
CHOOSE = (
    "I cannot tell whether these numbers are the scores of games, or a count for each score. "
    "Give Counter(scores) for the first, and dict(enumerate(counts)) for the second."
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
    if getattr(given, "name", None) in ("count", "proportion"):  # From pandas' value_counts.
        return dict(given.items())
    if isinstance(given, Counts):
        return dict(enumerate(items))
    numbers = [one for one in items if not isnan(one)] or [0]  # A refused row has no score.
    is_a_table = len(numbers) > LONG_TABLE and median(numbers) < LOW_GAME
    if is_a_table or max(numbers) > HIGHEST or 0 < max(numbers) <= 1:
        return dict(enumerate(items))
    if median(numbers) < LOW_GAME or (len(items) == TEN_PIN_TABLE and 0 in numbers):
        raise ValueError(CHOOSE)
    return Counter(numbers)
