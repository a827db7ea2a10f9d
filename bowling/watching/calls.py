"""One call of a student's function, as the tracer saw it."""

import copy
import inspect
import linecache
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from bowling.errors.quoting import printable

MOST_COPIED = 50  # Items. A longer container is not shown whole, so a shallow copy will do.


@dataclass(eq=False, repr=False, slots=True)
class CallRecord:
    """A generator counts as one call, however often it is resumed."""

    code: CodeType
    module: str
    values: dict[str, Any]  # Its arguments, and the variables of the function around it.
    caller: "CallRecord | None"
    level: int  # 1, or more inside other calls of the same function.
    is_ignored: bool  # It is a recursive call whose result is thrown away.
    line: int = 0
    # For each line, how many calls had begun when it last ran.
    lines: dict[int, int] = field(default_factory=dict)
    turns: int = 0  # How often a loop has gone back.
    loop_line: int = 0
    ending: str = ""  # "returns", "yields" or "raises". It is empty while the call is under way.
    returned: Any = None
    yielded: list[Any] = field(default_factory=list)
    error: type[BaseException] | None = None  # The last exception that passed through it.
    error_at: int | None = None  # The instruction at which it did.
    error_line: int = 0  # The line of the last one that was more than the end of an iterator.

    @property
    def name(self) -> str:
        return self.code.co_name

    @property
    def is_function(self) -> bool:
        """Python runs a comprehension as a call too, but a student does not see it as one."""
        return self.name.isidentifier() or self.name == "<lambda>"

    @property
    def is_generator(self) -> bool:
        return bool(self.code.co_flags & inspect.CO_GENERATOR)

    @property
    def arguments(self) -> dict[str, Any]:
        given = inspect.getargs(self.code)
        named = {name: self.values[name] for name in (*given.args, given.varargs) if name}
        return named | (self.values[given.varkw] if given.varkw else {})

    def callers(self) -> Iterator["CallRecord"]:
        """The calls that this one is inside, innermost first."""
        outer = self.caller
        while outer:
            yield outer
            outer = outer.caller


def snapshot(value: Any, depth: int = 1) -> Any:
    """A copy of a container, since the code that we watch may go on to change it.

    >>> rows = [[1]]
    >>> snapshot(rows)[0] is rows[0], snapshot(rows, depth=2)[0] is rows[0]
    (True, False)
    """
    if depth > 1 and type(value) in (list, tuple) and len(value) <= MOST_COPIED:
        return type(value)(snapshot(item, depth - 1) for item in value)
    if depth > 1 and type(value) is dict and len(value) <= MOST_COPIED:
        return {key: snapshot(item, depth - 1) for key, item in value.items()}
    return copy.copy(value) if isinstance(value, list | dict | set | deque) else value


def quoted_line(code: CodeType, line: int) -> str:
    """Where something happened. In a notebook, lines are counted from the top of their cell."""
    text = printable(linecache.getline(code.co_filename, line))
    return f"Line {line}, in {code.co_name}" + (f": {text}" if text else ".")
