"""The best total that is still possible.

In ten-pin, it is best to clear every rack. Under other rules a spare may earn more than a strike,
so we try every ball, and remember the answers.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from bowling.core.game import Game, split_game
from bowling.core.kinds import Rolls
from bowling.core.position import position_of
from bowling.core.rules import Rules


def best_total(game: Game) -> int:
    """What the settled frames have earned, and the most that the others can earn.

    >>> best_total(split_game(())), best_total(split_game((9, 0)))
    (300, 279)
    """
    at = position_of(game)
    earned = sum(frame.points or 0 for frame in game.frames[: at.frames_before])
    return earned + search_for(game.rules)(at.frames_before, at.recent)


@lru_cache(maxsize=16)
def search_for(rules: Rules) -> Callable[[int, Rolls], int]:
    """The search for one set of rules, with a memory of its own.

    >>> most_points = search_for(Rules())
    >>> most_points(9, (7,))
    20
    """

    @cache
    def most_points(frames_before: int, recent: Rolls) -> int:
        """The most that the later frames can earn, given the balls bowled in them so far."""
        if frames_before == rules.frames:
            return 0
        game = split_game(recent, rules, frames_before)
        match game.frames:
            case (first, *_) if first.points is not None:
                return first.points + most_points(frames_before + 1, recent[first.size :])
        legal = position_of(game, frames_before).legal
        return max(most_points(frames_before, (*recent, pins)) for pins in legal)

    return most_points
