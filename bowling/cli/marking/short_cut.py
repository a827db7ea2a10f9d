"""A submission may import this package, to test itself. But it must score games on its own."""

import sys
from dataclasses import replace
from types import FrameType

from bowling.cli.marking.jobs import Trouble
from bowling.core.rules import Rolls
from bowling.testing.calling.adapters import Adapter
from bowling.testing.calling.answers import OUR_FOLDER, Answer

HARMLESS = ("rules.py", "quoting.py", "child.py", "__init__.py")  # Rules as data, and errors.


def on_its_own(scorer: Adapter) -> Adapter:
    """The same scorer, which is stopped at the first game for which it runs code of ours."""
    used: list[str] = []

    def notice(frame: FrameType, event: str, _: object) -> None:
        file = frame.f_code.co_filename
        if file.startswith(OUR_FOLDER) and not file.endswith(HARMLESS) and is_their_copy(frame):
            used.append(file)

    def ask(rolls: Rolls) -> Answer:
        had_us = has_imported_us()
        sys.setprofile(notice if had_us else None)  # To watch every call is slow.
        try:
            (given,) = scorer.ask([rolls])
        finally:
            sys.setprofile(None)
        if used or has_imported_us() != had_us:
            raise Trouble("It asks the bowling package to do the work, so it is not marked.")
        return given

    return replace(scorer, ask=lambda games: map(ask, games))


def has_imported_us() -> bool:
    """The modules that do the marking have given up their names, so any that has one is theirs."""
    return "bowling.core.frames" in sys.modules


def is_their_copy(frame: FrameType) -> bool:
    module = sys.modules.get(frame.f_globals.get("__name__", ""))
    return module is not None and vars(module) is frame.f_globals
