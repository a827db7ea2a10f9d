"""A notebook of the course. The solutions that it prints are the references of its checks."""

import ast
import json
import re
from collections.abc import Mapping
from functools import cached_property
from types import CodeType
from typing import Any, NamedTuple

from bowling.watching.bytecode import instructions, names_after

NAME = re.compile(r"^check\((\w+)\)\Z", re.MULTILINE)
HOW = re.compile(r"^\*\*How:\*\* (.*)\.\Z", re.MULTILINE)
SOLUTION = re.compile(r"```python\n(.*)```", re.DOTALL)
MAGIC = re.compile(r"^%.*", re.MULTILINE)


class ExerciseText(NamedTuple):
    """What a notebook says about one exercise."""

    how: str
    solution: str


class Lesson:
    """An exercise is three cells: its text, a cell that is tagged "exercise", and its solution."""

    def __init__(self, file_name: str, text: str) -> None:
        self.file_name = file_name
        self.topic = file_name.removesuffix(".ipynb").partition("-")[2].replace("-", "_")
        self.exercises: dict[str, ExerciseText] = {}
        self.given: list[str] = []  # The code of the other cells.
        self.names: dict[str, Any] = {"__name__": __name__, "__file__": __file__}
        cells = json.loads(text)["cells"]
        sources = ["".join(cell["source"]) for cell in cells]
        for place, cell in enumerate(cells):
            if "exercise" in cell["metadata"].get("tags", ()):
                words, blank, solution = sources[place - 1 : place + 2]
                printed = ExerciseText(HOW.findall(words)[0], SOLUTION.findall(solution)[0])
                self.exercises[NAME.findall(blank)[0]] = printed
            elif cell["cell_type"] == "code":
                self.given.append(MAGIC.sub("", sources[place]))

    @cached_property
    def definitions(self) -> dict[str, CodeType]:
        """For each name, the last statement that sets it."""
        cells = [*self.given, *(printed.solution for printed in self.exercises.values())]
        statements = (statement for cell in cells for statement in ast.parse(cell).body)
        codes = (compile(ast.Module([one], []), __file__, "exec") for one in statements)
        return {
            step.argval: code
            for code in codes
            for step in instructions(code).values()
            if step.opname == "STORE_NAME"
        }

    def value_of(self, expression: str, instead: Mapping[str, Any] | None = None) -> Any:
        """What it gives in the solved notebook. Only the statements that it needs are run."""
        code = compile(expression, __file__, "eval")
        self.prepare(code)
        return eval(code, self.names, instead)

    def prepare(self, code: CodeType, under_way: tuple[CodeType, ...] = ()) -> None:
        """Two functions may need each other, so we leave out the statements that are under way."""
        for name in sorted(names_after(code, "LOAD_NAME", "LOAD_GLOBAL") & self.definitions.keys()):
            if name not in self.names and (definition := self.definitions[name]) not in under_way:
                self.prepare(definition, (*under_way, definition))
                exec(definition, self.names)
