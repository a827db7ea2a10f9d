"""Is this the student's code, and did it ask our package to do its work?"""

import inspect
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple

OUR_FOLDER = str(Path(__file__).parents[1]) + os.sep


class Place(NamedTuple):
    file: str
    line: int


def is_a_students(frame: FrameType) -> bool:
    return is_a_students_home(frame.f_globals)


def is_a_students_home(names: dict[str, Any]) -> bool:
    """Are these the global names of a student's file or notebook?"""
    return bool(names) and is_a_students_module(names.get("__name__"), names.get("__file__"))


@cache
def is_a_students_module(name: str | None, file: str | None) -> bool:
    """Any module that is not Python's, ours or a library's. A student's may be called `bowling`."""
    package = str(name).partition(".")[0]
    is_installed = "-packages" in str(file)  # "site-packages", or on Debian "dist-packages".
    is_generated = package.startswith(("namedtuple_", "hypothesis_temporary_"))
    is_ours = str(file).startswith(OUR_FOLDER)
    return not (is_installed or is_generated or is_ours or package in sys.stdlib_module_names)


def where_it_stopped(error: BaseException) -> Place | None:
    """The last line of the student's own that an exception came through."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return Place(error.filename, error.lineno)
    theirs = [step for step in walk_tb(error.__traceback__) if is_a_students(step[0])]
    return Place(theirs[-1][0].f_code.co_filename, theirs[-1][1]) if theirs else None


def is_our_work_for_them(
    frame: FrameType, is_theirs: Callable[[FrameType], bool], allowed: tuple[str, ...]
) -> bool:
    """Is this call one of ours that their code asked for, perhaps through a library?

    A function is `allowed` if its full name starts with one of those names.
    """
    if not frame.f_code.co_filename.startswith(OUR_FOLDER):
        return False
    caller = frame.f_back
    while caller and not is_theirs(caller):
        if caller.f_code.co_filename.startswith(OUR_FOLDER):
            return False
        caller = caller.f_back
    name = f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"
    is_allowed = name.startswith(("bowling.errors", "bowling.watching", *allowed))
    return caller is not None and not is_allowed and not is_an_old_generator(frame)


def is_an_old_generator(frame: FrameType) -> bool:
    """Python may close a generator that nobody uses at any moment, in anybody's code."""
    code = frame.f_code
    has_begun = frame.f_lineno != code.co_firstlineno or code.co_name == "<genexpr>"
    return has_begun and bool(code.co_flags & inspect.CO_GENERATOR)
