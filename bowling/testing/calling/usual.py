"""The call for a function of the rolls, a class with `roll` and `score`, or `from_marks`."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from returns.maybe import Maybe
from returns.result import Result

from bowling.core.rules import Rules
from bowling.core.scoring import totals
from bowling.errors.quoting import brief, is_not
from bowling.testing.aims import bowl
from bowling.testing.calling.answers import answer, unwrapped
from bowling.testing.calling.call import ScorerCall
from bowling.testing.calling.formats import MARKS, InputFormat
from bowling.watching.shared_state import Undo, remember, remember_as_new
from bowling.watching.timer import Hung, Timer

ONE_GAME = 2.0  # Seconds.


class InMarks(NamedTuple):
    function: Callable[[str], Any]
    form: InputFormat


def from_marks(function: Callable[[str], Any], separator: str = " ") -> InMarks:
    """A function of a line such as "X 7/ 9- ... X81", with `separator` between the frames."""
    return InMarks(function, MARKS._replace(between=separator))


def call_of(scorer: Any, timer: Timer) -> ScorerCall:
    """The usual call of a scorer that was handed to us as a value."""
    if isinstance(scorer, Result | Maybe):
        raise TypeError(is_not(brief(scorer), "a scorer"))
    value = scorer.function if isinstance(scorer, InMarks) else scorer
    name = getattr(value, "__name__", "")
    name = name if name.isidentifier() else "score"
    call = usual_call(name, {name: value}, timer)
    return replace(call, format=scorer.form) if isinstance(scorer, InMarks) else call


def usual_call(name: str, namespace: Mapping[str, Any], timer: Timer) -> ScorerCall:
    value = namespace[name]
    if not inspect.isclass(value):
        return ScorerCall(namespace, (name,), f"{name}({{data}})")
    return ScorerCall(
        namespace,
        (name, "roll", "score"),
        ask="{game}.score" + "()" * callable(getattr(value, "score", None)),
        make=f"{{game}} = {name}()",
        feed=one_by_one(value, "roll", "item", timer),
    )


def one_by_one(cls: type, method: str, item: str, timer: Timer) -> str:
    """A loop over the balls or the frames. The method may change the game, or return the next."""
    line = f"{{game}}.{method}({item})"
    undo = remember(cls)
    with suppress(Exception, SystemExit, Hung):
        game = timer.call(cls)
        after = timer.call(getattr(game, method), 1) if item == "item" else None
        line += ".unwrap()" * isinstance(after, Result | Maybe)
        is_next_game = isinstance(unwrapped(after), cls) and unwrapped(after) is not game
        line = "{game} = " * is_next_game + line
    undo()
    return f"for item in {{data}}:\n    {line}"


def clean_slate_of(
    calls: Sequence[ScorerCall], values: Sequence[object], rules: Rules, timer: Timer
) -> Undo:
    """How to put some functions and classes back as they were before their first game.

    A file may end with a game of its own, which has left its balls in a shared list.
    """
    rolls = bowl([1] * rules.most_balls, rules)
    total = totals(rolls, rules)[-1]

    def works() -> bool:
        return any(answer(timer.call, call.function(rules), rolls) == total for call in calls)

    return remember_as_new(values, works) if calls else remember(*values)
