"""One student's Python, loaded: its functions and classes, and its scripts."""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from bowling.cli.marking import loading
from bowling.cli.marking.jobs import Job, Trouble
from bowling.cli.marking.paths import code_files, split_name, text_of
from bowling.core.rules import Rules
from bowling.errors.quoting import raised
from bowling.testing.calling.answers import NoScore, has_hung
from bowling.testing.calling.watch import Watch

MOST_FILES = 40
DEFINES = re.compile(r"\b(def|class|lambda)\b")
READS = re.compile(r"\binput\s*\(|\bstdin\b")


class NeverLoaded(Trouble):
    """It was still loading when its time ran out."""


@dataclass
class Submission:
    """`things` are the names that a call may use, and `homes` the modules that they come from."""

    name: str  # What the teacher wrote after the colon.
    things: dict[str, Any] = field(default_factory=dict)
    homes: dict[str, str] = field(default_factory=dict)
    candidates: list[str] = field(default_factory=list)
    scripts: dict[str, Path] = field(default_factory=dict)
    stops: dict[Path, NoScore] = field(default_factory=dict)
    adapter_imports: tuple[str, ...] = ()

    def reasons(self) -> list[str]:
        return [loading.why_not_loaded(file, stop) for file, stop in self.stops.items()]

    def raise_if_it_never_loaded(self) -> None:
        """A file that reads input may only have been asking again and again."""
        if any(
            has_hung(stop) and not READS.search(text_of(one)) for one, stop in self.stops.items()
        ):
            raise NeverLoaded(" ".join([*self.reasons(), "Is there a loop that never ends?"]))


def load_submission(job: Job, rules: Rules, watch: Watch) -> Submission:
    """Of a folder, only the files that define something are imported."""
    word, name = split_name(job.submission)
    path, work = Path(word).resolve(), Submission(name)
    if not path.exists():
        raise Trouble(f"There is no file {word}.")
    files = code_files(path) if path.is_dir() else [path]
    if not 0 < len(files) <= MOST_FILES:
        raise Trouble(f"A folder must have from 1 to {MOST_FILES} Python files, not {len(files)}.")
    teachers = load_adapter(Path(job.adapter)) if job.adapter else None
    folders = [
        *[path] * path.is_dir(),
        *map(loading.root_of, files),
        *(one.parent for one in files),
    ]
    loading.make_room(folders, rules)

    modules = []
    for file in files:
        if file == path or DEFINES.search(text_of(file)):
            module, stop = loading.load(file, watch)
            work.stops |= {file: stop} if stop else {}
            modules += [module] if stop is None or loading.is_a_script(stop) else []
    if modules:
        modules += [one for one in loading.modules_under(*folders) if one not in modules]
    unusable = [str(file) for file, stop in work.stops.items() if not loading.is_a_script(stop)]
    work.things, work.homes = loading.defined_in([m for m in modules if m.__file__ not in unusable])
    work.candidates = [one for one in work.things if not one.startswith("_")]
    if name:
        take_the_named(work, modules)
    else:
        work.scripts = {file.name: file for file in files if READS.search(text_of(file))}
        work.things["run_path"] = lambda name, run_name: run_script(work.scripts[name], run_name)
    if teachers and modules:
        work.things |= {"adapter": teachers, "submission": modules[0]}
        imports = {teachers.__name__: "adapter", modules[0].__name__: "submission"}
        work.adapter_imports = tuple(f"import {module} as {one}" for module, one in imports.items())
    return work


def take_the_named(work: Submission, modules: list[ModuleType]) -> None:
    for module in modules:
        if callable(thing := getattr(module, work.name, None)):
            work.things[work.name], work.candidates = thing, [work.name]
            work.homes.setdefault(work.name, module.__name__)
            return
    work.raise_if_it_never_loaded()
    raise Trouble(" ".join([*work.reasons(), f"It has no function or class called {work.name}."]))


def load_adapter(file: Path) -> ModuleType:
    """It is loaded while `bowling` still means our package, so that it can use `notate`."""
    module = ModuleType(file.stem)
    try:
        SourceFileLoader(file.stem, str(file)).exec_module(module)
    except Exception as error:
        raise Trouble(f"The adapter cannot be loaded. {raised(error)}") from None
    if not callable(getattr(module, "score", None)):
        raise Trouble("The adapter must define score(submission, rolls).")
    return module


def run_script(file: Path, run_name: str) -> None:
    """What `runpy.run_path` does, without compiling the file for every game."""
    exec(compiled(file), {"__name__": run_name, "__file__": str(file)})


@cache
def compiled(file: Path) -> CodeType:
    return compile(file.read_bytes(), str(file), "exec")
