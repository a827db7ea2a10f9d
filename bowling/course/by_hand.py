"""The check of a substitution that a student has written by hand.

It runs each line, and notes which calls of the notebook's functions that makes. So any true order
is right, and so are smaller steps. In these exercises, no two calls have the same arguments.
"""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from types import FunctionType
from typing import Any

from bowling.course.exercises import Task, right
from bowling.errors.quoting import printable
from bowling.learn.causes import what_raised
from bowling.learn.feedback import NOT_ATTEMPTED, Feedback, not_yet
from bowling.learn.values import call_text, short_repr
from bowling.watching.console import Console
from bowling.watching.inspection import signature_of
from bowling.watching.tracer import Tracer

BY_HAND = "by substitution"  # The How line of such an exercise.
NUDGE = 1000


class BadLine(Exception):
    """It says what is wrong with a line."""


@dataclass
class Line:
    """`calls` are all that Python makes for it. The `written` ones stand in the line itself."""

    title: str
    code: str
    value: Any = None
    calls: list[str] = field(default_factory=list)
    written: dict[str, list[str]] = field(default_factory=dict)  # With the calls in its arguments.


def check_by_hand(answer: object, task: Task) -> Feedback:
    if not isinstance(answer, str):
        return not_yet(f'{task.name} must be text, between """ and """, with a step on each line.')
    start, *_ = lines_in(task.lesson.value_of(task.name))
    lines = lines_in(answer)
    if all(line.code in (start.code, "...") for line in lines):
        return NOT_ATTEMPTED
    task.lesson.value_of(start.code)  # This defines the functions that it needs.
    try:
        first = run(Line("the call", start.code), task.lesson.names)
        for before, line in pairwise([first, *lines]):
            check_the_step(first, before, run(line, task.lesson.names), task.lesson.names)
    except BadLine as fault:
        return not_yet(str(fault))
    if lines[-1].code != repr(first.value):
        return not_yet("Every line is true so far. Go on, until the last line is just the value.")
    return right("Every line has the same value, and no call is leapt over.")


def lines_in(text: str) -> list[Line]:
    """An = may stand before or after each line."""
    codes = [code for line in text.splitlines() if (code := line.partition("#")[0].strip(" \t="))]
    return [
        Line(f"line {number}, `{printable(code)}`,", code) for number, code in enumerate(codes, 1)
    ]


def check_the_step(first: Line, before: Line, line: Line, names: dict[str, Any]) -> None:
    title = line.title[0].upper() + line.title[1:]
    if line.value != first.value:
        raise BadLine(f"{title} is the first with another value: {short_repr(line.value)}.")
    for call in line.calls:
        if call not in before.calls:
            raise BadLine(
                f"{title} has the right value. But the line before does not lead to {call}."
            )
        # If a call gave more than it does, a true line would change just as the first one does.
        with_more = (run(Line(one.title, one.code), names, call).value for one in (first, line))
        if next(with_more) != next(with_more):
            raise BadLine(f"{title} has the right value. But it does not use {call} as it should.")
    gone = [call for call in before.calls if call not in line.calls]
    for call in gone:
        if call not in before.written or set(before.written[call]) & set(gone):
            raise BadLine(f"{title} is true, but it leaps over {call}. Replace one call at a time.")


def run(line: Line, names: dict[str, Any], nudged: str = "") -> Line:
    """Fill in what the line gives and calls. The `nudged` call gives more than it should."""
    try:
        tree = ast.parse(line.code, mode="eval")
    except (SyntaxError, ValueError):
        raise BadLine(f"I cannot read {line.title} as one Python expression.") from None
    if line.code == "...":
        raise BadLine("Every line is true so far. Now replace the `...`.")
    copies = dict(names)
    tracer = Tracer(copies)
    with Console().catching():
        tracer.run(partial(note_the_calls, line, tree, names, copies, nudged))
    if tracer.stopped or tracer.error:
        what = f"raised {what_raised(tracer.error)}" if tracer.error else ""
        raise BadLine(f"When I ran {line.title} it {'did not end' if tracer.stopped else what}.")
    return line


def note_the_calls(
    line: Line, tree: ast.Expression, names: dict[str, Any], copies: dict[str, Any], nudged: str
) -> None:
    """The line runs among copies of the notebook's functions, which note each call."""
    own = [one for one in names if is_the_notebooks(names[one], names)]

    def text_of(name: str, arguments: Any, keywords: Any) -> str:
        return call_text(name, signature_of(names[name]).bind(*arguments, **keywords).arguments)

    def noting(name: str) -> Callable[..., Any]:
        function = FunctionType(names[name].__code__, copies, name, names[name].__defaults__)

        def noted(*arguments: Any, **keywords: Any) -> Any:
            line.calls.append(call := text_of(name, arguments, keywords))
            value = function(*arguments, **keywords)
            return value + NUDGE if call == nudged else value

        noted.__name__ = name
        return noted

    def as_written(name: str, calls_so_far: int, /, *arguments: Any, **keywords: Any) -> Any:
        line.written[text_of(name, arguments, keywords)] = line.calls[calls_so_far:]
        return copies[name](*arguments, **keywords)

    for node in list(ast.walk(tree)):  # `f(x)` becomes `_as_written("f", len(_calls), x)`.
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in own:
            new: Any = ast.parse(
                f"_as_written({ast.unparse(node.func)!r}, len(_calls))", mode="eval"
            )
            node.func, node.args = new.body.func, [*new.body.args, *node.args]
    copies |= {name: noting(name) for name in own} | {
        "_as_written": as_written,
        "_calls": line.calls,
    }
    line.value = eval(compile(tree, "<line>", "eval"), copies)


def is_the_notebooks(value: object, names: dict[str, Any]) -> bool:
    return inspect.isfunction(value) and value.__globals__ is names
