"""What a student's tests are testing, and so what a stand-in must replace."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from bowling.cli.marking import loading
from bowling.cli.marking.paths import text_of
from bowling.core.rules import TEN_PIN
from bowling.testing.calling.calls import LAST_NUMBER
from bowling.testing.calling.finding import is_inside, usual_ways, ways_to_score
from bowling.testing.calling.forms import ROLLS
from bowling.testing.calling.shared_state import remember
from bowling.testing.calling.watch import Watch
from bowling.testing.calling.way import Way
from bowling.testing.checking.check import trials_for

PART_OF_THE_TESTS = re.compile("^_|^test|oracle|reference|expected", re.IGNORECASE)


def ways_to_swap(modules: list[ModuleType], files: Sequence[Path], watch: Watch) -> list[Way]:
    """A scorer in a file of tests may be their oracle. It is swapped only if there is no other."""
    apart = [module for module in modules if Path(str(module.__file__)) not in files]
    apart = [one for one in apart if not PART_OF_THE_TESTS.search(one.__name__.split(".")[-1])]
    if ways := ways_in(apart, watch):
        return ways
    ways = ways_in(modules, watch)
    return [way for way in ways if way.call.names[-1] == "score"] or ways


def ways_in(modules: list[ModuleType], watch: Watch) -> list[Way]:
    """Every way that a test may use, with just one for each member that gives the score."""
    things, _ = loading.defined_in(modules)
    names = [name for name in things if not PART_OF_THE_TESTS.search(name)]
    trials = trials_for(things, TEN_PIN, watch, remember(*things.values()))
    with watch.trying():
        ways = [way for way in ways_to_score(trials, names) if way.call.ask != LAST_NUMBER]
        ways.sort(key=trials.count_wrong)
        unfound = set(names) - {way.call.names[0] for way in ways}
        kata = [name for name in unfound if name == "score" or hasattr(things[name], "roll")]
        ways += usual_ways(trials, sorted(kata), ROLLS)
    trials.undo()

    def is_a_helper(way: Way) -> bool:
        return any(is_inside(way, one) for one in ways if one.call.names[0] == way.call.names[0])

    outer = [way for way in reversed(ways) if not is_a_helper(way)]
    return list({(way.call.names[0], way.call.names[-1]): way for way in outer}.values())


def module_under_test(files: Sequence[Path]) -> str | None:
    """The one module that the tests import, besides Python's own and the tools for testing."""
    lines = (re.findall(r"(?m)^\s*(?:from|import)\s+([\w.]+)", text_of(file)) for file in files)
    tools = {*sys.stdlib_module_names, "pytest", "hypothesis", "nose", ""}
    imported = {name for names in lines for name in names if name.split(".")[0] not in tools}
    others = {name for name in imported if name.split(".")[0] != "bowling"} or imported
    return others.pop() if len(others) == 1 else None
