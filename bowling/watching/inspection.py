"""What can be told from code without running it: from its bytecode, its source and its names."""

import ast
import dis
import gc
import inspect
import linecache
import re
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar

from bowling.watching.ownership import is_a_students_home

SUBSCRIPTS = ("BINARY_SUBSCR", "BINARY_SLICE")
MOST_INGREDIENTS = 200
Node = TypeVar("Node", bound=Hashable)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and that of each function, class and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def names_in(code: CodeType) -> set[str]:
    """The outside names and the attributes that code mentions."""
    return {name for one in codes_in(code) for name in one.co_names + one.co_freevars}


def names_after(code: CodeType, *operations: str) -> set[str]:
    """The names that these operations work on, in the code or in any code inside it."""
    every = (one for inner in codes_in(code) for one in instructions(inner).values())
    return {one.argval for one in every if one.opname in operations}


def globals_read(code: CodeType) -> set[str]:
    """By the functions in the code."""
    return names_after(code, "LOAD_GLOBAL")


@lru_cache(maxsize=4096)
def globals_at(code: CodeType, line: int) -> set[str]:
    """The global names that one line reads."""
    here = (one for one in instructions(code).values() if span(one)[0][0] == line)
    return {one.argval for one in here if one.opname in ("LOAD_GLOBAL", "LOAD_NAME")}


def takes(function: Any, count: int) -> bool:
    """Can it be called with so many arguments? Some built-in functions do not say."""
    try:
        signature_of(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        return True
    return True


def signature_of(function: Any) -> inspect.Signature:
    """From Python 3.14, annotations are worked out late, and may name what does not exist."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


@lru_cache(maxsize=256)
def instructions(code: CodeType) -> dict[int, dis.Instruction]:
    return {one.offset: one for one in dis.get_instructions(code)}


@lru_cache(maxsize=256)
def jumps_to_itself(code: CodeType) -> bool:
    """As `while True: pass` does. Python 3.11 reports no lines for such a loop."""
    jumps = (one for one in instructions(code).values() if "JUMP" in one.opname)
    return any(jump.argval == jump.offset for jump in jumps)


@lru_cache(maxsize=256)
def may_loop_or_store(code: CodeType) -> bool:
    """If not, then we need no source to know that it has no loop, and assigns only local names."""
    doubtful = "JUMP_BACKWARD|FOR_ITER|(STORE|DELETE)_(SUBSCR|SLICE|ATTR|GLOBAL)"
    return any(
        re.search(doubtful, one.opname)
        or (one.opname == "STORE_DEREF" and one.argval in code.co_freevars)
        or (one.opname == "BINARY_OP" and one.argrepr.endswith("="))
        for one in instructions(code).values()
    )


def names_loaded(code: CodeType) -> set[str]:
    """The variables and attributes that code reads. To import a name is not to read it."""
    loads = (one for one in instructions(code).values() if re.match("LOAD_(?!CONST)", one.opname))
    return {name for one in loads for name in re.findall(r"\w+", one.argrepr)}


def has_assert(code: CodeType) -> bool:
    """An `assert` is compiled to a `raise`, so a `raise AssertionError` counts as well."""
    return any(one.opname == "RAISE_VARARGS" for one in instructions(code).values())


def way_out(frame: FrameType) -> str:
    """How a call is being left. Python's hook reports all three ways as a return."""
    last = instructions(frame.f_code).get(frame.f_lasti)
    if last and last.opname.startswith("RETURN"):
        return "returns"
    return "yields" if last and last.opname in ("YIELD_VALUE", "RESUME") else "raises"


def ignores_result(caller: FrameType | None) -> bool:
    """Is the call that it is making a statement of its own?"""
    return caller is not None and caller.f_lasti in calls_as_statements(caller.f_code)


@lru_cache(maxsize=256)
def calls_as_statements(code: CodeType) -> set[int]:
    """The offsets that belong to a call whose result is dropped at once."""
    pairs = pairwise(instructions(code).values())
    return {
        offset
        for call, after in pairs
        if call.opname.startswith("CALL") and after.opname == "POP_TOP"
        for offset in range(call.offset, after.offset)
    }


def names_in_subscripts(code: CodeType) -> set[str]:
    """The variables that stand in square brackets, or just before them.

    >>> sorted(names_in_subscripts((lambda rolls, at, total: total + rolls[at]).__code__))
    ['at', 'rolls']
    """
    every = instructions(code).values()
    spans = [span(one) for one in every if one.opname in SUBSCRIPTS or one.argrepr == "[]"]
    names = set()
    for one, following in pairwise(every):
        if one.opname.startswith(("LOAD_FAST", "LOAD_DEREF")):
            loaded = one.argrepr.split(", ")  # From Python 3.13, two loads may share a place.
            if any(start <= span(one)[0] < end for start, end in spans):
                names.update(loaded)
            elif any(start < span(following)[0] < end for start, end in spans):
                names.update(loaded[1:])
    return names


def span(instruction: dis.Instruction) -> tuple[tuple[int, int], tuple[int, int]]:
    """Where its source starts and ends, each as a line and a column."""
    line, end_line, column, end_column = (one or 0 for one in instruction.positions or (0,) * 4)
    return (line, column), (end_line, end_column)


class SourceFacts(NamedTuple):
    loops: set[int]  # The lines of `for` and `while` statements.
    stores: set[int]  # The lines that assign to an item or an attribute.
    outer_stores: dict[int, str]  # Into a name that is declared "global" or "nonlocal".
    updated: dict[int, str]  # The name before a `+=` or the like. It may be of a list.


def source_of(code: CodeType) -> SourceFacts | None:
    """Of the file or the cell that the code is in. None if it cannot be read."""
    return read_source(code, code.co_filename)


@lru_cache(maxsize=256)
def read_source(code: CodeType, file: str) -> SourceFacts | None:
    text = "".join(linecache.getlines(file))
    with suppress(SyntaxError):
        return facts_about(ast.parse(text)) if text else None
    return None


def facts_about(tree: ast.AST) -> SourceFacts:
    found = SourceFacts(set(), set(), {}, {})
    for node in ast.walk(tree):
        match node:
            case ast.For() | ast.While():
                found.loops.add(node.lineno)
            case (
                ast.Subscript(ctx=ast.Store() | ast.Del())
                | ast.Attribute(ctx=ast.Store() | ast.Del())
            ):
                found.stores.add(node.lineno)
            case ast.AugAssign(ast.Name(name)):
                found.updated[node.lineno] = name
            case ast.FunctionDef():
                found.outer_stores.update(outer_stores_in(node))
    return found


def outer_stores_in(function: ast.FunctionDef) -> Iterator[tuple[int, str]]:
    declared = {
        name: type(statement).__name__.lower()
        for statement in function.body
        if isinstance(statement, ast.Global | ast.Nonlocal)
        for name in statement.names
    }
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in declared:
            yield node.lineno, declared[node.id]


def reachable(starts: Iterable[Node], next_to: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The starts, what is next to them, what is next to that, and so on.

    >>> reachable([1], lambda number: [number * 2 % 7])
    [1, 2, 4]
    """
    found = list(dict.fromkeys(starts))
    known = set(found)
    for node in found:
        new = [one for one in dict.fromkeys(next_to(node)) if one not in known]
        known.update(new)
        found += new
    return found


def unwrap_function(function: Any) -> Any:
    """The function inside a property, a `partial`, a method, a cache or another decorator."""
    inner = getattr(function, "fget" if isinstance(function, property) else "func", function)
    return inspect.unwrap(getattr(inner, "__func__", inner))


def ingredients(function: Any) -> list[Any]:
    """The callable, and those that it was built from by `partial`, `compose` or the like."""

    def held_by(one: Any) -> list[Any]:
        if isinstance(one, FunctionType | BuiltinFunctionType | ModuleType | type):
            return []
        if hasattr(one, "cache_clear"):  # What a cache holds is no part of the function.
            return [unwrap_function(one)]
        return [
            part for part in gc.get_referents(one) if callable(part) or type(part) in (tuple, dict)
        ]

    found = {id(function): function}
    waiting = [function]
    while waiting and len(found) < MOST_INGREDIENTS:
        new = [one for one in held_by(waiting.pop()) if id(one) not in found]
        found |= {id(one): one for one in new}
        waiting += new
    return [one for one in found.values() if callable(one)]


def globals_of(function: Any) -> dict[str, Any]:
    """The global names that a function sees. Of several, those of the student's come first."""
    homes = [getattr(unwrap_function(one), "__globals__", {}) for one in ingredients(function)]
    own = (one for one in homes if is_a_students_home(one))
    return next(own, homes[0] if homes else {})


def names_seen_by(function: Any) -> dict[str, Any]:
    """Its global names, and those of the functions around it."""
    inner = unwrap_function(function)
    return globals_of(function) | (closure_of(inner) if inspect.isfunction(inner) else {})


def closure_of(function: FunctionType) -> dict[str, Any]:
    """The variables that it keeps from the functions around it."""
    kept = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It has no value yet.
            kept[name] = cell.cell_contents
    return kept


def helpers_of(function: Any) -> list[Any]:
    """The functions of its own module that a function mentions."""
    inner, home = unwrap_function(function), globals_of(function)
    if not inspect.isfunction(inner):
        parts = (one for one in ingredients(function)[1:] if isinstance(one, Hashable))
        return [one for one in parts if home and globals_of(one) is home]
    known = names_seen_by(function)
    named = (known.get(name) for name in sorted(names_in(inner.__code__)))
    functions = (one for one in named if callable(one) and isinstance(one, Hashable))
    return [one for one in functions if globals_of(one) is home]


def reached_from(function: Any) -> list[Any]:
    """Its helpers, their helpers, and so on. It is among them if it can come to call itself."""
    return reachable(helpers_of(function), helpers_of)


def caches_of(function: Any) -> list[Any]:
    """Each function with a `functools` cache that a call may come to use."""
    every = {id(one): one for one in (function, *reached_from(function))}
    return [one for one in every.values() if hasattr(one, "cache_clear")]


def mentions(namespace: Mapping[str, Any]) -> dict[str, set[str]]:
    """For the name of each function and method, the names in its code.

    We cannot tell the class of the object before a dot, so methods of one name count as one.
    """
    found: dict[str, set[str]] = {}
    for name, function in functions_in(namespace):
        if inspect.isfunction(function):
            found.setdefault(name, set()).update(names_in(function.__code__))
    return found


def functions_in(namespace: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """To call a class is to call its `__init__`."""
    for name, value in namespace.items():
        members = vars(value).items() if inspect.isclass(value) else [(name, value)]
        yield from (
            (name if own == "__init__" else own, unwrap_function(one)) for own, one in members
        )
