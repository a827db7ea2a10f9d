"""Which files are a student's work, and a copy of them for their code to run in."""

import ast
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from stat import S_IWUSR
from typing import NamedTuple
from warnings import catch_warnings

from bowling.watching.inspection import reachable
from bowling.watching.loading import code_cells

OF_TOOLS = re.compile(r"\..*|__pycache__|__MACOSX|venv|env|site-packages|node_modules")
NOT_WORK = re.compile(r"_(?!_init__\.py).*|build|(setup|conftest)\.py")
SAYS_TEST = re.compile(r"((?<![a-z])test|unittest|Test)s?(?![a-z])")  # But not "Testa".
USES_TEST_TOOLS = re.compile(r"^\s*(import|from) +(pytest|unittest|hypothesis)\b", re.MULTILINE)
DEFINES = re.compile(r"\b(def|class|lambda)\b")
DEFINES_A_TEST = re.compile(r"^\s*def test|^\w+ *=.*(\.TestCase|law_tests\()", re.MULTILINE)
ALWAYS_NEEDED = ("src", "conftest.py")
TEST_FOLDERS = ("test", "tests")
PYTHON = (".py", ".ipynb")
DEEPEST, MOST_COPIED, LARGEST_DATA = 8, 1000, 1_000_000


def files_in(path: Path, depth: int = 0) -> Iterator[Path]:
    """The file, or those of a folder, without what tools have left there."""
    if path.is_file():
        yield path
    elif path.is_dir() and depth < DEEPEST and os.access(path, os.R_OK):
        for entry in sorted(path.iterdir()):
            if not OF_TOOLS.fullmatch(entry.name):
                yield from files_in(entry, depth + 1)


def python_files(path: Path) -> list[Path]:
    files = (file for file in files_in(path) if file.suffix in PYTHON)
    return [
        file for file in files if not any(map(NOT_WORK.fullmatch, file.relative_to(path).parts))
    ]


def code_files(path: Path) -> list[Path]:
    """In a folder that has nothing but tests, the scorer may be among them."""
    files = python_files(path)
    return [file for file in files if not is_of_tests(file, path)] or files * path.is_dir()


def is_of_tests(file: Path, folder: Path) -> bool:
    """A name alone is not enough, since it may be a student's."""
    if any(part.lower() in TEST_FOLDERS for part in file.relative_to(folder).parts[:-1]):
        return True
    if not SAYS_TEST.search(file.stem):
        return False
    code = "\n".join(cells_of(file))
    return bool(
        DEFINES_A_TEST.search(code) or USES_TEST_TOOLS.search(code) or not DEFINES.search(code)
    )


def files_of_tests(folder: Path) -> list[Path]:
    """Whatever they are called, the files that define a test."""
    files = (file for file in python_files(folder) if file.suffix == ".py")
    return [file for file in files if DEFINES_A_TEST.search(text_of(file))]


def text_of(file: Path) -> str:
    """Enough of a file's text to search for Python's own words in it."""
    with suppress(OSError):
        return file.read_text(encoding="utf-8", errors="replace")
    return ""


def cells_of(file: Path) -> list[str]:
    """The code of a notebook. Any other file is one cell."""
    text = text_of(file).removeprefix("\ufeff")
    return code_cells(text) if file.suffix == ".ipynb" else [text]


def imported_names(file: Path) -> set[str]:
    """Each dotted name that a file imports. Words in a comment or a docstring do not count."""
    names = set()
    for cell in cells_of(file):
        with suppress(SyntaxError, ValueError, RecursionError), catch_warnings(action="ignore"):
            code = re.sub(r"(?m)^[%!].*", "", cell)
            for node in ast.walk(ast.parse(code)):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    start = getattr(node, "module", None)
                    names |= {f"{start}.{one.name}" if start else one.name for one in node.names}
    return names


def root_of(file: Path) -> Path:
    """The folder that a file is imported from. For a file of a package, that is above it."""
    root = file.parent
    if re.search(r"^\s*from\s+\.", text_of(file), re.MULTILINE) and not is_package(root):
        return root.parent
    while is_package(root) and root != root.parent:
        root = root.parent
    return root


def is_package(folder: Path) -> bool:
    return (folder / "__init__.py").exists()


class Copy(NamedTuple):
    original_root: Path
    root: Path

    def of(self, original: Path) -> Path:
        return self.root / original.relative_to(self.original_root)

    def original(self, copied: Path) -> Path:
        return self.original_root / copied.relative_to(self.root)


def copy_for(path: Path, roots: Sequence[Path], scratch: Path) -> Copy:
    """Copy a file or a folder, and what its code names in the highest of the `roots`.

    So a file that it writes can neither reach the teacher's folder nor change another's verdict.
    """
    top = min([path if path.is_dir() else path.parent, *roots], key=lambda one: len(one.parts))
    copy = Copy(top, scratch / (top.name or "work"))
    entries = sorted(top.iterdir(), key=lambda entry: (entry.is_dir(), entry))
    entries = [one for one in entries if not OF_TOOLS.fullmatch(one.name)]

    code = (*PYTHON, path.suffix) if path.suffix else PYTHON

    def named_in(entry: Path) -> list[Path]:
        files = (one for one in islice(files_in(entry), MOST_COPIED) if one.suffix in code)
        words = set(re.findall(r"\w+", " ".join(map(text_of, files))))
        return [one for one in entries if words.issuperset(re.findall(r"\w+", one.stem))]

    own = path if path == top or path.parent == top else top / path.relative_to(top).parts[0]
    needed = reachable([path, own], named_in) + [top / name for name in ALWAYS_NEEDED]
    for file in islice((file for entry in needed for file in files_in(entry)), MOST_COPIED):
        with suppress(OSError):  # If it is needed, the student's own code will say so.
            if file == path or file.suffix in PYTHON or file.stat().st_size <= LARGEST_DATA:
                copy.of(file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy.of(file))
                copy.of(file).chmod(file.stat().st_mode | S_IWUSR)  # A program can still be run.
    return copy
