"""A pickle names the module of each class and function in it. So those keep their old names."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any

from bowling.core import frames, rules, validation
from bowling.notation import marks, writer

# For each module of today, the modules in which earlier releases had its names.
ONCE_IN = {
    "core.rules": ["core.kinds"],
    "core.scoring": ["core.bowling_on"],
    "play.game": ["game"],
    "play.match": ["match"],
    "show.records": ["records"],
    "watching.limits": ["watching.timer"],
    "watching.ownership": ["watching.whose_code"],
    "testing.answers": ["testing.adapters", "testing.calling.answers"],
    "testing.calls": ["testing.calling.adapters", "testing.calling.usual"],
    "testing.formats": ["testing.calling.forms", "testing.calling.formats"],
    "testing.laws": ["testing.laws.checks", "testing.laws.statements"],
    "testing.mistakes": [
        *("testing.catalogue", "testing.mistakes.catalogue"),
        *("testing.lenient_scorers", "testing.mistakes.lenient_scorers"),
        *("testing.wrong_scorers", "testing.mistakes.wrong_scorers"),
    ],
    "testing.stateful": ["testing.stateful.machine"],
    "testing.strategies": ["testing.drawing.strategies"],
    "testing.vocabulary": ["core.game"],
    "marking.check": ["testing.check", "testing.checking.check", "testing.marking.checking"],
    "marking.exam": ["testing.marking.examining.exam"],
    "marking.grading": [
        *("testing.grading", "testing.grading.grade", "testing.grading.functions"),
        *("testing.marking.grading.grade", "testing.marking.grading.functions"),
    ],
    "marking.reports": [
        *("testing.reports", "testing.checking.reports", "testing.marking.explaining.reports")
    ],
}
# Python imports the folders around a module first, so those must be there too.
FOLDERS = [
    "calling",
    "checking",
    "drawing",
    "marking",
    "marking.examining",
    "marking.explaining",
    "marking.grading",
]
RENAMED = {"Form": "InputFormat", "Game": "PlayedGame"}
APART = {"from_marks": "bowling.testing.calls"}  # It did not move with the rest of its module.


class Game:
    """What `validate` once gave. Its position had other fields, so we work that out again."""

    def __new__(cls, rolls: rules.Rolls, _: object, played_by: rules.Rules) -> Any:
        return validation.validate(rolls, played_by).unwrap()


def keep_old_names() -> None:
    folders = {"testing": [f"testing.{folder}" for folder in FOLDERS]}
    for new, olds in (folders | ONCE_IN).items():
        for old in olds:
            sys.modules[f"bowling.{old}"] = stand_in(f"bowling.{old}", f"bowling.{new}")
    vars(sys.modules["bowling"]).update(
        game=sys.modules["bowling.game"], match=sys.modules["bowling.match"]
    )
    # These modules are still there, but some of their names have left them.
    kinds = (rules.Strike, rules.Spare, rules.Open, rules.Unfinished)
    vars(frames).update({kind.__name__: kind for kind in kinds})
    vars(marks).update(notate=writer.notate)
    vars(validation).update(Game=Game)


def stand_in(old: str, new: str) -> ModuleType:
    """A module that imports the real one only when something is asked of it."""

    def look_up(name: str) -> object:
        if name.startswith("__"):  # Tools ask every module for names such as `__file__`.
            raise AttributeError(name)
        return getattr(import_module(APART.get(name, new)), RENAMED.get(name, name))

    module = module_from_spec(ModuleSpec(old, loader=None, is_package=True))
    vars(module)["__getattr__"] = look_up
    return module
