"""What a student's tests are testing, and so what a mutant must replace."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from toolz import unique

from bowling.core.rules import Rules
from bowling.testing.calling.call import ScorerCall
from bowling.testing.marking.files import text_of
from bowling.testing.marking.finding.choosing import calls_of, usual_calls
from bowling.testing.marking.finding.doubts import is_used_by
from bowling.testing.marking.finding.guesses import LAST_NUMBER
from bowling.testing.marking.finding.trials import ONE_TRIAL, Prober
from bowling.testing.marking.importing import file_of
from bowling.testing.marking.submission import Submission, defined_in
from bowling.watching.shared_state import remember
from bowling.watching.timer import Timer

PART_OF_THE_TESTS = re.compile("^_|^test|^conftest|oracle|reference|expected", re.IGNORECASE)


class Tested(NamedTuple):
    call: ScorerCall
    home: ModuleType
    is_right: bool  # On the trial games.


def scorers_under_test(
    modules: list[ModuleType], files: Sequence[Path], rules: Rules, timer: Timer
) -> list[Tested]:
    """A scorer in a file of tests may be their oracle. It is swapped only if there is no other."""
    apart = [module for module in modules if file_of(module) not in files]
    apart = [one for one in apart if not PART_OF_THE_TESTS.search(one.__name__.split(".")[-1])]
    if found := scorers_in(apart, rules, timer):
        return found
    found = scorers_in(modules, rules, timer)
    return [one for one in found if one.call.names[-1] == "score"] or found


def scorers_in(modules: list[ModuleType], rules: Rules, timer: Timer) -> list[Tested]:
    """Every call that a test may make, with just one for each member that gives the score."""
    homes = defined_in(modules)
    namespace = {name: vars(home)[name] for name, home in homes.items()}
    work = Submission(namespace, [name for name in homes if not PART_OF_THE_TESTS.search(name)])
    prober = Prober(rules, timer, remember(*namespace.values()))
    with timer.limited_to(ONE_TRIAL):
        calls = [call for name in work.candidates for call in calls_of(name, work, prober)]
        calls = [call for call in calls if call.ask != LAST_NUMBER]
        calls.sort(key=lambda call: len(prober.wrong_answers(call)))
        scoring = {call.names[0] for call in calls}
        calls += [call for call in usual_calls(work, timer) if call.names[0] not in scoring]

        def is_a_helper(call: ScorerCall) -> bool:
            return any(is_used_by(call, one) for one in calls if one.names[0] == call.names[0])

        outer = unique(
            (call for call in calls if not is_a_helper(call)), key=lambda call: call.name
        )
        found = [Tested(one, homes[one.names[0]], not prober.wrong_answers(one)) for one in outer]
    prober.undo()
    return found


def module_under_test(files: Sequence[Path]) -> str | None:
    """The one module that the tests import, besides Python's own and the tools for testing."""
    lines = (re.findall(r"(?m)^\s*(?:from|import)\s+([\w.]+)", text_of(file)) for file in files)
    tools = {*sys.stdlib_module_names, "pytest", "hypothesis", "nose", ""}
    imported = {name for names in lines for name in names if name.split(".")[0] not in tools}
    others = {name for name in imported if name.split(".")[0] != "bowling"} or imported
    return others.pop() if len(others) == 1 else None
