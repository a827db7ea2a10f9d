"""`%load_ext bowling`: a `Result` shows what is in it.

`Success` hides the HTML form of its value, so IPython must be told to look inside.
"""

from typing import Any

from returns.result import Failure, Success

from bowling.core.rules import TEN_PIN
from bowling.errors import BadNotation, BowlingError
from bowling.errors.quoting import printable
from bowling.notation.parser import read_written
from bowling.notation.writer import Written
from bowling.show.card import as_html
from bowling.show.layout import CardRow, boxes_until
from bowling.show.markup import pre, tag, text


def register(shell: Any) -> None:
    formatter = shell.display_formatter.formatters["text/html"]
    formatter.for_type(Success, lambda success: html_of(success.unwrap()))
    formatter.for_type(Failure, lambda failure: html_of(failure.failure()))


def html_of(value: object) -> str | None:
    """The HTML form of a value, or None to leave it as text."""
    if isinstance(value, BowlingError):
        return error_html(value)
    draw = None if isinstance(value, type) else getattr(value, "_repr_html_", None)
    return draw() if draw else None


def error_html(error: BowlingError) -> str:
    """The game with the bad ball marked, where the error is about a ball, and the reason."""
    reason = pre(error) if isinstance(error, BadNotation) else tag("p", text(error))
    card = as_html([row_of(error)]) if hasattr(error, "frame") else ""
    return tag("p", tag("strong", f"Failure: {type(error).__name__}")) + card + reason


def row_of(error: BowlingError) -> CardRow:
    """The game up to the error. An error in a line keeps the fouls and splits before it."""
    game = Written(error.rolls, error.rules or TEN_PIN)
    if isinstance(error, BadNotation):
        game = read_written(error.text[: error.index], game.rules).value_or(game)
    return CardRow(printable(error.player), boxes_until(error, game))
