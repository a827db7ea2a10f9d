"""Games and lists to try answers on. They are seeded, and the smallest come first."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product, repeat
from random import Random

from bowling.core.questions import split_frames, take_game
from bowling.core.replay import position_after
from bowling.core.rules import TEN_PIN, Frames, Rolls, Rules
from bowling.explore.bowler import Bowler
from bowling.learn.exercises import Arguments

NAMES = ("Ed", "Bobby", "Di", "Ann", "Cyrus", "Flora", "Hal", "Gustav")

# One of each kind of frame, with as few pins as it can have.
RACKS = ((0, 0), (0, 1), (1, 0), (0, 10), (1, 9), (10,))


def shortest_first(many: Iterable[Rolls]) -> list[Rolls]:
    return sorted(set(many), key=lambda rolls: (len(rolls), sum(rolls), rolls))


@cache
def bowled_games(rules: Rules = TEN_PIN) -> list[Rolls]:
    """Games of a weak bowler, a good one and a very good one."""
    rates = ((0.1, 0.2), (0.4, 0.5), (0.8, 0.8))
    lanes = [Bowler.from_rates(*pair, rules=rules).unwrap().balls(seed=1) for pair in rates]
    return [take_game(lane, rules=rules).unwrap() for lane in lanes for _ in range(20)]


@cache
def whole_games() -> list[Rolls]:
    """Gutter games with up to three other frames at the start or the end, and then real games."""
    made = {
        take_game(chain((0, 0) * before, *racks, repeat(0))).unwrap()
        for before in (0, 8, 9)
        for racks in product(RACKS, repeat=3)
    }
    return sorted({*made, *bowled_games(), (10,) * 12}, key=lambda rolls: (sum(rolls), rolls))


@cache
def games_so_far(rules: Rules = TEN_PIN, longest: int = 21) -> list[Rolls]:
    """Games at every stage: all that have a ball or none, and the starts of many others."""
    simple = (sum(racks, ()) for racks in product(RACKS, repeat=3)) if rules == TEN_PIN else ()
    games = [*starts(1, rules), *simple, *bowled_games(rules)[::4]]
    return shortest_first(rolls[:length] for rolls in games for length in range(longest + 1))


def starts(length: int, rules: Rules = TEN_PIN, rolls: Rolls = ()) -> Iterator[Rolls]:
    """Every way in which a game can begin with this many balls."""
    if len(rolls) == length:
        yield rolls
        return
    for pins in position_after(rolls, rules).legal:
        yield from starts(length, rules, (*rolls, pins))


def first_frames(rules: Rules = TEN_PIN) -> list[Rolls]:
    """Every first frame with all the balls that it can need, and some with more."""
    return shortest_first([*starts(3, rules), *(rolls[:6] for rolls in bowled_games(rules))])


@cache
def scored_frames() -> list[Frames]:
    """The first frames of games, each with its points."""
    simple = [
        take_game(chain(*racks, repeat(0))).unwrap()
        for racks in product([(0, 0), (1, 2), (1, 9), (10,)], repeat=4)
    ]
    split = [split_frames(rolls).unwrap() for rolls in [*simple, *bowled_games(), (10,) * 12]]
    short = (frames[:length] for frames in split for length in range(5))
    return sorted(dict.fromkeys([*short, *split[len(simple) :]]), key=len)


def lists_of(values: Sequence[int], longest: int = 8) -> list[Rolls]:
    """Every short tuple of the first three values, and longer ones of any."""
    dice = Random(0)
    short = (one for length in range(4) for one in product(values[:3], repeat=length))
    longer = (tuple(dice.choices(values, k=dice.randint(1, longest))) for _ in range(80))
    return shortest_first([*short, *longer])


def scores() -> list[Rolls]:
    """The perfect game shows up an answer that starts from a number that is merely large."""
    return [*lists_of([0, 100, 151, *range(60, 301, 7)]), (300,)]


def the_rolls(arguments: Arguments) -> Rolls:
    """For a card under a failing example: the first argument that is a tuple."""
    return next(one for one in arguments if isinstance(one, tuple))


def rolls_of_frames(arguments: Arguments) -> Rolls:
    (frames,) = arguments
    own: Rolls = sum((frame.balls for frame in frames), ())
    return own + (frames[-1].bonus if frames else ())
