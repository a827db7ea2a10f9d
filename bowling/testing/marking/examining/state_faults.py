"""Faults of state: the calls of the state machine, as a few fixed scripts that are quick to run."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import indent
from typing import NamedTuple

from bowling.core.position import position_after
from bowling.core.rules import Rolls, Rules
from bowling.testing.calling.answers import Answer
from bowling.testing.calling.call import ScorerCall, as_function
from bowling.testing.calling.formats import ROLLS
from bowling.testing.marking.examining.scorer import unwrapping
from bowling.testing.marking.examining.scorer_run import ScorerRun

MOST_GAMES = 40


class Script(NamedTuple):
    """Lines of Python, of which the last should give the score of `rolls`."""

    when: str
    rolls: Rolls
    lines: list[str]


def fault_of_state(
    run: ScorerRun, right: Sequence[Rolls], validation: bool
) -> tuple[Script, Answer] | None:
    """The first script that goes wrong, made of games that the scorer gets right by themselves."""
    call, rules = run.scorer.call, run.exam.rules
    if call is None:
        return None
    with run.clean_slate():
        unwrap = unwrapping(call, rules, run.timer)
    for script in scripts(call, right[:MOST_GAMES], rules, validation):
        given = run.run_alone(as_function(script.lines, call.namespace))
        if run.is_wrong((script.rolls, given)):
            *steps, ask = script.lines
            return script._replace(lines=[*steps, ask + unwrap]), given
        if run.time_left() < 0:
            break
    return None


def scripts(
    call: ScorerCall, games: Sequence[Rolls], rules: Rules, validation: bool
) -> Iterator[Script]:
    """Of each kind the scripts with the smallest games come first."""
    is_object = bool(call.make) and "{game}" in call.ask and "{data}" not in call.ask
    for one, other in pairwise(games):
        lines = [*call.code(one, rules, "first"), *call.code(other, rules, "second")]
        yield Script("Wrong when another game was played before it.", other, lines)
    for rolls in games if is_object else ():
        lines = call.code(rolls, rules)
        yield Script("Wrong when the score is asked for a second time.", rolls, [*lines, lines[-1]])
    for one, other in pairwise(games) if is_object else ():
        *first, ask = call.code(one, rules, "first")
        lines = [*first, *call.code(other, rules, "second")[:-1], ask]
        yield Script("Wrong when another game is played before its score is asked for.", one, lines)
    if validation and is_object and call.format == ROLLS and call.feed.startswith("for item"):
        for number, rolls in enumerate(games):
            yield from interruptions(call, rolls, 1 + number % (len(rolls) - 1 or 1), rules)


def interruptions(call: ScorerCall, rolls: Rolls, count: int, rules: Rules) -> Iterator[Script]:
    """A game with a careless call after so many balls."""
    make, begin, ask = call.code(rolls[:count], rules)
    go_on = call.code(rolls[count:], rules)[1]
    early = f"with suppress(Exception):\n    {ask}"
    yield Script(
        "Wrong after the score was asked for in mid-game.", rolls, [make, begin, early, go_on, ask]
    )

    # A class that takes the ball, and leaves it to `score` to refuse the game, starts again.
    bad = call.code((position_after(rolls[:count], rules).standing + 1,), rules)[1]
    offer = "\n".join(["with suppress(Exception):", indent("\n".join([bad, make, begin]), "    ")])
    yield Script("Wrong after a ball was refused.", rolls, [make, begin, offer, go_on, ask])
