"""An exercise whose check gives the smallest failing example and a hint."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

from bowling.errors.quoting import raised
from bowling.learn.values import shown
from bowling.show.markup import Report, pre


@dataclass(frozen=True, repr=False)
class Feedback(Report):
    """What a check says of an answer."""

    status: Literal["right", "not yet", "not attempted"]
    message: str

    def __str__(self) -> str:
        return f"{self.status.capitalize()}. {self.message}"

    def _repr_html_(self) -> str:
        return pre(self)


NOT_ATTEMPTED = Feedback("not attempted", "When you are ready, replace the ... and run this again.")


@dataclass(frozen=True)
class Exercise:
    """Examples as `(arguments, wanted)`, smallest first, and a hint.

    An answer that returns `...` has not been attempted.

    >>> double = Exercise([((0,), 0), ((1,), 2), ((2,), 4)], hint="Add it to itself.")
    >>> def square(n):
    ...     return n * n
    >>> print(double.check(square))
    Not yet. square(1) should give 2, but it gave 1.
    Hint: Add it to itself.
    """

    examples: Sequence[tuple[tuple[Any, ...], Any]]
    hint: str

    def check(self, answer: Callable[..., Any]) -> Feedback:
        """Try the answer on each example in turn, up to the first that it gets wrong."""
        for arguments, wanted in self.examples:
            try:
                got = answer(*deepcopy(arguments))
            except Exception as error:
                did = f"raised {raised(error)}"
            else:
                if got is ...:
                    return NOT_ATTEMPTED
                if got == wanted:
                    continue
                did = f"gave {shown(got)}"
            call = f"{getattr(answer, '__name__', 'answer')}({', '.join(map(shown, arguments))})"
            problem = f"{call} should give {shown(wanted)}, but it {did}."
            return Feedback("not yet", f"{problem}\nHint: {self.hint}")
        return Feedback("right", f"All {len(self.examples):,} examples agree.")
