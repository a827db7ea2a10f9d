"""How an answer must work. Each demand looks at the attempts, and gives an objection or None."""

from collections import Counter
from collections.abc import Callable, Sequence

from bowling.learn.attempts import Attempt
from bowling.learn.feedback import Feedback, not_yet
from bowling.watching.bytecode import names_loaded
from bowling.watching.call_graph import plain
from bowling.watching.calls import Seen

Demand = Callable[[Sequence[Attempt]], str | None]

REAL_DEPTH = 3  # A function that calls itself just once has not split the problem.
MOST_STARTS = 2  # A helper may be started once for each half.


def objection_to(attempts: Sequence[Attempt], demands: Sequence[Demand]) -> Feedback | None:
    """What to say of an answer with the right values, if it fails some demand."""
    for demand in demands:
        if objection := demand(attempts):
            return not_yet(f"The values are right. {objection}")
    return None


def by_recursion(attempts: Sequence[Attempt]) -> str | None:
    """On some example, one recursion must do the job. A loop that starts many does not count."""
    if any(map(has_one_recursion, attempts)):
        return None
    return "Now do it by recursion: a base case, and a call on something smaller."


def has_one_recursion(attempt: Attempt) -> bool:
    calls = attempt.run.seen
    starts = Counter(one.code for one in calls if one.level == 1)
    deep = (one for one in calls if one.level >= REAL_DEPTH and not is_for_show(one))
    return any(starts[one.code] <= MOST_STARTS for one in deep)


def is_for_show(call: Seen) -> bool:
    """Its result is thrown away, and it has nothing to collect its work in."""
    can_collect = any(isinstance(value, list | dict | set) for value in call.values.values())
    return call.is_ignored and call.returned is not None and not can_collect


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
