"""Games that differ from a given game in one known way. The laws compare their scores."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, repeat

from bowling.core.position import start, with_positions
from bowling.core.rules import Open, Rolls, Strike
from bowling.testing.played import PlayedGame, own_balls


def replayed(game: PlayedGame, pieces: Sequence[Rolls]) -> Rolls:
    """The game of these frames. Missing fill balls are misses, and extra ones are dropped."""
    at, rolls = start(game.rules), []
    balls = chain(*pieces, repeat(0))
    while not at.is_over:
        rolls.append(next(balls))
        at = at.after[rolls[-1]]
    return tuple(rolls)


def with_frame(game: PlayedGame, index: int, balls: Rolls) -> Rolls:
    pieces = own_balls(game.rolls, game.rules)
    return replayed(game, [*pieces[:index], balls, *pieces[index + 1 :]])


def untouched(game: PlayedGame) -> list[int]:
    """The indexes of the open frames from which no earlier frame borrows a ball."""
    starts = [at for at, _ in with_positions(game.rolls, game.rules) if at.ball == 1]
    unborrowed = [n for n, at in enumerate(starts) if at.bonus_balls == 0]
    return [n for n in unborrowed if isinstance(game.frames[n], Open)]


def with_one_more_pin(game: PlayedGame, index: int) -> Iterator[Rolls]:
    """The game with one more pin for the last ball of this frame, if one was left standing."""
    frame = game.frames[index]
    if frame.pins_left > 0:
        yield with_frame(game, index, (*frame.balls[:-1], frame.balls[-1] + 1))


def with_a_better_frame(game: PlayedGame) -> Iterator[Rolls]:
    """Each game in which one frame has one more pin with its last ball, or has become a strike."""
    for index, frame in enumerate(game.frames):
        yield from with_one_more_pin(game, index)
        if not isinstance(frame, Strike):
            yield with_frame(game, index, (game.rules.pins,))


def with_open_frames_swapped(game: PlayedGame) -> Iterator[Rolls]:
    for one, other in combinations(untouched(game), 2):
        pieces = own_balls(game.rolls, game.rules)
        pieces[one], pieces[other] = pieces[other], pieces[one]
        yield replayed(game, pieces)


def with_an_open_frame_first(game: PlayedGame) -> Iterator[Rolls]:
    """Each game in which an untouched open frame has moved to the front."""
    for index in untouched(game):
        pieces = own_balls(game.rolls, game.rules)
        yield replayed(game, [pieces.pop(index), *pieces])
