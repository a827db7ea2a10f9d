"""In the child: the record of one student's tests. pytest collects them, and runs every round."""

import ast
import os
import random
import re
import sys
from collections.abc import Callable, Collection, Generator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, settings

from bowling.cli.marking import loading
from bowling.cli.marking.jobs import Job, Record, Trouble
from bowling.cli.marking.paths import files_of_tests, text_of
from bowling.core.rules import TEN_PIN
from bowling.errors.quoting import raised
from bowling.testing.calling.calls import LAST_NUMBER
from bowling.testing.calling.finding import is_inside, usual_ways, ways_to_score
from bowling.testing.calling.forms import ROLLS
from bowling.testing.calling.shared_state import remember
from bowling.testing.calling.watch import Watch
from bowling.testing.calling.way import Way
from bowling.testing.checking.check import trials_for
from bowling.testing.grading.grade import grade
from bowling.testing.grading.imagined import imagined_module
from bowling.testing.grading.properties import Failed, seeded_and_unshrunk
from bowling.testing.grading.stand_ins import StandIn
from bowling.testing.grading.swapping import Stage, swap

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


def record_of(job: Job, deadline: float, scratch: Path, save: Callable[[Record], None]) -> Record:
    path = Path(job.submission).resolve()
    if not path.exists():
        raise Trouble(f"There is no file {job.submission}.")
    files = files_of_tests(path) if path.is_dir() else [path]
    if not files:
        raise Trouble("No tests were found.")
    root = path if path.is_dir() else path.parent
    root = root.parent if re.fullmatch("tests?", root.name, re.IGNORECASE) else root
    folders = [*(file.parent for file in files), root, root / "src", loading.root_of(files[0])]
    watch, stage = Watch(limit=job.timeout / 6), Stage()

    def run_pytest(plugin: Round, *more: str) -> Round:
        where = ["--rootdir", str(root), "--confcutdir", str(root)]
        pytest.main([*OPTIONS, *where, *more, *map(str, files)], plugins=[plugin])
        return plugin

    prepare(folders, scratch)
    with watch.watching():
        collect(lambda: run_pytest(Round(watch), "--collect-only").errors, files, stage)
        modules = loading.modules_under(*folders)
        for way in ways_to_swap(modules, watch):
            swap(way, stage, modules)
        undo = remember(*loading.defined_in(modules)[0].values())

        def run(stand_in: StandIn, decisive: Collection[str]) -> dict[str, str]:
            undo()
            stage.stand_in, stage.games = stand_in, {}
            return run_pytest(Round(watch, decisive)).outcomes

        result = grade(run, job.validation)
    return {
        "status": "error" if result.problem else "fail" if result.missed else "pass",
        "mark": result.mark,
        "caught": None if result.problem else [mistake.name for mistake in result.caught],
        "missed": None if result.problem else [mistake.name for mistake in result.missed],
        "broken": list(result.broken),
        "message": result.verdict,
        "report": str(result),
    }


def prepare(folders: list[Path], scratch: Path) -> None:
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="")
    phases = [Phase.explicit, Phase.generate]
    quick = settings(database=None, deadline=None, derandomize=True, phases=phases)
    settings.register_profile("grading", quick, suppress_health_check=list(HealthCheck))
    settings.load_profile("grading")
    assert not TEN_PIN.problem  # Asked now, while its code can still be imported.
    loading.make_room(folders)
    os.chdir(scratch)


def collect(
    errors_of_a_run: Callable[[], list[BaseException]], files: list[Path], stage: Stage
) -> None:
    """Import the tests. If the one module that they test is missing, it is imagined."""
    match errors := errors_of_a_run():
        case [ImportError(name=str(name)), *_] if is_their_scorer(name, files):
            tests = ast.parse("\n".join(map(text_of, files)))
            sys.modules[name] = imagined_module(name, tests, stage)
            errors = errors_of_a_run()
    if errors:
        raise Trouble(f"The tests cannot be collected. {raised(errors[0])}")


def is_their_scorer(name: str, files: list[Path]) -> bool:
    """Is a missing module the only one that the tests import, besides Python's and ours?"""
    lines = (re.findall(r"(?m)^\s*(?:from|import)\s+(\w+)", text_of(file)) for file in files)
    imported = {module for modules in lines for module in modules}
    return imported - set(sys.stdlib_module_names) - {"pytest", "hypothesis"} - (
        {"bowling"} - {name}
    ) == {name}


def ways_to_swap(modules: list[ModuleType], watch: Watch) -> list[Way]:
    """Every way in that a test may use. The members of a class are swapped only once."""
    things, _ = loading.defined_in(modules)
    names = [name for name in things if not re.match("_|test", name, re.IGNORECASE)]
    undo = remember(*things.values())
    trials = trials_for(things, TEN_PIN, watch, undo)
    with watch.trying():
        ways = [way for way in ways_to_score(trials, names) if way.call.ask != LAST_NUMBER]
        ways.sort(key=trials.count_wrong)
    undo()
    kata = [name for name in names if name == "score" or hasattr(things[name], "roll")]
    scoring = {way.call.names[0] for way in ways}
    ways += [way for way in usual_ways(trials, kata, ROLLS) if way.call.names[0] not in scoring]
    outer = [
        way
        for way in ways
        if not any(
            is_inside(way, other) and way.call.names[0] == other.call.names[0] for other in ways
        )
    ]
    return list({(way.call.names[0], way.call.names[-1]): way for way in reversed(outer)}.values())
