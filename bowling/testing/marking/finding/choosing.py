"""Which of the calls that give scores is the scorer.

A helper can be right while the scorer that uses it is wrong. So we do not take whatever scores
best: we take the outermost call that scores, which is what a user of the code would make.
"""

import inspect
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from returns.result import Failure, Result, Success

from bowling.core.rules import TEN_PIN, Rules
from bowling.testing.calling.call import ScorerCall
from bowling.testing.calling.formats import InputFormat
from bowling.testing.calling.usual import clean_slate_of, usual_call
from bowling.testing.marking.finding import guesses
from bowling.testing.marking.finding.doubts import doubt_about, is_used_by
from bowling.testing.marking.finding.not_found import BY_ADAPTER, advice_for, why_not_found
from bowling.testing.marking.finding.trials import ONE_TRIAL, Prober
from bowling.testing.marking.submission import Submission
from bowling.watching.console import Console
from bowling.watching.shared_state import Undo
from bowling.watching.timer import Timer


class Found(NamedTuple):
    call: ScorerCall
    undo: Undo  # It puts the scorer back as it was before its first game.
    others: list[ScorerCall]  # Every other call that gives scores.


def find_scorer(
    work: Submission, rules: Rules, formats: tuple[InputFormat, ...], timer: Timer
) -> Result[Found, str]:
    """An answer to another kata may get no game right by these rules. So we try ten-pin too."""
    with timer.limited_to(ONE_TRIAL), Console().catching():
        usual = [work.given_call] if work.given_call else usual_calls(work, timer)
        undo = clean_slate_of(usual, list(work.namespace.values()), rules, timer)
        for each in dict.fromkeys([rules, TEN_PIN]):
            prober = Prober(each, timer, undo, formats)
            if found := by_adapter(work, prober) or by_trying(work, prober):
                break
        if work.given_call and not isinstance(found, Success):
            found = Success(Found(work.given_call, undo, []))
        found = found or Failure(why_not_found(work, prober))
    undo()
    return found


def by_adapter(work: Submission, prober: Prober) -> Result[Found, str] | None:
    call = ScorerCall(work.namespace, ("adapter",), BY_ADAPTER)
    gives_numbers = work.has_adapter and int in map(type, prober.ask(call, prober.plain))
    return Success(Found(call, prober.undo, [])) if gives_numbers else None


def by_trying(work: Submission, prober: Prober) -> Result[Found, str] | None:
    """What has the kata's names, or was named for us, is the scorer even if it is never right."""
    calls = [call for name in work.candidates for call in calls_of(name, work, prober)]
    usual = [replace(one, format=prober.formats[0]) for one in usual_calls(work, prober.timer)]
    scoring = {call.names for call in calls}
    calls += [call for call in usual if call.names not in scoring and prober.runs(call)]
    scripts = (call for name in work.scripts for call in guesses.script_calls(name, work.namespace))
    calls = calls or prober.scoring_calls(scripts)
    if not calls:
        return None

    def is_named(call: ScorerCall) -> bool:
        return any(call.names == one.names for one in usual)

    def rank(call: ScorerCall) -> tuple[object, ...]:
        return (
            not is_named(call),
            any(is_used_by(call, other) for other in calls),
            is_named(call) and len(call.names),  # A function comes before a class.
            prober.only_adds_pins(call),
            len(prober.wrong_answers(call)),
        )

    best = min(calls, key=rank)
    if doubt := doubt_about(best, calls, prober, is_named(best)):
        return Failure(f"{doubt} {advice_for(work, could_name=True)}".strip())
    return Success(Found(best, prober.undo, [call for call in calls if call is not best]))


def usual_calls(work: Submission, timer: Timer) -> list[ScorerCall]:
    """A plain attribute called `score` does not count. It may be only the pins, or never be set."""

    def is_usual(name: str) -> bool:
        if not inspect.isclass(value := work.namespace[name]):
            return name in ("score", work.named)
        member = getattr(value, "score", None)
        return hasattr(value, "roll") and (callable(member) or inspect.isdatadescriptor(member))

    return [usual_call(name, work.namespace, timer) for name in filter(is_usual, work.candidates)]


def calls_of(name: str, work: Submission, prober: Prober) -> list[ScorerCall]:
    """Every call of a function or a class that gives scores, rightly or not."""
    if not inspect.isclass(cls := work.namespace[name]):
        return prober.scoring_calls(guesses.function_calls(name, work.namespace))
    for usual in usual_calls(replace(work, candidates=[name]), prober.timer):
        usual = replace(usual, format=prober.formats[0])
        if not prober.wrong_answers(usual):
            return [usual]
        if (calls := prober.scoring_calls([usual])) or prober.runs(usual):
            return calls
    prober.undo()
    every = list(guesses.class_calls(name, work.namespace, prober.timer))
    calls = prober.scoring_calls(every)
    if all(map(prober.wrong_answers, calls)):
        calls += prober.scoring_calls(
            two for one in every for two in guesses.in_two_steps(one, cls)
        )
    return [
        best_of([*guesses.with_fill_methods(one, cls, prober.rules.frames), one], prober)
        for one in calls
    ]


def best_of(calls: Iterable[ScorerCall], prober: Prober) -> ScorerCall:
    return min(calls, key=lambda call: len(prober.wrong_answers(call)))
