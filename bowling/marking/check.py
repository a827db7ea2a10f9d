"""The one path to a verdict on a scorer: find it, examine it, and explain."""

import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from returns.pipeline import is_successful

from bowling.core.rules import TEN_PIN, Rules
from bowling.marking import MarkingError
from bowling.marking.discovery import BY_ADAPTER, Found, find_scorers, why_not_loaded
from bowling.marking.exam import Exam, exam_for
from bowling.marking.findings import Findings, run_exam
from bowling.marking.loader import Submission, submission_of
from bowling.marking.runner import Scorer, ScorerRun, on_its_own, scorer_of
from bowling.marking.style import judge_style, read_words
from bowling.marking.verdict import (
    FalseFailure,
    Verdict,
    about_no_return,
    about_the_sequence,
    changed,
    explain,
    printed,
    report_in,
    with_notes,
)
from bowling.testing.answers import NoScore, has_hung
from bowling.testing.arguments import check_rules
from bowling.testing.calls import SECONDS_FOR_A_GAME, InMarks, ScorerCall, call_of, no_scorer
from bowling.testing.formats import FORMATS, InputFormat
from bowling.testing.sequences import cannot_tell_them_apart, for_its_sequence
from bowling.watching.console import Console
from bowling.watching.limits import Timer, WorkClock
from bowling.watching.state import nothing

SECONDS = 30
SOME_WRONG_GAMES = 20
GUESSED = (
    "Note: I had to guess how it wants a game to be written. "
    "If it expects another way, it may be right."
)


@dataclass(frozen=True)
class Check:
    """What is asked of a scorer, and how it is watched. `seconds` are those of the `clock`."""

    exam: Exam
    validation: bool
    seconds: float
    timer: Timer
    style: tuple[str, ...] = ()
    style_cap: int = 100  # The highest mark of a scorer that lacks a word of style.
    formats: tuple[InputFormat, ...] = FORMATS
    clock: WorkClock = field(default_factory=WorkClock)
    console: Console = field(default_factory=Console)


def check_scorer(
    function: Any, *, validation: bool = False, rules: Rules = TEN_PIN, style: Iterable[str] = ()
) -> Verdict:
    """Try a scorer on some 51,000 games. With `validation`, it must refuse bad games too.

    A verdict that is a `Failure` is false.
    `style` has the words that it must meet: "recursive", "pure", "functional" or "result".

    >>> found = check_scorer(sum).failure()
    >>> found.mistake, found.mark
    (Mistake(name='only adds up the pins'), 40)
    """
    check_rules(rules)
    console, timer = Console(), Timer(SECONDS_FOR_A_GAME)
    with console.catching(), timer.timing():  # Our clock starts when other threads have finished.
        check = Check(exam_for(rules), validation, SECONDS, timer, read_words(style))
        work = submission_of(call_of(function, timer))
        work = replace(work, candidates=[]) if isinstance(function, InMarks) else work
        found = find_scorers(work, rules, check.formats, timer).unwrap()[0]
        is_unknown_class = inspect.isclass(function) and found.call is work.given_call
        if is_unknown_class and not hasattr(function, "roll"):
            raise no_scorer(function)
        verdict = verdict_on(work, found, check)
        verdict = with_notes(verdict, printed(console), about_no_return(verdict))
        return verdict.lash(FalseFailure)


def assert_scorer(
    function: Any, *, validation: bool = False, rules: Rules = TEN_PIN, style: Iterable[str] = ()
) -> None:
    """`check_scorer` for a test. It raises an `AssertionError` with the whole diagnosis.

    >>> assert_scorer(sum)
    Traceback (most recent call last):
    AssertionError: This game scores 12, but the scorer gave 11. ...
    """
    __tracebackhide__ = True  # pytest then shows the user's line, and not ours.
    verdict = check_scorer(function, validation=validation, rules=rules, style=style)
    if not is_successful(verdict):
        raise AssertionError(str(replace(verdict.failure(), skills=())))  # So it shows no mark.


def check_program(program: Scorer, check: Check) -> Verdict:
    """A program in another process needs no loading and no finding."""
    run = ScorerRun(program, check.exam, check.timer, nothing, check.seconds, check.clock)
    return explain(run, run_exam(run, check.validation), objections={})


def verdict_on(work: Submission, found: Found, check: Check) -> Verdict:
    def run_of(call: ScorerCall) -> ScorerRun:
        scorer = scorer_of(call, work.imports, check.exam.rules, check.timer)
        scorer = on_its_own(scorer) if work.file else scorer
        seconds = check.seconds - check.clock()
        return ScorerRun(scorer, check.exam, check.timer, found.undo, seconds)

    with check.timer.limited_to(check.timer.limit):  # A run that meets a hang lowers the limit.
        run = run_of(found.call)
        findings = run_exam(run, check.validation)
        call = after_both_sequences(found, findings, run_of)
        if call.sequence is not found.call.sequence:
            run = run_of(call)
            findings = run_exam(run, check.validation)
        blame_no_student_for_the_adapter(found, findings)
        objections, note = judge_style(run, findings, check.style)
        verdict = with_notes(explain(run, findings, objections), note, about_the_sequence(call))
        doubts = [] if work.named and work.file else doubts_about(found, findings, run_of)
    if any(objections.values()) and report_in(verdict).mark > check.style_cap:
        capped = f"Note: without every word of style, the mark is at most {check.style_cap}."
        verdict = with_notes(changed(verdict, mark=check.style_cap), capped)
    is_a_notation = call.format.marks or call.format.by_frame or call.format.is_padded
    has_failed = findings.wrong or findings.accepted
    if is_a_notation and has_failed and (work.candidates or work.scripts):
        doubts.append(GUESSED)
    if doubts:
        verdict = with_notes(changed(verdict, rests_on_a_guess=True), *doubts)
    if run.leak:
        run.undo()
    if lacks_a_name(getattr(report_in(verdict), "actual", None), work):
        raise MarkingError(
            " ".join(why_not_loaded(file, stop) for file, stop in work.load_errors.items())
        )
    return verdict


def doubts_about(
    found: Found, findings: Findings, run_of: Callable[[ScorerCall], ScorerRun]
) -> list[str]:
    """A note for each other call that may be the real answer, beside a draft that we marked."""
    own, wrong = found.call.name, [rolls for rolls, _ in findings.wrong[:SOME_WRONG_GAMES]]
    notes = {one.name: f"gives other scores than {own}" for one in found.rivals}
    for other in found.others if wrong else ():
        run = run_of(other)
        with Console().catching(), suppress(MarkingError), run.clean_slate():
            if other.name != own and run.first_wrong([*wrong, *run.exam.random]) is None:
                notes[other.name] = f"is right where {own} is wrong"
    return [f"Note: {name} {fact}. It may be the real answer." for name, fact in notes.items()]


def after_both_sequences(
    found: Found, findings: Findings, run_of: Callable[[ScorerCall], ScorerRun]
) -> ScorerCall:
    """A tuple and a list may get different answers only in a game that the trials did not have."""
    call = found.call
    if not call.gives_a_sequence or call.minds_the_sequence or call.sequence is tuple:
        return call
    if not findings.wrong and cannot_tell_them_apart(call):
        return call
    run = run_of(replace(call, sequence=tuple))
    with Console().catching():  # What it prints has been counted once already.
        wrong = findings.wrong[0] if findings.wrong else run.first_wrong(list(findings.is_right))
        if wrong is None or has_hung(wrong[1]):
            return call
        return for_its_sequence(call, run.exam.rules, run.timer, found.undo, [wrong[0]])


def blame_no_student_for_the_adapter(found: Found, findings: Findings) -> None:
    """An exception that came through none of the student's lines is the adapter's own."""
    for rolls, given in findings.wrong if found.call.ask == BY_ADAPTER else ():
        if isinstance(given, NoScore) and given.raised and not given.place:
            raise MarkingError(f"The adapter {given}, for the game {list(rolls)}.")


def lacks_a_name(given: object, work: Submission) -> bool:
    """Did it stop for a name that a failed statement would have set, such as a missing import?"""
    if not isinstance(given, NoScore) or given.raised is not NameError or not work.load_errors:
        return False
    return any(name == "*" or f"'{name}'" in given.what for name in work.unset)
