"""What can be told from code without running it."""

import dis
import inspect
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any

SUBSCRIPTS = ("BINARY_SUBSCR", "BINARY_SLICE")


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
