"""One way to ask for a score: some lines of Python, and the format of the game that they get.

The lines that we run are the lines that we show, in `called_as` and in a test to paste.
"""

import ast
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from textwrap import indent
from types import CodeType
from typing import Any, NamedTuple

from returns.maybe import Maybe
from returns.result import Result

from bowling.core.rules import Rolls, Rules
from bowling.core.scoring import totals
from bowling.errors.quoting import brief, is_not
from bowling.testing.answers import answer, unwrapped
from bowling.testing.fixed_games import bowl
from bowling.testing.formats import MARKS, ROLLS, InputFormat, write
from bowling.watching.console import Console
from bowling.watching.inspection import globals_of, takes
from bowling.watching.limits import Hung, Timer
from bowling.watching.state import Undo, remember, remember_as_new

OUR_LINES = "<bowling>"  # The file name of the lines that we write and run.
TOOLS = {  # What our lines may use besides the scorer, and the module of each.
    "redirect_stdout": "contextlib",
    "suppress": "contextlib",
    "StringIO": "io",
    "findall": "re",
    "patch": "unittest.mock",
}
STEPS = ("new_game", "roll")  # Beside `score`, as functional languages write the kata.
LONGEST_GAME = 100  # Balls. No rules have more.
SECONDS_FOR_A_GAME = 2.0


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
    sequence: type = list  # What holds the game, unless it is text.
    minds_the_sequence: bool = False  # A tuple and a list were seen to get different answers.

    @property
    def gives_a_sequence(self) -> bool:
        """Does the scorer get all the pin counts at once?"""
        is_of_counts = self.format.between is None and not self.format.marks
        return is_of_counts and not self.feed.startswith("for ") and "*{data}" not in self.ask

    @property
    def is_by_steps(self) -> bool:
        return self.names[1:-1] == STEPS and self.names[0] == "score"

    def data(self, rolls: Rolls, rules: Rules) -> Any:
        """The game as the scorer gets it."""
        written = rolls if self.format == ROLLS else write(self.format, rolls, rules)
        return written if isinstance(written, str) else self.sequence(written)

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
        return self.lines(repr(self.data(rolls, rules)), game)

    def function(self, rules: Rules) -> Callable[[Rolls], Any]:
        """The lines as a function of the rolls."""
        run = as_function(self.lines("_data", "_game"), self.namespace)
        data = self.sequence if self.format == ROLLS else partial(self.data, rules=rules)
        return lambda rolls: run(data(rolls))

    def described(self, rules: Rules) -> str:
        """The lines on one line and, unless the format is the plain one, a game that shows it."""
        steps = re.sub(r"\n *", "; ", re.sub(r":\n +", ": ", "\n".join(self.lines("..."))))
        kind = self.format.kind.replace("list", self.sequence.__name__)
        words = f"{self.label or steps}, with {kind}"
        example = bowl([rules.pins, 0, 0, *[rules.pins] * rules.most_balls], rules)
        return words if self.format == ROLLS else f"{words}, as in {self.data(example, rules)!r}"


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


@lru_cache(maxsize=4096)
def compiled(source: str) -> CodeType:
    return compile("\n".join([*tool_imports(source), source]), OUR_LINES, "exec")


def tool_imports(source: str) -> list[str]:
    used = (name for name in sorted(TOOLS) if name in source and name in names_used(source))
    return [f"from {TOOLS[name]} import {name}" for name in used]


def names_used(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}


class InMarks(NamedTuple):
    function: Callable[[str], Any]
    form: InputFormat


def from_marks(function: Callable[[str], Any], separator: str = " ") -> InMarks:
    """A function of a line such as "X 7/ 9- ... X81", with `separator` between the frames."""
    return InMarks(function, MARKS._replace(between=separator))


def call_of(scorer: Any, timer: Timer) -> ScorerCall:
    """The usual call of a scorer that was handed to us as a value."""
    value = scorer.function if isinstance(scorer, InMarks) else scorer
    if not inspect.isclass(value) and not (
        callable(value) and any(takes(value, n) for n in (1, 99))
    ):
        raise no_scorer(value)
    name = getattr(value, "__name__", "")
    name = name if name.isidentifier() else "score"
    beside = {one: found for one, found in globals_of(value).items() if one in STEPS}
    call = usual_call(name, {**beside, name: value}, timer)
    return replace(call, format=scorer.form) if isinstance(scorer, InMarks) else call


def no_scorer(value: object) -> TypeError:
    advice = "Give a function of the rolls, or a class with roll and score."
    return TypeError(is_not(getattr(value, "__name__", None) or brief(value), "a scorer", advice))


def usual_call(name: str, namespace: Mapping[str, Any], timer: Timer) -> ScorerCall:
    value = namespace[name]
    if not inspect.isclass(value):
        by_steps = call_by_steps(namespace, timer) if name == "score" else None
        return by_steps or ScorerCall(namespace, (name,), f"{name}({{data}})")
    return ScorerCall(
        namespace,
        (name, "roll", "score"),
        ask="{game}.score" + "()" * callable(getattr(value, "score", None)),
        make=f"{{game}} = {name}()",
        feed=one_by_one(value, "roll", "item", timer),
    )


def call_by_steps(namespace: Mapping[str, Any], timer: Timer) -> ScorerCall | None:
    """For `new_game()`, `roll(game, pins)` and `score(game)`, if they fit together."""
    if not all(callable(namespace.get(name)) for name in STEPS):
        return None
    call, undo = None, remember(*(namespace[name] for name in STEPS))
    with suppress(Exception, SystemExit, Hung), Console().catching():
        game = timer.call(namespace["new_game"])
        after = timer.call(namespace["roll"], unwrapped(game), 1)
        opened = [".unwrap()" * isinstance(one, Result | Maybe) for one in (game, after)]
        step = "{game} = " * is_a_game(after) + "roll({game}, item)" + opened[1]
        if game is not None and score_takes(after if is_a_game(after) else game, namespace, timer):
            make, feed = "{game} = new_game()" + opened[0], f"for item in {{data}}:\n    {step}"
            call = ScorerCall(namespace, ("score", *STEPS, "score"), "score({game})", make, feed)
    undo()
    return call


def score_takes(game: Any, namespace: Mapping[str, Any], timer: Timer) -> bool:
    """Is this the kind of value that `score` wants? It may take only a finished game."""
    for _ in range(LONGEST_GAME):
        total = answer(timer.call, namespace["score"], unwrapped(game))
        if getattr(total, "raised", None) not in (TypeError, AttributeError):
            return True
        after = timer.call(namespace["roll"], unwrapped(game), 0)
        game = after if is_a_game(after) else game
    return False


def is_a_game(returned: object) -> bool:
    """If `roll` returns no game, it has changed the one that it was given."""
    return returned is not None and not isinstance(returned, bool)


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
