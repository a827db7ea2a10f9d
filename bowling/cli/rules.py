"""`--rules`: a name, some fields, or a Python file that defines RULES."""

import re
from argparse import Action, ArgumentError, ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from bowling.cli.console import unescaped
from bowling.core.inputs import problem_with_rules
from bowling.core.limits import ALLOWED
from bowling.core.rules import TEN_PIN, Rules
from bowling.core.variants import CANDLEPIN, CURRENT_FRAME, DUCKPIN, NO_TAP
from bowling.errors.quoting import brief, printable

NAMED = {
    "ten-pin": TEN_PIN,
    "duckpin": DUCKPIN,
    "candlepin": CANDLEPIN,
    "no-tap": NO_TAP,
    "current-frame": CURRENT_FRAME,
}
FIELDS = (*ALLOWED, "no_tap")
EXAMPLE = "RULES = Rules(frames=5)"
CHOICES = f"{', '.join(NAMED)}; fields, as in pins=9,frames=6; or a FILE.py that defines RULES"


class ReadRules(Action):
    """Sets `rules`, and `rules_word`, with which `play` can ask for the same rules again."""

    def __call__(self, parser: ArgumentParser, options: Namespace, word: Any, *_: Any) -> None:
        rules = read_rules(word)
        if not is_successful(rules):
            raise ArgumentError(self, printable(rules.failure()))
        options.rules, options.rules_word = rules.unwrap(), Path(word).as_posix()


def read_rules(word: str) -> Result[Rules, str]:
    """The rules that a word stands for, if they can be played.

    >>> read_rules("duckpin,frames=5")
    <Success: Rules(frames=5, balls=3)>
    >>> read_rules("pins=0")
    <Failure: In these rules, pins must be a whole number from 1 to 20, not 0.>
    """
    if file := rules_file(word):
        from bowling.watching.loading import defined_in_file  # Slow to import.

        return defined_in_file(file, "RULES", EXAMPLE).bind(playable)
    return from_fields(word).bind(playable)


def rules_file(word: str) -> str | None:
    """The path, if the word is one. A command that we printed may have escapes in it."""
    if not word.lower().endswith(".py"):
        return None
    return word if Path(word).is_file() else unescaped(word)


def playable(rules: Any) -> Result[Rules, str]:
    error = problem_with_rules(rules)
    return Failure(str(error)) if error else Success(rules)


def from_fields(word: str) -> Result[Rules, str]:
    """A name, fields, or a name and then fields. PowerShell turns the commas into spaces."""
    parts = re.findall(r"[^\s,]+", re.sub(r"\s*=\s*", "=", word.lower())) or [word]
    name = parts[0].replace("_", "-")
    start, parts = (NAMED[name], parts[1:]) if name in NAMED else (TEN_PIN, parts)
    changes: dict[str, Any] = {}
    for part in parts:
        field, equals, number = part.partition("=")
        field = field.replace("-", "_")
        if not equals:
            return Failure(f"There are no rules called {brief(part)}. Give {CHOICES}.")
        if field not in FIELDS:
            return Failure(f"Rules have no field {brief(field)}. They have {', '.join(FIELDS)}.")
        if field in changes:
            return Failure(f"{field} is given twice.")
        changes[field] = int(number) if re.fullmatch(r"-?[0-9]{1,9}", number) else number
    return Success(replace(start, **changes))
