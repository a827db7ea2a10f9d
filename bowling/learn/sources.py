"""The code that really runs, for a lesson to show in place of a pasted copy."""

import ast
import inspect
import sys
from contextlib import suppress
from typing import Any

from bowling.show.markup import Report


class Source(Report, str):
    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def source(*things: Any) -> Source:
    """The source of functions or classes, which a notebook shows in colour.

    >>> from bowling import score
    >>> source(score).splitlines()[-1]
    '    return frames.map(total_of)  # A fold adds the frames up.'
    """
    texts = (class_in_a_cell(thing) or inspect.getsource(thing) for thing in things)
    return Source("\n\n\n".join(text.rstrip() for text in texts))


def class_in_a_cell(thing: Any) -> str | None:
    """Python knows no file for such a class. But IPython keeps the cells that were run, as `In`."""
    module = sys.modules.get(thing.__module__) if inspect.isclass(thing) else None
    if not isinstance(cells := getattr(module, "In", None), list):
        return None
    name = thing.__qualname__
    if getattr(module, name, None) is not thing:
        return f"# The name {name} does not lead to this class now, so I cannot find its cell."
    for cell in reversed(cells):
        with suppress(SyntaxError):
            for node in reversed(ast.parse(cell).body):
                if isinstance(node, ast.ClassDef) and node.name == name:
                    start = min([node.lineno, *(one.lineno for one in node.decorator_list)])
                    return "\n".join(cell.split("\n")[start - 1 : node.end_lineno])
    return f"# No cell has a `class {name}` statement at its top level."
