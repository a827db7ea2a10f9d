"""A scorer of any shape, made to answer in one way."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from returns.maybe import Maybe
from returns.result import Result

from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import totals
from bowling.errors.quoting import brief, is_not
from bowling.testing.aims import bowl
from bowling.testing.calling.answers import Answer, answer
from bowling.testing.calling.calls import one_by_one
from bowling.testing.calling.forms import MARKS, ROLLS, Form, can_hold, write
from bowling.testing.calling.shared_state import Undo, remember, remember_as_new
from bowling.testing.calling.watch import Watch
from bowling.testing.calling.way import TOOLS, Call, Way, lines_of


@dataclass(frozen=True)
class Adapter:
    """How to ask a scorer, and the lines of Python that ask it about one game.

    `ask` takes many games, so that a program need not be started once for each. The last of the
    `code` lines is the expression for the score, and `things` are the names that they use.
    """

    ask: Callable[[Sequence[Rolls]], Iterable[Answer]]
    code: Callable[[Rolls], list[str]]
    takes: Callable[[Rolls], bool]
    called_as: str
    imports: tuple[str, ...] = ()
    things: Mapping[str, Any] = field(default_factory=dict)
    way: Way | None = None  # None for a program in another process.


class InMarks(NamedTuple):
    function: Callable[[str], Any]
    form: Form


def from_marks(function: Callable[[str], Any], separator: str = " ") -> InMarks:
    """A function of a line such as "X 7/ 9- ... X81", with `separator` between the frames."""
    return InMarks(function, MARKS._replace(between=separator))


def adapt(scorer: Any, rules: Rules = TEN_PIN) -> Adapter:
    """The adapter for a function of the rolls, a class with `roll` and `score`, or `from_marks`."""
    watch = Watch()
    return adapter_of(usual_way(scorer, watch), rules, watch)


def usual_way(scorer: Any, watch: Watch) -> Way:
    if isinstance(scorer, Result | Maybe):
        raise TypeError(is_not(brief(scorer), "a scorer"))
    thing, form = scorer if isinstance(scorer, InMarks) else (scorer, ROLLS)
    name = getattr(thing, "__name__", "")
    name = name if name.isidentifier() else "score"
    call = usual_call(name, thing, watch) if form == ROLLS else Call((name,), f"{name}({{data}})")
    return Way(call, form, {name: thing})


def usual_call(name: str, thing: Any, watch: Watch) -> Call:
    if not inspect.isclass(thing):
        return Call((name,), f"{name}({{data}})")
    ask = "{game}.score" + "()" * callable(getattr(thing, "score", None))
    return Call(
        (name, "roll", "score"),
        ask,
        f"{{game}} = {name}()",
        one_by_one(thing, "roll", "item", watch),
    )


def adapter_of(
    way: Way, rules: Rules, watch: Watch, homes: Mapping[str, str] | None = None
) -> Adapter:
    """`homes` has the module that each name can be imported from, where that is known."""
    scorer = way.scorer(rules)

    def code(rolls: Rolls) -> list[str]:
        *steps, total = way.code(rolls, rules)
        return [*steps, total + unwrapping(way, rules, watch)]

    steps = "\n".join(lines_of(way.call, "..."))
    example = way.call.label or re.sub(r"\n *", "; ", re.sub(r":\n +", ": ", steps))
    return Adapter(
        ask=lambda games: (answer(watch.call, scorer, rolls) for rolls in games),
        code=code,
        takes=lambda rolls: can_hold(way.form, rolls, rules),
        called_as=f"{example}, with {described(way.form, rules)}",
        imports=imports_of(way, homes),
        things=way.things,
        way=way,
    )


def clean_slate_of(
    ways: Sequence[Way], things: Sequence[object], rules: Rules, watch: Watch
) -> Undo:
    """How to put the things back as they were before their first game."""
    rolls = bowl([1] * rules.most_balls, rules)
    total = totals(rolls, rules)[-1]

    def works() -> bool:
        return any(answer(watch.call, way.scorer(rules), rolls) == total for way in ways)

    return remember_as_new(things, works) if ways else remember(*things)


def unwrapping(way: Way, rules: Rules, watch: Watch) -> str:
    """The code that gets the number out of a `Result` or a `Maybe`, if the scorer gives one."""
    gutters, scorer = bowl([0] * rules.most_balls, rules), way.scorer(rules)
    is_wrapped = answer(watch.call, lambda: int(isinstance(scorer(gutters), Result | Maybe)))
    return ".unwrap()" if is_wrapped == 1 else ""


def described(form: Form, rules: Rules) -> str:
    """The kind of a form and, unless it is the plain one, a game that shows its details."""
    if form == ROLLS:
        return form.kind
    aims = [rules.pins, 0, 0, *[rules.pins] * rules.most_balls]
    return f"{form.kind}, as in {write(form, bowl(aims, rules), rules)!r}"


def imports_of(way: Way, homes: Mapping[str, str] | None) -> tuple[str, ...]:
    """The lines that import what the call uses, as far as it can be imported."""
    words = set(re.findall(r"(?<![.\w])\w+", " ".join(lines_of(way.call, "", game=""))))
    tools = [line for line in TOOLS if line.split()[-1] in words]
    if homes is None:
        homes = {name: home_of(name, thing) for name, thing in way.things.items()}
    theirs = [
        f"from {module} import {name}"
        for name, module in homes.items()
        if name in words and all(map(str.isidentifier, module.split(".")))
    ]
    return tuple(dict.fromkeys([*tools, *way.call.imports, *theirs]))


def home_of(name: str, thing: object) -> str:
    """The module that has the thing under this name, or "" if a test could not import it."""
    module = str(getattr(thing, "__module__", "__main__"))
    is_ours = module.startswith("bowling.")
    is_own = getattr(thing, "__qualname__", "") == name
    return module if is_own and module != "__main__" and not is_ours else ""
