"""From a student's files of tests to a grade."""

import re
import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from bowling.core.rules import Rules
from bowling.testing.calling.answers import no_score
from bowling.testing.marking.files import copy_for, files_of_tests, root_of
from bowling.testing.marking.finding.not_found import what_and_where, why_not_loaded
from bowling.testing.marking.grading.fake_module import install_fake_module
from bowling.testing.marking.grading.grade import Grade, grade
from bowling.testing.marking.grading.rounds import Round, make_properties_steady
from bowling.testing.marking.grading.stand_ins import Mutant
from bowling.testing.marking.grading.swapping import Stage, swap
from bowling.testing.marking.grading.tested import module_under_test, scorers_under_test
from bowling.testing.marking.importing import Importer, file_of
from bowling.testing.marking.submission import imported_by
from bowling.testing.marking.trouble import MarkingError
from bowling.watching.call_graph import reachable
from bowling.watching.console import Console
from bowling.watching.shared_state import remember
from bowling.watching.timer import Timer

UNSURE = "I could not call the scorer, and had to guess its shape. Some tests do not fit my guess."


def grade_files(path: Path, rules: Rules, validation: bool, scratch: Path, timer: Timer) -> Grade:
    files = files_of_tests(path) if path.is_dir() else [path]
    if not files:
        raise MarkingError("No tests were found.")
    root = path if path.is_dir() else path.parent
    root = root.parent if re.fullmatch("tests?", root.name, re.IGNORECASE) else root
    copy = copy_for(path, [root, *map(root_of, files)], scratch)
    files, root = list(map(copy.of, files)), copy.of(root)
    importer = Importer(copy.root, timer)
    make_properties_steady()
    importer.take_over([*map(root_of, files), root, root / "src", *(one.parent for one in files)])
    with timer.timing(), Console().catching():
        return grade_tests_in(files, root, importer, rules, validation)


def grade_tests_in(
    files: list[Path], root: Path, importer: Importer, rules: Rules, validation: bool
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

    def run(mutant: Mutant, decisive: Collection[str]) -> dict[str, str]:
        undo()
        forget_the_tests()
        stage.mutant, stage.games = mutant, {}
        return Round(files, root, timer, decisive, swap_what_is_new).run().outcomes

    result = grade(run, validation, rules, any(one.is_right for one in scorers))
    return replace(result, problem=UNSURE) if fake and result.broken else result
