"""What a scorer keeps outside its games, so that it can be put back between two trials.

A list that belongs to the class, a default argument or a global outlives every game. If one trial
could see what an earlier one left there, its failure could not be repeated, and would not be true
of the steps that we report.
"""

import inspect
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from bowling.watching.inspection import caches_of, names_in, reached_from, unwrap_function
from bowling.watching.ownership import OUR_FOLDER, is_a_students_home

Undo = Callable[[], None]

MOST_TO_EMPTY = 20
SIMPLE = frozenset(
    {int, float, bool, str, type(None)}
)  # Such a value holds nothing that can change.


def remember(*things: object) -> Undo:
    """A function that puts back what these classes and functions can change in their modules."""
    steps = [
        step for step in undo_steps(things, modules_of(things), seen={}) if step is not nothing
    ]

    def undo() -> None:
        for step in steps:
            step()

    return undo


def has_changed_since(things: Sequence[object]) -> Callable[[], bool]:
    """A function that says whether anything that these things hold is no longer as it is now.

    A cache of `functools` may fill up, since no answer can show that.
    """

    def held_now() -> list[list[Any]]:
        modules, seen = modules_of(things), dict[int, object]()
        list(undo_steps(tuple(things), modules, seen))
        return [held for one in seen.values() for _, held in parts_of(one, modules)]

    def has_changed() -> bool:
        return list(map(identities, held_now())) != list(map(identities, before))

    before = held_now()
    return has_changed


def identities(values: list[Any]) -> list[object]:
    """A number that is replaced by an equal one has not changed."""
    return [one if type(one) in (int, float, str) else [id(one)] for one in values]


def remember_as_new(things: Sequence[object], works: Callable[[], bool]) -> Undo:
    """Like `remember`, for a scorer that may have been played with before we saw it.

    If it works only once one of its shared lists is empty, then that is its clean slate.
    """
    as_found = remember(*things)
    seen: dict[int, Any] = {}
    list(undo_steps(things, modules_of(things), seen))
    used = [
        one for one in seen.values() if isinstance(one, list | dict) and one and one is not things
    ]
    for container in [[], *used[:MOST_TO_EMPTY]] if used else ():
        container.clear()
        emptied, is_mended = remember(*things), works()
        as_found()
        if is_mended:
            return emptied
    return as_found


def modules_of(things: Sequence[object]) -> set[str]:
    inner = (unwrap_function(thing) if is_a_librarys(thing) else thing for thing in things)
    owners = (one for thing in inner for one in getattr(thing, "__mro__", [thing]))
    return {getattr(one, "__module__", "builtins") for one in owners} - sys.stdlib_module_names


def undo_steps(thing: Any, modules: set[str], seen: dict[int, object]) -> Iterator[Undo]:
    """A step for the thing itself, and steps for everything that it holds."""
    if type(thing) in SIMPLE or id(thing) in seen:
        return
    seen[id(thing)] = thing
    for step, held in parts_of(thing, modules):
        yield step
        for one in held:
            yield from undo_steps(one, modules, seen)


def parts_of(thing: Any, modules: set[str]) -> Iterator[tuple[Undo, list[Any]]]:
    """Each part that can change: how to put it back, and what it holds now."""
    if isinstance(thing, (list, deque, set, dict)):
        yield contents(thing)
    elif isinstance(thing, tuple):
        yield nothing, list(thing)
    elif isinstance(thing, property):
        yield nothing, [thing.fget, thing.fset]
    elif isinstance(thing, classmethod | staticmethod) or inspect.ismethod(thing):
        yield nothing, [thing.__func__]
    elif inspect.ismodule(thing) and is_a_students_home(vars(thing)):
        yield nothing, [value for name, value in vars(thing).items() if not name.endswith("__")]
    elif is_a_librarys(thing) and getattr(unwrap_function(thing), "__module__", None) in modules:
        yield from library_parts(thing)
    elif getattr(thing, "__module__", None) not in modules or is_ours(thing):
        return
    elif hasattr(thing, "cache_clear") and hasattr(thing, "__wrapped__"):
        yield thing.cache_clear, [thing.__wrapped__]
    elif inspect.isfunction(thing):
        yield named_globals(thing)
        yield from map(variable, thing.__closure__ or ())
        yield nothing, [thing.__defaults__, thing.__kwdefaults__, vars(thing)]
    elif inspect.isclass(thing):
        yield attributes(thing)
    else:
        yield nothing, [type(thing), getattr(thing, "__dict__", None)]


def is_a_librarys(thing: Any) -> bool:
    """Such as what toolz's `curry` or `memoize` makes of a student's function."""
    if inspect.isfunction(thing):
        return "-packages" in thing.__code__.co_filename and hasattr(thing, "__wrapped__")
    return "-packages" in file_of_class(thing)


def library_parts(thing: Any) -> Iterator[tuple[Undo, list[Any]]]:
    """A library's memory is put back too, but it is not the student who changes it."""
    yield from ((contents(memory)[0], []) for memory in memories_of(thing))
    yield nothing, [unwrap_function(thing)]


def memories_of(wrapper: Any) -> Iterator[dict[Any, Any]]:
    for _, held in map(variable, getattr(wrapper, "__closure__", None) or ()):
        yield from (one for one in held if isinstance(one, dict))


def ways_to_forget(function: Any) -> list[Undo]:
    """How to empty each cache that a call may use, of `functools` or of a library."""
    wrappers = filter(is_a_librarys, (function, *reached_from(function)))
    memories = (memory for wrapper in wrappers for memory in memories_of(wrapper))
    return [one.cache_clear for one in caches_of(function)] + [one.clear for one in memories]


def is_ours(thing: Any) -> bool:
    """A function of ours, or a value such as a frame, which remembers its points."""
    function = getattr(thing, "__wrapped__", thing)
    file = function.__code__.co_filename if inspect.isfunction(function) else file_of_class(thing)
    return file.startswith(OUR_FOLDER)


def file_of_class(thing: object) -> str:
    return str(getattr(sys.modules.get(type(thing).__module__), "__file__", ""))


def nothing() -> None:
    """The step for a part that cannot change by itself."""


def contents(container: Any) -> tuple[Undo, list[Any]]:
    is_dict = isinstance(container, dict)
    before = dict(container) if is_dict else list(container)

    def undo() -> None:
        container.clear()
        (container.update if isinstance(container, dict | set) else container.extend)(before)

    return undo, list(container.values() if is_dict else container)


def attributes(cls: type) -> tuple[Undo, list[Any]]:
    before = dict(vars(cls))

    def undo() -> None:
        for name in vars(cls).keys() - before.keys():
            delattr(cls, name)
        for name, value in before.items():
            if vars(cls).get(name) is not value:
                setattr(cls, name, value)

    own = [
        value for name, value in before.items() if inspect.isfunction(value) or name[-2:] != "__"
    ]
    return undo, [*own, *cls.__bases__]


def named_globals(function: Any) -> tuple[Undo, list[Any]]:
    """Only the globals that the function names: the rest of its module is not its business."""
    names = names_in(function.__code__) & function.__globals__.keys()
    before = {name: function.__globals__[name] for name in names if not name.endswith("__")}
    return lambda: function.__globals__.update(before), list(before.values())


def variable(cell: Any) -> tuple[Undo, list[Any]]:
    """A variable of an enclosing function. It may not have been set yet."""
    with suppress(ValueError):
        before = cell.cell_contents
        return lambda: setattr(cell, "cell_contents", before), [before]
    return nothing, []
