"""A pickle names the module of each class in it. So a module that has moved keeps its old name."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType

MOVED = {
    "bowling.game": "bowling.play.game",
    "bowling.match": "bowling.play.match",
    "bowling.core.kinds": "bowling.core.rules",
    "bowling.testing.checking": "bowling.testing.marking.explaining",
    "bowling.testing.checking.reports": "bowling.testing.marking.explaining.reports",
    "bowling.testing.reports": "bowling.testing.marking.explaining.reports",
    "bowling.testing.grading": "bowling.testing.marking.grading",
    "bowling.testing.grading.grade": "bowling.testing.marking.grading.grade",
}


def keep_old_names(package: str) -> None:
    """Let the modules that were once in this package be imported again."""
    for old, new in MOVED.items():
        parent, _, name = old.rpartition(".")
        if parent == package:
            sys.modules[old] = stand_in(old, new)
            setattr(sys.modules[parent], name, sys.modules[old])
            keep_old_names(old)


def stand_in(old: str, new: str) -> ModuleType:
    """A module that imports the real one only when something is asked of it."""

    def look_up(name: str) -> object:
        if name.startswith("__"):  # Tools ask every module for names such as `__file__`.
            raise AttributeError(name)
        return getattr(import_module(new), name)

    module = module_from_spec(ModuleSpec(old, loader=None, is_package=True))
    vars(module)["__getattr__"] = look_up
    return module
