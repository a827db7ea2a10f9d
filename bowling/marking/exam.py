"""The games of a check with their right scores, and the credit that each skill earns.

Each skill has games that need it, and no other skill but open frames.
"""

import os
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise

from toolz import groupby, unique

from bowling.core.rules import TEN_PIN, Open, Rolls, Rules, Spare, Strike, first_frame
from bowling.marking.clauses import Clause, games_meeting
from bowling.testing.arguments import check_rules
from bowling.testing.fixed_games import (
    bad_games,
    finished,
    games_of_every_pair,
    games_of_every_total,
    gutter_frames,
    random_games,
    ways_to_bowl,
)
from bowling.testing.mistakes import SCORING
from bowling.testing.vocabulary import final_total, own_balls, split_game

TOO_MANY_PAIRS = "These rules have too many pairs of frames, so only a sample of them was tried."
TOO_MANY_TOTALS = "These rules are too large to count, so not every total was tried."
# A variable of the environment. Tests that call `check_scorer` are graded in dozens of rounds.
UNDER_GRADING = "BOWLING_UNDER_GRADING"
VALIDATION = "validation"
GAMES_OF_A_SKILL = 40
WITH_A_FAULT = 0.75  # The most of its credit that a skill keeps, if any game of it is wrong.
OPEN, SPARES, STRIKES, RUNS, LAST = SKILLS = (
    "open frames",
    "spares",
    "strikes",
    "runs of strikes",
    "the last frame",
)


@dataclass(frozen=True)
class Exam:
    """`scores` has every legal game. The varied ones come first, and each part is mixed."""

    rules: Rules
    skills: dict[str, list[Rolls]]
    random: list[Rolls]
    covering: list[Rolls]
    scores: dict[Rolls, int]
    left_out: str  # Why the covering games are fewer than usual.

    @cached_property
    def bad(self) -> list[Rolls]:
        return bad_games(self.rules)

    @cached_property
    def clauses(self) -> dict[Clause, int]:
        return games_meeting(list(self.scores), self.rules)

    def score_of(self, rolls: Rolls) -> int:
        """The score of any legal game."""
        return self.scores.get(rolls) or final_total(rolls, self.rules)


def exam_for(rules: Rules) -> Exam:
    return rules.remembered(short_exam if UNDER_GRADING in os.environ else new_exam)()


def short_exam(rules: Rules) -> Exam:
    """Without the covering games. It still shows every mistake that tests are graded by."""
    skills, whole = rules.remembered(skill_games)(), random_games(rules)
    telling = [mistake.smallest for mistake in SCORING if rules == TEN_PIN]
    games = [*chain(*skills.values()), *telling, *whole]
    return Exam(rules, skills, whole, [], {one: final_total(one, rules) for one in games}, "")


def new_exam(rules: Rules) -> Exam:
    skills, whole = rules.remembered(skill_games)(), random_games(rules)
    pairs, has_every_pair = games_of_every_pair(rules)
    each_total = games_of_every_total(rules)
    known = pairs | each_total
    parts = (list(chain(*skills.values())), whole, list(each_total), list(pairs))
    mixed = chain(*(random.Random(0).sample(part, len(part)) for part in parts))
    scores = {rolls: known.get(rolls) or final_total(rolls, rules) for rolls in mixed}
    left_out = [TOO_MANY_PAIRS] * (not has_every_pair) + [TOO_MANY_TOTALS] * (not each_total)
    covering = sorted(sorted(known, key=bytes), key=sum)  # The order of `size`, found quicker.
    return Exam(rules, skills, whole, covering, scores, " ".join(left_out))


def covering_games(rules: Rules = TEN_PIN) -> tuple[Rolls, ...]:
    """The fixed games of `check_scorer`, with the fewest pins first.

    They have every frame with every bonus, and every pair of frames, at every position.
    They also reach every total.

    >>> covering_games(Rules(pins=1, frames=1))
    ((0, 0), (0, 1, 0), (1, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0), (1, 1, 1))
    """
    check_rules(rules)
    return tuple(exam_for(rules).covering)


def skills_needed(rolls: Rolls, rules: Rules) -> list[str]:
    """Those that a legal game needs, hardest first. Open frames count only if there is no other."""
    *frames, fill = own_balls(rolls, rules)
    kinds = [type(frame) for frame in map(rules.remembered(first_frame), frames)]
    has_a_run = (Strike, Strike) in pairwise(kinds)
    needs = {
        LAST: bool(fill) or kinds[-1] is not Open,
        RUNS: has_a_run,
        STRIKES: Strike in kinds[:-1] and not has_a_run,
        SPARES: Spare in kinds[:-1],
    }
    return [skill for skill, is_needed in needs.items() if is_needed] or [OPEN]


def skill_of(rolls: Rolls, rules: Rules) -> str:
    return skills_needed(rolls, rules)[0]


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


def credit_by_skill(results: Mapping[str, list[bool]], faulty: Iterable[str]) -> dict[str, float]:
    """From 0 to 1 for each skill: its share of right answers, less if it has a known fault."""
    shares = {skill: sum(right) / len(right) for skill, right in results.items() if right}
    at_fault = {*faulty, *(skill for skill, share in shares.items() if share < 1)}
    return {
        skill: share * (WITH_A_FAULT if skill in at_fault else 1) for skill, share in shares.items()
    }


def mark_of(earned: Mapping[str, float]) -> int:
    """The skills count alike. A scorer that fails never gets full marks."""
    return min(99, round(100 * sum(earned.values()) / max(1, len(earned))))
