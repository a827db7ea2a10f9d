"""The lines with which a test gets a student's function, whatever its file is called."""

import keyword
import sys
from pathlib import Path

from bowling.testing.marking.importing import module_name


def import_lines(file: Path, name: str) -> list[str]:
    """The lines that get a name from a file. A test for a notebook is pasted into it."""
    if file.suffix == ".ipynb":
        return []
    if can_be_imported(file):
        return [f"from {module_name(file)} import {name}"]
    return ["from runpy import run_path", f"{name} = run_path({file.name!r})[{name!r}]"]


def module_lines(file: Path, name: str) -> list[str]:
    if file.suffix == ".ipynb":
        return [f"import __main__ as {name}"]
    if can_be_imported(file):
        return [f"import {module_name(file)} as {name}"]
    tools = ["from runpy import run_path", "from types import SimpleNamespace"]
    return [*tools, f"{name} = SimpleNamespace(**run_path({file.name!r}))"]


def can_be_imported(file: Path) -> bool:
    """Not with a name such as "2nd try.py", "class.py", "kata.v2.py" or "random.py"."""
    name = module_name(file)
    is_plain = file.suffix == ".py" and "." not in file.stem
    return is_plain and is_importable(name) and name.split(".")[0] not in sys.stdlib_module_names


def is_importable(module: str) -> bool:
    return all(part.isidentifier() and not keyword.iskeyword(part) for part in module.split("."))
