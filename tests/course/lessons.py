"""A notebook's cells without a kernel: its solutions, and the names that an answer can use."""

import ast
import re
import sys
from functools import cache
from itertools import takewhile
from types import ModuleType

from bowling.course.contents import lesson_of
from bowling.watching.inspection import names_after
from bowling.watching.loading import as_python, parsed, read_cells
from tests.course.running import FOLDER, read, tagged

SOLUTION = {name: lesson.exercises[name].solution for name, lesson in lesson_of().items()}
NOTEBOOK_OF = {name: FOLDER / lesson.file_name for name, lesson in lesson_of().items()}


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
    source = "\n".join(map(ast.unparse, statements))
    return compile(ast.Module(parsed(source, path.name), []), path.name, "exec")


def is_a_tool(assignment):
    tools = ("open_frame", "open_game", "scores", "slash", "strike", "QUICK", "points_of")
    return getattr(assignment.targets[0], "id", None) in (*tools, "OPERATORS", "season")


def answer(name, code):
    """The function that this code defines in a notebook whose other exercises are solved."""
    path = NOTEBOOK_OF[name]
    notebook = sys.modules["notebook"] = ModuleType("notebook")
    exec(definitions(path), vars(notebook))
    for source in (*map(SOLUTION.get, lesson_of()[name].exercises), code):
        place = f"cell {hash(source)}"
        exec(compile(ast.Module(parsed(source, place), []), place, "exec"), vars(notebook))
    return getattr(notebook, name)


def names_before(name):
    """The names that the cells above an exercise have set."""
    cells = read_cells(NOTEBOOK_OF[name].read_bytes())
    above = takewhile(lambda cell: not cell.endswith(f"check({name})"), cells)
    codes = (compile(as_python(cell), "cell", "exec") for cell in above)
    return {one for code in codes for one in names_after(code, "STORE_NAME")}
