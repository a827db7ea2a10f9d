"""Find the scorer of a Python submission: with the teacher's adapter, by trying, or as a script."""

import inspect
from collections.abc import Sequence

from returns.pipeline import is_successful

from bowling.cli.marking.jobs import Trouble
from bowling.cli.marking.submission import Submission
from bowling.core.rules import TEN_PIN, Rules
from bowling.testing.calling.adapters import clean_slate_of, usual_way
from bowling.testing.calling.answers import NoScore
from bowling.testing.calling.calls import script_calls
from bowling.testing.calling.finding import choose, is_inside, runs, usual_ways, ways_to_score
from bowling.testing.calling.forms import ROLLS, Form
from bowling.testing.calling.shared_state import Undo
from bowling.testing.calling.trying import Trials
from bowling.testing.calling.watch import Watch
from bowling.testing.calling.way import Call, Way
from bowling.testing.checking.check import trials_for

BY_ADAPTER = Call(("adapter",), "adapter.score(submission, {data})")
FORMS_TRIED = "pin counts, marks and frames, as lists, as text and one at a time"


def clean_slate(work: Submission, rules: Rules, watch: Watch) -> Undo:
    """A file may end with a game of its own, which has left its balls in a shared list."""
    with watch.trying():
        ways = [usual_way(work.things[name], watch) for name in usual_names(work)]
        return clean_slate_of(ways, list(work.things.values()), rules, watch)


def find_scorer(
    work: Submission, rules: Rules, forms: tuple[Form, ...], watch: Watch, undo: Undo
) -> tuple[Way, list[str]]:
    """The way to call it, and the names of any other scorers, which are not checked.

    An answer to another kata may get no game right by these rules. So we look with ten-pin too.
    """
    with watch.trying():
        for each in dict.fromkeys([rules, TEN_PIN]):
            trials = trials_for(work.things, each, watch, undo, forms)
            if found := by_adapter(trials, work) or by_trying(trials, work):
                return found
        work.raise_if_it_never_loaded()
        raise Trouble(" ".join([*work.reasons(), what_was_tried(trials, work)]))


def by_adapter(trials: Trials, work: Submission) -> tuple[Way, list[str]] | None:
    way = Way(BY_ADAPTER._replace(imports=work.adapter_imports), ROLLS, trials.things)
    gives_numbers = "adapter" in work.things and int in map(type, trials.ask(way, trials.plain))
    return (way, []) if gives_numbers else None


def by_trying(trials: Trials, work: Submission) -> tuple[Way, list[str]] | None:
    ways = ways_to_score(trials, work.candidates)
    usual = usual_ways(trials, usual_names(work), trials.forms[0])
    found = choose(trials, ways, usual) or choose(trials, script_ways(trials, work), usual=[])
    if found is None:
        return None
    if not is_successful(found):
        raise Trouble(f"{found.failure()} Give its name as FILE.py:NAME, or use --adapter.")
    best = found.unwrap()
    apart = [way for way in ways if not is_inside(way, best) and not is_inside(best, way)]
    return best, sorted({way.call.names[0] for way in apart} - {best.call.names[0]})


def usual_names(work: Submission) -> Sequence[str]:
    """What the teacher named or, failing that, what has the kata's names."""
    if work.name:
        return [work.name]
    return [
        name
        for name in work.candidates
        if (
            hasattr(thing, "roll")
            if inspect.isclass(thing := work.things[name])
            else name == "score"
        )
    ]


def script_ways(trials: Trials, work: Submission) -> list[Way]:
    calls = [call for name in work.scripts for call in script_calls(name)]
    return trials.ways_that_score(calls)


def what_was_tried(trials: Trials, work: Submission) -> str:
    tried = [*work.candidates, *(f"{name} as a script" for name in work.scripts)]
    if not tried:
        return "It has no function called score, and no other function or class to try."
    said = f"I could not get a score from it. I tried {', '.join(tried)}, with {FORMS_TRIED}."
    for way in usual_ways(trials, usual_names(work), trials.forms[0]):
        given = next(trials.ask(way, trials.plain))
        if isinstance(given, NoScore) and not runs(trials, way):
            place = f" at line {given.place.line}" if given.place else ""
            said += f" Given {way.form.kind}, {way.call.names[0]} {given}{place}."
    return f"{said} If it has a scorer, use --adapter."
