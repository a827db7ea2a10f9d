"""The fixed games that a scorer is tried on. The core says which balls are legal."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import product

from bowling.core.kinds import Rolls
from bowling.core.position import Position, advance, position_after
from bowling.core.rules import TEN_PIN
from bowling.testing.aims import STYLES, bowl, choices, gutters_from

PINS, FRAMES = TEN_PIN.pins, TEN_PIN.frames
RANDOM_GAMES = 1000
CUT_SHORT = 10  # One random game in so many is also tried without its last ball.


def size(rolls: Rolls) -> tuple[int, Rolls, Rolls]:
    """What "smaller" means: fewer pins, and then the pins later in the game."""
    sizes = tuple(map(abs, rolls))
    return sum(sizes), sizes, rolls


def ways_to_finish(at: Position) -> Iterator[Rolls]:
    """Every way to bowl the rest of a frame."""
    if not at.legal:
        yield ()
    for pins in at.legal:
        after = advance(at, pins)
        rests = ways_to_finish(after) if after.frame == at.frame else [()]
        yield from ((pins, *rest) for rest in rests)


def gutter_frames(count: int) -> Rolls:
    return (0,) * TEN_PIN.balls * count


def ways_to_bowl(frame: int) -> list[Rolls]:
    return list(ways_to_finish(position_after(gutter_frames(frame - 1))))


def among_gutters(frame: int, balls: Rolls) -> Rolls:
    """The game with these balls from this frame on, and gutter balls everywhere else."""
    rolls = gutter_frames(frame - 1) + balls
    return rolls + gutters_from(position_after(rolls))


@cache
def covering_games() -> tuple[Rolls, ...]:
    """Every pair of neighbouring frames, and every frame with every bonus, at every position.

    A pair holds every bonus but that of two strikes in a row, which reaches a third frame.
    """
    ways = {n: ways_to_bowl(n) for n in range(1, FRAMES + 1)}
    games = set()
    for n in range(1, FRAMES):
        before, after = gutter_frames(n - 1), gutter_frames(FRAMES - n - 1)
        games |= {before + one + other + after for one, other in product(ways[n], ways[n + 1])}
    for n, pins in product(range(1, FRAMES - 1), range(PINS + 1)):
        games.add(among_gutters(n, (PINS, PINS, pins)))
    return tuple(sorted(games, key=size))


@cache
def random_games() -> tuple[Rolls, ...]:
    """Whole games in several styles, from a seed, so the same on every run."""
    dice, start = random.Random(0), position_after(())
    bowlers = (choices(dice.choice(STYLES), TEN_PIN) for _ in range(RANDOM_GAMES))
    games = {bowl([dice.choice(aims) for aims in bowler], start) for bowler in bowlers}
    return tuple(sorted({*games, bowl([PINS] * TEN_PIN.most_balls, start)}, key=size))


@cache
def bad_games() -> tuple[Rolls, ...]:
    """Games with just one thing wrong: a ball too low, too high or too late, or too few balls."""
    games: set[Rolls] = set()
    for n in range(1, FRAMES + 1):
        ways = ways_to_bowl(n)
        games |= {(*among_gutters(n, frame), extra) for frame in ways for extra in (0, PINS)}
        for begun in {frame[:count] for frame in ways for count in range(len(frame))}:
            game, place = among_gutters(n, begun), len(gutter_frames(n - 1) + begun)
            too_many = range(position_after(game[:place]).standing + 1, PINS + 2)
            games |= {(*game[:place], bad, *game[place + 1 :]) for bad in (-1, *too_many)}
            games.add(game[:place])
    games |= {game[:-1] for game in random_games()[::CUT_SHORT]}
    return tuple(sorted(games, key=size))
