"""A chain of `Result`, shown as two tracks: each step, and whether it was skipped."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from types import FrameType
from typing import Any, NamedTuple

from returns.maybe import Maybe
from returns.primitives.container import BaseContainer
from returns.result import Failure, Result, Success

from bowling.learn.recorder import problem_of
from bowling.learn.values import short_repr
from bowling.show.markup import LEFT, pre, tag, text
from bowling.show.records import Records
from bowling.watching.console import Console
from bowling.watching.inspection import globals_of, instructions, names_seen_by, unwrap_function
from bowling.watching.ownership import is_an_old_generator
from bowling.watching.tracer import Tracer

RUNS_ON = {"map": Success, "bind": Success, "alt": Failure, "lash": Failure}
# These only pass a result on, as `flow` does.
PLUMBING = ("returns.pointfree", "returns._internal.pipeline", "returns.functions", "toolz")
COLOURS = ("46,160,67", "219,109,40")  # Of the two tracks: green and orange.
LONGEST_VALUE, MOST_STEPS = 60, 200
HOW_TO_CALL = "Give the function and then its arguments: trace_result(f, x), not f(x)."
NO_STEPS = "Its own code made no call of map, bind, alt, lash or do on a Result."


class ChainStep(NamedTuple):
    """One `for`, or a call such as `before.map(function)`. If that raised, `after` is None."""

    method: str
    function: str
    before: Result[Any, Any]
    after: Any
    skipped: bool


class Caption(NamedTuple):
    depth: int  # How many other steps this one is inside.
    words: str


class Chain(Records[ChainStep]):
    """The steps, in the order in which they began. `problem` says why there is no `result`."""

    result: Any = None
    problem: str = ""
    captions: tuple[Caption, ...] = ()
    other_kinds: tuple[str, ...] = ()  # Of the chains that were not traced.

    def _header(self) -> list[str]:
        return ["Step", "Success", "Failure"]

    def _rows(self) -> list[list[str]]:
        captions = self.captions or [Caption(0, f"{one.method}({one.function})") for one in self]
        rows = list(rows_of(self[:MOST_STEPS], captions))
        if len(self) > MOST_STEPS:
            rows.append([f"... and {len(self) - MOST_STEPS:,} more", "", ""])
        if isinstance(self.result, Result):
            rows.append(["returned", *on_its_track(self.result)])
        return rows

    def _last_words(self) -> str:
        is_in_the_table = self and isinstance(self.result, Result)
        ending = "" if is_in_the_table else f"It returned {short_repr(self.result)}."
        others = [f"It has a chain of {one}, but I trace only Result." for one in self.other_kinds]
        no_steps = "" if self or others or self.problem else NO_STEPS
        return "\n".join(filter(None, [no_steps, *others, self.problem or ending]))

    def __str__(self) -> str:
        return "\n".join(filter(None, [super().__str__() if self else "", self._last_words()]))

    def _repr_html_(self) -> str:
        head = tag("tr", "".join(tag("th", name, LEFT) for name in self._header()))
        body = "".join(html_row(*row) for row in self._rows())
        table = tag(
            "table", tag("thead", head) + tag("tbody", body), "margin-left:0;table-layout:auto"
        )
        return (table if self else "") + (pre(words) if (words := self._last_words()) else "")


def rows_of(steps: Sequence[ChainStep], captions: Sequence[Caption]) -> Iterator[list[str]]:
    """A step with other steps inside it has a row where it begins, and one where it ends."""
    latest, endings = None, list[list[str]]()
    for place, (step, (depth, words)) in enumerate(zip(steps, captions, strict=False)):
        margin = "| " * depth
        if endings[depth:]:
            yield from reversed(endings[depth:])
            del endings[depth:]
            latest = next(steps[n].after for n in range(place)[::-1] if captions[n].depth == depth)
        if step.before is not latest and step.method != "for":
            yield [f"{margin}start", *on_its_track(step.before)]
        latest = step.after
        if any(following.depth > depth for following in captions[place + 1 : place + 2]):
            yield [margin + words, *on_its_track(step.before, "begins")]
            endings.append([f"{margin}end of {step.method}", *on_its_track(step.after)])
            latest = None
        else:
            yield [margin + words, *on_its_track(step.after, "skipped" if step.skipped else "")]
    yield from reversed(endings)


def on_its_track(value: object, words: str = "") -> list[str]:
    """A cell for each track. One of them has the words, or else what the result holds."""
    if isinstance(value, Success):
        return [words or short_repr(value.unwrap(), LONGEST_VALUE), ""]
    if isinstance(value, Failure):
        return ["", words or short_repr(value.failure(), LONGEST_VALUE)]
    return ["no Result" if value is None else f"no Result: {short_repr(value, LONGEST_VALUE)}", ""]


def html_row(step: str, *tracks: str) -> str:
    """Each track is a rail, which is bright where the result is on it."""
    cells = [tag("td", text(step), f"{LEFT};font-family:monospace")]
    for words, colour in zip(tracks, COLOURS, strict=True):
        rail = f"border-left:6px solid rgba({colour},{1 if words else 0.2})"
        look = "font-style:italic" if words in ("skipped", "begins") else "font-family:monospace"
        cells.append(tag("td", text(words), f"{LEFT};{rail};{look}"))
    return tag("tr", "".join(cells), "background-color:transparent")


def trace_result(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Chain:
    """Call a function, and record the steps on a `Result` that are written in it or its helpers.

    >>> def half(number):
    ...     return Failure("odd") if number % 2 else Success(number // 2)
    >>> trace_result(lambda number: half(number).bind(half).map(str), 6)
    Step        Success  Failure
    start       3
    bind(half)           'odd'
    map(str)             skipped
    returned             'odd'
    """
    steps: list[ChainStep] = []
    captions: list[Caption] = []
    under_way: list[int] = []  # The places in `steps` of those that have not ended.
    other_kinds: set[str] = set()

    def on_call(frame: FrameType) -> Any:
        name, before = frame.f_code.co_name, None
        if name in RUNS_ON or name == "__iter__":
            before = frame.f_locals.get("self")
        if not isinstance(before, BaseContainer) or not is_written_by(run.is_theirs, frame):
            return None
        if not isinstance(before, Result):
            other_kinds.add("Maybe" if isinstance(before, Maybe) else type(before).__name__)
        elif name in RUNS_ON:
            step, words = step_of(frame)
            under_way.append(len(steps))
            steps.append(step)
            captions.append(Caption(len(under_way) - 1, words))
            return on_event
        elif not is_an_old_generator(frame):
            for step in steps_of_a_for(frame.f_back, before):
                steps.append(step)
                captions.append(Caption(len(under_way), f"for {step.function}"))
        return None

    def on_event(frame: FrameType, event: str, value: Any) -> Any:
        if event == "return":
            place = under_way.pop()
            steps[place] = steps[place]._replace(after=value)
        return on_event

    run = Tracer(globals_of(function), on_other_call=on_call)
    with Console().catching():
        run.run(lambda: function(*arguments, **keywords))
    methods = (one for one in run.seen if one.name in RUNS_ON and "self" in one.values)
    other_kinds.update(type(one.values["self"]).__name__ for one in methods)
    chain = Chain(steps)
    chain.captions, chain.other_kinds = tuple(captions), tuple(sorted(other_kinds))
    chain.result, chain.problem = run.result, problem_of(run) if callable(function) else HOW_TO_CALL
    return chain


def is_written_by(is_theirs: Callable[[FrameType], bool], frame: FrameType) -> bool:
    """Did their code make this call, by itself or through a tool such as `flow`?"""
    caller = frame.f_back
    while caller and str(caller.f_globals.get("__name__")).startswith(PLUMBING):
        caller = caller.f_back
    return caller is not None and is_theirs(caller)


def step_of(frame: FrameType) -> tuple[ChainStep, str]:
    """The step that begins, and its words. Lambdas are told apart by the values that they hold."""
    before, function = (frame.f_locals[name] for name in frame.f_code.co_varnames[:2])
    method, inner = frame.f_code.co_name, unwrap_function(function)
    name = getattr(inner, "__name__", "...").strip("<>")
    held = inner.__code__.co_freevars if name == "lambda" else ()
    values = {one: value for one, value in names_seen_by(inner).items() if one in held}
    facts = [f"{one}={short_repr(values[one], 20)}" for one in values if not callable(values[one])]
    step = ChainStep(method, name, before, None, not isinstance(before, RUNS_ON[method]))
    return step, " ".join([f"{method}({name})", *facts[:2]])


def steps_of_a_for(generator: Any, result: Result[Any, Any]) -> list[ChainStep]:
    """One `for` of `Result.do`. If it meets a `Failure`, the later ones are skipped."""
    if generator.f_back.f_code is not Result.do.__code__:
        return []
    first, *later = loops_to_come(generator)
    skipped = later if isinstance(result, Failure) else []
    steps = [ChainStep("for", name, result, result, True) for name in skipped]
    return [ChainStep("for", first, result, result, False), *steps]


def loops_to_come(generator: FrameType) -> list[str]:
    """The variable of each `for` in a generator expression, from the one that it is at."""
    code = [one for one in instructions(generator.f_code).values() if one.opname != "EXTENDED_ARG"]
    end = next(one.offset for one in code if one.opname == "YIELD_VALUE")
    return [
        store.argrepr.split(",")[0] or "..."
        for loop, store in pairwise(code)
        if loop.opname == "FOR_ITER" and generator.f_lasti <= loop.offset < end < loop.argval
    ]
