"""To draw a game takes far longer than to score it. So we draw once, for all the wrong scorers."""

import sys
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial, wraps
from typing import Any
from unittest.mock import patch

from hypothesis.errors import UnsatisfiedAssumption

from bowling.testing.marking.grading.functions import failure, score_with
from bowling.testing.marking.grading.stand_ins import Mutant
from bowling.watching.bytecode import signature_of
from bowling.watching.tracer import hooked


def replayed(test: Any, seed: int = 0) -> Any:
    """A property as a plain test of the examples that this seed gives it.

    A test that cannot be replayed, such as one that draws as it goes, is given back as it is.
    """
    if not hasattr(test, "hypothesis") or len(signature_of(test).parameters) != 1:
        return test
    (scorer_name,) = signature_of(test).parameters
    inner, examples = test.hypothesis.inner_test, []
    watcher = sys.gettrace()  # It need watch only the test itself, and not Hypothesis.

    @wraps(inner)
    def record(**given: Any) -> None:
        examples.append(deepcopy({**given, scorer_name: None}))
        with hooked(watcher):
            inner(**given)

    def replay(scorer: Callable[..., int]) -> None:
        def unwatched(rolls: Any) -> int:
            with hooked(None):
                return scorer(rolls)

        for given in map(deepcopy, examples):
            with suppress(UnsatisfiedAssumption):
                inner(**{**given, scorer_name: unwatched})

    replay.__name__ = test.__name__
    with patch.object(test.hypothesis, "inner_test", record), hooked(None):
        is_recorded = not fails(test, Mutant(is_lenient=True), seed)
    return replay if is_recorded and not fails(replay, Mutant(is_lenient=True)) else test


def fails(test: Any, mutant: Mutant, seed: int = 0) -> bool:
    return bool(failure(test, None, partial(score_with, mutant), seed))
