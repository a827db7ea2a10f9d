"""Which of the calls that give scores are answers, or why we cannot tell.

A helper can be right while the scorer that uses it is wrong. So we do not take whatever scores
best. An answer is an outermost call that scores, which is what a user of the code would make.
"""

import inspect
import linecache
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from returns.result import Failure, Result, Success
from toolz import unique

from bowling.core.rules import TEN_PIN, Rolls, Rules, Spare, Strike
from bowling.errors.quoting import printable
from bowling.marking import NeverLoaded
from bowling.marking.candidates import (
    class_calls,
    function_calls,
    in_two_steps,
    is_about_our_typing,
    script_calls,
    with_fill_methods,
)
from bowling.marking.files import text_of
from bowling.marking.loader import READS, Submission
from bowling.marking.trials import ONE_TRIAL, Prober
from bowling.testing.answers import NoScore, answer, has_hung, is_own_doing
from bowling.testing.calls import ScorerCall, clean_slate_of, usual_call
from bowling.testing.formats import InputFormat
from bowling.testing.vocabulary import split_game
from bowling.watching.console import Console
from bowling.watching.inspection import mentions, names_loaded, reachable, unwrap_function
from bowling.watching.limits import Timer
from bowling.watching.loading import needs_a_newer_python
from bowling.watching.state import Undo
from bowling.watching.tracer import lines_run

BY_ADAPTER = "adapter.score(submission, {data})"
FORMATS_TRIED = "pin counts, marks and frames, as lists, as text and one at a time"


class Found(NamedTuple):
    call: ScorerCall
    undo: Undo  # It puts the scorer back as it was before its first game.
    others: Sequence[ScorerCall] = ()  # Every other call that gives scores.
    rivals: Sequence[ScorerCall] = ()  # Methods of its class that give other scores.


Search = Result[list[Found], str]  # One or more answers, or why there is none.


def find_scorers(
    work: Submission, rules: Rules, formats: tuple[InputFormat, ...], timer: Timer
) -> Search:
    """An answer to another kata may get no game right by these rules. So we try ten-pin too."""
    with timer.limited_to(ONE_TRIAL), Console().catching():
        usual = [work.given_call] if work.given_call else usual_calls(work, timer)
        undo = clean_slate_of(usual, list(work.namespace.values()), rules, timer)
        for each in dict.fromkeys([rules, TEN_PIN]):
            prober = Prober(each, timer, undo, formats, may_print=work.file is not None)
            if found := by_adapter(work, prober) or by_trying(work, prober):
                break
        if work.given_call and not isinstance(found, Success):
            found = Success([Found(prober.for_its_sequence(work.given_call), undo)])
        found = found or Failure(why_not_found(work, prober))
    undo()
    return found


def by_adapter(work: Submission, prober: Prober) -> Search | None:
    call = ScorerCall(work.namespace, ("adapter",), BY_ADAPTER)
    call = prober.for_its_sequence(call) if work.has_adapter else call
    gives_numbers = work.has_adapter and int in map(type, prober.ask(call, prober.plain))
    return Success([Found(call, prober.undo)]) if gives_numbers else None


def by_trying(work: Submission, prober: Prober) -> Search | None:
    """What has the kata's names, or was named for us, is the scorer even if it is never right."""
    calls = [call for name in work.candidates for call in calls_of(name, work, prober)]
    usual = [replace(one, format=prober.formats[0]) for one in usual_calls(work, prober.timer)]
    scoring = {call.names for call in calls}
    never_near = (prober.for_its_sequence(call) for call in usual if call.names not in scoring)
    calls += filter(prober.runs, never_near)
    scripts = (call for name in work.scripts for call in script_calls(name, work.namespace))
    calls = calls or prober.scoring_calls(scripts)
    if not calls:
        return None

    def is_named(call: ScorerCall) -> bool:
        return any(call.names == one.names for one in usual)

    named = [call for call in calls if is_named(call)]
    functions = [call for call in named if not inspect.isclass(work.namespace[call.names[0]])]
    answers = outermost(functions or named or calls, prober)
    doubts = [doubt_about(call, calls, prober, is_named(call)) for call in answers]
    if all(doubts):
        return Failure(f"{doubts[0]} {advice_for(work, could_name=True)}".strip())

    def found(call: ScorerCall) -> Found:
        others = [other for other in calls if other is not call]
        rivals = [one for one in others if not named and is_a_rival(one, call, prober)]
        return Found(call, prober.undo, others, rivals)

    helpers = [
        one for one, why in zip(answers, doubts, strict=True) if why and prober.only_adds_pins(one)
    ]
    return Success([found(call) for call in answers if call not in helpers])


def outermost(calls: list[ScorerCall], prober: Prober) -> list[ScorerCall]:
    """Those that no other uses. A class can be called in many ways, and the best fit stands."""
    outer = [call for call in calls if not any(is_used_by(call, other) for other in calls)]
    outer.sort(key=lambda call: (prober.only_adds_pins(call), len(prober.wrong_answers(call))))
    return list(unique(outer or calls, key=lambda call: call.names[0]))


def is_a_rival(other: ScorerCall, call: ScorerCall, prober: Prober) -> bool:
    """Is it another method of the same class, which works out other scores by itself?"""
    is_a_method = other.names[0] == call.names[0] and other.names[-1] in mentions(call.namespace)
    return (
        is_a_method
        and other.name != call.name
        and not is_used_by(other, call)
        and not prober.only_adds_pins(other)
        and prober.answers(other) != prober.answers(call)
    )


def is_a_starter(work: Submission) -> bool:
    """Is its `score` still as it was handed out? Then it looks at no game: it may `return 0`."""
    own = {name: work.namespace[name] for name in work.candidates}
    members = (getattr(one, "score", None) for one in own.values() if inspect.isclass(one))
    functions = map(unwrap_function, [own.get(work.named or "score"), *members])
    codes = [one.__code__ for one in functions if inspect.isfunction(one)]
    only_raises = {"NULL", "NotImplementedError"}
    return bool(codes) and all(names_loaded(code) <= only_raises for code in codes)


def usual_calls(work: Submission, timer: Timer) -> list[ScorerCall]:
    """A plain attribute called `score` does not count. It may be only the pins, or never be set."""

    def is_usual(name: str) -> bool:
        if not inspect.isclass(value := work.namespace[name]):
            return name in ("score", work.named)
        member = getattr(value, "score", None)
        return hasattr(value, "roll") and (callable(member) or inspect.isdatadescriptor(member))

    return [usual_call(name, work.namespace, timer) for name in filter(is_usual, work.candidates)]


def calls_of(name: str, work: Submission, prober: Prober) -> list[ScorerCall]:
    """Every call of a function or a class that gives scores, rightly or not."""
    if not inspect.isclass(cls := work.namespace[name]):
        usual = usual_call(name, work.namespace, prober.timer)
        return prober.scoring_calls(
            [usual] if usual.is_by_steps else function_calls(name, work.namespace)
        )
    for usual in usual_calls(replace(work, candidates=[name]), prober.timer):
        usual = replace(usual, format=prober.formats[0])
        if not prober.wrong_answers(usual):
            return [usual]
        if (calls := prober.scoring_calls([usual])) or prober.runs(usual):
            return calls
    prober.undo()
    every = list(class_calls(name, work.namespace, prober.timer))
    calls = prober.scoring_calls(every)
    if all(map(prober.wrong_answers, calls)):
        calls += prober.scoring_calls(two for one in every for two in in_two_steps(one, cls))
    return [
        best_of([*with_fill_methods(one, cls, prober.rules.frames), one], prober) for one in calls
    ]


def best_of(calls: Iterable[ScorerCall], prober: Prober) -> ScorerCall:
    return min(calls, key=lambda call: len(prober.wrong_answers(call)))


def doubt_about(
    call: ScorerCall, calls: list[ScorerCall], prober: Prober, is_named: bool
) -> str | None:
    doubt = about_format(call, prober)
    return (
        doubt if is_named else doubt or about_part(call, prober) or about_use(call, calls, prober)
    )


def is_used_by(call: ScorerCall, other: ScorerCall) -> bool:
    """Does the other call use a part of this one, and not the other way round?"""
    graph = mentions(call.namespace)

    def uses(outer: ScorerCall, inner: ScorerCall) -> bool:
        used = reachable(outer.names[1:] or outer.names, lambda name: graph.get(name, ()))
        return not (set(inner.names) - set(outer.names)).isdisjoint(used)

    return uses(other, call) and not uses(call, other)


def about_format(call: ScorerCall, prober: Prober) -> str | None:
    """People write strikes, spares and fill balls in more ways than we know."""
    if not call.format.marks and not call.format.by_frame:
        return None
    answers = dict(zip(prober.varied, prober.answers(call), strict=True))
    for feature in ("a strike", "a spare", "a miss", "fill balls"):
        given = [one for rolls, one in answers.items() if feature in features(rolls, prober.rules)]
        stops = [one for one in given if isinstance(one, NoScore) and not is_own_doing(one)]
        if given and len(stops) == len(given):
            return (
                f"{call.name} scores plain games as {call.format.kind}, "
                f"but no game with {feature}. "
                "It may expect them to be written in a way that I do not know. "
                f"It {what_and_where(stops[0])}"
            )
    return None


def features(rolls: Rolls, rules: Rules) -> set[str]:
    game = split_game(rolls, rules)
    kinds = set(map(type, game.frames))
    has = {"a strike": Strike in kinds, "a spare": Spare in kinds, "a miss": 0 in rolls}
    return {name for name, is_there in {**has, "fill balls": game.fill}.items() if is_there}


def about_part(call: ScorerCall, prober: Prober) -> str | None:
    """What other code uses may be only a part of a scorer that we could not call."""
    last, graph = call.names[-1], mentions(call.namespace)
    users = [name for name, used in graph.items() if last in used and name != last]
    if users and prober.only_adds_pins(call):
        return f"{call.name} adds up pins for {users[0]}, which I could not call."
    for user in users:
        if inspect.isfunction(call.namespace.get(user)) and user[0] != "_":
            outer = ScorerCall(call.namespace, (user,), f"{user}({{data}})", format=call.format)
            if all(isinstance(given, int) for given in prober.ask(outer, prober.plain)):
                return used_for_other_numbers(call, user)
    return None


def about_use(call: ScorerCall, calls: list[ScorerCall], prober: Prober) -> str | None:
    """What uses a right scorer and is never right itself may be meant to, as with a handicap."""
    for inner in calls if not prober.is_ever_right(call) else ():
        if is_used_by(inner, call) and not prober.wrong_answers(inner):
            return used_for_other_numbers(inner, call.name)
    return None


def used_for_other_numbers(call: ScorerCall, user: str) -> str:
    return f"{call.name} gives scores, but {user} uses it and gives other numbers."


def why_not_found(work: Submission, prober: Prober) -> str:
    reasons = [why_not_loaded(file, stop) for file, stop in work.load_errors.items()]
    # A file that reads input may only have been asking again and again.
    if any(
        has_hung(stop) and not READS.search(text_of(one)) for one, stop in work.load_errors.items()
    ):
        raise NeverLoaded(" ".join([*reasons, "Is there a loop that never ends?"]))
    tried = ["the adapter"] * work.has_adapter + [*work.candidates]
    tried += [f"{name} as a script" for name in work.scripts]
    if not work.candidates and not reasons and (work.named or not tried):
        return nothing_to_try(work)
    if tried:
        reasons.append(
            f"I could not get a score. I tried {', '.join(tried)}, with {FORMATS_TRIED}."
        )
        reasons += [furthest_try(prober), advice_for(work, could_name=False)]
    return " ".join(filter(None, reasons))


def nothing_to_try(work: Submission) -> str:
    name = work.named or "score"
    if work.file and re.search(rf"\b(def|class) +{name}\b", text_of(work.file)):
        return f"Its {name} is inside a class, a function or an `if`, so it cannot be imported."
    if work.named:
        has = ", ".join(name for name in work.files if work.files[name] == work.file)
        return f"It has no function or class called {name}." + (f" It has {has}." if has else "")
    return "It has no function called score, and no other public function or class to try."


def furthest_try(prober: Prober) -> str:
    """Of the tries that raised, the one that ran the most lines of their code was the nearest."""

    def reach(key: object) -> tuple[bool, int]:
        call, rolls, given = prober.stops[key]
        prober.undo()
        again = partial(answer, prober.timer.call, call.function(prober.rules), rolls)
        is_meant = call.ask == BY_ADAPTER or "score" in call.names
        return is_meant, 0 if has_hung(given) else len(lines_run(again))

    theirs = [key for key, (*_, given) in prober.stops.items() if not is_about_our_typing(given)]
    if not theirs:
        return ""
    call, _, given = prober.stops[max(theirs, key=reach)]
    return f"Given {call.format.kind}, {call.names[0]} {what_and_where(given)}"


def advice_for(work: Submission, could_name: bool) -> str:
    """Only what has not been done yet."""
    ways = ["give its name as FILE.py:NAME"] * (could_name and not work.named)
    ways += ["use --adapter"] * (not work.has_adapter)
    return f"If it has a scorer, {', or '.join(ways)}." if ways else ""


def why_not_loaded(file: Path, stop: NoScore) -> str:
    if stop.raised is SystemExit:
        return f"{file.name} calls sys.exit() as it loads."
    if stop.raised is EOFError or (has_hung(stop) and "input(" in text_of(file)):
        return f"{file.name} asks for input() as it loads."
    line = linecache.getline(*stop.place) if stop.raised is SyntaxError and stop.place else ""
    too_new = needs_a_newer_python(line)
    return f"As it loads, {file.name} {what_and_where(stop)} {too_new}".rstrip()


def what_and_where(stop: NoScore) -> str:
    """The end of a sentence, as in "raised KeyError: 7, at line 2 of kata.py (`card[7]`)."."""
    if not stop.place:
        return f"{stop}."
    file, line = stop.place
    code = printable(linecache.getline(file, line))[:100]
    return f"{stop}, at line {line} of {Path(file).name}" + (f" (`{code}`)." if code else ".")
