"""The code that really runs, for a lesson to show in place of a pasted copy."""

import inspect
from typing import Any

from bowling.show.markup import Report


class Source(Report, str):
    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def source(*things: Any) -> Source:
    """The source of functions or classes, which a notebook shows in colour.

    >>> from bowling import score
    >>> source(score).splitlines()[-1]
    '    return read_game(rolls, rules).bind(final_total)'
    """
    return Source("\n\n\n".join(inspect.getsource(thing).rstrip() for thing in things))
