"""The fixed games that a scorer is tried on. The core says which balls are legal."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import product

from bowling.core.frames import FRAMES, PINS, Rolls
from bowling.core.position import Position, advance, position_after
from bowling.core.validation import LONGEST_GAME
from bowling.testing.aims import STYLES, bowl, choices

RANDOM_GAMES = 1000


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


def among_gutters(frame: int, balls: Rolls) -> Rolls:
    """The game with these balls from this frame on, and gutter balls everywhere else."""
    rolls = (0, 0) * (frame - 1) + balls
    return rolls + bowl((0,) * LONGEST_GAME, position_after(rolls))


@cache
def covering_games() -> tuple[Rolls, ...]:
    """Every pair of neighbouring frames, and every frame with every bonus, at every position.

    A pair holds every bonus but that of two strikes in a row, which reaches a third frame.
    """
    ways = {n: list(ways_to_finish(Position(n))) for n in range(1, FRAMES + 1)}
    games = set()
    for n in range(1, FRAMES):
        before, after = (0, 0) * (n - 1), (0, 0) * (FRAMES - n - 1)
        games |= {before + one + other + after for one, other in product(ways[n], ways[n + 1])}
    for n, pins in product(range(1, FRAMES - 1), range(PINS + 1)):
        games.add(among_gutters(n, (PINS, PINS, pins)))
    return tuple(sorted(games, key=size))


@cache
def random_games() -> tuple[Rolls, ...]:
    """Whole games in the styles of `games()`, from a seed, so the same on every run."""
    dice = random.Random(0)
    bowlers = (choices(dice.choice(STYLES)) for _ in range(RANDOM_GAMES))
    games = {bowl([dice.choice(aims) for aims in bowler]) for bowler in bowlers}
    return tuple(sorted({*games, (PINS,) * 12}, key=size))


@cache
def bad_games() -> tuple[Rolls, ...]:
    """Games with just one thing wrong: a ball too low, too high or too late, or too few balls."""
    games: set[Rolls] = set()
    for n in range(1, FRAMES + 1):
        ways = list(ways_to_finish(Position(n)))
        games |= {(*among_gutters(n, frame), extra) for frame in ways for extra in (0, PINS)}
        for begun in {frame[:count] for frame in ways for count in range(len(frame))}:
            game, place = among_gutters(n, begun), 2 * (n - 1) + len(begun)
            too_many = range(Position(n, begun).standing + 1, PINS + 2)
            games |= {(*game[:place], bad, *game[place + 1 :]) for bad in (-1, *too_many)}
            games.add(game[:place])
    games |= {game[:-1] for game in random_games()[::10]}
    return tuple(sorted(games, key=size))
