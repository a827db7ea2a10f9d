"""A module for tests that come without their scorer. Each name in it does what its use suggests."""

import ast
import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from bowling.testing.calling.formats import MARKS, ROLLS
from bowling.testing.marking.grading.reading import balls_in
from bowling.testing.marking.grading.stand_ins import Balls
from bowling.testing.marking.grading.swapping import Stage


def fake_module(name: str, tests: ast.AST, stage: Stage) -> ModuleType:
    """A name with a capital is a class of games, and any other is a function of one game."""
    calls = (node.func for node in ast.walk(tests) if isinstance(node, ast.Call))
    methods = {call.attr for call in calls if isinstance(call, ast.Attribute)}

    def score(*given: Any) -> int:
        return stage.mutant.score(balls_of(given, stage))

    class Game:
        def __init__(self, *given: Any) -> None:
            stage.given_to(self).extend(given)

        def __getattr__(self, member: str) -> Any:
            if member.startswith("_"):
                raise AttributeError(member)
            return partial(use, self) if member in methods else use(self)

    def use(game: Game, *given: Any) -> int | None:
        """Numbers are balls to roll. With a whole game, or with nothing, it asks for the score."""
        so_far = [*stage.given_to(game), *given]
        if given and not isinstance(given[0], str | list | tuple):
            stage.mutant.take(balls_of(so_far, stage))
            stage.given_to(game)[:] = so_far
            return None
        stage.given_to(game)[:] = so_far
        return score(*so_far)

    @cache
    def member(wanted: str) -> Any:
        if wanted.startswith("_") or wanted.startswith(("pytest", "setup", "setUp", "tear")):
            raise AttributeError(wanted)
        if wanted.endswith(("Error", "Exception")):
            return ValueError
        return Game if wanted[0].isupper() else score

    module = ModuleType(name)
    vars(module).update(__getattr__=member, __path__=[])
    return module


def balls_of(given: Any, stage: Stage) -> Balls:
    is_marks = any(isinstance(one, str) for one in given)
    return balls_in(given, MARKS if is_marks else ROLLS, stage.mutant.rules)


def install_fake_module(name: str, files: Sequence[Path], stage: Stage) -> None:
    """Tests that are not Python are left to pytest, which has already said what is wrong."""
    try:
        tests = ast.Module([one for file in files for one in ast.parse(file.read_bytes()).body], [])
    except SyntaxError:
        return
    parts = name.split(".")
    for count in range(len(parts), 0, -1):
        module = fake_module(".".join(parts[:count]), tests, stage)
        if count < len(parts):
            setattr(module, parts[count], sys.modules[".".join(parts[: count + 1])])
        sys.modules[module.__name__] = module
