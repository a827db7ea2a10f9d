"""What to tell a student whose answer did not give the wanted value."""

from typing import Any

from bowling.learn.causes import missed_base_case, where_raised
from bowling.learn.forms import wrong_form
from bowling.learn.values import short_repr
from bowling.watching.attempts import Attempt
from bowling.watching.calls import CallRecord, quoted_line

PRINT_IS_NO_RETURN = "`print` only shows a value. Use `return` to give it back."


def advice_on_error(attempt: Attempt, hint: str = "") -> list[str]:
    """The line that raised. Then the cause where the calls show one, or else the hint."""
    error, place = attempt.run.error, where_raised(attempt.run)
    if "NoneType" in str(error) and (silent := forgot_to_return(attempt)):
        return [place, *advice_on_none(attempt, silent)]
    if isinstance(error, EOFError):
        return [place, "A check types nothing. Use the function's arguments in place of input()."]
    if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
        return [place, "Check the spelling, and that you have run the cells above this one."]
    if isinstance(error, TypeError) and "can only concatenate" in str(error):
        return [
            place,
            "Both sides of that + must be of one type. A tuple of one is written (item,).",
        ]
    return [place, missed_base_case(attempt.run) or (hint and f"Hint: {hint}")]


def forgot_to_return(attempt: Attempt) -> CallRecord | None:
    """The innermost call that gave None, and did not end on a line that returns a value."""
    ended = (one for one in reversed(attempt.run.seen) if one.ending == "returns")
    plain = (one for one in ended if one.name.isidentifier() and not one.is_generator)
    silent = (one for one in plain if one.returned is None and one.name != "__init__")
    return next((one for one in silent if ": return " not in quoted_line(one.code, one.line)), None)


def advice_on_none(attempt: Attempt, silent: CallRecord) -> list[str]:
    if attempt.printed_at:
        return [attempt.printed_at, PRINT_IS_NO_RETURN]
    return [quoted_line(silent.code, silent.line), "It ended there. Is a `return` missing?"]


def advice_on_value(attempt: Attempt, wanted: Any, hint: str, none_is_an_answer: bool) -> list[str]:
    """The exercise's own hint is for a wrong value that has no plainer cause."""
    got = attempt.run.result
    if got is None and not none_is_an_answer and (silent := forgot_to_return(attempt)):
        return advice_on_none(attempt, silent)
    if got is None and attempt.printed_at:
        return [attempt.printed_at, PRINT_IS_NO_RETURN]
    printed = attempt.console.printed.strip()
    return [
        wrong_form(got, wanted) or f"Hint: {hint}",
        printed and f"It printed: {short_repr(printed)}",
    ]
