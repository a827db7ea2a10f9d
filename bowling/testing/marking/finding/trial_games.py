"""The few games on which calls and formats are tried."""

from itertools import chain, product

from bowling.core.rules import Rolls, Rules
from bowling.core.scoring import totals
from bowling.testing.aims import bowl
from bowling.testing.fixed_games import random_games
from bowling.testing.marking.examining import skills

Games = dict[Rolls, int]  # Games with their right scores.


def plain_games(rules: Rules) -> Games:
    """They have no gutter ball and no strike, since people write those in many ways."""
    by_skill, games = rules.remembered(skills.skill_games)(), []
    for skill, count in ((skills.OPEN, 2), (skills.SPARES, 1), (skills.LAST, 2)):
        plainest = sorted(by_skill.get(skill, []), key=lambda one: (0 in one, rules.pins in one))
        games += plainest[:count]
    return {rolls: totals(rolls, rules)[-1] for rolls in games}


def varied_games(rules: Rules) -> Games:
    """Formats differ in their strikes, their misses and, most of all, their last frames."""
    aims = product((0, 1, rules.pins), repeat=min(rules.reach, 3))
    endings = [
        bowl([*[1] * (rules.most_balls - rules.reach), *last, 1, 1, 1], rules) for last in aims
    ]
    by_skill = list(chain(*rules.remembered(skills.skill_games)().values()))
    games = [*by_skill[::3], *endings, *random_games(rules, count=30)]
    return {rolls: totals(rolls, rules)[-1] for rolls in games}
