"""The games of a check with their right scores, worked out once for a set of rules."""

import random
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from bowling.core.rules import Rolls, Rules
from bowling.core.scoring import totals
from bowling.testing.checking import cases
from bowling.testing.checking.facts import Facts, facts_of_game
from bowling.testing.checking.skills import skill_games


@dataclass(frozen=True)
class Exam:
    """`scores` has every legal game, mixed, so that any start of it is a fair sample."""

    rules: Rules
    skills: dict[str, list[Rolls]]
    random: list[Rolls]
    covering: list[Rolls]
    covers_every_pair: bool
    scores: dict[Rolls, int]
    known_facts: dict[Rolls, tuple[Facts, ...]] = field(default_factory=dict)

    @cached_property
    def bad(self) -> list[Rolls]:
        return cases.bad_games(self.rules)

    def facts_of(self, rolls: Rolls) -> tuple[Facts, ...]:
        if rolls not in self.known_facts:
            self.known_facts[rolls] = facts_of_game(rolls, self.rules)
        return self.known_facts[rolls]

    def score_of(self, rolls: Rolls) -> int:
        """The score of any legal game."""
        return self.scores[rolls] if rolls in self.scores else totals(rolls, self.rules)[-1]


def exam_for(rules: Rules) -> Exam:
    return rules.remembered(new_exam)()


def new_exam(rules: Rules) -> Exam:
    skills, whole = skill_games(rules), cases.random_games(rules)
    known, is_whole = cases.covering_games(rules)
    covering = sorted(known, key=cases.size)
    parts = (list(chain(*skills.values())), whole, covering)
    mixed = chain(*(random.Random(0).sample(part, len(part)) for part in parts))
    scores = {rolls: known.get(rolls) or totals(rolls, rules)[-1] for rolls in mixed}
    return Exam(rules, skills, whole, covering, is_whole, scores)
