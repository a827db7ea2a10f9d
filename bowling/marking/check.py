"""The one path to a verdict on a scorer: load it, find it, examine it, and explain."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from returns.pipeline import is_successful

from bowling.core.rules import TEN_PIN, Rules
from bowling.marking import MarkingError
from bowling.marking.discovery import Found, find_scorer, why_not_loaded
from bowling.marking.exam import Exam, exam_for
from bowling.marking.findings import run_exam
from bowling.marking.loader import Submission, load_submission, submission_of
from bowling.marking.runner import Scorer, ScorerRun, on_its_own, scorer_of
from bowling.marking.style import objections_to, read_words
from bowling.marking.verdict import (
    Verdict,
    about_a_stop,
    about_other_scorers,
    changed,
    explain,
    printed,
    report_in,
    with_notes,
)
from bowling.testing.answers import NoScore
from bowling.testing.arguments import check_rules
from bowling.testing.calls import ONE_GAME, InMarks, call_of
from bowling.testing.formats import FORMATS, InputFormat
from bowling.watching.console import Console
from bowling.watching.limits import Timer, WorkClock
from bowling.watching.state import nothing

SECONDS = 30


@dataclass(frozen=True)
class Check:
    """What is asked of a scorer, and how it is watched. `seconds` are those of the `clock`."""

    exam: Exam
    validation: bool
    seconds: float
    timer: Timer
    style: tuple[str, ...] = ()
    formats: tuple[InputFormat, ...] = FORMATS
    clock: WorkClock = field(default_factory=WorkClock)
    console: Console = field(default_factory=Console)


class MarkedFile(NamedTuple):
    verdict: Verdict
    file: Path  # The one that was marked.


def check_scorer(
    function: Any, *, validation: bool = False, rules: Rules = TEN_PIN, style: Iterable[str] = ()
) -> Verdict:
    """Try a scorer on some 51,000 games. With `validation`, it must refuse bad games too.

    `style` has the words that it must meet: "recursive", "pure", "functional" or "result".

    >>> found = check_scorer(sum).failure()
    >>> found.mistake, found.mark
    (Mistake(name='only adds up the pins'), 40)
    """
    check_rules(rules)
    console, timer = Console(), Timer(ONE_GAME)
    with console.catching(), timer.timing():  # Our clock starts when other threads have finished.
        check = Check(exam_for(rules), validation, SECONDS, timer, read_words(style))
        work = submission_of(call_of(function, timer))
        work = replace(work, candidates=[]) if isinstance(function, InMarks) else work
        found = find_scorer(work, rules, check.formats, timer).unwrap()
        return with_notes(verdict_on(work, found, check), printed(console))


def assert_scorer(
    function: Any, *, validation: bool = False, rules: Rules = TEN_PIN, style: Iterable[str] = ()
) -> None:
    """`check_scorer` for a test. A `Failure` is true to `assert`, so this raises in its place.

    >>> assert_scorer(sum)
    Traceback (most recent call last):
    AssertionError: This game scores 12, but the scorer gave 11. ...
    """
    __tracebackhide__ = True  # pytest then shows the user's line, and not ours.
    verdict = check_scorer(function, validation=validation, rules=rules, style=style)
    if not is_successful(verdict):
        raise AssertionError(str(replace(verdict.failure(), skills=())))  # So it shows no mark.


def check_files(
    path: Path, name: str, adapter: Path | None, scratch: Path, check: Check
) -> MarkedFile:
    """The verdict on a file or a folder. Where several files have a scorer, the best counts."""
    rules, timer = check.exam.rules, check.timer
    with timer.timing(), check.console.catching():
        with timer.limited_to(check.seconds / 4):
            works, copy = load_submission(path, name, adapter, scratch, timer)
        searches = [(work, find_scorer(work, rules, check.formats, timer)) for work in works]
        scorers = [(work, found.unwrap()) for work, found in searches if is_successful(found)]
        problems = [
            found.failure()
            for work, found in searches
            if is_a_try(work) and not is_successful(found)
        ]
        if not scorers:
            raise MarkingError(" ".join(dict.fromkeys(problems)) or searches[0][1].failure())
        work, found, verdict = best_of(scorers, check)
    if problems and report_in(verdict).mark == 0:  # It may be the starter, beside the real answer.
        raise MarkingError(
            " ".join([*problems, f"{file_of(work, found).name} gets no game right."])
        )
    others = {file_of(*one).name for one in scorers if file_of(*one) != file_of(work, found)}
    notes = [printed(check.console), *map(about_a_stop, works), *about_other_scorers(found)]
    notes += [f"Note: {name} has a scorer too, which does no better." for name in sorted(others)]
    place = getattr(report_in(verdict), "place", None)
    if place and not place.file.startswith(str(file_of(work, found))):
        verdict = changed(verdict, place=None)  # The report still names that line and its file.
    return MarkedFile(with_notes(verdict, *notes), copy.original(file_of(work, found)))


def check_program(program: Scorer, check: Check) -> Verdict:
    """A program in another process needs no loading and no finding."""
    run = ScorerRun(program, check.exam, check.timer, nothing, check.seconds, check.clock)
    return explain(run, run_exam(run, check.validation), objections={})


def best_of(
    scorers: list[tuple[Submission, Found]], check: Check
) -> tuple[Submission, Found, Verdict]:
    verdicts = []
    for left, (work, found) in zip(range(len(scorers), 0, -1), scorers, strict=True):
        verdicts.append((work, found, verdict_on(work, found, check, share_of_time=1 / left)))
        if is_successful(verdicts[-1][2]):
            break
    return max(verdicts, key=lambda one: report_in(one[2]).mark)


def verdict_on(work: Submission, found: Found, check: Check, share_of_time: float = 1) -> Verdict:
    scorer = scorer_of(found.call, work.imports, check.exam.rules, check.timer)
    scorer = on_its_own(scorer) if work.file else scorer
    seconds = share_of_time * (check.seconds - check.clock())
    run = ScorerRun(scorer, check.exam, check.timer, found.undo, seconds)
    with check.timer.limited_to(check.timer.limit):  # A run that meets a hang lowers the limit.
        findings = run_exam(run, check.validation)
        verdict = explain(run, findings, objections_to(run, findings, check.style))
    if run.leak:
        run.undo()
    if lacks_a_name(getattr(report_in(verdict), "actual", None), work):
        raise MarkingError(
            " ".join(why_not_loaded(file, stop) for file, stop in work.load_errors.items())
        )
    return verdict


def lacks_a_name(given: object, work: Submission) -> bool:
    """Did it stop for a name that a failed statement would have set, such as a missing import?"""
    if not isinstance(given, NoScore) or given.raised is not NameError or not work.load_errors:
        return False
    return any(name == "*" or f"'{name}'" in given.what for name in work.unset)


def is_a_try(work: Submission) -> bool:
    return bool(work.candidates or work.scripts or work.load_errors)


def file_of(work: Submission, found: Found) -> Path:
    name = found.call.names[0]
    return work.files.get(name) or work.scripts.get(name) or work.file or Path()
