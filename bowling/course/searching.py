"""What a student's strategy gives. Only the lessons on testing need this, and so Hypothesis."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable

from bowling.core.rules import Rolls
from bowling.course.judging import right
from bowling.learn.feedback import Feedback, not_yet
from bowling.learn.values import agree, short_repr

MOST_DRAWS = 2000
SEARCH = settings(
    settings.get_profile("default"),
    max_examples=MOST_DRAWS,
    derandomize=True,
    database=None,
    deadline=None,
    report_multiple_bugs=False,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


class SeenEnough(BaseException):
    """Ends a search. Hypothesis would take an `Exception` for a failing test."""


def gives_exactly(strategy: Any, every: Sequence[Rolls], noun: str, hint: str) -> Feedback:
    """A strategy with so few values is soon exhausted, so we can ask for each one of them."""
    if not isinstance(strategy, st.SearchStrategy):
        return not_yet(f"It gave {short_repr(strategy)}, which is not a strategy.", hint)
    drawn = draws(strategy, every)
    if strangers := [value for value in drawn if not any(agree(value, one) for one in every)]:
        simplest = min(strangers, key=lambda value: (len(short_repr(value)), short_repr(value)))
        advice = "Return a tuple." if isinstance(simplest, list) else hint
        return not_yet(f"It gives {short_repr(simplest)}, which is not a {noun}.", advice)
    if missing := [one for one in every if one not in drawn]:
        return not_yet(f"In {len(drawn):,} draws it never gave {missing[0]}.", hint)
    return right(f"In {len(drawn):,} draws it gave all {len(every)} {noun}s, and nothing else.")


def draws(strategy: st.SearchStrategy[Any], every: Sequence[Rolls]) -> list[Any]:
    """Where Hypothesis cannot exhaust it, we stop once we have plenty and nothing is missing."""
    drawn: list[Any] = []

    @seed(0)
    @SEARCH
    @given(strategy)
    def collect(value: Any) -> None:
        drawn.append(value)
        if len(drawn) % 250 == 0 and all(one in drawn for one in every):
            raise SeenEnough

    with suppress(SeenEnough, Unsatisfiable):
        collect()
    return drawn


@contextmanager
def without_shrinking() -> Iterator[None]:
    """Hypothesis's `find` takes its settings from the profile that is loaded."""
    settings.register_profile("the student's", settings())
    settings.register_profile("no shrinking", settings(phases=[Phase.generate], database=None))
    settings.load_profile("no shrinking")
    try:
        yield
    finally:
        settings.load_profile("the student's")
