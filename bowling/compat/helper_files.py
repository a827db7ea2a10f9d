"""Notebooks of the first release import `checks` and `other_games` from files beside them.

Where those files are gone, this module answers to their names, so saved notebooks still run.
"""

import sys
from collections.abc import Callable, Iterable
from importlib.machinery import ModuleSpec, SourceFileLoader
from typing import Any

from bowling.core.rules import TEN_PIN, Rolls, Rules, first_frame
from bowling.core.variants import CANDLEPIN, CURRENT_FRAME, NO_TAP
from bowling.course.contents import check

__all__ = ["OLD_HELPERS", "check", "survives"]

OLD_HELPERS = ("checks.py", "property_checks.py", "other_games.py")  # They are nobody's work.


class HelperFiles:
    """Python asks this last, so a real file of such a name comes first."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_ours = name in ("checks", "other_games")
        return ModuleSpec(name, SourceFileLoader(name, __file__)) if is_ours else None


def offer_helper_files() -> None:
    if HelperFiles not in sys.meta_path:
        sys.meta_path.append(HelperFiles)


def survives(holds: Callable[..., Any], rules: Iterable[Callable[..., Any]]) -> None:
    """Print, for each rule of one frame, whether a property holds for some games of that rule."""
    for rule in rules:
        print(f"{rule.__name__}: {verdict(holds, rule)}")


def size_and_points(rolls: Rolls, rules: Rules) -> tuple[int, int | None]:
    frame = first_frame(rolls, rules)
    return frame.size, frame.points


def verdict(holds: Callable[..., Any], rule: Callable[..., Any]) -> str:
    from bowling.course.games import bowled_games, starts

    if rule((0, 0, 0)) is ...:
        return "not attempted yet"
    for rules in (TEN_PIN, CURRENT_FRAME, NO_TAP, CANDLEPIN):
        if all(rule(rolls) == size_and_points(rolls, rules) for rolls in starts(3, rules)):
            answers = {rolls: holds(rule, rolls) for rolls in bowled_games(rules)}
            if ... in answers.values():
                return "not attempted yet"
            broken = [rolls for rolls, answer in answers.items() if not answer]
            return f"broken by {min(broken, key=sum)}" if broken else "survives"
    return "this is none of the four rules, so I have no games to try"
