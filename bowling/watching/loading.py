"""Run a student's file or notebook one statement at a time, so an error costs just that one."""

import ast
import codeop
import json
import linecache
import re
import runpy
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from returns.result import Failure, Result, Success

from bowling.errors.quoting import raised
from bowling.watching.inspection import globals_read
from bowling.watching.limits import Hung, Timer

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
# These only measure or hide what the code after them does, so we run that code without them.
ONLY_MEASURES = re.compile(r"\A\s*?%%(?:time|capture|prun)\b.*|(?<=^)(\s*)%time +", re.MULTILINE)

# The course's site has Python 3.14. For each version: how a line, or an error, shows what it added.
NEW_IN = {
    (3, 12): r"""\b[rR]?[fF][rR]?["']|\btype \w+|\b(def|class) \w+\[|'(batched|sumprod)'""",
    (3, 14): r"""\b[rR]?[tT][rR]?["']|\bexcept [\w.]+,""",
}
# Python 3.14 does not work out a hint when it defines a function. With this line, no Python does.
HINTS_ARE_NOT_RUN = "from __future__ import annotations"


def needs_a_newer_python(text: str) -> str:
    """A sentence, if the line of a SyntaxError, or the name that a module lacks, may be too new."""
    for version, signs in NEW_IN.items():
        if sys.version_info < version and re.search(signs, text):
            needed, own = (".".join(map(str, one[:2])) for one in (version, sys.version_info))
            return f"It may need Python {needed} or later, and this is Python {own}."
    return ""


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
        self.compile(HINTS_ARE_NOT_RUN, "", "exec")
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


def read_cells(text: str | bytes) -> list[str]:
    """The code cells as they were typed. Raises `ValueError` if this is no notebook."""
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise ValueError("this is not a notebook") from None


def code_cells(text: str) -> list[str]:
    """The same, but a text that is no notebook has none."""
    with suppress(ValueError):
        return read_cells(text.removeprefix("\ufeff"))
    return []


def as_python(cell: str) -> str:
    """What IPython makes of a cell. Each line keeps its number, as far as it can."""
    from IPython.core.inputtransformer2 import TransformerManager

    def blank_lines(text: str) -> str:
        return "\n" * text[: len(text) - len(text.lstrip())].count("\n")

    cell = ONLY_MEASURES.sub(lambda found: found[1] or blank_lines(found[0]), cell)
    transform: Callable[[], Any] = TransformerManager
    return blank_lines(cell) + str(transform().transform_cell(cell))


def ipython_names(namespace: dict[str, Any]) -> dict[str, Any]:
    """What IPython gives to a notebook. We install nothing, and run no command of the shell."""

    def nothing(*arguments: object, **keywords: object) -> None:
        return None

    def run_cell_magic(name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            with Path(Path(line.split()[-1]).name).open("ab" if "-a " in line else "wb") as file:
                file.write(cell.encode())

    def run_line_magic(name: str, line: str) -> Any:
        if name == "time":
            return eval(line, namespace)
        if name == "run":
            exec(compile(Path(line).read_bytes(), line, "exec"), namespace)
        return None

    shell = SimpleNamespace(
        run_cell_magic=run_cell_magic,
        run_line_magic=run_line_magic,
        set_next_input=nothing,
        system=nothing,
        getoutput=nothing,
    )
    return {"get_ipython": lambda: shell, "display": nothing}


def defined_in_file(path: str, name: str, example: str) -> Result[Any, str]:
    """Run the file, which is trusted like any other script, and take one of its names."""
    if not Path(path).is_file():
        return Failure(f"There is no file {path}.")
    try:
        names = runpy.run_path(path)
    except (Exception, SystemExit) as error:
        steps = traceback.extract_tb(error.__traceback__)
        lines = [step.lineno for step in steps if step.filename == path]
        where = f", line {lines[-1]}" if lines else ""
        return Failure(f"{path}{where}: {raised(error)}")
    if name not in names:
        return Failure(f"{path} must define {name}, as in: {example}")
    return Success(names[name])
