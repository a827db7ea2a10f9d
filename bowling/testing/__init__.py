"""Strategies for Hypothesis, and checks of other people's scorers and tests."""

from bowling.errors.extras import require

require("hypothesis", extra="testing")

from bowling.testing.adapters import from_marks
from bowling.testing.catalogue import MISTAKES
from bowling.testing.check import check_scorer
from bowling.testing.grading import grade_tests
from bowling.testing.law_checks import LAWS, law_tests
from bowling.testing.machine import state_machine
from bowling.testing.strategies import all_games, frames, games, illegal_games, lines, partial_games
from bowling.testing.vocabulary import labels

__all__ = [
    "LAWS",
    "MISTAKES",
    "all_games",
    "check_scorer",
    "frames",
    "from_marks",
    "games",
    "grade_tests",
    "illegal_games",
    "labels",
    "law_tests",
    "lines",
    "partial_games",
    "state_machine",
]
