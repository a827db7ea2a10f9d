"""A notebook's cells without a kernel: its solutions, and the names that an answer can use."""

import ast
import re
import sys
from functools import cache
from itertools import pairwise
from types import ModuleType

from bowling.watching.notebooks import as_python, read_cells
from bowling.watching.statements import parsed
from tests.course.running import NOTEBOOKS, read, tagged


def solutions_in(cells):
    return {
        re.search(r"check\((\w+)\)$", cell.source)[1]: re.search(
            r"```python\n(.*)```", following.source, re.DOTALL
        )[1]
        for cell, following in pairwise(cells)
        if tagged(cell, "exercise")
    }


SOLUTIONS = {path: solutions_in(read(path).cells) for path in NOTEBOOKS}
SOLUTION = {name: code for each in SOLUTIONS.values() for name, code in each.items()}
NOTEBOOK_OF = {name: path for path, each in SOLUTIONS.items() for name in each}


def solved(path):
    """The notebook as a student hands it in, with every solution typed into its exercise."""
    notebook = read(path)
    for cell in notebook.cells:
        if tagged(cell, "exercise"):
            name = re.search(r"check\((\w+)\)$", cell.source)[1]
            cell.source = f"{SOLUTION[name]}\n\ncheck({name})"
    return notebook


@cache
def definitions(path):
    """What the notebook defines, compiled. Its examples are left out, since they take time."""
    statements = [
        statement
        for cell in read_cells(path.read_bytes())
        for statement in ast.parse(as_python(cell)).body
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
        or (isinstance(statement, ast.Assign) and is_a_tool(statement))
    ]
    return compile(ast.Module(statements, []), path.name, "exec")


def is_a_tool(assignment):
    tools = ("open_frame", "open_game", "scores", "slash", "strike", "QUICK", "points_of")
    return getattr(assignment.targets[0], "id", None) in tools


def answer(name, code):
    """The function that this code defines in a notebook whose other exercises are solved."""
    path = NOTEBOOK_OF[name]
    notebook = sys.modules["notebook"] = ModuleType("notebook")
    exec(definitions(path), vars(notebook))
    for source in (*SOLUTIONS[path].values(), code):
        place = f"cell {hash(source)}"
        exec(compile(ast.Module(parsed(source, place), []), place, "exec"), vars(notebook))
    return getattr(notebook, name)
