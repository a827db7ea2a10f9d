"""Partial credit. Each skill has games that need it, and no other skill but open frames."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace

from toolz import groupby, unique

from bowling.core.rules import Open, Rolls, Rules, Spare, Strike
from bowling.testing.fixed_games import finished, gutter_frames, ways_to_bowl
from bowling.testing.played import split_game
from bowling.testing.vocabulary import frame_labels

OPEN, SPARES, STRIKES, RUNS, LAST = SKILLS = (
    "open frames",
    "spares",
    "strikes",
    "runs of strikes",
    "the last frame",
)
VALIDATION = "validation"

GAMES_OF_A_SKILL = 40
WITH_A_FAULT = 0.75  # The most of its credit that a skill keeps, if any game of it is wrong.


def skill_of(rolls: Rolls, rules: Rules) -> str:
    """The hardest skill that a legal game needs."""
    game = split_game(rolls, rules)
    labels = {label for _, label in frame_labels(game)}
    if game.fill or not isinstance(game.frames[-1], Open):
        return LAST
    needs = {RUNS: "double", STRIKES: "strike", SPARES: "spare"}
    return next((skill for skill, label in needs.items() if label in labels), OPEN)


def skill_games(rules: Rules) -> dict[str, list[Rolls]]:
    """Half have gutter balls around the frames that matter, and half have no gutter ball at all.

    So a slip with gutter balls, or with the last frame, does not cost every mark.
    """
    dice = random.Random(0)
    ways = ways_to_bowl(1, replace(rules, frames=2))
    of_kind = groupby(lambda way: type(split_game(way, rules).frames[0]), ways)
    opens, strikes = of_kind[Open], of_kind[Strike]
    scoring = [way for way in opens if all(way)] or opens
    endings = [way for way in ways_to_bowl(rules.frames, rules) if way not in opens]
    middles = {OPEN: [opens], SPARES: [of_kind.get(Spare)], STRIKES: [strikes], RUNS: [strikes] * 2}

    def game(skill: str, number: int) -> Rolls:
        around = scoring if number % 2 else [gutter_frames(1, rules)]
        frames = [dice.choice(around) for _ in range(rules.frames)]
        if skill == LAST:
            return finished(sum(frames[:-1], ()) + dice.choice(endings), rules)
        kinds = [*middles[skill], *[strikes] * (skill == RUNS and number % 3 == 0), scoring]
        start = number // 2 % max(1, rules.frames - len(kinds) + 1)
        frames[start : start + len(kinds)] = [dice.choice(kind or opens) for kind in kinds]
        return finished(sum(frames[: rules.frames], ()), rules)

    made = {skill: [game(skill, n) for n in range(GAMES_OF_A_SKILL)] for skill in SKILLS}
    fitting = {
        skill: [rolls for rolls in unique(games) if any(rolls) and skill_of(rolls, rules) == skill]
        for skill, games in made.items()
    }
    return {skill: games for skill, games in fitting.items() if games}


def credits(results: Mapping[str, list[bool]], faulty: Iterable[str]) -> dict[str, float]:
    """From 0 to 1 for each skill: its share of right answers, less if it has a known fault."""
    shares = {skill: sum(right) / len(right) for skill, right in results.items() if right}
    at_fault = {*faulty, *(skill for skill, share in shares.items() if share < 1)}
    return {
        skill: share * (WITH_A_FAULT if skill in at_fault else 1) for skill, share in shares.items()
    }


def mark_of(earned: Mapping[str, float]) -> int:
    """The skills count alike. A scorer that fails never gets full marks."""
    return min(99, round(100 * sum(earned.values()) / max(1, len(earned))))
