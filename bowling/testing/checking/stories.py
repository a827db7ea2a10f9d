"""Faults of state: the calls of the state machine, as a few fixed scripts that are quick to run."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import indent
from typing import NamedTuple

from bowling.core.position import position_after
from bowling.core.rules import Rolls, Rules
from bowling.testing.calling.adapters import unwrapping
from bowling.testing.calling.answers import Answer
from bowling.testing.calling.forms import ROLLS
from bowling.testing.calling.way import Way, as_function
from bowling.testing.checking.sitting import Sitting

MOST_GAMES = 40


class Story(NamedTuple):
    """Lines of Python, of which the last should give the score of `rolls`."""

    when: str
    rolls: Rolls
    lines: list[str]


def fault_of_state(
    sitting: Sitting, right: Sequence[Rolls], validation: bool
) -> tuple[Story, Answer] | None:
    """The first story that goes wrong, made of games that the scorer gets right by themselves."""
    way, rules = sitting.scorer.way, sitting.exam.rules
    if way is None:
        return None
    with sitting.clean_slate():
        unwrap = unwrapping(way, rules, sitting.watch)
    for story in stories(way, right[:MOST_GAMES], rules, validation):
        story = story._replace(lines=[*story.lines[:-1], story.lines[-1] + unwrap])
        with sitting.clean_slate():
            given = sitting.run(as_function(story.lines, way.things))
        if sitting.is_wrong((story.rolls, given)):
            return story, given
        if sitting.time_left() < 0:
            break
    return None


def stories(way: Way, games: Sequence[Rolls], rules: Rules, validation: bool) -> Iterator[Story]:
    """Of each kind the stories with the smallest games come first."""
    is_object = bool(way.call.make) and "{game}" in way.call.ask and "{data}" not in way.call.ask
    for one, other in pairwise(games):
        lines = [*way.code(one, rules, "first"), *way.code(other, rules, "second")]
        yield Story("Wrong when another game was played before it.", other, lines)
    for rolls in games if is_object else ():
        lines = way.code(rolls, rules)
        yield Story("Wrong when the score is asked for a second time.", rolls, [*lines, lines[-1]])
    for one, other in pairwise(games) if is_object else ():
        *first, ask = way.code(one, rules, "first")
        lines = [*first, *way.code(other, rules, "second")[:-1], ask]
        yield Story("Wrong when another game is played before its score is asked for.", one, lines)
    if validation and is_object and way.form == ROLLS and way.call.feed.startswith("for item"):
        for number, rolls in enumerate(games):
            yield from interruptions(way, rolls, 1 + number % (len(rolls) - 1 or 1), rules)


def interruptions(way: Way, rolls: Rolls, count: int, rules: Rules) -> Iterator[Story]:
    """A game with a careless call after so many balls."""
    make, begin, ask = way.code(rolls[:count], rules)
    go_on = way.code(rolls[count:], rules)[1]
    early = f"with suppress(Exception):\n    {ask}"
    yield Story(
        "Wrong after the score was asked for in mid-game.", rolls, [make, begin, early, go_on, ask]
    )

    # A class that takes the ball, and leaves it to `score` to refuse the game, starts again.
    bad = way.code((position_after(rolls[:count], rules).standing + 1,), rules)[1]
    offer = "\n".join(["with suppress(Exception):", indent("\n".join([bad, make, begin]), "    ")])
    yield Story("Wrong after a ball was refused.", rolls, [make, begin, offer, go_on, ask])
