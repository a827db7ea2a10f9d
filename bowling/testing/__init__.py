"""Strategies for Hypothesis, and checks of other people's scorers and tests."""

from importlib import import_module
from typing import TYPE_CHECKING

from bowling.errors.extras import require

require("hypothesis", extra="testing")

__all__ = [
    "LAWS",
    "MISTAKES",
    "all_games",
    "assert_scorer",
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
    from bowling.marking.check import assert_scorer, check_scorer
    from bowling.marking.exam import covering_games
    from bowling.marking.running_tests import grade_tests
    from bowling.testing.calls import from_marks
    from bowling.testing.laws import LAWS, law_tests
    from bowling.testing.mistakes import MISTAKES
    from bowling.testing.stateful import state_machine
    from bowling.testing.strategies import (
        all_games,
        frames,
        games,
        illegal_games,
        lines,
        partial_games,
    )
    from bowling.testing.vocabulary import labels
else:
    _HOMES = {
        "LAWS": "testing.laws",
        "MISTAKES": "testing.mistakes",
        "assert_scorer": "marking.check",
        "check_scorer": "marking.check",
        "covering_games": "marking.exam",
        "from_marks": "testing.calls",
        "grade_tests": "marking.running_tests",
        "labels": "testing.vocabulary",
        "law_tests": "testing.laws",
        "state_machine": "testing.stateful",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'bowling.testing' has no attribute {name!r}")
        home = _HOMES.get(name, "testing.strategies")
        return getattr(import_module(f"bowling.{home}"), name)

    def __dir__() -> list[str]:
        return __all__
