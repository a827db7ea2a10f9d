"""Reasons to think that we have called the wrong thing, or in the wrong way. Then we say so."""

import inspect

from bowling.core.rules import Rolls, Rules, Spare, Strike
from bowling.testing.calling.answers import NoScore, is_own_doing
from bowling.testing.calling.call import ScorerCall
from bowling.testing.marking.finding.not_found import what_and_where
from bowling.testing.marking.finding.trials import Prober
from bowling.testing.played import split_game
from bowling.watching.call_graph import mentions, reachable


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
