"""The lines of Python that may ask a function or a class for a score. Most will not work."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations
from typing import Any

from bowling.testing.answers import NoScore
from bowling.testing.calls import ScorerCall, one_by_one
from bowling.watching.inspection import instructions, takes
from bowling.watching.limits import Timer

Namespace = Mapping[str, Any]

PICKS = ("{}", "{}[-1]", "{}[0]", "int({})")  # Running totals; a pair; a number as text.
LAST_NUMBER = 'int(findall(r"-?\\d+", output.getvalue())[-1])'


def function_calls(name: str, namespace: Namespace) -> Iterator[ScorerCall]:
    if takes(namespace[name], 1):
        yield ScorerCall(namespace, (name,), f"{name}({{data}})")
    if takes(namespace[name], 99):
        yield ScorerCall(namespace, (name,), f"{name}(*{{data}})")


def printing(call: ScorerCall) -> ScorerCall:
    """The call for a scorer that prints its score, and returns nothing."""
    capture = f"with redirect_stdout(StringIO()) as output:\n    {call.ask}"
    return replace(call, feed=f"{call.feed}\n{capture}".strip(), ask=LAST_NUMBER)


def script_calls(file_name: str, namespace: Namespace) -> Iterator[ScorerCall]:
    """A script reads a game with `input`. Some also ask for a name first, or to play again."""
    for before, after in (("", "\n"), ("", "\nn\n"), ("Ann\n", "\nn\n"), ("1\nAnn\n", "\nn\n")):
        typed = " + ".join([repr(before)] * bool(before) + ["{data}", repr(after)])
        quoted = repr(file_name).replace("{", "{{").replace("}", "}}")
        feed = (
            f'with patch("sys.stdin", StringIO({typed})), suppress(SystemExit):\n'
            "    with redirect_stdout(StringIO()) as output:\n"
            f'        run_path({quoted}, run_name="__main__")'
        )
        label = f"{file_name} as a script"
        yield ScorerCall(namespace, (file_name,), LAST_NUMBER, feed=feed, label=label)


def methods_of(cls: type, count: int) -> list[str]:
    """The public methods that take so many arguments, in the order of the source."""
    names = {name: None for base in cls.__mro__[-2::-1] for name in vars(base) if name[0] != "_"}
    found = []
    for name in names:
        method = getattr(cls, name, None)
        needs_self = inspect.isfunction(method) and inspect.getattr_static(cls, name) is method
        if callable(method) and not inspect.isclass(method) and takes(method, count + needs_self):
            found.append(name)
    return found


def attributes_of(cls: type) -> list[str]:
    """The public properties of a class, and the attributes that its code may set."""
    names = dict.fromkeys(getattr(cls, "__match_args__", ()))  # The fields of a dataclass.
    for base in cls.__mro__[:-1]:
        names |= dict.fromkeys(vars(base))
        for member in filter(inspect.isfunction, vars(base).values()):
            every = instructions(member.__code__).values()
            names |= dict.fromkeys(one.argval for one in every if one.opname == "STORE_ATTR")
    return [name for name in names if name[0] != "_" and not callable(getattr(cls, name, None))]


def new_game(name: str, cls: type) -> str:
    """A class that needs an argument may want the player's name."""
    return f"{{game}} = {name}()" if takes(cls, 0) else f'{{game}} = {name}("Ann")'


def starts(name: str, namespace: Namespace, timer: Timer) -> Iterator[ScorerCall]:
    """The ways to build an object and to give it the game. They do not yet ask for the score."""
    cls = namespace[name]

    def start(method: str, feed: str) -> ScorerCall:
        return ScorerCall(namespace, (name, method), "", new_game(name, cls), feed)

    for method in methods_of(cls, 1):
        yield start(method, one_by_one(cls, method, "item", timer))
        yield start(method, f"{{game}}.{method}({{data}})")
        for other, frame_class in namespace.items():
            if inspect.isclass(frame_class) and frame_class is not cls and takes(frame_class, 2):
                yield start(method, f"for item in {{data}}:\n    {{game}}.{method}({other}(*item))")
    for method in methods_of(cls, 2):
        yield start(method, one_by_one(cls, method, "*item", timer))
    if takes(cls, 1):
        yield ScorerCall(namespace, (name,), "", f"{{game}} = {name}({{data}})")
    if takes(cls, 2):
        yield ScorerCall(namespace, (name,), "", f'{{game}} = {name}("Ann", {{data}})')


def class_calls(name: str, namespace: Namespace, timer: Timer) -> Iterator[ScorerCall]:
    """Each start with each member that may hold the score, and each method of a whole game."""
    cls = namespace[name]
    methods, values = methods_of(cls, 0), attributes_of(cls)
    for start in starts(name, namespace, timer):
        for member in methods + values:
            ask = f"{{game}}.{member}" + "()" * (member in methods)
            yield replace(start, names=(*start.names, member), ask=ask)
    for method in methods_of(cls, 1):
        yield ScorerCall(
            namespace, (name, method), f"{{game}}.{method}({{data}})", new_game(name, cls)
        )
        if not inspect.isfunction(inspect.getattr_static(cls, method)):
            yield ScorerCall(namespace, (name, method), f"{name}.{method}({{data}})")


def in_two_steps(call: ScorerCall, cls: type) -> Iterator[ScorerCall]:
    """The calls in which one method works the score out, and another member then holds it."""
    for method in methods_of(cls, 0):
        if "{data}" not in call.ask and method not in call.names:
            feed = f"{call.feed}\n{{game}}.{method}()".strip()
            yield replace(call, names=(*call.names[:-1], method, call.names[-1]), feed=feed)


def with_fill_methods(call: ScorerCall, cls: type, frames: int) -> Iterator[ScorerCall]:
    """The calls for a class that takes frames, and has a method of its own for each fill ball."""
    others = [method for method in methods_of(cls, 1) if method not in call.names]
    apart = call.format._replace(fill="one by one", is_padded=True, pads_the_end=False)
    for one, other in permutations(others, 2) if "*item" in call.feed else ():
        setters = f"({{game}}.{one}, {{game}}.{other})"
        fill = f"for give, item in zip({setters}, {{data}}[{frames}:]):\n    give(item[0])"
        feed = call.feed.replace("{data}", f"{{data}}[:{frames}]")
        yield replace(call, feed=f"{feed}\n{fill}", fill=(one, other), format=apart)


def is_about_our_typing(given: NoScore) -> bool:
    """We offer a script a name and an "n", in case it asks. It may have wanted a number."""
    return any(word in given.what for word in ("'Ann'", "'n'"))
