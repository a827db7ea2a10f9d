"""An exercise whose answer is a strategy, a test or a proof, and so has no one right value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bowling.learn.advice import advice_on_error, advice_on_none, forgot_to_return
from bowling.learn.causes import what_raised, why_stopped
from bowling.learn.demands import Demand, objection_to
from bowling.learn.feedback import NOT_ATTEMPTED, Feedback, not_yet
from bowling.learn.trials import name_of
from bowling.watching.attempts import Attempt

Judge = Callable[[Any], Feedback]

MOST_SECONDS = 60  # A search is slow in a browser. An endless loop is stopped by its steps.


@dataclass(frozen=True)
class Judged:
    judge: Judge
    demands: Sequence[Demand]

    def check(self, answer: Callable[..., Any]) -> Feedback:
        attempt = Attempt(answer, MOST_SECONDS, notes_ours=bool(self.demands))
        attempt.make(lambda: self.judge(answer))
        run, name = attempt.run, name_of(answer)
        if attempt.blank:
            return NOT_ATTEMPTED
        if run.stopped:
            return not_yet(f"I had to stop {name}: {why_stopped(run)}")
        feedback: Feedback = run.result
        silent = forgot_to_return(attempt)
        if silent and silent.name == name and (run.error or feedback.status != "right"):
            return not_yet(f"{name} gave None.", *advice_on_none(attempt, silent))
        if run.error:
            return not_yet(f"It raised {what_raised(run.error)}.", *advice_on_error(attempt))
        if feedback.status != "right":
            return feedback
        return objection_to([attempt], self.demands) or feedback


def judged(*demands: Demand) -> Callable[[Judge], Judged]:
    """Make a function the judge of the exercise of its name."""
    return lambda judge: Judged(judge, demands)


def right(message: str) -> Feedback:
    return Feedback("right", message)
