"""From a student's files of tests to a grade. pytest runs them in this process, once a round."""

import glob
import inspect
import os
import random
import re
import shlex
import sys
import unittest
from collections.abc import Callable, Collection, Generator, Sequence, Sized
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, settings
from toolz import unique

from bowling.core.rules import Rules
from bowling.marking import MarkingError
from bowling.marking.candidates import LAST_NUMBER
from bowling.marking.discovery import (
    calls_of,
    is_used_by,
    usual_calls,
    what_and_where,
    why_not_loaded,
)
from bowling.marking.exam import UNDER_GRADING
from bowling.marking.files import copy_for, files_of_tests, root_of, text_of
from bowling.marking.grading import Grade, Skipped, grade, is_a_catch
from bowling.marking.loader import Importer, Submission, defined_in, file_of, imported_by
from bowling.marking.mutants import Mutant
from bowling.marking.patching import Stage, install_fake_module, swap
from bowling.marking.replays import Example, drawing_once
from bowling.marking.running_tests import noting_a_return, seeded_and_unshrunk, why_it_failed
from bowling.marking.trials import ONE_TRIAL, Prober
from bowling.testing.answers import no_score
from bowling.testing.calls import ScorerCall
from bowling.testing.mistakes import Mistake
from bowling.watching.console import Console
from bowling.watching.inspection import reachable
from bowling.watching.limits import Timer
from bowling.watching.state import remember

UNSURE = "I could not call the scorer, and had to guess its shape. Some tests do not fit my guess."
LOST = "A test makes a game in a way that I cannot follow, so I do not know which balls it has."
# The student's own settings and the teacher's plugins must not change a mark.
OPTIONS = ["-c", os.devnull, "-p", "no:cacheprovider", "--capture=sys", "--tb=no", "-W", "ignore"]
# This part of pytest collects all the garbage several times, at the end of each round.
OPTIONS += ["-p", "no:unraisableexception"]
PART_OF_THE_TESTS = re.compile("^_|^test|^conftest|oracle|reference|expected", re.IGNORECASE)


def grade_files(
    path: Path, rules: Rules, validation: bool, scratch: Path, timer: Timer, by_test: bool = False
) -> Grade:
    files = files_of_tests(path) if path.is_dir() else [path]
    if not files:
        raise MarkingError("No tests were found.")
    root = path if path.is_dir() else path.parent
    root = root.parent if re.fullmatch("tests?", root.name, re.IGNORECASE) else root
    copy = copy_for(path, [root, *map(root_of, files)], scratch)
    files, root = list(map(copy.of, files)), copy.of(root)
    importer = Importer(copy.root, timer)
    make_properties_steady()
    os.environ[UNDER_GRADING] = "1"
    importer.take_over([*map(root_of, files), root, root / "src", *(one.parent for one in files)])
    with timer.timing(), Console().catching():
        return grade_tests_in(files, root, importer, rules, validation, by_test)


def grade_tests_in(
    files: list[Path], root: Path, importer: Importer, rules: Rules, validation: bool, by_test: bool
) -> Grade:
    """Where the scorer is missing, or cannot be called, a fake module takes its place."""
    stage, timer = Stage(Mutant(rules=rules)), importer.timer
    errors = Round(files, root, timer).run("--collect-only").errors
    modules = importer.modules()
    scorers = [] if errors else scorers_under_test(modules, files, rules, timer)
    kept = reachable(
        [one.home for one in scorers if file_of(one.home) not in files],
        lambda module: imported_by(module, modules),
    )
    fake = None if scorers else module_under_test(files)

    def forget_the_tests() -> None:
        """Each round imports them anew. So it gets new iterators, and no state of the last."""
        for module in importer.modules():
            is_a_package = hasattr(module, "__path__") and not fake
            if module not in kept and not is_a_package:
                sys.modules.pop(module.__name__, None)

    swapped: list[object] = []

    def swap_what_is_new() -> None:
        for call, home, _ in scorers:
            now = sys.modules.get(home.__name__)
            if now and (call, now) not in swapped:
                swapped.append((call, now))
                swap(call, getattr(now, call.names[0]), stage, importer.modules())

    if fake:
        forget_the_tests()
        install_fake_module(fake, files, stage)
        errors = Round(files, root, timer).run("--collect-only").errors
    if errors:
        reasons = [why_not_loaded(file, stop) for file, stop in importer.load_errors.items()]
        problem = f"The tests cannot be collected: that {what_and_where(no_score(errors[0]))}"
        raise MarkingError(" ".join([problem, *reasons]))
    swap_what_is_new()
    undo = remember(*(value for one in scorers for value in one.call.namespace.values()))
    returning: dict[str, None] = {}
    recordings: dict[str, list[Example]] = {}

    def run(mutant: Mutant, decisive: Collection[str]) -> dict[str, str]:
        undo()
        forget_the_tests()
        stage.mutant, stage.games = mutant, {}
        mutant.asked.clear()
        return (
            Round(
                files, root, timer, decisive, swap_what_is_new, returning, recordings, mutant.asked
            )
            .run()
            .outcomes
        )

    result = grade(run, validation, rules, any(one.is_right for one in scorers), by_test)
    why = UNSURE if fake and result.broken else LOST if stage.has_lost_a_game else result.problem
    catches = by_function(result, len(files) > 1)
    return replace(result, problem=why, catches=catches, returning=tuple(returning))


def by_function(result: Grade, with_the_file: bool) -> tuple[tuple[str, tuple[Mistake, ...]], ...]:
    """pytest calls a test "file::Class::function[case]". The cases of a function count as one."""
    found: dict[str, set[Mistake]] = {}
    for test, caught in result.catches:
        parts = test.partition("[")[0].split("::")
        found.setdefault(".".join(parts if with_the_file else parts[1:]), set()).update(caught)
    return tuple(
        (name, tuple(filter(its.__contains__, result.caught))) for name, its in found.items()
    )


@dataclass(eq=False)
class Round:
    """A pytest plugin that keeps the outcome of each test, and what stopped the collection."""

    files: Sequence[Path]
    root: Path
    timer: Timer
    decisive: Collection[str] = ()  # The run ends when one of these tests fails.
    on_collected: Callable[[], object] = lambda: None
    returning: dict[str, None] = field(default_factory=dict)  # The tests that return a value.
    recordings: dict[str, list[Example]] = field(default_factory=dict)  # Shared by all rounds.
    asked: Sized = ()  # All that the scorer of this round has been asked.
    outcomes: dict[str, str] = field(default_factory=dict)
    errors: list[BaseException] = field(default_factory=list)

    def run(self, *options: str) -> "Round":
        """pytest takes a [ in a path for the start of a parameter. So we give it only "."."""
        os.chdir(self.root)
        os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="")
        names = shlex.join(glob.escape(file.name) for file in self.files)
        where = ["--rootdir=.", "--confcutdir=.", "-o", f"python_files={names}", "."]
        run_pytest = pytest.main
        with patch.object(unittest, "main"), patch.object(pytest, "main"):  # A file may call these.
            run_pytest([*OPTIONS, *options, *where], plugins=[self])
        return self

    def pytest_ignore_collect(self, collection_path: Path) -> bool:
        return not any(file.is_relative_to(collection_path) for file in self.files)

    @pytest.hookimpl(wrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, None, None]:
        try:
            return (yield)
        except Exception as error:
            self.errors.append(error.__cause__ or error)
            raise

    def pytest_exception_interact(self, node: Any, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value
            is_pytests = type(error).__module__.startswith("_pytest")
            self.errors.append(error.__cause__ if is_pytests and error.__cause__ else error)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.outcomes[report.nodeid] = Skipped("skipped")

    def pytest_collection_finish(self) -> None:
        self.on_collected()
        if len(self.asked):  # A file used scores as it was imported, perhaps for a strategy.
            self.recordings = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        test, note = getattr(item, "obj", None), partial(self.returning.setdefault, item.nodeid)
        if isinstance(item, pytest.Function) and not inspect.iscoroutinefunction(test):
            recording = self.recordings.setdefault(item.nodeid, [])
            item.obj = noting_a_return(drawing_once(test, recording, self.asked), note)
        random.seed(0)
        self.timer.running = [item]
        try:
            with seeded_and_unshrunk(test, note):
                return (yield)
        finally:
            self.timer.running = None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[Any]) -> Any:
        report = yield
        if report.failed:
            why = why_it_failed(call.excinfo.value) if call.excinfo else "it failed"
            self.outcomes[item.nodeid] = why
            item.session.shouldfail = item.nodeid in self.decisive and is_a_catch(why)
        elif report.skipped:
            self.outcomes.setdefault(item.nodeid, Skipped("skipped"))
        elif report.passed and report.when == "call":
            self.outcomes.setdefault(item.nodeid, "")
        return report


def make_properties_steady() -> None:
    """A test takes its settings when it is imported, so this comes first."""
    phases = [Phase.explicit, Phase.generate]
    steady = settings(database=None, deadline=None, derandomize=True, phases=phases)
    settings.register_profile("grading", steady, suppress_health_check=list(HealthCheck))
    settings.load_profile("grading")


class Tested(NamedTuple):
    call: ScorerCall
    home: ModuleType
    is_right: bool  # It scores all the trial games rightly.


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
