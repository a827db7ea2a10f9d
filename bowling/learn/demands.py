"""How an answer must work. Each demand looks at the attempts, and gives an objection or None."""

from collections.abc import Callable, Sequence

from bowling.learn.feedback import Feedback, not_yet
from bowling.watching.attempts import Attempt
from bowling.watching.bytecode import names_loaded
from bowling.watching.call_graph import plain
from bowling.watching.style import not_functional, not_pure, not_recursive

Demand = Callable[[Sequence[Attempt]], str | None]


def objection_to(attempts: Sequence[Attempt], demands: Sequence[Demand]) -> Feedback | None:
    """What to say of an answer with the right values, if it fails some demand."""
    for demand in demands:
        if objection := demand(attempts):
            return not_yet(f"The values are right. {objection}")
    return None


def by_recursion(attempts: Sequence[Attempt]) -> str | None:
    return not_recursive(attempts)


def purely(attempts: Sequence[Attempt]) -> str | None:
    """A `print` may be there only for debugging, so it fails nothing."""
    return not_pure(attempts, may_print=True)


def functionally(attempts: Sequence[Attempt]) -> str | None:
    return not_functional(attempts, may_print=True)


def without_the_package(attempts: Sequence[Attempt]) -> str | None:
    name = next((name for attempt in attempts for name in attempt.ours), None)
    return name and f"But the package's `{name}` does the work. Now do it yourself."


def using(*wanted: str) -> Demand:
    """Code that ran must name one of these functions. We ask for the first, but any will do.

    Python's hook cannot see a call of `reduce`, which is written in C, so we look for its name.
    """

    def demand(attempts: Sequence[Attempt]) -> str | None:
        ran = {one.code for attempt in attempts for one in attempt.run.seen}
        names = {name for code in ran for name in names_loaded(code)}
        home = attempts[0].run.home if attempts else {}
        aliases = {getattr(plain(home[name]), "__name__", None) for name in names & home.keys()}
        return None if (names | aliases) & set(wanted) else f"Now do it with `{wanted[0]}`."

    return demand
