"""The wrong scorers of any rules. Each scores by rules that differ from them in one way."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from bowling.core.frames import split
from bowling.core.rules import TEN_PIN, Rules
from bowling.core.scoring import total_of, totals
from bowling.errors import GameComplete, GameIncomplete, NotAPinCount, NotEnoughPinsLeft
from bowling.testing.calling.answers import Answer, answer
from bowling.testing.fixed_games import bad_games, random_games
from bowling.testing.mistakes.catalogue import MISTAKES, SCORING, Mistake
from bowling.testing.mistakes.lenient_scorers import error_of, overlooking
from bowling.testing.mistakes.wrong_scorers import Balls
from bowling.testing.played import own_balls

HINT = "Which game would show this?"
OVERLOOKED = {
    "accepts -1": NotAPinCount,
    "accepts more pins than stand": NotEnoughPinsLeft,
    "accepts a ball after the end": GameComplete,
    "scores an unfinished game": GameIncomplete,
}


def mistakes_under(rules: Rules, validation: bool) -> tuple[Mistake, ...]:
    """Ten-pin has its catalogue of what people really write."""
    if rules == TEN_PIN:
        return MISTAKES if validation else SCORING
    return (*scoring_mistakes(rules), *(validation_mistakes(rules) if validation else ()))


def misread_rules(rules: Rules) -> Iterator[tuple[str, Rules]]:
    for kind in ("strike", "spare"):
        bonus = getattr(rules, f"{kind}_bonus")
        lengths = {f"no {kind} bonus": 0, f"a {kind}'s bonus is one ball short": bonus - 1}
        lengths[f"a {kind}'s bonus is one ball too long"] = bonus + 1
        for name, length in lengths.items():
            change: dict[str, Any] = {f"{kind}_bonus": max(0, length)}
            yield name, replace(rules, **change)
    yield "the house rule is left out", replace(rules, earns=None)
    yield "no-tap is left out", replace(rules, no_tap=None)
    yield "a rack is taken to have ten pins", replace(rules, pins=TEN_PIN.pins)
    yield "a frame is taken to have two balls", replace(rules, balls=TEN_PIN.balls)
    yield "the last frame is left out", replace(rules, frames=rules.frames - 1)
    yield "goes on until the rolls run out", replace(rules, frames=rules.most_balls)


def by_rules(misread: Rules, rolls: Balls) -> int:
    """Balls that these rules need, and that the game does not have, count as misses."""
    racks = len(split(tuple(rolls), misread.frames, misread))
    return total_of(split((*rolls, *[0] * 2 * misread.reach), racks, misread))


def scoring_mistakes(rules: Rules) -> Iterator[Mistake]:
    """Only those that some game can show, and each way of being wrong just once."""

    def without_fill_balls(rolls: Balls) -> int:
        return by_rules(rules, sum(own_balls(tuple(rolls), rules)[:-1], ()))

    scorers: dict[str, Callable[[Balls], int]] = {
        "only adds up the pins": sum,
        "fill balls dropped": without_fill_balls,
    }
    scorers |= {name: partial(by_rules, misread) for name, misread in misread_rules(rules)}
    games = random_games(rules)
    right = [totals(rolls, rules)[-1] for rolls in games]
    known: list[list[Answer]] = [[*right]]
    for name, scorer in scorers.items():
        if (answers := [answer(scorer, rolls) for rolls in games]) not in known:
            known.append(answers)
            wrong = (
                game for game, one, other in zip(games, answers, right, strict=True) if one != other
            )
            yield Mistake(name, HINT, next(wrong), scorer)


def validation_mistakes(rules: Rules) -> Iterator[Mistake]:
    games = bad_games(rules)
    for name, kind in OVERLOOKED.items():
        smallest = next(rolls for rolls in games if isinstance(error_of(rolls, rules), kind))
        yield Mistake(name, HINT, smallest, overlooking(partial(is_a, kind), rules))


def is_a(kind: type, error: object) -> bool:
    return isinstance(error, kind)
