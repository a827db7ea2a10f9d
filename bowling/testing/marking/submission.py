"""One student's Python, loaded: its functions and classes, and its scripts."""

import inspect
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from bowling.errors.quoting import raised
from bowling.testing.calling.answers import NoScore
from bowling.testing.calling.call import ScorerCall
from bowling.testing.marking.files import (
    DEFINES,
    Copy,
    code_files,
    copy_for,
    imported_names,
    root_of,
    text_of,
)
from bowling.testing.marking.import_lines import import_lines, is_importable, module_lines
from bowling.testing.marking.importing import Importer, file_of
from bowling.testing.marking.trouble import MarkingError
from bowling.watching.call_graph import reachable
from bowling.watching.notebooks import as_python
from bowling.watching.timer import Timer

MOST_FILES = 40
READS = re.compile(r"\binput\s*\(|\bstdin\b")


@dataclass(frozen=True)
class Submission:
    """A scorer is somewhere among the `candidates` and the `scripts`, if anywhere."""

    namespace: dict[str, Any]  # The names that a call may use.
    candidates: Sequence[str]
    named: str = ""  # The name that we were given.
    imports: dict[str, list[str]] = field(default_factory=dict)  # The lines that get each name.
    given_call: ScorerCall | None = None  # It is used if trying finds nothing.

    # The rest is only for a submission that was loaded from files.
    has_adapter: bool = False
    file: Path | None = None
    files: dict[str, Path] = field(default_factory=dict)  # Where each name is defined.
    scripts: dict[str, Path] = field(default_factory=dict)
    load_errors: dict[Path, NoScore] = field(default_factory=dict)
    unset: set[str] = field(default_factory=set)


def submission_of(call: ScorerCall) -> Submission:
    """A scorer that was handed to us as a value."""
    ((name, value),) = call.namespace.items()
    module = str(getattr(value, "__module__", "__main__"))
    is_own = getattr(value, "__qualname__", "") == name and not module.startswith("bowling.")
    can_import = is_own and module != "__main__" and is_importable(module)
    imports = {name: [f"from {module} import {name}"]} if can_import else {}
    return Submission({name: value}, [name], name, imports, given_call=call)


def load_submission(
    path: Path, named: str, adapter: Path | None, scratch: Path, timer: Timer
) -> tuple[list[Submission], Copy]:
    """A submission for each file that could be the answer: each that no other file imports."""
    files = code_files(path) if path.is_dir() else [path]
    if not 0 < len(files) <= MOST_FILES:
        raise MarkingError(
            f"A folder must have from 1 to {MOST_FILES} Python files, not {len(files)}."
        )
    copy = copy_for(path, list(map(root_of, files)), scratch)
    files, teachers = list(map(copy.of, files)), load_adapter(adapter) if adapter else None
    if any(file.suffix == ".ipynb" for file in files):
        as_python("")  # IPython is imported before a student's file can hide what it needs.
    importer = Importer(copy.root, timer)
    folders = [*map(root_of, files), *(file.parent for file in files)]
    importer.take_over([copy.of(path)] * path.is_dir() + folders)

    # Of a folder, a file that defines nothing is not imported. It may still be run as a script.
    loaded = [importer.load(one) for one in files if path.is_file() or DEFINES.search(text_of(one))]
    modules = list(dict.fromkeys([*loaded, *importer.modules()]))
    scripts = {file.name: file for file in files if is_a_script(file) and not named}
    used = {one for module in loaded for one in imported_by(module, modules)}
    tops = [module for module in loaded if module not in used] or loaded[:1]
    found = [submission_for(top, modules, named, teachers, importer) for top in tops]
    first, *others = found or [Submission({}, [], named, file=files[0])]

    def run_path(name: str, run_name: str) -> None:
        """What `runpy.run_path` does, without compiling the file for every game."""
        exec(compiled(scripts[name]), {"__name__": run_name, "__file__": str(scripts[name])})

    with_scripts = {**first.namespace, "run_path": run_path}
    imports = {**first.imports, "run_path": ["from runpy import run_path"]}
    return [replace(first, namespace=with_scripts, imports=imports, scripts=scripts), *others], copy


def is_a_script(file: Path) -> bool:
    return file.suffix != ".ipynb" and bool(READS.search(text_of(file)))


def imported_by(module: ModuleType, modules: list[ModuleType]) -> list[ModuleType]:
    words = {part for name in imported_names(file_of(module)) for part in name.split(".")}
    others = (one for one in modules if one is not module)
    return [one for one in others if one.__name__.rpartition(".")[2] in words]


def submission_for(
    top: ModuleType,
    modules: list[ModuleType],
    named: str,
    adapter: ModuleType | None,
    importer: Importer,
) -> Submission:
    """The submission in which this module, or one that it imports, has the scorer."""
    own = reachable([top], lambda module: imported_by(module, modules))
    homes = defined_in([*own, *modules], also=named)
    namespace = {name: vars(module)[name] for name, module in homes.items()}
    imports = {name: import_lines(file_of(module), name) for name, module in homes.items()}
    public = [name for name in homes if homes[name] in own and not name.startswith("_")]
    if adapter:
        namespace |= {"adapter": adapter, "submission": top}
        imports["adapter"] = module_lines(Path(adapter.__name__ + ".py"), "adapter")
        imports["submission"] = module_lines(file_of(top), "submission")
    return Submission(
        namespace,
        candidates=[name for name in [named] if name in namespace] if named else public,
        named=named,
        imports=imports,
        has_adapter=adapter is not None,
        file=file_of(top),
        files={name: file_of(module) for name, module in homes.items()},
        load_errors={
            file: stop for file, stop in importer.load_errors.items() if file in map(file_of, own)
        },
        unset=importer.unset,
    )


def defined_in(modules: Sequence[ModuleType], also: str = "") -> dict[str, ModuleType]:
    """The module of each of their own functions and classes. The first of a name wins."""
    own = {module.__name__ for module in modules}
    homes: dict[str, ModuleType] = {}
    for module in modules:
        for name, value in vars(module).items():
            is_own = name in ("score", also) or getattr(value, "__module__", None) in own
            if callable(value) and is_own and not is_no_scorer(value):
                source = sys.modules.get(getattr(value, "__module__", ""))
                is_its_source = source in modules and vars(source).get(name) is value
                homes.setdefault(name, source if source and is_its_source else module)
    return homes


def is_no_scorer(value: object) -> bool:
    bases = {base.__name__ for base in value.__mro__[1:]} if inspect.isclass(value) else set()
    return bool(bases & {"BaseException", "TestCase", "RuleBasedStateMachine"})


def load_adapter(file: Path) -> ModuleType:
    """It is loaded while `bowling` still means our package, so that it can use `notate`."""
    module = ModuleType(file.stem)
    try:
        SourceFileLoader(file.stem, str(file)).exec_module(module)
    except Exception as error:
        raise MarkingError(f"The adapter cannot be loaded. {raised(error)}") from None
    if not callable(getattr(module, "score", None)):
        raise MarkingError("The adapter must define score(submission, rolls).")
    return module


@cache
def compiled(file: Path) -> CodeType:
    return compile(file.read_bytes(), str(file), "exec")
