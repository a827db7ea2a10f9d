"""2a. Practice in recursion."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from random import Random

from bowling.core.rules import Rolls
from bowling.core.scoring import score
from bowling.course.asking import in_any_order, listed
from bowling.course.comparing import ComparedExercise, Typed, each
from bowling.course.inputs import NAMES, lists_of, scores, the_rolls


def balls() -> list[Rolls]:
    return lists_of([0, 7, 10, *range(11), 10, 10])


rack = ComparedExercise(
    each(lambda: range(25)), "No rows have no pins. The last row has as many as there are rows."
)
backwards = ComparedExercise(
    each(balls), "The first roll goes behind the answer for the rest. One item is written (item,)."
)
lowest = ComparedExercise(
    each(lambda: scores()[1:]), "There is always a score, so the base case is a tuple of one."
)
hits = ComparedExercise(
    each(balls), "The rest is needed in both cases. Only the first roll is in doubt."
)
is_improving = ComparedExercise(
    each(lambda: [*scores(), *(tuple(sorted(one)) for one in scores())]),
    "Compare the first two. With fewer than two scores, nothing can be out of order.",
)
number_of = ComparedExercise(
    each(lambda: lists_of(range(10))), "Each new digit makes the number so far ten times as large."
)
longest_wait = ComparedExercise(
    each(balls), "A 10 sets the present wait back to 0. The longest wait may be the last one."
)


def tables() -> list[Rolls]:
    dice = Random(0)
    long = [tuple(dice.choices(range(100, 200), k=count)) for count in (31, 52)]
    return [*scores()[:60], *long]


def scores_and_tables() -> Iterator[tuple[int, Rolls]]:
    for table in dict.fromkeys(tuple(sorted(one)) for one in tables()):
        near = {0, 300, *table[::3], *(one + 1 for one in table[::3])}
        yield from ((mine, table) for mine in sorted(near))


beaten = ComparedExercise(
    scores_and_tables,
    "If the middle score is beaten, so are all before it. An equal score is not beaten.",
)
merge = ComparedExercise(
    lambda: product([tuple(sorted(one)) for one in scores()[:5] + scores()[5::15]], repeat=2),
    "If either is empty, the answer is the other. If not, the lower first score comes first.",
)
in_order = ComparedExercise(
    each(tables), "A tuple of one score is in order already, and so is an empty one."
)


def history_of(rolls: Rolls) -> Typed:
    return Typed(reduce(lambda earlier, ball: f"Link({ball}, {earlier})", rolls, "None"))


def short_games() -> list[Rolls]:
    return [(7, 2, 10, 9, 1, 4)[:length] for length in range(7)] + [(0, 0, 0), (5, 5, 0, 5)]


rolls_of = ComparedExercise(
    each(lambda: map(history_of, short_games())),
    "None is the empty history. The first link holds the latest ball, so that goes at the end.",
)
undo = ComparedExercise(
    lambda: product(map(history_of, short_games()), range(8)),
    "There are two base cases: nothing is left to undo, and the history is empty.",
)
corrected = ComparedExercise(
    lambda: ((history_of(one), back, 3) for one in short_games() for back in range(len(one))),
    "Make a new link for each ball on the way. When `back` is 0, keep all that is earlier.",
)
teams = ComparedExercise(
    lambda: ((NAMES[:count], size) for count in range(7) for size in range(count + 2)),
    "The first bowler is in the team, or is not. There is one team of no bowlers: ().",
    ask=listed,
    same=in_any_order,
)
orders = ComparedExercise(
    each(lambda: (NAMES[:count] for count in range(6))),
    "Try each bowler in the first place. A team of nobody has one order: ().",
    ask=listed,
    same=in_any_order,
)


def games_and_targets() -> Iterator[tuple[Rolls, int]]:
    yield from (((0,) * 20, target) for target in (0, 1))
    yield from (((0,) * 19, target) for target in (0, 1, 10, 12))
    yield from (((0,) * 18, target) for target in (1, 10, 30))
    for start in ((0,) * 16 + (10,), (0,) * 16 + (7, 3), (10,) * 9):
        yield start, score((*start, 10, 7, 2)).unwrap()


finishes = ComparedExercise(
    games_and_targets,
    "A finished game is one way if it has the score, and no way if not. Return whole games.",
    ask=listed,
    same=in_any_order,
    game_in=the_rolls,
)
