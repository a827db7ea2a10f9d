"""The inputs that serve one exercise or one notebook. They are seeded, and smallest first."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import chain, product, starmap
from random import Random
from string import ascii_letters
from typing import Any

from bowling.core.frames import split
from bowling.core.questions import max_score, take_game
from bowling.core.replay import position_after
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import score
from bowling.core.variants import CANDLEPIN, CURRENT_FRAME, NO_TAP
from bowling.course.exercises import Typed
from bowling.course.games import (
    NAMES,
    RACKS,
    bowled_games,
    first_frames,
    games_so_far,
    lists_of,
    scores,
    shortest_first,
    starts,
    whole_games,
)
from bowling.course.grammars import texts
from bowling.course.how import LONG_WAIT
from bowling.explore.odds import ScoreChance
from bowling.learn.exercises import Arguments
from bowling.notation.writer import notate

# 1. A tour


def close_targets() -> Iterator[tuple[Rolls, int]]:
    for rolls in games_so_far()[::3]:
        best = max_score(rolls).unwrap()
        yield from ((rolls, target) for target in (best // 2, best - 1, best, 300))


# 1a. Values

TABLES: Sequence[dict[str, int]] = ({}, {"Ann": 120}, {"Bo": 95}, {"Ann": 0, "Bo": 210})

# 2a. Practice in recursion


def balls() -> list[Rolls]:
    return lists_of([0, 7, 10, *range(11), 10, 10])


def mixed_and_rising() -> list[Rolls]:
    return [*scores(), *(tuple(sorted(one)) for one in scores())]


def sorted_scores() -> list[Rolls]:
    return [tuple(sorted(one)) for one in scores()[:5] + scores()[5::15]]


def tables() -> list[Rolls]:
    dice = Random(0)
    long = [tuple(dice.choices(range(100, 200), k=count)) for count in (31, 52)]
    return [*scores()[:60], *long]


def scores_and_tables() -> Iterator[tuple[int, Rolls]]:
    for table in dict.fromkeys(tuple(sorted(one)) for one in tables()):
        near = {0, 300, *table[::3], *(one + 1 for one in table[::3])}
        yield from ((mine, table) for mine in sorted(near))


def history_of(rolls: Rolls) -> Typed:
    return Typed(reduce(lambda earlier, ball: f"Link({ball}, {earlier})", rolls, "None"))


def short_games() -> list[Rolls]:
    return [(7, 2, 10, 9, 1, 4)[:length] for length in range(7)] + [(0, 0, 0), (5, 5, 0, 5)]


def histories() -> list[Typed]:
    return list(map(history_of, short_games()))


def corrections() -> Iterator[Arguments]:
    return ((history_of(one), back, 3) for one in short_games() for back in range(len(one)))


def games_and_targets() -> Iterator[tuple[Rolls, int]]:
    yield from (((0,) * 20, target) for target in (0, 1))
    yield from (((0,) * 19, target) for target in (0, 1, 10, 12))
    yield from (((0,) * 18, target) for target in (1, 10, 30))
    for start in ((0,) * 16 + (10,), (0,) * 16 + (7, 3), (10,) * 9):
        yield start, score((*start, 10, 7, 2)).unwrap()


# 2b. Functions as values


CHANGES = [Typed("lambda total: total + 20"), Typed("lambda total: total * 2"), Typed("str")]
TESTS = [Typed("lambda total: total >= 150"), Typed("lambda total: total % 2 == 0")]


def some_scores() -> list[Rolls]:
    return scores()[:14] + scores()[14::6]


def results() -> list[tuple[tuple[str, int], ...]]:
    """No two bowlers tie."""
    return [tuple(zip(NAMES, one, strict=False)) for one in scores() if len({*one}) == len(one)]


def steps_scores_and_starts() -> Iterator[Arguments]:
    for one in some_scores():
        yield Typed("max"), one, 120
        yield Typed("lambda seen, total: (*seen, total)"), one, ()


# 4. Errors as values


def lines() -> list[str]:
    """Lines with a score, unfinished lines, and lines that cannot be read."""
    bowled = [notate(rolls).unwrap() for rolls in bowled_games()[::5]]
    return ["X" * 12, "56", "-" * 20, "X 7/", "", "X Z", *bowled]


def good_and_bad_games() -> list[Rolls]:
    whole = [(0,) * 20, *bowled_games()[::3]]
    bad = [(5, 6), (11,), (-1,), (3, 4, 9, 2), *((*rolls, 0) for rolls in whole)]
    return shortest_first([*games_so_far(), *whole, *bad])


def nights() -> Iterator[list[str]]:
    every = lines()
    return ([every[n] for n in picks] for picks in lists_of(range(len(every)), longest=5))


# 5 and 12. Property-based testing, and proof


# A property must be true before it is strong, so the right scorer comes first.
SCORERS = list(
    map(Typed, ["right", "lambda rolls: sum(rolls) - 1", "lambda rolls: 3 * sum(rolls) + 1"])
)
CLAIMS = [
    Typed(f"lambda rolls: {claim}")
    for claim in (
        "any(rolls)",
        "len(rolls) > 0",
        "0 in rolls",
        "len(rolls) < 5",
        "rolls != (2,) * 6",
    )
]
TOYS = [Rules(pins, frames) for pins, frames in ((1, 1), (2, 1), (1, 2), (2, 2), (2, 4))]


# 4a. The whole scorer

RESULTS = [Typed(one) for one in ("Success(0)", "Success(7)", "Success(None)", "Failure('a foul')")]
STEPS = [
    Typed("Success"),
    Typed("lambda pins: Success((pins, pins))"),
    Typed("lambda pins: Failure('too many') if pins else Success(10)"),
]
TYPED_BALLS = ("0", "3", "7", "10", "11", "X", "-")


def finished_games_and_counts() -> list[tuple[Rolls, int]]:
    """Games of one frame and of two, with each kind of frame, and then games of ten."""
    balls = [(*chain(*racks), 0, 0) for racks in product(RACKS, repeat=3)]
    short = [
        (take_game(one, rules=Rules(frames=count)).unwrap(), count)
        for count in (1, 2)
        for one in balls
    ]
    return [*dict.fromkeys(short), *((rolls, TEN_PIN.frames) for rolls in whole_games()[::-40])]


def slices() -> list[tuple[Rolls, ...]]:
    frames = (split(rolls, count) for rolls, count in finished_games_and_counts())
    return [(), *dict.fromkeys(tuple(one.balls + one.bonus for one in each) for each in frames)]


def rolls_balls_and_counts() -> Iterator[tuple[Rolls, int, int]]:
    """Each stage of those games, with the balls at the edges of what can fall."""
    games = finished_games_and_counts()
    stages = ((rolls[:end], count) for rolls, count in games[::3] for end in range(len(rolls) + 1))
    for rolls, count in sorted(set(stages), key=lambda stage: (stage[1], len(stage[0]), stage[0])):
        standing = position_after(rolls, Rules(frames=count)).standing
        if count < TEN_PIN.frames or len(rolls) % 7 == 0:
            yield from ((rolls, pins, count) for pins in (0, standing, standing + 1, -1))


def any_games_and_counts() -> Iterator[Arguments]:
    """Each game, and then too short, too long, and with a bad ball at each end."""
    for number, (rolls, count) in enumerate([((7, 2), 1), *finished_games_and_counts()]):
        spoiled = [
            rolls[:-1],
            (*rolls, 0),
            (-1, *rolls[1:]),
            (*rolls[:-1], 11),
            (7, 4, *rolls[2:]),
            (),
        ]
        chosen = spoiled if count == 1 else [spoiled[number % len(spoiled)]]
        yield from ((one,) if count == TEN_PIN.frames else (one, count) for one in (rolls, *chosen))


# 6. Every game there is


def frames_and_totals() -> list[tuple[int, int]]:
    small = [(frames, total) for frames in range(3) for total in range(9 * frames + 2)]
    large = [(3, 7), (10, 30), (10, 0), (5, 45), (6, 46), (10, 60), (10, 90), (10, 91)]
    return small + large


def tables_and_targets() -> Iterator[tuple[tuple[int, ...], int]]:
    for counts in lists_of([1, 5, 0, *range(2, 40)]):
        yield from ((counts, target) for target in range(len(counts)))
    whole = tuple(1 + score % 7 for score in range(301))
    yield from ((whole, target) for target in (0, 46, 100, 299, 300))


def pairs_of_bowlers() -> Iterator[Arguments]:
    simple = [[(0, 1.0)], [(1, 1.0)], [(0, 0.25), (1, 0.75)], [(0, 0.5), (2, 0.5)]]
    yield from product([list(starmap(ScoreChance, pairs)) for pairs in simple], repeat=2)
    dice = Random(0)

    def chances(count: int) -> list[ScoreChance]:
        weights = dice.choices(range(1, 8), k=count)
        scores = dice.sample([0, 1, *range(95, 103), 299, 300], k=count)
        return list(map(ScoreChance, scores, (weight / sum(weights) for weight in weights)))

    for count in sorted(dice.choices(range(2, 7), k=60)):
        yield chances(count), chances(dice.randint(1, count))


# 7. Changing the rules


def no_tap_starts() -> list[Rolls]:
    return shortest_first([*starts(2, NO_TAP), *starts(3, NO_TAP), *games_so_far(NO_TAP, 9)])


def rules_and_rolls() -> Iterator[tuple[Typed, Rolls]]:
    kinds = {
        "ten_pin": TEN_PIN,
        "rule_of(CURRENT_FRAME)": CURRENT_FRAME,
        "rule_of(NO_TAP)": NO_TAP,
        "rule_of(CANDLEPIN)": CANDLEPIN,
    }
    for rule, rules in kinds.items():
        telling = (rolls for rolls in first_frames(rules) if {*rolls[:3]} <= {0, 1, 2, 8, 9, 10})
        yield from ((Typed(rule), rolls) for rolls in telling)


# 8. Trees and mutual recursion


BEATS = Typed("lambda one, other: len(one) / (len(one) + len(other))")  # A longer name wins more.


# 9. Laziness


FIRST_ITEMS = "list(islice({name}({0}), {1}))"


def endless(items: Sequence[int]) -> Typed:
    return Typed(f"endless({', '.join(map(str, items))})")


def bests_in(scores: Sequence[int]) -> list[int]:
    return [one for n, one in enumerate(scores) if all(one > earlier for earlier in scores[:n])]


def seasons_that_end_in_a_best() -> Iterator[tuple[Typed, int]]:
    seasons = (one for one in scores() if one)
    ending = (
        one if one[-1] > max(one[:-1], default=-1) else (*one, max(one) + 1) for one in seasons
    )
    return ((endless(one), len(bests_in(one))) for one in sorted(dict.fromkeys(ending), key=len))


def waits() -> Iterator[tuple[int, Typed]]:
    for before in (one for one in scores() if len(one) < 5):
        target = max(before, default=99) + 1
        yield from ((target, endless((*before, last))) for last in (target, target + 30))
    yield 200, Typed(f"endless(*[90] * {LONG_WAIT}, 200)")


def settled(balls: Sequence[int]) -> list[int]:
    points = [frame.points for frame in split(tuple(balls), frames_left=len(balls))]
    return [one for one in points if one is not None]


def balls_that_settle_a_frame() -> Iterator[tuple[Typed, int]]:
    """Each source has just the balls that its points need. Some go on past ten frames."""
    long = [(10,) * 14, (5, 5) * 12 + (3,), (10, 7, 3, 9, 0) * 5]
    for balls in [*games_so_far(longest=9), *long]:
        if (count := len(settled(balls))) > len(settled(balls[:-1])):
            yield endless(balls), count


# 10. Monoids and composition


ADD = Typed("add")
ASSOCIATIVE = [ADD, Typed("max"), Typed("lambda one, other: one")]
ANY_WAYS = [*ASSOCIATIVE, Typed("lambda one, other: one - other"), Typed("middle")]
PAIRS = [(0, 0), (1, 2), (5, 3)]


def figures() -> list[Typed]:
    some = scores()[:6] + scores()[6::12]
    return [Typed(f"Figures{len(one), sum(one), max(one, default=0)}") for one in some]


def streaks() -> list[Typed]:
    every = [*texts("X-", 3), "-XXX-", "X-XXX-XX", "XXXXX"]
    return [Typed(f"streak_of({marks!r})") for marks in every]


def things_to_fold() -> Iterator[tuple[Typed, Any, tuple[Any, ...]]]:
    for count in (*range(9), 31, 52):
        yield ADD, "", tuple(ascii_letters[:count])
        yield Typed("min"), 300, tuple(100 + (n * 37) % 90 for n in range(count))


# 11. Parser combinators


WORDS = [Typed("word('X')"), Typed("word('-')"), Typed("word('XX')")]


def twice_over(answer: Callable[..., Any], count: int, parser: Any, text: str) -> Any:
    """A parser that keeps its values in a list from one text to the next is wrong."""
    made = answer(count, parser)
    made(text)
    return made(text)


def writers_and_readers() -> Iterator[tuple[Typed, Typed, Rolls]]:
    """`tempting` reads only some games, so it gives both a `Success` and a `Failure`."""
    pairs = [
        ("write", "tempting"),
        ("write", "lambda text: tempting(text).map(lambda rolls: tuple(sorted(rolls)))"),
        ("lambda rolls: write(rolls).replace('X', '9-')", "tempting"),
    ]
    for rolls in whole_games()[::12]:
        yield from ((Typed(writer), Typed(reader), rolls) for writer, reader in pairs)


# 13. An interpreter


ENVIRONMENT = {"pins": 9, "bonus": 0}
GAME = (10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1)
SCORE_BY_THE_RULES = "{name}({0}).map(lambda rules: score({1}, rules=rules).value_or(None))"
