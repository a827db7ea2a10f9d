"""Try an answer on examples, smallest first, and then see how it worked."""

import inspect
import operator
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

from returns.maybe import Maybe
from returns.result import Result

from bowling.core import rules, values
from bowling.core.rules import Rolls
from bowling.errors.quoting import brief
from bowling.learn.advice import (
    about_a_blank_helper,
    advice_on_error,
    advice_on_value,
    differs_only_in_form,
    is_a_bare_value,
    not_a_result,
)
from bowling.learn.causes import what_raised, where_raised, why_stopped
from bowling.learn.demands import (
    Demand,
    by_recursion,
    functionally,
    purely,
    unless_objected,
    using,
    with_no_side_effect,
    without_the_package,
)
from bowling.learn.feedback import NOT_ATTEMPTED, Feedback, not_yet
from bowling.learn.values import agree, is_any_failure, short_repr
from bowling.watching.attempts import Attempt
from bowling.watching.inspection import ingredients, takes
from bowling.watching.state import ways_to_forget
from bowling.watching.style import REAL_DEPTH

Arguments = tuple[Any, ...]
Examples = Sequence[tuple[Arguments, Any]]

A_FEW_EXAMPLES = 10
LONGEST = 2000  # Characters of a value. Only a value that has run away is longer.
SHAPE = "Each example is (arguments, wanted), with the arguments in a tuple: ((rolls,), 7)."
TOO_SHALLOW = (
    "The examples of this exercise are too small to show a recursion. "
    f"It needs an example with {REAL_DEPTH} items or more."
)
NOT_COMPARABLE = (
    "Two functions cannot be compared. Give the value that it must return, and check a function "
    "that calls it, as in: exercise.check(lambda n, x: adder(n)(x))"
)
ABOUT_ONE_FRAME = (rules.__name__, values.__name__)


def never(arguments: Arguments) -> Rolls:
    return ()


@dataclass(frozen=True)
class Trial:
    """All that an exercise can ask. Most need only the first few fields."""

    examples: Examples
    hint: str
    demands: Sequence[Demand] = ()
    is_pure: bool = True
    ask: Callable[..., Any] = operator.call  # How to get a value, as from a generator.
    written: str = ""  # That way of asking, with {name}, and {0}, {1} and so on for the arguments.
    fresh: Callable[[Arguments], Arguments] = deepcopy  # The values for one call.
    same: Callable[[Any, Any], bool] = agree
    game_in: Callable[[Arguments], Rolls] = never
    name: str = ""  # Of the answer. What `partial` makes has none of its own.

    def check(self, answer: Callable[..., Any]) -> Feedback:
        attempts: list[Attempt] = []
        caches = ways_to_forget(answer)
        in_wrong_form: list[Feedback] = []  # We may say that its values are right only at the end.
        for arguments, wanted in self.examples:
            # A cache hides calls, and may hold the values of an earlier answer.
            for forget in caches if self.demands or not attempts else ():
                forget()
            given = self.fresh(arguments)
            attempt = self.attempt(answer, given)
            if attempt.blank or attempt.run.result is ...:
                is_begun = bool(attempts) or self.has_other_cases(answer)
                return self.unfinished(answer, attempt, arguments, is_begun)
            if fault := self.fault(attempt, wanted, attempts) or self.change(given, arguments):
                first, *advice = fault
                call = self.call_text(answer, arguments)
                feedback = not_yet(f"{call} {first}", *advice, game=self.game_in(arguments))
                if not differs_only_in_form(attempt.run.result, wanted):
                    return feedback
                in_wrong_form.append(feedback)
            attempts.append(attempt)
        if in_wrong_form:
            return in_wrong_form[0]
        agreed = Feedback("right", f"All {len(self.examples):,} examples agree.")
        return unless_objected(agreed, attempts, self.demands)

    def has_other_cases(self, answer: Callable[..., Any]) -> bool:
        """A blank answer runs the same lines, whatever it is given."""

        def lines_for(arguments: Arguments) -> list[set[int]]:
            for forget in ways_to_forget(answer):
                forget()
            return [call.lines for call in self.attempt(answer, self.fresh(arguments)).run.seen]

        every = [arguments for arguments, _ in self.examples]
        some = every[:: max(1, len(every) // A_FEW_EXAMPLES)]
        return any(lines_for(other) != lines_for(some[0]) for other in some[1:])

    def attempt(self, answer: Callable[..., Any], arguments: Arguments) -> Attempt:
        is_watched = {purely, with_no_side_effect, functionally} & {*self.demands}
        owners = ingredients(answer) if is_watched else []
        attempt = Attempt(answer, owners=owners)
        attempt.arguments = arguments
        return attempt.make(partial(self.ask, answer, *arguments))

    def fault(self, attempt: Attempt, wanted: Any, earlier: Sequence[Attempt]) -> list[str]:
        run, should = attempt.run, f"should give {whole(wanted)}"
        if run.stopped:
            return [f"{should}, but I had to stop it: {why_stopped(run)}"]
        if is_a_bare_value(run.error) and not where_raised(run):  # It was we who called `map`.
            bare = run.error.obj
            return [f"{should}, but the answer gave {whole(bare)}.", not_a_result(bare)]
        if run.error:
            advice = advice_on_error(attempt, self.hint)
            return [f"{should}, but it raised {what_raised(run.error)}.", *advice]
        if self.same(run.result, wanted):
            return []
        gave = f"{should}, but it gave {whole(run.result)}."
        if change := purely([one for one in earlier if one.changes.lasting]):
            return [gave, f"An earlier call may be to blame. {change}"]
        can_be_none = any(self.same(None, other) for _, other in self.examples)
        advice = advice_on_value(attempt, wanted, self.hint, can_be_none)
        return [gave, *advice]

    def change(self, given: Arguments, arguments: Arguments) -> list[str]:
        for after, before in zip(given, arguments, strict=True):
            if self.is_pure and isinstance(before, list | dict | set) and not agree(after, before):
                return [
                    f"gives the right value, but it changes its argument to {whole(after)}.",
                    "Whoever called it may still need that. Build a new value instead.",
                ]
        return []

    def unfinished(
        self, answer: Any, attempt: Attempt, arguments: Arguments, is_begun: bool
    ) -> Feedback:
        if helper := about_a_blank_helper(attempt, self.name or name_of(answer), name_of(answer)):
            return not_yet(helper)
        if is_begun:
            return not_yet(f"{self.call_text(answer, arguments)} still comes to a `...`.")
        return NOT_ATTEMPTED

    def call_text(self, answer: Any, arguments: Arguments) -> str:
        name, given = self.name or name_of(answer), list(map(whole, arguments))
        return self.written.format(*given, name=name) or f"{name}({', '.join(given)})"


def name_of(answer: Any) -> str:
    return str(getattr(answer, "__name__", "answer"))


def whole(value: Any) -> str:
    """A function is shown by its name."""
    if is_any_failure(value):
        return "any Failure"
    return name_of(value) if inspect.isroutine(value) else short_repr(value, LONGEST)


def badly_formed(examples: Any) -> str | None:
    if not isinstance(examples, Collection) or not examples:
        return f"This exercise needs a list of examples, and has {brief(examples)}. {SHAPE}"
    for number, example in enumerate(examples, start=1):
        match example:
            case [[*arguments], wanted] if has_a_new_function(wanted, arguments):
                return f"Example {number} of this exercise wants a function. {NOT_COMPARABLE}"
            case [[*_], _]:
                continue
        return f"Example {number} of this exercise is badly formed: {brief(example)}. {SHAPE}"
    return None


def has_a_new_function(wanted: Any, arguments: Sequence[Any]) -> bool:
    """A function that the answer is given, it can give back."""

    def functions_in(value: Any) -> set[int]:
        value = value.value_or(None) if isinstance(value, Result | Maybe) else value
        value = list(value.values()) if isinstance(value, dict) else value
        if isinstance(value, tuple | list):
            return {one for item in value for one in functions_in(item)}
        return {id(value)} if callable(value) and not inspect.isclass(value) else set()

    return bool(functions_in(wanted) - functions_in(arguments))


def wrong_count(examples: Examples, answer: Any) -> str | None:
    """With one comma missing, the items of an argument are taken for the arguments."""
    counts = {len(arguments) for arguments, _ in examples}
    misfits = sorted(count for count in counts if callable(answer) and not takes(answer, count))
    if not misfits:
        return None
    fact = f"An example has {misfits[0]} arguments, and {name_of(answer)} cannot take that number."
    return f"{fact} Keep its parameters as they were. Or, if you wrote the examples: {SHAPE}"


def too_shallow(examples: Examples) -> bool:
    return all(size(value) < REAL_DEPTH for arguments, _ in examples for value in arguments)


def size(value: object) -> float:
    """How deep a recursion over it could go. We cannot tell for an object of another kind."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, list | tuple | set | dict):
        inner = [
            one
            for one in (value.values() if isinstance(value, dict) else value)
            if not isinstance(one, int | str)
        ]
        return len(value) + sum(map(size, inner))
    return abs(value) if isinstance(value, int) else 0 if value is None else REAL_DEPTH


def with_shallow_examples(attempts: Sequence[Attempt]) -> str | None:
    return by_recursion(attempts) and f"But I cannot tell how it works. {TOO_SHALLOW}"


@dataclass(frozen=True)
class Exercise:
    """Examples as `(arguments, wanted)`, smallest first, a hint, and how the answer must work.

    An answer that returns `...` has not been attempted.

    >>> examples = [((tuple(range(n)),), n) for n in range(5)]
    >>> exercise = Exercise(examples, hint="One, and then the rest.", recursive=True)
    >>> exercise.check(sum)
    Not yet. sum((0,)) should give 1, but it gave 0.
    Hint: One, and then the rest. (This may not be your slip.)
    >>> exercise.check(len)
    Not yet. The values are right. Now do it by recursion: a base case, and a call on ...
    """

    examples: Examples
    hint: str
    _: KW_ONLY
    recursive: bool = False  # Some example must take it three calls deep.
    uses: Sequence[str] = ()  # It must use a function with one of these names.
    alone: bool = False  # It must not ask this package to do the work. It may look at frames.
    pure: bool = False  # It must change nothing that outlives the call.
    functional: bool = False  # It must be pure, have no loop, and change nothing in place.

    def check(self, answer: Callable[..., Any]) -> Feedback:
        """Try the answer on each example in turn, up to the first that it gets wrong."""
        if problem := badly_formed(self.examples) or wrong_count(self.examples, answer):
            return not_yet(problem)
        is_shallow = too_shallow(self.examples)
        uses = [self.uses] if isinstance(self.uses, str) else self.uses
        asked: dict[Demand, object] = {
            partial(without_the_package, but_for=ABOUT_ONE_FRAME): self.alone,
            with_shallow_examples if is_shallow else by_recursion: self.recursive,
            functionally if self.functional else purely: self.functional or self.pure,
            using(*uses): uses,
        }
        demands = [demand for demand, is_asked in asked.items() if is_asked]
        return Trial(self.examples, self.hint, demands, self.pure).check(answer)
