"""The verdict on a scorer, from what its exam showed. Its notes never change the mark."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from returns.result import Failure, Result, Success

from bowling.core.rules import TEN_PIN
from bowling.core.scoring import score
from bowling.errors.quoting import printable
from bowling.marking.conditions import when_wrong
from bowling.marking.diagnosis import (
    failing_test,
    frame_to_blame,
    hiding_mistake,
    scoring_mistake,
    smallest,
    suspect_line,
    validation_mistake,
)
from bowling.marking.discovery import Found, is_used_by, why_not_loaded
from bowling.marking.exam import (
    UNDER_GRADING,
    VALIDATION,
    credit_by_skill,
    mark_of,
    skill_of,
    skills_needed,
)
from bowling.marking.findings import Findings, Script
from bowling.marking.loader import Submission
from bowling.marking.reports import Checked, Counterexample
from bowling.marking.runner import Answered, OutOfTime, ScorerRun
from bowling.testing.answers import Answer, NoScore, has_hung
from bowling.testing.calls import ScorerCall
from bowling.testing.fixed_games import size
from bowling.watching.console import Console

Verdict = Result[Checked, Counterexample]
Finding = TypeVar("Finding")

UNSTEADY = "It does not always give the same answer for the same game."


class FalseFailure(Failure[Counterexample]):  # type: ignore[misc]
    """Any other `Failure` is true, so `assert check_scorer(...)` could never fail."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Failure) and self.failure() == other.failure()

    def __hash__(self) -> int:
        return hash(self.failure())

    def __repr__(self) -> str:
        return repr(Failure(self.failure()))


def explain(run: ScorerRun, found: Findings, objections: Mapping[str, str]) -> Verdict:
    exam, state = run.exam, found.state
    if found.wrong:
        report = replace(scoring_report(run, found), also=state and f"Also: {state[0].when}")
    elif state:
        report = state_report(run, *state)
    elif run.leak:
        rolls, given = run.leak
        report = Counterexample(rolls, exam.score_of(rolls), given, None, None, "", UNSTEADY)
        report = replace(report, needs_other_calls=True)
    elif found.accepted:
        report = validation_report(run, found.accepted[0])
    elif any(objections.values()):
        rolls, total = next(iter(exam.scores.items()))
        report = Counterexample(
            rolls, total, total, None, None, "", also=passed(run, found).left_out
        )
    else:
        checked = passed(run, found)
        credits = checked.skills + tuple((word, 100) for word in objections)
        return Success(replace(checked, skills=credits, objections=tuple(objections.items())))

    results = found.results_by_skill(run)
    faulty = {skill_of(report.rolls, exam.rules)} if found.wrong else set()
    needs = (skills_needed(rolls, exam.rules) for rolls, _ in found.wrong)
    faulty.update(skills[0] for skills in needs if len(skills) == 1)
    earned = credit_by_skill(results, results if state or run.leak else faulty)
    for_scores = mark_of(earned)  # Style can lower a mark, but never lift it.
    scores_something = any(earned.values())  # `return 0` is pure, but that earns nothing.
    earned |= {word: float(scores_something and not why) for word, why in objections.items()}
    return Failure(
        replace(
            report,
            mark=min(mark_of(earned), for_scores),
            skills=tuple((skill, round(100 * credit)) for skill, credit in earned.items()),
            objections=tuple(objections.items()),
            rules=exam.rules,
            called_as=run.scorer.called_as,
            place=report.place or getattr(report.actual, "place", None),
        )
    )


def passed(run: ScorerRun, found: Findings) -> Checked:
    exam, refused = run.exam, len(found.refusals)
    tried, every = len(found.is_right) + refused, len(exam.scores) + found.bad_games
    covering, random, left_out = len(exam.covering), len(exam.random), exam.left_out
    if tried < every:
        covering, random = (
            len(found.is_right.keys() & one) for one in (exam.covering, exam.random)
        )
        left_out = f"Time ran out, so only {tried:,} of the {every:,} games were tried."
    names = [*exam.skills, *[VALIDATION] * bool(found.bad_games)]
    credits = tuple((name, 100) for name in names)
    return Checked(
        covering, random, refused, left_out, skills=credits, called_as=run.scorer.called_as
    )


def scoring_report(run: ScorerRun, found: Findings) -> Counterexample:
    first = min(found.wrong, key=lambda answered: size(answered[0]))
    rolls, given = least = smallest(run, first, answered=found.is_right)
    expected = run.exam.score_of(rolls)
    test = failing_test(run, run.scorer.code(rolls), expected)
    if not test:
        return Counterexample(
            rolls, expected, given, None, None, test, UNSTEADY, needs_other_calls=True
        )
    mistake = hiding_mistake(given)
    if run.exam.rules == TEN_PIN and not mistake:
        mistake = in_time(lambda: scoring_mistake(run, rolls))
    report = Counterexample(rolls, expected, given, mistake, frame_to_blame(run, least), test)
    has_stopped = isinstance(given, NoScore) and given.place
    can_look = run.scorer.call and not has_stopped
    if suspect := can_look and in_time(lambda: suspect_line(run, found.wrong, found.is_right)):
        report = replace(report, place=suspect[0], about_the_line=suspect[1])
    return replace(report, when=in_time(lambda: when_wrong(run, found.is_right, rolls)))


def state_report(run: ScorerRun, script: Script, given: Answer) -> Counterexample:
    expected = run.exam.score_of(script.rolls)
    test = failing_test(run, script.lines, expected)
    when = script.when if test else UNSTEADY
    return Counterexample(
        script.rolls,
        expected,
        given,
        hiding_mistake(given),
        None,
        test,
        when,
        needs_other_calls=True,
    )


def validation_report(run: ScorerRun, accepted: Answered) -> Counterexample:
    (rolls, given), rules = accepted, run.exam.rules
    error = score(rolls, rules=rules).failure()
    mistake = in_time(lambda: validation_mistake(run, rolls)) if rules == TEN_PIN else None
    test = failing_test(run, run.scorer.code(rolls), None)
    when = "Wrong only when the game is not a legal, finished one."
    return Counterexample(rolls, error, given, mistake, getattr(error, "frame", None), test, when)


def in_time(find: Callable[[], Finding]) -> Finding | None:
    """What could not be checked in time is not said. Nobody reads it while tests are graded."""
    with suppress(OutOfTime):
        return None if UNDER_GRADING in os.environ else find()
    return None


def report_in(verdict: Verdict) -> Checked | Counterexample:
    return verdict.unwrap() if isinstance(verdict, Success) else verdict.failure()


def changed(verdict: Verdict, **changes: Any) -> Verdict:
    return verdict.map(lambda one: replace(one, **changes)).alt(lambda one: replace(one, **changes))


def printed(console: Console) -> str:
    """The note about a scorer that prints."""
    first = printable(console.printed.strip().split("\n")[0])[:60]
    lines = "1 line" if console.lines <= 1 else f"{console.lines:,} lines"
    return first and f"Note: it also printed {lines}, starting with {first!r}."


def about_no_return(verdict: Verdict) -> str:
    gave_none = str(getattr(report_in(verdict), "actual", "")) == "returned None"
    return "Note: is a `return` missing? `print` only shows a value." if gave_none else ""


def about_the_sequence(call: ScorerCall) -> str:
    own, other = ("tuple", "list") if call.sequence is tuple else ("list", "tuple")
    note = f"Note: it was judged on a {own}, for which it is written. A {other} gets other answers."
    return note if call.minds_the_sequence else ""


def about_a_stop(work: Submission) -> str:
    """To wait for input or to leave is what a script does, so that needs no note."""
    load_errors = work.load_errors.items()
    errors = [
        one
        for one in load_errors
        if one[1].raised not in (EOFError, SystemExit) and not has_hung(one[1])
    ]
    return " ".join(f"Note: {why_not_loaded(file, stop)}" for file, stop in errors)


def about_other_scorers(found: Found) -> list[str]:
    best = found.call
    apart = (one for one in found.others if not is_used_by(one, best) and not is_used_by(best, one))
    names = sorted({call.names[0] for call in apart} - {best.names[0]})
    return [f"Note: {name} also gives scores, and was not marked." for name in names]


def with_notes(verdict: Verdict, *notes: str) -> Verdict:
    every = dict.fromkeys(filter(None, [report_in(verdict).note, *notes]))
    return changed(verdict, note=" ".join(every) or None)
