"""Hypothesis tests, made quick and repeatable for a grading."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any
from unittest.mock import patch

from hypothesis import is_hypothesis_test, seed
from hypothesis.errors import HypothesisException

from bowling.errors.quoting import raised
from bowling.testing.marking.grading.grade import NoVerdict
from bowling.watching.timer import Hung


class Failed(BaseException):
    """We need to know only that a property fails. Hypothesis does not shrink this."""


@contextmanager
def seeded_and_unshrunk(test: Any, number: int = 0) -> Iterator[None]:
    """Inside the block, a property raises `Failed` at its first failure. It is left as it was."""
    test = getattr(test, "__func__", test)
    with ExitStack() as changes:
        if is_hypothesis_test(
            test
        ):  # With the clock stopped, no deadline can depend on the machine.
            changes.enter_context(patch("time.perf_counter", lambda: 0.0))
        if hasattr(test, "hypothesis"):  # A state machine has no inner test.
            changes.enter_context(patch.dict(vars(test)))
            changes.enter_context(patch.object(test.hypothesis, "inner_test", until_it_fails(test)))
            seed(number)(test)
        yield


def until_it_fails(test: Any) -> Callable[..., Any]:
    inner = test.hypothesis.inner_test

    @wraps(inner)
    def one_example(*arguments: Any, **keywords: Any) -> Any:
        try:
            return inner(*arguments, **keywords)
        except HypothesisException:  # As from `assume`.
            raise
        except Exception as error:
            raise Failed from error

    return one_example


def why_it_failed(error: BaseException) -> str:
    """Hypothesis's own complaints, and our time limit, say nothing about the scorer."""
    if isinstance(error, HypothesisException | Hung):
        return NoVerdict(raised(error))
    return raised(error.__cause__ if isinstance(error, Failed) and error.__cause__ else error)
