"""Hypothesis's entry point, which teaches `st.from_type` our types.

Hypothesis loads this in every program that uses it. So the file is installed outside the package,
as `_bowling_entry_point`, and does nothing until `bowling` has been imported as well. Whichever of
the two is imported second calls `register`.
"""

import sys
from importlib import import_module
from typing import Any

TYPES = ("Strike", "Spare", "Open", "Unfinished", "Rules", "BowlingGame", "Player", "Match")


def register() -> None:
    public_names = getattr(sys.modules.get("bowling"), "__all__", ())
    if not all(name in public_names for name in TYPES):
        return  # We are not imported yet, or that is a student's own bowling.py.
    from hypothesis.strategies import register_type_strategy

    for name in TYPES:
        register_type_strategy(getattr(import_module("bowling"), name), strategy_for)


def strategy_for(kind: type) -> Any:
    """The strategies are imported only when one is asked for."""
    return import_module("bowling.testing.strategies").strategy_for(kind)
