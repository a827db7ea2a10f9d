"""4. Errors as values."""

from collections.abc import Iterator

from bowling.core.rules import Rolls
from bowling.course.comparing import ComparedExercise, each
from bowling.course.inputs import (
    bowled_games,
    games_so_far,
    lists_of,
    scores,
    shortest_first,
    the_rolls,
)
from bowling.notation.writer import notate


def lines() -> list[str]:
    """Lines with a score, unfinished lines, and lines that cannot be read."""
    bowled = [notate(rolls).unwrap() for rolls in bowled_games()[::5]]
    return ["X" * 12, "56", "-" * 20, "X 7/", "", "X Z", *bowled]


average = ComparedExercise(
    each(lambda: map(list, scores())), "Both cases return a Result. Do not round the mean."
)


with_handicap = ComparedExercise(
    lambda: ((line, handicap) for handicap in (0, 1, 20, 47) for line in lines()),
    "Scoring can fail, and adding cannot. Which of them takes `map`, and which `bind`?",
)


def good_and_bad_games() -> list[Rolls]:
    whole = [(0,) * 20, *bowled_games()[::3]]
    bad = [(5, 6), (11,), (-1,), (3, 4, 9, 2), *((*rolls, 0) for rolls in whole)]
    return shortest_first([*games_so_far(), *whole, *bad])


on_the_board = ComparedExercise(
    each(good_and_bad_games),
    "Patterns can nest: a Failure can hold a GameIncomplete with a so_far.",
    game_in=the_rolls,
)


def nights() -> Iterator[list[str]]:
    every = lines()
    return ([every[n] for n in picks] for picks in lists_of(range(len(every)), longest=5))


good_scores = ComparedExercise(
    each(nights), "A Failure is truthy, and a score of 0 is falsy. Keep the order."
)
