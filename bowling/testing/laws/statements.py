"""Laws that every right scorer keeps. None of them needs to know the right score of a game.

Each is a function of a scorer and a finished game, and its docstring is its exact statement.
An open frame is "untouched" if no earlier frame borrows a ball from it.
"""

from collections.abc import Callable

from bowling.core.rules import Rolls
from bowling.core.scoring import max_score
from bowling.testing.laws import changes
from bowling.testing.played import PlayedGame

Score = Callable[[Rolls], int]


def within_bounds(score: Score, game: PlayedGame) -> bool:
    """A score is from 0 to the best that the rules allow."""
    return 0 <= score(game.rolls) <= max_score((), rules=game.rules).unwrap()


def same_game_same_score(score: Score, game: PlayedGame) -> bool:
    """Asking again about the same game gives the same score."""
    return score(game.rolls) == score(game.rolls)


def open_frames_can_swap(score: Score, game: PlayedGame) -> bool:
    """Swapping two untouched open frames does not change the score."""
    total = score(game.rolls)
    return all(score(other) == total for other in changes.with_open_frames_swapped(game))


def an_open_frame_can_go_first(score: Score, game: PlayedGame) -> bool:
    """Moving an untouched open frame to the front does not change the score."""
    total = score(game.rolls)
    return all(score(other) == total for other in changes.with_an_open_frame_first(game))


def every_pin_counts(score: Score, game: PlayedGame) -> bool:
    """The score is at least the sum of the rolls."""
    return score(game.rolls) >= sum(game.rolls)


def no_pin_counts_too_often(score: Score, game: PlayedGame) -> bool:
    """The score is at most the sum of the rolls, times one more than the longest bonus."""
    longest_bonus = max(game.rules.strike_bonus, game.rules.spare_bonus)
    return score(game.rolls) <= (1 + longest_bonus) * sum(game.rolls)


def no_bonus_no_extra_points(score: Score, game: PlayedGame) -> bool:
    """If no frame before the last borrows a pin, the score is the sum of the rolls."""
    borrowed = sum(sum(frame.bonus) for frame in game.frames[:-1])
    return borrowed > 0 or score(game.rolls) == sum(game.rolls)


def a_bonus_adds_points(score: Score, game: PlayedGame) -> bool:
    """If a frame before the last borrows a pin from the next ball, the score is above that sum."""
    borrowed = sum(sum(frame.bonus[:1]) for frame in game.frames[:-1])
    return borrowed == 0 or score(game.rolls) > sum(game.rolls)


def one_more_pin_is_one_more_point(score: Score, game: PlayedGame) -> bool:
    """One more pin with the last ball of an untouched open frame that stays open adds one point."""
    total = score(game.rolls)
    staying_open = [n for n in changes.untouched(game) if game.frames[n].pins_left > 1]
    better = (other for n in staying_open for other in changes.with_one_more_pin(game, n))
    return all(score(other) == total + 1 for other in better)


def a_better_frame_never_lowers_the_score(score: Score, game: PlayedGame) -> bool:
    """One more pin with a frame's last ball, or a strike in its place, never lowers the score."""
    total = score(game.rolls)
    return all(score(other) >= total for other in changes.with_a_better_frame(game))
