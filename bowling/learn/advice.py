"""What to tell a student whose answer did not give the wanted value."""

import re
from collections.abc import Iterator
from numbers import Number
from typing import Any, TypeGuard

from returns.maybe import Maybe, Some
from returns.result import Failure, Result, Success

from bowling.learn.causes import missed_base_case, where_raised
from bowling.learn.values import agree, is_any_failure, is_named_tuple, short_repr
from bowling.watching.attempts import Attempt
from bowling.watching.tracer import CallRecord, quoted_line

RETURNS = re.compile(r"in \w+: return |: return None")  # In a quoted line.
PRINT_IS_NO_RETURN = "`print` only shows a value. Use `return` to give it back."


def as_a_hint(hint: str) -> str:
    """It was written for the exercise, and not for this answer."""
    return f"Hint: {hint} (This may not be your slip.)"


def about_a_blank_helper(attempt: Attempt, *own_names: str) -> str | None:
    if attempt.blank in (None, "<lambda>", *own_names):
        return None
    if attempt.run.home.get(attempt.blank or "") is ...:
        return (
            f"It uses {attempt.blank}, which is still `...`. Do that first, and run its cell again."
        )
    return f"It calls {attempt.blank}, which still returns `...`. Do that first."


def is_a_bare_value(error: BaseException | None) -> TypeGuard[AttributeError]:
    """Was something that is no `Result` used as one?"""
    return isinstance(error, AttributeError) and error.name in dir(Result)


def advice_on_error(attempt: Attempt, hint: str = "") -> list[str]:
    """The line that raised. Then the cause where the calls show one, or else the hint."""
    error, place = attempt.run.error, where_raised(attempt.run)
    if "NoneType" in str(error) and (silent := forgot_to_return(attempt)):
        return [place, *advice_on_none(attempt, silent)]
    if is_a_bare_value(error) and attempt.run.home.keys() & {"Result", "Success", "Failure"}:
        return [place, f"There, {short_repr(error.obj)} is a bare value, and not a Result."]
    if isinstance(error, EOFError):
        return [place, "A check types nothing. Use the function's arguments in place of input()."]
    if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
        return [place, "Check the spelling, and that you have run the cells above this one."]
    if isinstance(error, TypeError) and "can only concatenate" in str(error):
        return [
            place,
            "Both sides of that + must be of one type. A tuple of one is written (item,).",
        ]
    return [place, missed_base_case(attempt.run) or (hint and as_a_hint(hint))]


def forgot_to_return(attempt: Attempt) -> CallRecord | None:
    """The innermost call that gave None, and did not end on a line that returns a value."""
    ended = (one for one in reversed(attempt.run.seen) if one.ending == "returns")
    plain = (one for one in ended if one.name.isidentifier() and not one.is_generator)
    silent = (one for one in plain if one.returned is None and one.name != "__init__")
    return next(
        (one for one in silent if not RETURNS.search(quoted_line(one.code, one.line))), None
    )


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
        wrong_form(got, wanted) or as_a_hint(hint),
        printed and f"It printed: {short_repr(printed)}",
    ]


def wrong_form(got: Any, wanted: Any) -> str | None:
    """What to say, if the fault is in the form of the value.

    >>> wrong_form("Spare", "spare")
    'Mind the capital letters and the spaces: the text must be exactly the same.'
    >>> wrong_form(Success(Success(7)), Success(7)), wrong_form(6, 7)
    ('That is a Result inside a Result. For a step that can fail, use `bind`.', None)
    """
    if isinstance(wanted, Result) or is_any_failure(wanted):
        return wrong_result(got, wanted)
    if isinstance(got, Success | Some) and agree(got.unwrap(), wanted):
        return f"The value is right, but it is still inside its `{type(got).__name__}`."
    if isinstance(got, Iterator) and isinstance(wanted, tuple | list):
        return f"That is a lazy iterator. Turn it into a {type(wanted).__name__}."
    if isinstance(got, str) and isinstance(wanted, str):
        is_alike = got.strip().casefold() == wanted.strip().casefold()
        advice = "Mind the capital letters and the spaces: the text must be exactly the same."
        return advice if is_alike else None
    if isinstance(got, tuple | list) and isinstance(wanted, tuple | list):
        return wrong_sequence(got, wanted)
    if got is None or wanted is None or kind_of(got) == kind_of(wanted):
        return None
    return f"The answer must be {kind_of(wanted)}, and this is {kind_of(got)}."


def wrong_result(got: Any, wanted: Any) -> str | None:
    match got, wanted:
        case Success(Success() | Failure()), _:
            return "That is a Result inside a Result. For a step that can fail, use `bind`."
        case Success(inner), Success(wanted_inner):
            return wrong_form(inner, wanted_inner)
        case Failure(), Failure():
            return "It must fail, as yours does. But the reason inside must be the same too."
        case Success() | Failure(), _:
            return None
        case _, Success(wanted_inner) if agree(got, wanted_inner):
            return "The value is right. Return it inside a `Success`."
    return not_a_result(got)


def not_a_result(got: Any) -> str:
    return f"The answer must be a `Success` or a `Failure`, and this is {kind_of(got)}."


def wrong_sequence(got: Any, wanted: Any) -> str | None:
    """The items are right, but they or their parts are in another kind of sequence."""
    if not agree(as_lists(got), as_lists(wanted)):
        return None
    if type(got).__name__ != type(wanted).__name__:
        name = type(wanted).__name__
        container = f"`{name}`" if is_named_tuple(wanted) else name
        return f"The items are right. Return them in a {container}."
    return "The items are right. But look at the brackets of the parts inside."


def differs_only_in_form(got: Any, wanted: Any) -> bool:
    """As a list does from a tuple, and a bare value from a `Success`."""

    def contents(value: Any) -> Any:
        return as_lists(value.unwrap() if isinstance(value, Success | Some) else value)

    return got is not None and not agree(got, wanted) and agree(contents(got), contents(wanted))


def as_lists(value: Any) -> Any:
    return [as_lists(item) for item in value] if isinstance(value, tuple | list) else value


def kind_of(value: Any) -> str:
    if isinstance(value, bool):
        return "True or False"
    if isinstance(value, Number):
        return "a number"
    if isinstance(value, str):
        return "text"
    if isinstance(value, dict):
        return "a dict"
    if isinstance(value, Result | Maybe):
        return "a Result" if isinstance(value, Result) else "a Maybe"
    return "a function" if callable(value) else f"of the type `{type(value).__name__}`"
