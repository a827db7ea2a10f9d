"""Load a student's Python file, in the child process, and find the scorer in it."""

import inspect
import os
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from bowling.cli.check.verdict import Job, Trouble
from bowling.testing.calling.adapters import Adapter, adapt, from_marks


def from_file(job: Job) -> Adapter:
    """The scorer that "kata.py:score", or just "kata.py", stands for."""
    file, colon, name = job.submission.rpartition(":")
    if not colon or not name.isidentifier():
        file, name = job.submission, ""
    if not os.path.isfile(file):
        raise Trouble(f"There is no file {file}." + " That is a folder." * os.path.isdir(file))
    module = load(Path(file).resolve())
    scorer = getattr(module, name, None) if name else only_scorer(module)
    if not callable(scorer):
        raise Trouble(f"It has no function or class called {name}.")
    return from_marks(scorer) if job.marks else adapt(scorer)


def load(path: Path) -> ModuleType:
    """Import the file as if from its own folder, where a bowling.py is the student's."""
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    if path.with_name("bowling.py").exists():
        del sys.modules["bowling"]  # All that the check needs of ours is imported by now.
    module = sys.modules[path.stem] = ModuleType(path.stem)
    module.__file__ = str(path)
    try:
        SourceFileLoader(path.stem, str(path)).exec_module(module)
    except SystemExit:
        raise Trouble("It calls sys.exit() as it loads.") from None
    except Exception as error:
        lines = [
            at.lineno
            for at in traceback.extract_tb(error.__traceback__)
            if at.filename == str(path)
        ]
        where = f" at line {lines[-1]}" if lines else ""
        raise Trouble(f"It cannot be loaded{where}. {type(error).__name__}: {error}") from None
    return module


def only_scorer(module: ModuleType) -> Any:
    """The function `score`, or else the one class that has `roll` and `score`."""
    if callable(getattr(module, "score", None)):
        return module.score
    classes = {one for one in vars(module).values() if inspect.isclass(one)}
    match [one for one in classes if hasattr(one, "roll") and hasattr(one, "score")]:
        case [only]:
            return only
    raise Trouble("Say which is the scorer, as in FILE.py:NAME. There is no function called score.")
