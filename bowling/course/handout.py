"""The notebooks. The solutions that they print are the references of their checks.

Their one source is `notebooks/`, which a wheel carries inside this folder.
"""

import ast
import json
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from string import ascii_lowercase
from types import CodeType
from typing import Any, NamedTuple

from bowling.watching.inspection import instructions, names_after

INSTALLED = Path(__file__).with_name("notebooks")
IN_A_CLONE = Path(__file__).parents[2] / "notebooks"
NAME = re.compile(r"^check\((\w+)\)\Z", re.MULTILINE)
HOW = re.compile(r"^\*\*How:\*\* (.*)\.\Z", re.MULTILINE)
HINT = re.compile(r"A hint</summary>\n\n(.*)")
SOLUTION = re.compile(r"```python\n(.*)```", re.DOTALL)
MAGIC = re.compile(r"^%.*", re.MULTILINE)


def notebooks(with_solutions: bool = True) -> dict[str, str]:
    """The text of each notebook by its file name, in the order of the course."""
    folder = INSTALLED if INSTALLED.is_dir() else IN_A_CLONE
    paths = sorted(folder.glob("[0-9]*-*.ipynb"), key=place_in_the_course)
    texts = {path.name: path.read_text(encoding="utf-8") for path in paths}
    return texts if with_solutions else {name: unsolved(text) for name, text in texts.items()}


def place_in_the_course(path: Path) -> tuple[int, str]:
    """2 comes before 2a, and that before 10."""
    number = path.name.split("-")[0]
    return int(number.rstrip(ascii_lowercase)), number


def unsolved(text: str) -> str:
    notebook = json.loads(text)
    notebook["cells"] = [
        cell for cell in notebook["cells"] if "solution" not in cell["metadata"].get("tags", ())
    ]
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


class ExerciseText(NamedTuple):
    """What a notebook says about one exercise."""

    how: str
    hint: str
    solution: str


class Lesson:
    """An exercise is three cells: its text, one tagged "exercise", and its hint and solution."""

    def __init__(self, file_name: str, text: str) -> None:
        self.file_name, self.number = file_name, file_name.partition("-")[0]
        self.exercises: dict[str, ExerciseText] = {}
        self.given: list[str] = []  # The code of the other cells.
        self.names: dict[str, Any] = {"__name__": __name__, "__file__": __file__}
        cells = json.loads(text)["cells"]
        sources = ["".join(cell["source"]) for cell in cells]
        for place, cell in enumerate(cells):
            if "exercise" in cell["metadata"].get("tags", ()):
                words, blank, solution = sources[place - 1 : place + 2]
                self.exercises[NAME.findall(blank)[0]] = ExerciseText(
                    HOW.findall(words)[0], HINT.findall(solution)[0], SOLUTION.findall(solution)[0]
                )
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


def write_whole(folder: Path, texts: Mapping[str, str | bytes]) -> None:
    """Each file gets its own name only when all of them have been written."""
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {name: folder / f".{name}.part" for name in texts}
    try:
        for name, draft in drafts.items():
            text = texts[name]
            draft.write_bytes(text.encode() if isinstance(text, str) else text)
        for name, draft in drafts.items():
            draft.replace(folder / name)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder / name)) from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
