"""One run of pytest over a student's tests, in this process."""

import os
import random
from collections.abc import Collection, Generator, Sequence
from pathlib import Path
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, settings

from bowling.errors.quoting import raised
from bowling.testing.calling.watch import Watch
from bowling.testing.grading.properties import Failed, seeded_and_unshrunk

# The student's own settings and the teacher's plugins must not change a mark.
OPTIONS = ["-c", os.devnull, "-p", "no:cacheprovider", "--capture=sys", "--tb=no", "-W", "ignore"]


class Round:
    """A pytest plugin that keeps the outcome of each test, and what stopped the collection."""

    def __init__(self, watch: Watch, decisive: Collection[str] = ()) -> None:
        self.watch, self.decisive = watch, decisive
        self.outcomes: dict[str, str] = {}
        self.errors: list[BaseException] = []

    def pytest_exception_interact(self, node: Any, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value
            self.errors.append(
                error.__cause__
                if isinstance(error, node.CollectError) and error.__cause__
                else error
            )

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        random.seed(0)
        self.watch.running = item
        try:
            with seeded_and_unshrunk(getattr(item, "obj", None)):
                return (yield)
        finally:
            self.watch.running = None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[Any]) -> Any:
        report = yield
        error = call.excinfo.value if call.excinfo else None
        error = error.__cause__ if isinstance(error, Failed) else error
        if report.failed:
            self.outcomes[item.nodeid] = raised(error) if error else "it failed"
            item.session.shouldstop = item.nodeid in self.decisive
        elif report.passed and report.when == "call":
            self.outcomes.setdefault(item.nodeid, "")
        return report


def run_round(files: Sequence[Path], root: Path, plugin: Round, *more: str) -> Round:
    """The modules stay imported from one round to the next, and so stay swapped."""
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="")
    where = ["--rootdir", str(root), "--confcutdir", str(root)]
    pytest.main([*OPTIONS, *where, *more, *map(str, files)], plugins=[plugin])
    return plugin


def make_properties_steady() -> None:
    """A test takes its settings when it is imported, so this comes first."""
    phases = [Phase.explicit, Phase.generate]
    steady = settings(database=None, deadline=None, derandomize=True, phases=phases)
    settings.register_profile("grading", steady, suppress_health_check=list(HealthCheck))
    settings.load_profile("grading")
