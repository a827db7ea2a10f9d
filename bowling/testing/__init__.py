"""Strategies for Hypothesis, and checks of other people's scorers and tests."""

from bowling.errors.extras import require

require("hypothesis", extra="testing")

from bowling.testing.calling.adapters import from_marks
from bowling.testing.checking.check import check_scorer
from bowling.testing.drawing.strategies import (
    all_games,
    frames,
    games,
    illegal_games,
    lines,
    partial_games,
)
from bowling.testing.grading.functions import grade_tests
from bowling.testing.laws.checks import LAWS, law_tests
from bowling.testing.mistakes.catalogue import MISTAKES
from bowling.testing.stateful.machine import state_machine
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
