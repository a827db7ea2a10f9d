"""Which of a submission's functions and classes is its scorer, and how it wants to be called.

A helper can be right while the scorer that uses it is wrong. So we do not take whatever scores
best: we take the outermost thing that scores, which is what a user of the code would call.
"""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from returns.result import Failure, Result, Success

from bowling.core.rules import Rolls, Rules, Spare, Strike
from bowling.testing.calling import calls
from bowling.testing.calling.adapters import usual_call
from bowling.testing.calling.answers import NoScore, is_own_doing
from bowling.testing.calling.forms import Form
from bowling.testing.calling.shared_state import names_in
from bowling.testing.calling.trying import Trials
from bowling.testing.calling.way import Call, Way
from bowling.testing.played import split_game


def ways_to_score(trials: Trials, names: Iterable[str]) -> list[Way]:
    """Every way in which these functions and classes give scores, rightly or not."""
    found = []
    for name in names:
        thing = trials.things[name]
        if inspect.isclass(thing):
            found += ways_of_class(trials, name, thing)
        else:
            found += trials.ways_that_score(calls.function_calls(name, thing))
    return found


def ways_of_class(trials: Trials, name: str, cls: type) -> list[Way]:
    usual = usual_ways(trials, [name], trials.forms[0])
    if usual and not any(trials.each_fault(usual[0])):
        return usual
    ways = trials.ways_that_score(way.call for way in usual)
    if ways or any(runs(trials, way) for way in usual):
        return ways
    trials.undo()
    every = list(calls.class_calls(name, cls, trials.things, trials.watch))
    ways = trials.ways_that_score(every)
    if all(map(trials.count_wrong, ways)):
        ways += trials.ways_that_score(
            one for call in every for one in calls.in_two_steps(call, cls)
        )
    return [with_best_fill(trials, way, cls) for way in ways]


def with_best_fill(trials: Trials, way: Way, cls: type) -> Way:
    form = way.form._replace(fill="one by one", is_padded=True, pads_the_end=False)
    others = calls.with_fill_methods(way.call, cls, trials.rules.frames)
    return min([*(Way(call, form, way.things) for call in others), way], key=trials.count_wrong)


def usual_ways(trials: Trials, names: Iterable[str], form: Form) -> list[Way]:
    """A plain attribute called `score` does not count. It may be only the pins, or never be set."""
    things = ((name, trials.things[name]) for name in names)
    return [
        Way(usual_call(name, thing, trials.watch), form, trials.things)
        for name, thing in things
        if not inspect.isclass(thing)
        or inspect.isdatadescriptor(member := getattr(thing, "score", None))
        or callable(member)
    ]


def choose(trials: Trials, ways: list[Way], usual: list[Way]) -> Result[Way, str] | None:
    """The scorer, or why we cannot tell which it is, or None if nothing gives a score.

    `usual` are ways to call what has the kata's names, or was named by the teacher. Such a thing
    comes first, and a function before a class. It may get no game right.
    """
    scoring = {way.call.names for way in ways}
    ways = ways + [way for way in usual if way.call.names not in scoring and runs(trials, way)]
    outer = [way for way in ways if not any(is_inside(way, other) for other in ways)]
    named = [way for way in ways if way.call.names in {one.call.names for one in usual}]
    candidates = [way for way in named if way in outer] or named or outer or ways
    if not candidates:
        return None

    def rank(way: Way) -> tuple[int, bool, int]:
        return (
            len(way.call.names) if named else 0,
            trials.only_adds_pins(way),
            trials.count_wrong(way),
        )

    best = min(candidates, key=rank)
    problem = doubt_about_form(trials, best)
    if not named:
        problem = problem or doubt_about_part(trials, best) or doubt_about_use(trials, best, ways)
    return Failure(problem) if problem else Success(best)


def runs(trials: Trials, way: Way) -> bool:
    """Does it take the game, and then give a wrong number or stop on a bug of its own?"""
    return any(map(is_own_doing, trials.ask(way, trials.plain)))


def is_inside(way: Way, other: Way) -> bool:
    """Does the other way use a part of this one, and not the other way round?"""

    def uses(outer: Way, inner: Way) -> bool:
        own = set(inner.call.names) - set(outer.call.names)
        return bool(own & used_by(outer.call.names, outer.things))

    return uses(other, way) and not uses(way, other)


def used_by(names: tuple[str, ...], things: Mapping[str, Any]) -> set[str]:
    """Every name that the code of a function, or of some members of a class, can lead to."""
    code = list(definitions(things))
    reached = set(names[1:] or names)
    while more := {used for name, one in code if name in reached for used in one} - reached:
        reached |= more
    return reached


def definitions(things: Mapping[str, Any]) -> Iterator[tuple[str, set[str]]]:
    """The name of each function and method, with the names in its code."""
    for name, thing in things.items():
        for own_name, member in vars(thing).items() if inspect.isclass(thing) else [(name, thing)]:
            function = getattr(member, "fget", None) or inspect.unwrap(member)
            if inspect.isfunction(function):
                yield name if own_name == "__init__" else own_name, names_in(function.__code__)


def doubt_about_form(trials: Trials, way: Way) -> str | None:
    """People write strikes, spares and fill balls in more ways than we know."""
    if not way.form.marks and not way.form.by_frame:
        return None
    answers = dict(zip(trials.varied, trials.ask(way, trials.varied), strict=True))
    for feature in ("a strike", "a spare", "a miss", "fill balls"):
        given = [one for rolls, one in answers.items() if feature in features(rolls, trials.rules)]
        stops = [one for one in given if isinstance(one, NoScore) and not is_own_doing(one)]
        if given and len(stops) == len(given):
            return (
                f"{name_of(way)} scores plain games as {way.form.kind}, "
                f"but no game with {feature}: "
                f"it {stops[0]}. It may expect them to be written in a way that I do not know."
            )
    return None


def features(rolls: Rolls, rules: Rules) -> set[str]:
    game = split_game(rolls, rules)
    kinds = set(map(type, game.frames))
    has = {"a strike": Strike in kinds, "a spare": Spare in kinds, "a miss": 0 in rolls}
    return {name for name, is_there in {**has, "fill balls": game.fill}.items() if is_there}


def doubt_about_part(trials: Trials, way: Way) -> str | None:
    """What other code uses may be only a part of a scorer that we could not call."""
    last = way.call.names[-1]
    users = [name for name, used in definitions(way.things) if last in used and name != last]
    if users and trials.only_adds_pins(way):
        return f"{name_of(way)} adds up pins for {users[0]}, which I could not call."
    for user in users:
        if inspect.isfunction(way.things.get(user)) and user[0] != "_":
            outer = replace(way, call=Call((user,), f"{user}({{data}})"))
            if all(isinstance(given, int) for given in trials.ask(outer, trials.plain)):
                return used_for_other_numbers(way, user)
    return None


def doubt_about_use(trials: Trials, way: Way, ways: list[Way]) -> str | None:
    """What uses a right scorer and is never right itself may be meant to, as with a handicap."""
    for inner in ways if not trials.is_ever_right(way) else ():
        if is_inside(inner, way) and not trials.count_wrong(inner):
            return used_for_other_numbers(inner, name_of(way))
    return None


def used_for_other_numbers(way: Way, user: str) -> str:
    return f"{name_of(way)} gives scores, but {user} uses it and gives other numbers."


def name_of(way: Way) -> str:
    return ".".join(dict.fromkeys([way.call.names[0], way.call.names[-1]]))
