"""Strategies for Hypothesis, and checks of other people's scorers and tests."""

from importlib import import_module
from typing import TYPE_CHECKING

from bowling.earlier.moved import keep_old_names
from bowling.errors.extras import require

require("hypothesis", extra="testing")
keep_old_names("bowling.testing")

__all__ = [
    "LAWS",
    "MISTAKES",
    "all_games",
    "check_scorer",
    "covering_games",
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

# Hypothesis is slow to import, and marking a scorer does not need it.
# So each name is imported when it is first used.
if TYPE_CHECKING:
    from bowling.testing.calling.usual import from_marks
    from bowling.testing.drawing.strategies import (
        all_games,
        frames,
        games,
        illegal_games,
        lines,
        partial_games,
    )
    from bowling.testing.laws.checks import LAWS, law_tests
    from bowling.testing.marking.checking import check_scorer
    from bowling.testing.marking.examining.exam import covering_games
    from bowling.testing.marking.grading.functions import grade_tests
    from bowling.testing.mistakes.catalogue import MISTAKES
    from bowling.testing.stateful.machine import state_machine
    from bowling.testing.vocabulary import labels
else:
    _HOMES = {
        "LAWS": "laws.checks",
        "MISTAKES": "mistakes.catalogue",
        "check_scorer": "marking.checking",
        "covering_games": "marking.examining.exam",
        "from_marks": "calling.usual",
        "grade_tests": "marking.grading.functions",
        "labels": "vocabulary",
        "law_tests": "laws.checks",
        "state_machine": "stateful.machine",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'bowling.testing' has no attribute {name!r}")
        home = _HOMES.get(name, "drawing.strategies")
        return getattr(import_module(f"bowling.testing.{home}"), name)

    def __dir__() -> list[str]:
        return __all__
