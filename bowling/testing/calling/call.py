"""One way to ask for a score: some lines of Python, and the format of the game that they get.

The lines that we run are the lines that we show, in `called_as` and in a test to paste.
"""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from textwrap import indent
from types import CodeType
from typing import Any

from bowling.core.rules import Rolls, Rules
from bowling.testing.aims import bowl
from bowling.testing.calling.formats import ROLLS, InputFormat, write

OUR_LINES = "<bowling>"  # The file name of the lines that we write and run.
TOOLS = {  # What our lines may use besides the scorer, and the module of each.
    "redirect_stdout": "contextlib",
    "suppress": "contextlib",
    "StringIO": "io",
    "findall": "re",
    "patch": "unittest.mock",
}


@dataclass(frozen=True)
class ScorerCall:
    """In the lines, {game} is a variable, and {data} is the game as it is written."""

    namespace: Mapping[str, Any]  # The student's functions and classes, which the lines may use.
    names: tuple[str, ...]  # The function or the class, and then the members that are used.
    ask: str  # The expression for the score.
    make: str = ""
    feed: str = ""
    pick: str = "{}"  # How to get the number out of what `ask` gives.
    format: InputFormat = ROLLS
    fill: tuple[str, ...] = ()  # Methods that each take one fill ball.
    label: str = ""  # What to call it, where its lines would say too much.

    @property
    def name(self) -> str:
        """As "score" or "Game.total"."""
        return ".".join(dict.fromkeys([self.names[0], self.names[-1]]))

    def lines(self, data: str, game: str = "game") -> list[str]:
        """The last line is the expression for the score."""
        parts = filter(None, (self.make, self.feed, self.pick.format(self.ask)))
        return [part.format(game=game, data=data) for part in parts]

    def code(self, rolls: Rolls, rules: Rules, game: str = "game") -> list[str]:
        """The lines for one game."""
        return self.lines(repr(write(self.format, rolls, rules)), game)

    def function(self, rules: Rules) -> Callable[[Rolls], Any]:
        """The lines as a function of the rolls."""
        run = as_function(self.lines("_data", "_game"), self.namespace)
        if self.format == ROLLS:
            return lambda rolls: run(list(rolls))
        return lambda rolls: run(write(self.format, rolls, rules))

    def described(self, rules: Rules) -> str:
        """The lines on one line and, unless the format is the plain one, a game that shows it."""
        steps = re.sub(r"\n *", "; ", re.sub(r":\n +", ": ", "\n".join(self.lines("..."))))
        words = f"{self.label or steps}, with {self.format.kind}"
        example = bowl([rules.pins, 0, 0, *[rules.pins] * rules.most_balls], rules)
        return (
            words
            if self.format == ROLLS
            else f"{words}, as in {write(self.format, example, rules)!r}"
        )


def as_function(lines: Sequence[str], namespace: Mapping[str, Any]) -> Callable[..., Any]:
    """A function that runs the lines, and returns the value of the last."""
    body = indent("\n".join([*lines[:-1], f"return {lines[-1]}"]), "    ")
    return defined(f"def _run(_data=None):\n{body}", "_run", namespace)


def defined(source: str, name: str, namespace: Mapping[str, Any]) -> Callable[..., Any]:
    """The function of this name in our own source, which can see the namespace."""
    names = {**namespace, "__file__": __file__}
    exec(compiled(source), names)
    function: Callable[..., Any] = names[name]
    return function


@lru_cache(maxsize=256)
def compiled(source: str) -> CodeType:
    return compile("\n".join([*tool_imports(source), source]), OUR_LINES, "exec")


def tool_imports(source: str) -> list[str]:
    return [
        f"from {TOOLS[name]} import {name}" for name in sorted(TOOLS.keys() & names_used(source))
    ]


def names_used(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
