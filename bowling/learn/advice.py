"""What to tell a student whose answer did not give the wanted value."""

from collections.abc import Iterator
from typing import Any

from returns.result import Result

from bowling.learn.causes import SEQUENCES, where_raised
from bowling.learn.values import agree, shown
from bowling.watching.attempts import Attempt
from bowling.watching.calls import Seen, quoted_line

PRINT_IS_NO_RETURN = "`print` only shows a value. Use `return` to give it back."


def advice_on_error(attempt: Attempt) -> list[str]:
    """The line that raised, and the cause where the calls show one."""
    error, calls = attempt.run.error, attempt.run.seen
    place = where_raised(attempt.run)
    if "NoneType" in str(error) and (silent := forgot_to_return(attempt)):
        return [place, *advice_on_none(attempt, silent)]
    raising = [one for one in calls if one.ending == "raises" and one.is_function]
    if isinstance(error, IndexError | ValueError) and (name := empty_argument(raising)):
        return [
            place,
            f"There, `{name}` is empty. Is a base case missing, or does it come too late?",
        ]
    if isinstance(error, EOFError):
        return [place, "A check types nothing. Use the function's arguments in place of input()."]
    if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
        return [place, "Check the spelling, and that you have run the cells above this one."]
    return [place]


def empty_argument(raising: list[Seen]) -> str | None:
    """An argument that has run out, in the innermost call of a function that calls itself."""
    recursive = [one for one in raising if one.name in one.code.co_names + one.code.co_freevars]
    given = recursive[-1].arguments if recursive else {}
    sequences = [name for name, value in given.items() if isinstance(value, SEQUENCES)]
    return sequences[0] if sequences and not given[sequences[0]] else None


def forgot_to_return(attempt: Attempt) -> Seen | None:
    """The innermost call that gave None."""
    ended = (one for one in reversed(attempt.run.seen) if one.ending == "returns")
    plain = (one for one in ended if one.name.isidentifier() and not one.is_generator)
    return next((one for one in plain if one.returned is None and one.name != "__init__"), None)


def advice_on_none(attempt: Attempt, silent: Seen) -> list[str]:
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
        wrong_wrapping(got, wanted) or f"Hint: {hint}",
        printed and f"It printed: {shown(printed)}",
    ]


def wrong_wrapping(got: Any, wanted: Any) -> str | None:
    if isinstance(got, Iterator) and isinstance(wanted, tuple | list):
        return f"That is a lazy iterator. Turn it into a {type(wanted).__name__}."
    if {type(got), type(wanted)} == {tuple, list} and agree(list(got), list(wanted)):
        return f"The items are right. Return them in a {type(wanted).__name__}."
    if isinstance(got, Result) and agree(got.value_or(got), wanted):
        return "The value is right, but it is still inside its `Success`."
    if isinstance(wanted, Result) and agree(got, wanted.value_or(wanted)):
        return "The value is right. Return it inside a `Success`."
    return None
