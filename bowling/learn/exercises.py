"""An exercise whose check gives the smallest failing example and advice that fits."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

from bowling.learn.demands import (
    Demand,
    by_recursion,
    functionally,
    purely,
    using,
    without_the_package,
)
from bowling.learn.examples import badly_formed, too_shallow, with_shallow_examples, wrong_count
from bowling.learn.feedback import Feedback, not_yet
from bowling.learn.trials import Examples, Trial

ABOUT_ONE_FRAME = ("bowling.core.rules", "bowling.core.memory")


@dataclass(frozen=True)
class Exercise:
    """Examples as `(arguments, wanted)`, smallest first, a hint, and how the answer must work.

    An answer that returns `...` has not been attempted.

    >>> examples = [((tuple(range(n)),), n) for n in range(5)]
    >>> exercise = Exercise(examples, hint="One, and then the rest.", recursive=True)
    >>> exercise.check(sum)
    Not yet. sum((0,)) should give 1, but it gave 0.
    Hint: One, and then the rest.
    >>> exercise.check(len)
    Not yet. The values are right. Now do it by recursion: a base case, and a call on ...
    """

    examples: Examples
    hint: str
    _: KW_ONLY
    recursive: bool = False  # Some example must take it three calls deep.
    uses: Sequence[str] = ()  # It must use a function with one of these names.
    alone: bool = False  # It must not ask this package to do the work. It may look at frames.
    pure: bool = False  # It must change nothing that outlives the call.
    functional: bool = False  # It must be pure, have no loop, and change nothing in place.

    def check(self, answer: Callable[..., Any]) -> Feedback:
        """Try the answer on each example in turn, up to the first that it gets wrong."""
        if problem := badly_formed(self.examples) or wrong_count(self.examples, answer):
            return not_yet(problem)
        is_shallow = too_shallow(self.examples)
        uses = [self.uses] if isinstance(self.uses, str) else self.uses
        asked: dict[Demand, object] = {
            partial(without_the_package, but_for=ABOUT_ONE_FRAME): self.alone,
            with_shallow_examples if is_shallow else by_recursion: self.recursive,
            functionally if self.functional else purely: self.functional or self.pure,
            using(*uses): uses,
        }
        demands = [demand for demand, is_asked in asked.items() if is_asked]
        return Trial(self.examples, self.hint, demands, self.pure).check(answer)
