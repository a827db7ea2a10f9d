"""Find how to call a scorer, try it, and say what is wrong with it."""

import time
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from returns.result import Result

from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import totals
from bowling.testing.arguments import check_rules
from bowling.testing.calling.adapters import InMarks, adapter_of, clean_slate_of, usual_way
from bowling.testing.calling.finding import choose, usual_ways, ways_to_score
from bowling.testing.calling.forms import FORMS, ROLLS, Form
from bowling.testing.calling.shared_state import Undo
from bowling.testing.calling.trying import Games, Trials
from bowling.testing.calling.watch import Watch
from bowling.testing.checking import skills
from bowling.testing.checking.cases import random_games
from bowling.testing.checking.exam import exam_for
from bowling.testing.checking.reports import Checked, Counterexample
from bowling.testing.checking.sitting import Sitting
from bowling.testing.checking.verdict import examine

Outcome = Result[Checked, Counterexample]

SECONDS = 30
MORE_GAMES = 300


def check_scorer(function: Any, *, validation: bool = False, rules: Rules = TEN_PIN) -> Outcome:
    """Try a scorer on some 51,000 games. With `validation`, it must refuse bad games too.

    >>> found = check_scorer(sum).failure()
    >>> found.mistake, found.mark
    (Mistake(name='only adds up the pins'), 40)
    """
    check_rules(rules)
    exam, watch = exam_for(rules), Watch()
    with watch.watching():
        with watch.trying():
            way = usual_way(function, watch)
            undo = clean_slate_of([way], list(way.things.values()), rules, watch)
        if not isinstance(function, InMarks):
            trials, names = trials_for(way.things, rules, watch, undo), way.call.names[:1]
            with watch.trying():
                found = choose(
                    trials, ways_to_score(trials, names), usual_ways(trials, names, ROLLS)
                )
            way = found.value_or(way) if found else way
        undo()
        scorer = adapter_of(way, rules, watch)
        outcome = sit(Sitting(scorer, exam, watch, undo, time.monotonic() + SECONDS), validation)
    return changed(outcome, note=printed(watch))


def trials_for(
    things: Mapping[str, Any],
    rules: Rules,
    watch: Watch,
    undo: Undo,
    forms: tuple[Form, ...] = FORMS,
) -> Trials:
    plain, varied, more = rules.remembered(trial_games)()
    return Trials(things, rules, plain, varied, more, forms, watch, undo)


def trial_games(rules: Rules) -> tuple[Games, Games, Games]:
    """Plain games have no gutter ball and no strike, since people write those in many ways."""
    by_skill = skills.skill_games(rules)
    plain = []
    for skill, count in ((skills.OPEN, 2), (skills.SPARES, 1), (skills.LAST, 2)):
        games = by_skill.get(skill, [])
        plain += sorted(games, key=lambda rolls: (0 in rolls, rules.pins in rolls))[:count]

    def scored(games: list[Rolls]) -> Games:
        return {rolls: totals(rolls, rules)[-1] for rolls in games}

    varied = list(chain(*by_skill.values()))[::3]
    return scored(plain), scored(varied), scored(random_games(rules, count=MORE_GAMES))


def sit(sitting: Sitting, validation: bool) -> Outcome:
    outcome = examine(sitting, validation)
    if sitting.leak:
        sitting.undo()
    return changed(outcome, called_as=sitting.scorer.called_as)


def printed(watch: Watch) -> str | None:
    """The note about a scorer that prints."""
    if not watch.sink.first:
        return None
    lines = "1 line" if watch.sink.lines <= 1 else f"{watch.sink.lines:,} lines"
    return f"Note: it also printed {lines}, starting with {watch.sink.first[:60]!r}."


def changed(outcome: Outcome, **changes: Any) -> Outcome:
    return outcome.map(lambda one: replace(one, **changes)).alt(lambda one: replace(one, **changes))
