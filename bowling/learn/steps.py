"""A recursion by substitution: lines of Python that all have the value of the first."""

import ast
import inspect
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import bowling.learn.terms as terms
from bowling.core.frames import split
from bowling.core.rules import TEN_PIN
from bowling.errors.quoting import raised
from bowling.learn.recorder import problem_of
from bowling.learn.substitution import Stepper
from bowling.learn.terms import CannotShow, Term
from bowling.learn.values import agree
from bowling.show.markup import pre, tag, text
from bowling.show.records import Records
from bowling.watching.attempts import Attempt
from bowling.watching.inspection import names_seen_by, reached_from
from bowling.watching.limits import Hung, Timer
from bowling.watching.style import not_pure

MOST_STEPS = 100
MOST_SECONDS = 10
LONGEST_LINE, MOST_BRACKETS = 2000, 190  # Python reads no more than 200 brackets inside each other.
HOW_TO_CALL = "Give the function and then its arguments: trace_steps(f, x), not trace_steps(f(x))."
USE_TRACE = "`trace` shows its calls."
GAP = "_the_next_part_"
CUT = "... This run is long, so the other steps are left out."
MARKED = "background-color:rgba(56,139,253,0.3);border-bottom:2px solid rgb(56,139,253)"


class SubstitutionStep(NamedTuple):
    """A line of Python. `expression[start:end]` is the part that changes next."""

    expression: str
    start: int = 0
    end: int = 0


class Substitution(Records[SubstitutionStep]):
    """The steps in order. If there are none, `problem` says why."""

    result: Any = None
    problem: str = ""
    is_cut: bool = False

    def _lines(self, show: Callable[[SubstitutionStep], str]) -> list[str]:
        lines = [("= " if number else "") + show(step) for number, step in enumerate(self)]
        return [*lines[:-1], CUT, lines[-1]] if self.is_cut else lines

    def __str__(self) -> str:
        return self.problem or "\n".join(self._lines(lambda step: step.expression))

    def _repr_html_(self) -> str:
        def marked(step: SubstitutionStep) -> str:
            line, start, end = step
            return (
                text(line[:start]) + tag("span", text(line[start:end]), MARKED) + text(line[end:])
            )

        style = "font-family:monospace;padding:2px 0 2px 2ch;text-indent:-2ch;white-space:pre-wrap"
        lines = (tag("div", line, style) for line in self._lines(marked))
        return pre(self.problem) if self.problem else "".join(lines)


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
        return refusal(HOW_TO_CALL)
    attempt = Attempt(function, notes_ours=False, owners=[function])
    run = attempt.make(lambda: function(*arguments, **keywords)).run
    if problem := problem_of(run):
        return refusal(f"{problem}\n{USE_TRACE}")
    timer = Timer(MOST_SECONDS)
    try:
        if objection := not_pure([attempt]):
            raise CannotShow(f"it is not pure, so a call is more than its value. {objection}")
        with timer.timing(), attempt.console.catching():
            steps: Substitution = timer.call(true_steps, function, arguments, keywords, run.result)
            return steps
    except CannotShow as error:
        why = str(error)
    except (Exception, Hung) as error:
        why = f"to work out one of its parts alone ended in {raised(error)}"
    return refusal(
        f"I cannot show this by substitution: {why.rstrip('.')}.\n{USE_TRACE}", run.result
    )


def refusal(problem: str, result: Any = None) -> Substitution:
    nothing = Substitution()
    nothing.problem, nothing.result = problem, result
    return nothing


def true_steps(function: Any, arguments: Any, keywords: Any, result: Any) -> Substitution:
    """Each line is run before it is shown."""
    if inspect.isgenerator(result):
        raise CannotShow("it gives a generator, which works only when it is asked")
    if inspect.ismethod(function) or not hasattr(function, "__name__"):
        raise CannotShow("it is not a plain function")
    given = (function, *arguments, *keywords.values())
    names = {one.__name__: one for one in given if callable(one) and hasattr(one, "__name__")}
    names.pop("<lambda>", None)
    for one in (function, *reached_from(function)):
        names |= names_seen_by(one)
    call = ast.Call(
        terms.term_of(function, names),
        [terms.term_of(one, names) for one in arguments],
        [ast.keyword(name, terms.term_of(one, names)) for name, one in keywords.items()],
    )
    last = SubstitutionStep(ast.unparse(terms.term_of(result, names)))
    recursive = [one for one in reached_from(function) if leads_to_a_recursion(one)]
    stepped = {name for name in names if any(names[name] is one for one in (function, *recursive))}
    lines = list(steps_from(call, Stepper(names, frozenset(stepped))))
    for line in lines:
        if not agree(eval(line.expression, names), result):
            raise CannotShow("the same call does not always have the same value")
    is_cut = lines[-1].end > 0
    steps = Substitution([*lines, last] if is_cut else lines)
    steps.result, steps.is_cut = result, is_cut
    return steps


def leads_to_a_recursion(function: Any) -> bool:
    return any(one in reached_from(one) for one in reached_from(function))


def steps_from(term: Term, stepper: Stepper) -> Iterator[SubstitutionStep]:
    """A step that changes nothing in the text is not shown."""
    count = 0
    while not terms.is_value(term):
        line, part = shown(term, stepper), terms.next_part(term)
        following = terms.replaced(term, part, stepper.step(part))
        if (next_line := shown(following, stepper)) != line:
            with_a_gap = shown(terms.replaced(term, part, ast.Name(GAP)), stepper)
            before, *_, after = with_a_gap.split(GAP)
            yield SubstitutionStep(line, len(before), len(line) - len(after))
            count += 1
            is_long = len(next_line) > LONGEST_LINE or next_line.count("(") > MOST_BRACKETS
            if (count == MOST_STEPS or is_long) and not terms.is_value(following):
                return
        term = following
    yield SubstitutionStep(shown(term, stepper))


def shown(term: Term, stepper: Stepper) -> str:
    """Our own `split` takes ten-pin by default, so its calls read the same without it."""
    is_ours = any(stepper.names[name] is split for name in stepper.recursive)
    return ast.unparse(term).replace(f", {TEN_PIN!r})", ")") if is_ours else ast.unparse(term)
