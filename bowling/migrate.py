"""`python -m bowling.migrate OLD NEW` writes a pickle of an earlier release again, for this one.

A pickle names the module of each class and function in it, and some of those have moved.
To open a pickle runs code, so give only a file that you trust.
"""

import argparse
import io
import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any

from bowling.core.rules import Rolls, Rules
from bowling.core.validation import LegalGame, validate
from bowling.errors.quoting import raised
from bowling.marking.reports import Counterexample

# For each module of today, the modules in which earlier releases had some of its names.
ONCE_IN = {
    "core.rules": ["core.kinds", "core.frames"],
    "core.questions": ["core.bowling_on", "core.scoring"],
    "notation.writer": ["notation.marks"],
    "play.game": ["game"],
    "play.match": ["match"],
    "show.records": ["records"],
    "watching.limits": ["watching.timer"],
    "watching.ownership": ["watching.whose_code"],
    "testing.answers": ["testing.adapters", "testing.calling.answers"],
    "testing.calls": ["testing.adapters", "testing.calling.adapters", "testing.calling.usual"],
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
    "marking.running_tests": ["marking.grading"],
    "marking.reports": [
        *("testing.reports", "testing.checking.reports", "testing.marking.explaining.reports")
    ],
}
RENAMED = {"Form": "InputFormat", "Game": "PlayedGame"}
OWN_NAMES = (
    "If it holds a function or a class from a program of yours, "
    "call bowling.migrate.migrate(OLD, NEW) in that program."
)


class OldLegalGame:
    """What `validate` once gave. Its position had other fields, so we work that out again."""

    def __new__(cls, rolls: Rolls, position: object, rules: Rules) -> LegalGame:  # type: ignore[misc]
        return validate(rolls, rules).unwrap()


class OldReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("bowling.core.validation", "Game"):
            return OldLegalGame
        for new, olds in ONCE_IN.items():
            if module in [f"bowling.{old}" for old in olds]:
                with suppress(AttributeError):  # This name went elsewhere, or has stayed.
                    return super().find_class(f"bowling.{new}", RENAMED.get(name, name))
        return super().find_class(module, name)


class NewWriter(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Counterexample):  # The first release gave no marks.
            vars(value).setdefault("mark", None)
        return NotImplemented  # So it is written in the usual way.


def migrate(old: str | Path, new: str | Path) -> None:
    """Write every value of one file to another, which must not exist yet."""
    stored, written = Path(old).read_bytes(), io.BytesIO()
    source = io.BytesIO(stored)
    NewWriter(written).dump(OldReader(source).load())
    while source.tell() < len(stored):  # A program may have called `dump` several times.
        NewWriter(written).dump(OldReader(source).load())
    with open(new, "xb") as file:
        file.write(written.getvalue())


def main() -> None:
    parser = argparse.ArgumentParser("python -m bowling.migrate", description=__doc__)
    parser.add_argument("old", help="the pickle of an earlier release")
    parser.add_argument("new", help="the file to write, which must not exist yet")
    files = parser.parse_args()
    try:
        migrate(files.old, files.new)
    except OSError as error:
        parser.exit(2, f"{error.filename or files.new}: {error.strerror}.\n")
    except (AttributeError, ImportError) as error:
        parser.exit(1, f"{files.old} cannot be opened: {raised(error)}. {OWN_NAMES}\n")
    except Exception as error:
        parser.exit(1, f"{files.old} is no pickle, or is damaged: {raised(error)}.\n")


if __name__ == "__main__":
    main()
