"""One way to ask for a score: some lines of Python, and the form of the game that they are given.

The lines that we run are the lines that we show, in `called_as` and in a test to paste.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import lru_cache
from io import StringIO
from textwrap import indent
from types import CodeType
from typing import Any, NamedTuple
from unittest.mock import patch

from bowling.core.rules import Rolls, Rules
from bowling.testing.calling.answers import OUR_LINES
from bowling.testing.calling.forms import ROLLS, Form, write

TOOLS = {  # What our lines use besides the scorer, by the line that imports it.
    "from contextlib import redirect_stdout": redirect_stdout,
    "from contextlib import suppress": suppress,
    "from io import StringIO": StringIO,
    "from re import findall": re.findall,
    "from unittest.mock import patch": patch,
}


class Call(NamedTuple):
    """Lines of Python in which {game} is a variable, and {data} is the game as it is written."""

    names: tuple[str, ...]  # The function or the class, and then the members that are used.
    ask: str  # The expression for the score.
    make: str = ""
    feed: str = ""
    pick: str = "{}"  # How to get the number out of what `ask` gives.
    imports: tuple[str, ...] = ()
    fill: tuple[str, ...] = ()  # Methods that each take one fill ball.
    label: str = ""  # What to call it, where its lines would say too much.

    @property
    def total(self) -> str:
        return self.pick.format(self.ask)


@dataclass(frozen=True)
class Way:
    """`things` are the names that the lines use."""

    call: Call
    form: Form
    things: Mapping[str, Any]

    def code(self, rolls: Rolls, rules: Rules, game: str = "game") -> list[str]:
        """The lines for one game. The last is the expression for its score."""
        return lines_of(self.call, repr(write(self.form, rolls, rules)), game)

    def scorer(self, rules: Rules) -> Callable[[Rolls], Any]:
        """The lines as a function of the rolls."""
        run = as_function(lines_of(self.call, "_data"), self.things)
        if self.form == ROLLS:
            return lambda rolls: run(list(rolls))
        return lambda rolls: run(write(self.form, rolls, rules))


def lines_of(call: Call, data: str, game: str = "game") -> list[str]:
    parts = filter(None, (call.make, call.feed, call.total))
    return [part.format(game=game, data=data) for part in parts]


def as_function(lines: Sequence[str], things: Mapping[str, Any]) -> Callable[..., Any]:
    """A function that runs the lines, and returns the value of the last."""
    body = indent("\n".join([*lines[:-1], f"return {lines[-1]}"]), "    ")
    return defined(f"def run(_data=None):\n{body}", "run", things)


def defined(source: str, name: str, things: Mapping[str, Any]) -> Callable[..., Any]:
    """The function of this name in our own source, which can see the things."""
    tools = {line.split()[-1]: tool for line, tool in TOOLS.items()}
    made: dict[str, Callable[..., Any]] = {}
    exec(compiled(source), {**things, **tools}, made)
    return made[name]


@lru_cache(maxsize=256)
def compiled(source: str) -> CodeType:
    return compile(source, OUR_LINES, "exec")
