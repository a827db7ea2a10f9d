"""In the child: the record of one student's tests."""

import ast
import os
import re
import sys
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from bowling.cli.marking import loading
from bowling.cli.marking.jobs import Job, Record, Trouble
from bowling.cli.marking.paths import files_of_tests
from bowling.cli.marking.rounds import Round, make_properties_steady, run_round
from bowling.cli.marking.tested import module_under_test, ways_to_swap
from bowling.errors.quoting import raised
from bowling.testing.calling.shared_state import remember
from bowling.testing.calling.watch import Watch
from bowling.testing.grading.grade import Grade, grade
from bowling.testing.grading.imagined import imagined_module
from bowling.testing.grading.stand_ins import StandIn
from bowling.testing.grading.swapping import Stage, swap

UNSURE = "I could not call the scorer, and had to guess its shape. Some tests do not fit my guess."


def record_of(job: Job, deadline: float, scratch: Path, save: Callable[[Record], None]) -> Record:
    path = Path(job.submission).resolve()
    if not path.exists():
        raise Trouble(f"There is no file {job.submission}.")
    files = files_of_tests(path) if path.is_dir() else [path]
    if not files:
        raise Trouble("No tests were found.")
    root = path if path.is_dir() else path.parent
    root = root.parent if re.fullmatch("tests?", root.name, re.IGNORECASE) else root
    os.chdir(scratch)
    watch = Watch(limit=job.timeout / 6)
    with watch.watching():
        return as_record(graded(files, root, watch, job.validation))


def graded(files: list[Path], root: Path, watch: Watch, validation: bool) -> Grade:
    """Where the scorer is missing, or cannot be called, its module is imagined."""
    folders = [*map(loading.root_of, files), root, root / "src", *(one.parent for one in files)]
    make_properties_steady()
    loading.make_room(folders)
    stage, tested = Stage(), module_under_test(files)

    errors = run_round(files, root, Round(watch), "--collect-only").errors
    modules = loading.modules_under(*folders)
    ways = [] if errors else ways_to_swap(modules, files, watch)
    for way in ways:
        swap(way, stage, modules)
    is_imagined = tested is not None and not ways
    if tested and is_imagined:
        for module in modules:
            sys.modules.pop(module.__name__, None)
        imagine(tested, files, stage)
        errors = run_round(files, root, Round(watch), "--collect-only").errors
    if errors:
        raise Trouble(f"The tests cannot be collected. {raised(errors[0])}")
    undo = remember(*loading.defined_in(modules)[0].values())

    def run(stand_in: StandIn, decisive: Collection[str]) -> dict[str, str]:
        undo()
        stage.stand_in, stage.games = stand_in, {}
        return run_round(files, root, Round(watch, decisive)).outcomes

    result = grade(run, validation)
    return replace(result, problem=UNSURE) if is_imagined and result.broken else result


def imagine(name: str, files: list[Path], stage: Stage) -> None:
    """Tests that are not Python are left to pytest, which has already said what is wrong."""
    try:
        tests = ast.Module([one for file in files for one in ast.parse(file.read_bytes()).body], [])
    except SyntaxError:
        return
    parts = name.split(".")
    for count in range(len(parts), 0, -1):
        module = imagined_module(".".join(parts[:count]), tests, stage)
        if count < len(parts):
            setattr(module, parts[count], sys.modules[".".join(parts[: count + 1])])
        sys.modules[module.__name__] = module


def as_record(result: Grade) -> Record:
    return {
        "status": "error" if result.problem else "fail" if result.missed else "pass",
        "mark": result.mark,
        "caught": None if result.problem else [mistake.name for mistake in result.caught],
        "missed": None if result.problem else [mistake.name for mistake in result.missed],
        "broken": list(result.broken),
        "message": result.verdict,
        "report": str(result),
    }
