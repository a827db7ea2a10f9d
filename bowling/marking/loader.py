"""Import a student's files and notebooks as their own Python would. It changes this process.

Every file runs one statement at a time, so a demo that fails does not cost what the file defines.
"""

import __future__

import ast
import inspect
import keyword
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from toolz import unique

from bowling.errors.quoting import raised
from bowling.marking import MarkingError
from bowling.marking.files import (
    DEFINES,
    Copy,
    code_files,
    copy_for,
    imported_names,
    root_of,
    text_of,
)
from bowling.testing.answers import NoScore, no_score
from bowling.testing.calls import ScorerCall
from bowling.watching.inspection import reachable
from bowling.watching.limits import Timer
from bowling.watching.loading import (
    StatementRunner,
    as_python,
    ipython_names,
    needs_a_newer_python,
    parsed,
    read_cells,
)
from bowling.watching.ownership import OUR_FOLDER

DEFINED_NAME = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)
MOST_FILES = 40
READS = re.compile(r"\binput\s*\(|\bstdin\b")


@dataclass
class Importer:
    """`load_errors` has the first error of each file, and `unset` the names that were lost so."""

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
        inside = os.path.join(self.root, "")  # There are thousands, and `Path` is slow.
        return [one for one in every if file_name_of(one).startswith(inside)]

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
            could_set_anything = ["*"] if needs_a_newer_python(error.text or "") else []
            for name in DEFINED_NAME.findall(cell) + could_set_anything:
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
    return Path(file_name_of(module))


def file_name_of(module: ModuleType) -> str:
    return os.path.normpath(str(vars(module).get("__file__")))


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
    name = call.names[0]
    value = call.namespace[name]
    module = str(getattr(value, "__module__", "__main__"))
    is_own = getattr(value, "__qualname__", "") == name and not module.startswith("bowling.")
    can_import = is_own and module != "__main__" and is_importable(module)
    imports = {one: [f"from {module} import {one}"] for one in call.namespace if can_import}
    return Submission(dict(call.namespace), [name], name, imports, given_call=call)


def load_submission(
    path: Path, named: str, adapter: Path | None, scratch: Path, timer: Timer, only: str = ""
) -> tuple[list[Submission], Copy]:
    """A submission for each file that no other imports, or for the `only` one that is wanted."""
    files = code_files(path) if path.is_dir() else [path]
    if not 0 < len(files) <= MOST_FILES:
        raise MarkingError(
            f"One student's folder must have from 1 to {MOST_FILES} Python files, not {len(files)}."
        )
    copy = copy_for(path, list(map(root_of, files)), scratch)
    files, teachers = list(map(copy.of, files)), load_adapter(adapter) if adapter else None
    if any(file.suffix == ".ipynb" for file in files):
        as_python("")  # IPython is imported before a student's file can hide what it needs.
    wanted = [copy.of(path / only)] if only else files
    os.chdir(wanted[0].parent)  # A script that is never imported must run in the copy too.
    importer = Importer(copy.root, timer)
    folders = [root_of(wanted[0])] if only else []
    folders += [copy.of(path)] if path.is_dir() else []
    importer.take_over([*folders, *map(root_of, files), *(file.parent for file in files)])

    # Of a folder, a file that defines nothing is not imported. It may still be run as a script.
    loaded = [
        importer.load(one) for one in wanted if path.is_file() or DEFINES.search(text_of(one))
    ]
    modules = list(dict.fromkeys([*loaded, *importer.modules()]))
    reached = {one: reachable([one], partial(imported_by, modules=modules)) for one in loaded}
    scripts = [file for file in wanted if is_a_script(file) and not named]
    works = []
    for top in top_modules(reached):
        work = submission_for(reached[top], modules, named, teachers, importer)
        if named and path.is_file() and named not in vars(top):
            work = replace(work, candidates=[])  # A file that it imports may have that name.
        works.append(with_scripts(work, [one for one in scripts if is_part_of(one, reached[top])]))
    alone = [one for one in scripts if not any(one in work.scripts.values() for work in works)]
    works += [with_scripts(Submission({}, [], file=one), [one]) for one in alone]
    return works or [Submission({}, [], named, file=wanted[0])], copy


def top_modules(reached: dict[ModuleType, list[ModuleType]]) -> list[ModuleType]:
    """Those that no other imports. Of modules that import each other in a circle, the first."""
    parts = {module: frozenset(own) for module, own in reached.items()}
    tops = [one for one in parts if not any(parts[one] < other for other in parts.values())]
    return list(unique(tops, key=parts.get))


def is_part_of(script: Path, modules: list[ModuleType]) -> bool:
    """Is the script one of these modules, or does it import one?"""
    return script in map(file_of, modules) or bool(imported_in(script, modules))


def with_scripts(work: Submission, files: list[Path]) -> Submission:
    scripts = {file.name: file for file in files}

    def run_path(name: str, run_name: str) -> None:
        """What `runpy.run_path` does, without compiling the file for every game."""
        exec(compiled(scripts[name]), {"__name__": run_name, "__file__": str(scripts[name])})

    namespace = {**work.namespace, "run_path": run_path}
    imports = {**work.imports, "run_path": ["from runpy import run_path"]}
    return replace(work, namespace=namespace, imports=imports, scripts=scripts)


def is_a_script(file: Path) -> bool:
    return file.suffix != ".ipynb" and bool(READS.search(text_of(file)))


def imported_by(module: ModuleType, modules: list[ModuleType]) -> list[ModuleType]:
    return [one for one in imported_in(file_of(module), modules) if one is not module]


def imported_in(file: Path, modules: list[ModuleType]) -> list[ModuleType]:
    words = {part for name in imported_names(file) for part in name.split(".")}
    return [one for one in modules if one.__name__.rpartition(".")[2] in words]


def submission_for(
    own: list[ModuleType],
    modules: list[ModuleType],
    named: str,
    adapter: ModuleType | None,
    importer: Importer,
) -> Submission:
    """`own` has a module, and then those that it imports. One of them has the scorer."""
    top, homes = own[0], defined_in([*own, *modules], also=named)
    homes = {  # Of a file that it does not import, we may need a class, such as that of a frame.
        name: home
        for name, home in homes.items()
        if home in own or inspect.isclass(vars(home)[name])
    }
    namespace = {name: vars(module)[name] for name, module in homes.items()}
    imports = {name: import_lines(file_of(module), name) for name, module in homes.items()}
    public = [name for name in homes if homes[name] in own and not name.startswith("_")]
    for module in own[1:]:  # A draft's `score` may hide the `score` of a file that it imports.
        name, hidden = module.__name__.rpartition(".")[2], vars(module).get("score")
        if inspect.isfunction(hidden) and hidden not in namespace.values() and name not in homes:
            namespace |= {name: module, f"{name}.score": hidden}
            imports[name] = module_lines(file_of(module), name)
            public.append(f"{name}.score")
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
    """It is loaded while `bowling` still means our package, so that it can use `notate`.

    It counts as code of ours, so nothing that it does is taken for the student's.
    """
    module = ModuleType(file.stem)
    module.__file__ = OUR_FOLDER + file.name
    try:
        exec(compile(file.read_bytes(), module.__file__, "exec"), vars(module))
    except Exception as error:
        raise MarkingError(f"The adapter cannot be loaded. {raised(error)}") from None
    if not callable(getattr(module, "score", None)):
        raise MarkingError("The adapter must define score(submission, rolls).")
    return module


@cache
def compiled(file: Path) -> CodeType:
    without_hints = __future__.annotations.compiler_flag
    code: CodeType = compile(file.read_bytes(), str(file), "exec", without_hints)
    return code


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
