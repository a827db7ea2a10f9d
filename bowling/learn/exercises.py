"""An exercise whose check gives the smallest failing example and advice that fits."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

from bowling.errors.quoting import brief
from bowling.learn.demands import (
    Demand,
    by_recursion,
    functionally,
    purely,
    using,
    without_the_package,
)
from bowling.learn.feedback import Feedback, not_yet
from bowling.learn.trials import Examples, Trial, name_of
from bowling.watching.attempts import Attempt
from bowling.watching.inspection import takes
from bowling.watching.style import REAL_DEPTH

SHAPE = "Each example is (arguments, wanted), with the arguments in a tuple: ((rolls,), 7)."
TOO_SHALLOW = (
    "The examples of this exercise are too small to show a recursion. "
    f"It needs an example with {REAL_DEPTH} items or more."
)
ABOUT_ONE_FRAME = ("bowling.core.rules", "bowling.core.memory")


def badly_formed(examples: Any) -> str | None:
    if not isinstance(examples, Collection) or not examples:
        return f"This exercise needs a list of examples, and has {brief(examples)}. {SHAPE}"
    for number, example in enumerate(examples, start=1):
        match example:
            case [[*_], _]:
                continue
        return f"Example {number} of this exercise is badly formed: {brief(example)}. {SHAPE}"
    return None


def wrong_count(examples: Examples, answer: Any) -> str | None:
    """With one comma missing, the items of an argument are taken for the arguments."""
    counts = {len(arguments) for arguments, _ in examples}
    misfits = sorted(count for count in counts if callable(answer) and not takes(answer, count))
    if not misfits:
        return None
    fact = f"An example has {misfits[0]} arguments, and {name_of(answer)} cannot take that number."
    return f"{fact} Keep its parameters as they were. Or, if you wrote the examples: {SHAPE}"


def too_shallow(examples: Examples) -> bool:
    return all(size(value) < REAL_DEPTH for arguments, _ in examples for value in arguments)


def size(value: object) -> float:
    """How deep a recursion over it could go. We cannot tell for an object of another kind."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, list | tuple | set | dict):
        inner = [
            one
            for one in (value.values() if isinstance(value, dict) else value)
            if not isinstance(one, int | str)
        ]
        return len(value) + sum(map(size, inner))
    return abs(value) if isinstance(value, int) else 0 if value is None else REAL_DEPTH


def with_shallow_examples(attempts: Sequence[Attempt]) -> str | None:
    return by_recursion(attempts) and f"But I cannot tell how it works. {TOO_SHALLOW}"


@dataclass(frozen=True)
class Exercise:
    """Examples as `(arguments, wanted)`, smallest first, a hint, and how the answer must work.

    An answer that returns `...` has not been attempted.

    >>> examples = [((tuple(range(n)),), n) for n in range(5)]
    >>> exercise = Exercise(examples, hint="One, and then the rest.", recursive=True)
    >>> exercise.check(sum)
    Not yet. sum((0,)) should give 1, but it gave 0.
    Hint: One, and then the rest. (This may not be your slip.)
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
