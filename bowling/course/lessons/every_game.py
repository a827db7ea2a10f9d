"""6. Every game there is."""

from collections.abc import Iterator
from itertools import product
from random import Random

from bowling.course.comparing import ComparedExercise
from bowling.course.inputs import lists_of

Chances = list[tuple[int, float]]


def frames_and_totals() -> list[tuple[int, int]]:
    small = [(frames, total) for frames in range(3) for total in range(9 * frames + 2)]
    large = [(3, 7), (10, 30), (10, 0), (5, 45), (6, 46), (10, 60), (10, 90), (10, 91)]
    return small + large


open_games = ComparedExercise(
    frames_and_totals,
    "Try every pair of balls for the first frame. Two pairs with the same sum are two ways.",
)


def tables_and_targets() -> Iterator[tuple[tuple[int, ...], int]]:
    for counts in lists_of([1, 5, 0, *range(2, 40)]):
        yield from ((counts, target) for target in range(len(counts)))
    whole = tuple(1 + score % 7 for score in range(301))
    yield from ((whole, target) for target in (0, 46, 100, 299, 300))


games_reaching = ComparedExercise(
    tables_and_targets, "A game that scores exactly the target counts too."
)


def pairs_of_bowlers() -> Iterator[tuple[Chances, Chances]]:
    simple: list[Chances] = [[(0, 1.0)], [(1, 1.0)], [(0, 0.25), (1, 0.75)], [(0, 0.5), (2, 0.5)]]
    yield from product(simple, repeat=2)
    dice = Random(0)

    def chances(count: int) -> Chances:
        weights = dice.choices(range(1, 8), k=count)
        scores = dice.sample([0, 1, *range(95, 103), 299, 300], k=count)
        return [(one, weight / sum(weights)) for one, weight in zip(scores, weights, strict=True)]

    for count in sorted(dice.choices(range(2, 7), k=60)):
        yield chances(count), chances(dice.randint(1, count))


chance_to_win = ComparedExercise(
    pairs_of_bowlers,
    "The chance of a pair of scores is the product of their chances. A tie is not a win.",
)
