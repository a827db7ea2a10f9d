"""The lines of a file to a record for each game. Nothing here opens a file or knows a rule.

decoding   bytes to text
source     text to numbered lines of a bounded length
recognise  which form the first lines have
lines      the form with a game on each line
tables     the forms with a header, with `header` to find the columns and `cells` to read them
turns      the form with a ball on each line, with `logged` for one game of it
record     what each game becomes
"""

import io
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from returns.maybe import Maybe
from returns.pipeline import is_successful
from returns.result import Result

from bowling.core.inputs import problem_with_rules
from bowling.core.rules import TEN_PIN, Rules
from bowling.errors import BadSheet
from bowling.errors.quoting import brief, is_not
from bowling.sheets.decoding import decode
from bowling.sheets.recognise import read_any_form
from bowling.sheets.record import SheetGame, refused
from bowling.sheets.source import bounded_lines, numbered

HOW_TO_OPEN = "Give a list of text lines, or a file from open(path, 'rb')."


def score_sheet(lines: Iterable[str] | BinaryIO, *, rules: Rules = TEN_PIN) -> Iterator[SheetGame]:
    """A record for each game, lazily. A file opened as bytes has its encoding found too.

    >>> for game in score_sheet(["# Tuesday", "Ann: XXXXXXXXXXXX", "Bo: X 7/"]):
    ...     print(game.line_number, game.name, game.result.value_or("no score"))
    2 Ann 300
    3 Bo no score
    """
    if problem := problem_with_rules(rules):
        yield refused(1, None, BadSheet(str(problem), whole_file=True))
        return
    if isinstance(lines, io.BufferedIOBase):
        decoded = decode(lines)
        if not is_successful(decoded):
            yield refused(1, None, decoded.failure())
            return
        lines = decoded.unwrap()
    if isinstance(lines, str | bytes | Result | Maybe) or not isinstance(lines, Iterable):
        reason = is_not(brief(lines), "the lines of a sheet", HOW_TO_OPEN)
        yield refused(1, None, BadSheet(reason, whole_file=True))
        return
    try:
        yield from read_any_form(
            numbered(bounded_lines(lines) if isinstance(lines, io.TextIOBase) else lines), rules
        )
    except UnicodeDecodeError as error:
        reason = f"The file is not in {error.encoding}. Use open(path, 'rb') to find its encoding."
        yield refused(1, None, BadSheet(reason, whole_file=True))
