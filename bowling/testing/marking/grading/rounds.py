"""One run of pytest over a student's tests, in this process."""

import glob
import os
import random
import shlex
import unittest
from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, settings

from bowling.testing.marking.grading.grade import is_a_catch
from bowling.testing.marking.grading.properties import seeded_and_unshrunk, why_it_failed
from bowling.watching.timer import Timer

# The student's own settings and the teacher's plugins must not change a mark.
OPTIONS = ["-c", os.devnull, "-p", "no:cacheprovider", "--capture=sys", "--tb=no", "-W", "ignore"]


@dataclass(eq=False)
class Round:
    """A pytest plugin that keeps the outcome of each test, and what stopped the collection."""

    files: Sequence[Path]
    root: Path
    timer: Timer
    decisive: Collection[str] = ()  # The run ends when one of these tests fails.
    on_collected: Callable[[], object] = lambda: None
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

    def pytest_collection_finish(self) -> None:
        self.on_collected()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        random.seed(0)
        self.timer.running = [item]
        try:
            with seeded_and_unshrunk(getattr(item, "obj", None)):
                return (yield)
        finally:
            self.timer.running = None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[Any]) -> Any:
        report = yield
        if report.failed:
            why = why_it_failed(call.excinfo.value) if call.excinfo else "it failed"
            self.outcomes[item.nodeid] = why
            item.session.shouldstop = item.nodeid in self.decisive and is_a_catch(why)
        elif report.passed and report.when == "call":
            self.outcomes.setdefault(item.nodeid, "")
        return report


def make_properties_steady() -> None:
    """A test takes its settings when it is imported, so this comes first."""
    phases = [Phase.explicit, Phase.generate]
    steady = settings(database=None, deadline=None, derandomize=True, phases=phases)
    settings.register_profile("grading", steady, suppress_health_check=list(HealthCheck))
    settings.load_profile("grading")
