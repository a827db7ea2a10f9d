"""`trace_steps`: make the lines of a substitution, run each of them, and only then show them."""

import ast
import inspect
import pickle
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from types import MappingProxyType
from typing import Any

from returns.pipeline import is_successful
from returns.result import safe

from bowling.learn.advice import advice_on_none, forgot_to_return
from bowling.learn.calls import Detail, DirectCall, Recursions, as_terms, innermost
from bowling.learn.definitions import why_not_entered
from bowling.learn.library import as_call, rule_for
from bowling.learn.recorder import problem_of
from bowling.learn.slides import Row, Slide
from bowling.learn.spelling import is_alike
from bowling.learn.substitution import Stepper
from bowling.learn.terms import Term, Value, Where, at_next_part, is_value
from bowling.learn.writing import Marked, SubstitutionStep, Writer
from bowling.show.records import Records
from bowling.watching.attempts import Attempt
from bowling.watching.inspection import globals_of
from bowling.watching.ownership import is_a_students_home
from bowling.watching.style import not_pure
from bowling.watching.tracer import Tracer, quoted_line

MOST_STEPS, STEPS_OF_AN_ENDLESS_RUN = 100, 8
LONGEST_LINE = 2000
HOW_TO_CALL = "Give the function and then its arguments: trace_steps(f, x), not trace_steps(f(x))."
USE_TRACE = "`trace` shows its calls."
WORKS_WHEN_ASKED = "a generator or another iterator, which can be used only once. Use a tuple"
CANNOT_TELL = (
    "one of my lines has another value than the call, and I cannot tell why. That can happen "
    "if an iterator is used twice, or if a value is changed in place"
)


class Substitution(Records[SubstitutionStep]):
    """The steps in order. `problem` says why they do not end in a value, or why there are none."""

    result: Any = None
    problem: str = ""
    is_cut: bool = False
    names: Mapping[str, Any] = MappingProxyType({})  # What the lines need in order to run.
    shown: tuple[tuple[Row, ...], ...] = ()  # For each step, its rows on the page.

    def _slide(self, is_hidden: bool = False) -> Slide:
        steps = self.shown or tuple((Row(*step),) for step in self)
        ends_in_a_value = bool(self) and not self[-1].end
        gap_at = len(steps) - ends_in_a_value if self.is_cut else None
        return Slide(steps, gap_at, self.problem, is_hidden)

    def one_by_one(self) -> Slide:
        """For a lecture. In a notebook, each line is hidden until it is clicked."""
        return self._slide(is_hidden=True)

    def __str__(self) -> str:
        return str(self._slide())

    def _repr_html_(self) -> str:
        return self._slide()._repr_html_()

    def __getstate__(self) -> dict[str, Any]:
        """Python cannot pickle a lambda or an inner function, so those names are left out."""
        names = {
            word: one for word, one in self.names.items() if is_successful(safe(pickle.dumps)(one))
        }
        return {**vars(self), "names": names}


def trace_steps(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Substitution:
    """Work out a call as you would on paper: replace one part at a time.

    >>> def total(rolls):
    ...     return rolls[0] + total(rolls[1:]) if rolls else 0
    >>> trace_steps(total, (3, 4))
    total((3, 4))
    = 3 + total((4,))
    = 3 + (4 + total(()))
    = 3 + (4 + 0)
    = 3 + 4
    = 7
    """
    if not callable(function):
        return without_steps(HOW_TO_CALL)
    if any(isinstance(one, Iterator) for one in (*arguments, *keywords.values())):
        return refusal(f"it is given {WORKS_WHEN_ASKED}")
    again = partial(function, *arguments, **keywords)
    attempt = Attempt(function, notes_ours=False, owners=[function, arguments]).make(again)
    first = DirectCall(function, list(map(Value, arguments)), as_terms(keywords))
    if why := why_not_shown(first, attempt):
        return refusal(why, attempt.run)
    with attempt.console.catching():
        # Two objects that are spelled alike are not the same object. If that matters, we name them.
        for spells_objects in (True, False):
            steps = steps_of(first, attempt, spells_objects)
            if steps is not None and are_true(steps, attempt.run):
                return steps
        is_steady = all(has_the_outcome(again, attempt.run) for _ in range(3))
    return refusal(
        CANNOT_TELL if is_steady else "the same call does not always have the same value",
        attempt.run,
    )


def why_not_shown(first: DirectCall, attempt: Attempt) -> str:
    function = innermost(first).function
    if objection := not_pure([attempt]):
        return f"it is not pure, so a call is more than its value. {objection}"
    if isinstance(attempt.run.result, Iterator):
        return f"it gives {WORKS_WHEN_ASKED}"
    if not inspect.isfunction(function) or rule_for(as_call(first)):
        return ""
    if hasattr(function, "__wrapped__") and not is_a_students_home(function.__globals__):
        return f"{function.__name__} has a decorator from a library, and I have no rule for it"
    return why_not_entered(function)


def refusal(why: str, run: Tracer | None = None) -> Substitution:
    lines = [
        problem_of(run) if run else "",
        f"I cannot show this by substitution: {why}"
        + ("" if "\n" in why or why[-1] == "." else "."),
        USE_TRACE,
    ]
    return without_steps("\n".join(filter(None, lines)), run and run.result)


def without_steps(problem: str, result: Any = None) -> Substitution:
    nothing = Substitution()
    nothing.problem, nothing.result = problem, result
    return nothing


def steps_of(first: DirectCall, attempt: Attempt, spells_objects: bool) -> Substitution | None:
    """None if a step raised an exception that the real call did not."""
    run, home = attempt.run, globals_of(first.function)
    stepper = Stepper(Recursions(first.function, run.seen), home.get("__name__"))
    writer = Writer(
        students_names(first), partial(stepper.simplified, detail=Detail.LAMBDAS), spells_objects
    )
    lines: list[tuple[SubstitutionStep, tuple[Row, ...]]] = []

    def write(term: Term, reason: str) -> None:
        """A step that changes nothing in the text takes the place of the one before it."""
        marked = term if is_value(term) else at_next_part(term, Marked)
        line = writer.line(marked)
        has_a_where = any(isinstance(part, Where) for part in ast.walk(term))
        rows = [Row(*row) for row in (writer.rows(marked) if has_a_where else [line])]
        notes, writer.notes = list(map(Row, writer.notes)), []
        goes_in_a_circle = run.stopped and lines and lines[-1][0] == line
        if lines and lines[-1][0].expression == line.expression and not goes_in_a_circle:
            _, before = lines.pop()
            reason, notes = before[0].reason, list(before[len(rows) :])
        lines.append((line, (rows[0]._replace(reason=reason), *rows[1:], *notes)))

    def go_on() -> None:
        term, reason = as_call(first), ""
        most = STEPS_OF_AN_ENDLESS_RUN if run.stopped else MOST_STEPS
        for number in count():
            write(term, reason)
            if is_value(term) or len(lines) >= most or len(lines[-1][0].expression) > LONGEST_LINE:
                return
            term, reason = stepper.step(term, is_first=number == 0)

    error = None
    if run.stopped or run.error:  # Then the steps may run code that never ends.
        error = Tracer(home).run(go_on).error
    else:
        try:
            go_on()
        except Exception as raised:
            error = raised
    if error and not run.error and not isinstance(error, RecursionError):
        return None
    is_cut = bool(lines[-1][0].end) and (not error or isinstance(error, RecursionError))
    if is_cut and not run.error:
        write(Value(run.result), "")
    if is_only_an_expression(first) and len(lines) > 1:
        del lines[0]
    steps = Substitution(line for line, _ in lines)
    steps.shown, steps.names = tuple(rows for _, rows in lines), writer.names
    steps.result, steps.is_cut = run.result, is_cut
    steps.problem = "\n".join(filter(None, [problem_of(run), *about_return(stepper, attempt)]))
    return steps


def students_names(first: DirectCall) -> dict[str, Any]:
    """The global names of the functions in the call. Those of the student's own code count most."""
    given = [first.function, *(one.value for one in first.arguments)]
    homes = [globals_of(one) for one in given if callable(one)]
    return next(filter(is_a_students_home, homes), homes[0])


def is_only_an_expression(first: DirectCall) -> bool:
    """`trace_steps(lambda: f(g(1)))` begins with `f(g(1))`."""
    return (
        getattr(first.function, "__name__", "") == "<lambda>"
        and not first.arguments
        and not first.keywords
    )


def about_return(stepper: Stepper, attempt: Attempt) -> list[str]:
    """A function may mean to give None. Not if it throws a value away, or if the None does harm."""
    if "NoneType" in str(attempt.run.error) and (silent := forgot_to_return(attempt)):
        return advice_on_none(attempt, silent)
    if stepper.lacks_a_return:
        function, statement = stepper.lacks_a_return
        return [
            quoted_line(function.__code__, statement.lineno),
            "That value is thrown away. Is a `return` missing?",
        ]
    return []


def are_true(steps: Substitution, run: Tracer) -> bool:
    """The lines of a call that does not end cannot be run."""
    lines = (partial(eval, step.expression, dict(steps.names)) for step in steps)
    return bool(run.stopped) or all(has_the_outcome(line, run) for line in lines)


def has_the_outcome(work: Callable[[], Any], run: Tracer) -> bool:
    """Does it give the value that the real call gave, or raise what that raised?"""
    try:
        return is_alike(work(), run.result) and not run.error
    except Exception as error:
        return isinstance(run.error, type(error))
