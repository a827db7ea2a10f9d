"""Strategies for Hypothesis, and checks of other people's scorers and tests."""

from bowling.errors.extras import require

require("hypothesis", extra="testing")

from bowling.testing.adapters import from_marks
from bowling.testing.catalogue import MISTAKES
from bowling.testing.check import check_scorer
from bowling.testing.grading import grade_tests
from bowling.testing.strategies import frames, games, illegal_games, lines, partial_games

__all__ = [
    "MISTAKES",
    "check_scorer",
    "frames",
    "from_marks",
    "games",
    "grade_tests",
    "illegal_games",
    "lines",
    "partial_games",
]
