"""Run a student's file or cell one statement at a time, so that an error costs just that one."""

import ast
import codeop
import linecache
from collections.abc import Callable
from typing import Any

from bowling.watching.bytecode import globals_read
from bowling.watching.timer import Hung, Timer

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)


def parsed(source: str, place: str) -> list[ast.stmt]:
    """Python can then quote the lines, as if `place` were their file. Raises `SyntaxError`."""
    linecache.cache[place] = (len(source), None, source.splitlines(keepends=True), place)
    return ast.parse(source, place).body


class StatementRunner:
    """`errors` are those of the statements that failed, and `unset` the names that they set."""

    def __init__(self, namespace: dict[str, Any], timer: Timer) -> None:
        self.namespace, self.timer = namespace, timer
        self.errors: list[BaseException] = []
        self.unset: set[str] = set()
        self.replaced: dict[str, Any] = {}  # Functions whose names were taken for other values.
        self.compile: Callable[..., Any] = codeop.Compile()  # It remembers `from __future__`.
        self.has_left = ""  # The file or the cell that has hung, or has called `sys.exit`.

    def run(self, statement: ast.stmt, place: str) -> None:
        """After code has hung or left, only its definitions are still of use."""
        if place == self.has_left and not isinstance(statement, DEFINITIONS):
            self.unset |= names_set_by(statement)
            return
        functions = {name: value for name, value in self.namespace.items() if callable(value)}
        try:
            code = self.compile(ast.Module([statement], []), place, "exec")
            for name in globals_read(code) - names_called_by(statement):
                self.replaced.pop(name, None)  # A later function wants the new value.
            self.timer.call(exec, code, self.namespace)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.errors.append(error)
            self.unset |= names_set_by(statement)
            if isinstance(error, Hung | SystemExit):
                self.has_left = place
        self.replaced |= {name: functions[name] for name in functions if self.is_no_function(name)}

    def put_functions_back(self) -> None:
        """After `score = score(rolls)`, the name should mean the function again."""
        lost = {name: old for name, old in self.replaced.items() if self.is_no_function(name)}
        self.namespace.update(lost)

    def is_no_function(self, name: str) -> bool:
        return not callable(self.namespace.get(name))


def names_set_by(statement: ast.stmt) -> set[str]:
    """For `from module import *`, that is "*".

    >>> sorted(names_set_by(ast.parse("import numpy.linalg, pandas as pd").body[0]))
    ['numpy', 'pd']
    """
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, other_name):
                names.add(other_name or name.partition(".")[0])
    return names


def names_called_by(statement: ast.stmt) -> set[str]:
    called = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return {one.id for one in called if isinstance(one, ast.Name)}
