"""How an answer must work. Each demand looks at the attempts, and gives an objection or None."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from bowling.learn.feedback import Feedback, not_yet
from bowling.learn.values import agree
from bowling.watching.attempts import Attempt
from bowling.watching.inspection import (
    globals_of,
    ingredients,
    names_after,
    names_loaded,
    unwrap_function,
)
from bowling.watching.ownership import is_a_students_home
from bowling.watching.state import is_ours
from bowling.watching.style import not_functional, not_pure, not_recursive

Demand = Callable[[Sequence[Attempt]], str | None]

FROM_OUTSIDE = ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")  # These read a name.


def unless_objected(
    right: Feedback, attempts: Sequence[Attempt], demands: Sequence[Demand]
) -> Feedback:
    """An answer with the right values must also meet every demand."""
    for demand in demands:
        if objection := demand(attempts):
            return not_yet(f"The values are right. {objection}")
    return right


def by_recursion(attempts: Sequence[Attempt]) -> str | None:
    return not_recursive(attempts)


def purely(attempts: Sequence[Attempt]) -> str | None:
    """A `print` may be there only for debugging, so it fails nothing."""
    return not_pure(attempts, may_print=True)


def with_no_side_effect(attempts: Sequence[Attempt]) -> str | None:
    """Where purity is the lesson, a `print` counts too."""
    return not_pure(attempts)


def functionally(attempts: Sequence[Attempt]) -> str | None:
    return not_functional(attempts, may_print=True)


def without_the_package(attempts: Sequence[Attempt], but_for: Collection[str] = ()) -> str | None:
    """The functions of the modules `but_for` are allowed."""
    called = [call for one in attempts for call in one.ours.items()]
    parts = (
        one for one in ingredients(attempts[0].answer) if is_ours(one) and hasattr(one, "__name__")
    )
    called += [(one.__name__, one.__module__) for one in parts]
    name = next((name for name, module in called if module not in but_for), None)
    return name and f"But the package's `{name}` does the work. Now do it yourself."


def using(*wanted: str) -> Demand:
    """Code that ran must name one of these functions. We ask for the first, but any will do."""

    def demand(attempts: Sequence[Attempt]) -> str | None:
        if not names_used(attempts) & set(wanted):
            return f"Now do it with `{wanted[0]}`."
        if "pipe" in wanted and all(map(pipes_only_its_answer, attempts)):
            return "But the work is done before `pipe` begins. Let its steps do the work."
        return None

    return demand


def avoiding(*unwanted: str) -> Demand:
    """A variable or a function of the student's own may have such a name."""

    def demand(attempts: Sequence[Attempt]) -> str | None:
        ran, home = {one.code for each in attempts for one in each.run.seen}, attempts[0].run.home
        names = {name for code in ran for name in names_after(code, *FROM_OUTSIDE)}
        known = {name: unwrap_function(home[name]) for name in names & home.keys()}
        others = (one for one in known.values() if globals_of(one) is not home)
        used = (names - known.keys()) | {getattr(one, "__name__", "") for one in others}
        used |= names_built_in(attempts[0].answer)
        return next((f"Now do it without `{name}`." for name in unwanted if name in used), None)

    return demand


def names_used(attempts: Sequence[Attempt]) -> set[str]:
    """Python's hook cannot see a call of `reduce`, which is written in C, so we look for its name.

    A closure that runs counts as a use of the function that made it.
    """
    ran = {one.code for attempt in attempts for one in attempt.run.seen}
    names = {name for code in ran for name in names_loaded(code)}
    home = attempts[0].run.home if attempts else {}
    aliases = {getattr(unwrap_function(home[name]), "__name__", "") for name in names & home.keys()}
    makers = {code.co_qualname.partition(".<locals>")[0] for code in ran}
    return names | aliases | makers | names_built_in(attempts[0].answer)


def names_built_in(answer: Any) -> set[str]:
    """An answer such as `partial(sorted, ...)` uses both, though none of its code names them."""
    parts = ingredients(answer)
    kinds = {type(one).__name__.lower() for one in parts}
    libraries = (one for one in parts if not is_a_students_home(globals_of(one)))
    return kinds | {getattr(one, "__name__", "") for one in libraries}


def pipes_only_its_answer(attempt: Attempt) -> bool:
    """All that is left for the steps of each pipeline is to add up, or nothing at all."""

    def is_ready(value: Any, steps: Sequence[Any]) -> bool:
        is_of_numbers = isinstance(value, list | tuple) and {int}.issuperset(map(type, value))
        has_the_answer = agree(sum(value) if is_of_numbers else value, attempt.run.result)
        return has_the_answer or all(step in (sum, list, tuple, iter, int) for step in steps)

    return bool(attempt.piped) and all(is_ready(*pipeline) for pipeline in attempt.piped)
