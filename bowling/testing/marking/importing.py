"""Import a student's files and notebooks as their own Python would. It changes this process.

Every file runs one statement at a time, so a demo that fails does not cost what the file defines.
"""

import ast
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from bowling.testing.calling.answers import NoScore, no_score
from bowling.testing.marking.files import root_of
from bowling.watching.notebooks import as_python, ipython_names, read_cells
from bowling.watching.statements import StatementRunner, parsed
from bowling.watching.timer import Timer

DEFINED_NAME = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)


@dataclass
class Importer:
    """`load_errors` has what first went wrong in each file, and `unset` the names that were lost so."""

    root: Path  # Every file under it is the student's.
    timer: Timer
    load_errors: dict[Path, NoScore] = field(default_factory=dict)
    unset: set[str] = field(default_factory=set)

    def take_over(self, folders: Iterable[Path]) -> None:
        """From here on, `import` looks in these folders first."""
        folders = list(dict.fromkeys(folders))
        sys.path_hooks.insert(0, self.finder_for)
        sys.path[:0] = map(str, folders)
        free_the_name_bowling(folders)

    def finder_for(self, folder: str) -> FileFinder:
        if not Path(folder).resolve().is_relative_to(self.root):
            raise ImportError(folder)  # Python then asks its own finders.
        loader: Any = partial(Loader, self)
        return FileFinder(folder, (loader, [".py"]))

    def modules(self) -> list[ModuleType]:
        """The student's modules that have been imported so far."""
        every = (one for one in list(sys.modules.values()) if isinstance(one, ModuleType))
        return [one for one in every if file_of(one).is_relative_to(self.root)]

    def load(self, file: Path) -> ModuleType:
        for module in self.modules():
            if file_of(module) == file:
                return module
        name = module_name(file)
        if name in sys.modules or name in sys.stdlib_module_names:
            name = f"{name}_{len(sys.modules)}"
        os.chdir(file.parent)
        if "." in name:
            with suppress(ImportError):
                import_module(name.rpartition(".")[0])
        spec: Any = spec_from_file_location(name, file, loader=Loader(self, name, str(file)))
        if name not in sys.modules:  # Its package may have imported it.
            sys.modules[name] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])
        return sys.modules[name]

    def run(self, file: Path, namespace: dict[str, Any]) -> None:
        runner = StatementRunner(namespace, self.timer)
        try:
            if file.suffix == ".ipynb":
                run_notebook(file, runner)
            else:
                for statement in parsed(decode_source(file.read_bytes()), str(file)):
                    runner.run(statement, str(file))
        except (SyntaxError, ValueError, OSError) as error:
            runner.errors.append(error)
        runner.put_functions_back()
        self.unset |= runner.unset
        if runner.errors:
            syntax = [error for error in runner.errors if isinstance(error, SyntaxError)]
            self.load_errors[file] = no_score([*syntax, *runner.errors][0])


class Loader(SourceFileLoader):
    def __init__(self, importer: Importer, name: str, path: str) -> None:
        super().__init__(name, path)
        self.importer = importer

    def exec_module(self, module: ModuleType) -> None:
        self.importer.run(Path(self.path).resolve(), vars(module))


def run_notebook(file: Path, runner: StatementRunner) -> None:
    """If a cell is not Python, we do not fall back on an earlier draft of what it defines."""
    runner.namespace.update(ipython_names(runner.namespace))
    for number, cell in enumerate(read_cells(file.read_bytes()), start=1):
        place, statements = f"{file}, code cell {number}", list[ast.stmt]()
        try:
            statements = parsed(as_python(cell), place)
        except SyntaxError as error:
            for name in DEFINED_NAME.findall(cell):
                runner.namespace.pop(name, None)
                runner.unset.add(name)
                runner.errors.append(error)
        for statement in statements:
            runner.run(statement, place)


def free_the_name_bowling(folders: list[Path]) -> None:
    """The name is the student's, if they have a file or a folder of it.

    All that we need of our own package has been imported, and goes on working without its name.
    """
    for name in [name for name in sys.modules if name.split(".")[0] == "bowling"]:
        del sys.modules[name]
    for folder in (one / "bowling" for one in folders):
        is_plain = not (folder / "__init__.py").exists() and not folder.with_suffix(".py").exists()
        if is_plain and any(folder.glob("*.py")) and folder not in folders:
            sys.modules["bowling"] = ModuleType("bowling")  # Python would prefer our real package.
            sys.modules["bowling"].__path__ = [str(folder)]


def module_name(file: Path) -> str:
    parts = file.relative_to(root_of(file)).with_suffix("").parts
    return ".".join(part.replace(".", "_") for part in parts if part != "__init__")


def file_of(module: ModuleType) -> Path:
    return Path(os.path.normpath(str(vars(module).get("__file__"))))
