"""The games of a check with their right scores, worked out once for a set of rules."""

import random
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import totals
from bowling.testing.arguments import check_rules
from bowling.testing.fixed_games import (
    bad_games,
    games_of_every_pair,
    games_of_every_total,
    random_games,
    size,
)
from bowling.testing.marking.examining.skills import skill_games
from bowling.testing.marking.explaining.clauses import Clause, games_meeting

TOO_MANY_PAIRS = "These rules have too many pairs of frames, so only a sample of them was tried."
TOO_MANY_TOTALS = "These rules are too large to count, so not every total was tried."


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
        return self.scores[rolls] if rolls in self.scores else totals(rolls, self.rules)[-1]


def exam_for(rules: Rules) -> Exam:
    return rules.remembered(new_exam)()


def new_exam(rules: Rules) -> Exam:
    skills, whole = rules.remembered(skill_games)(), random_games(rules)
    pairs, has_every_pair = games_of_every_pair(rules)
    each_total = games_of_every_total(rules)
    known = pairs | each_total
    parts = (list(chain(*skills.values())), whole, list(each_total), list(pairs))
    mixed = chain(*(random.Random(0).sample(part, len(part)) for part in parts))
    scores = {rolls: known.get(rolls) or totals(rolls, rules)[-1] for rolls in mixed}
    left_out = [TOO_MANY_PAIRS] * (not has_every_pair) + [TOO_MANY_TOTALS] * (not each_total)
    covering = sorted(known, key=size)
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
