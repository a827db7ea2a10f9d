"""Scorers that are wrong on purpose, each in one way that people really get it wrong.

Most are `textbook`, the usual loop, with one of its parts swapped.
"""

from collections.abc import Callable, Sequence
from functools import partial

Balls = Sequence[int]
Test = Callable[[Balls], bool]
Bonus = Callable[[Balls], int]


def textbook(
    rolls: Balls,
    frames: int = 10,
    is_strike: Test = lambda rest: sum(rest[:1]) == 10,
    is_spare: Test = lambda rest: sum(rest[:2]) == 10,
    strike_bonus: Bonus = lambda rest: sum(rest[1:3]),
    spare_bonus: Bonus = lambda rest: sum(rest[2:3]),
    strike_size: int = 1,
) -> int:
    """Right for every legal game, as long as no part is swapped. It checks nothing."""
    total, rest = 0, rolls
    for _ in range(frames):
        if is_strike(rest):
            total, rest = total + 10 + strike_bonus(rest), rest[strike_size:]
        elif is_spare(rest):
            total, rest = total + 10 + spare_bonus(rest), rest[2:]
        else:
            total, rest = total + sum(rest[:2]), rest[2:]
    return total


def after_a_frame(rolls: Balls) -> Balls:
    return rolls[1:] if rolls[0] == 10 else rolls[2:]


def in_frames(rolls: Balls) -> list[Balls]:
    """The balls of each of ten frames. The tenth gets all that are left."""
    frames = []
    for _ in range(9):
        size = 1 if rolls[0] == 10 else 2
        frames.append(rolls[:size])
        rolls = rolls[size:]
    return [*frames, rolls]


def fill_balls(rolls: Balls) -> Balls:
    tenth = in_frames(rolls)[9]
    return tenth[1:] if tenth[0] == 10 else tenth[2:]


only_the_pins = sum
no_spare_bonus = partial(textbook, spare_bonus=lambda rest: 0)
no_strike_bonus = partial(textbook, strike_bonus=lambda rest: 0)
strike_counts_one_ball = partial(textbook, strike_bonus=lambda rest: rest[1])
spare_counts_two_balls = partial(textbook, spare_bonus=lambda rest: sum(rest[2:4]))
spare_counts_its_first_ball = partial(textbook, spare_bonus=lambda rest: rest[0])
strike_moves_on_two = partial(textbook, strike_size=2)
spare_before_strike = partial(textbook, is_strike=lambda rest: sum(rest[:1]) == 10 != sum(rest[:2]))
nine_frames = partial(textbook, frames=9)


def until_the_rolls_run_out(rolls: Balls) -> int:
    if not rolls:
        return 0
    return textbook(rolls, frames=1) + until_the_rolls_run_out(after_a_frame(rolls))


def double_looks_one_frame_ahead(rolls: Balls) -> int:
    frames = in_frames(rolls)
    missed = (
        c[0] for a, b, c in zip(frames, frames[1:], frames[2:], strict=False) if a[0] == b[0] == 10
    )
    return textbook(rolls) - sum(missed)


def miss_then_ten_is_a_strike(rolls: Balls) -> int:
    return textbook(rolls, spare_bonus=lambda rest: sum(rest[2 : 4 if rest[1] == 10 else 3]))


def spare_across_two_frames(rolls: Balls) -> int:
    total, start = textbook(rolls), 0
    for frame in in_frames(rolls)[:9]:
        start += len(frame)
        if len(frame) == 2 and frame[1] + rolls[start] == 10:
            total += rolls[start + 1]
    return total


def ninth_and_tenth_double_is_cut_short(rolls: Balls) -> int:
    *_, ninth, tenth = in_frames(rolls)
    return textbook(rolls) - (tenth[1] if ninth[0] == tenth[0] == 10 else 0)


def fill_balls_twice(rolls: Balls) -> int:
    return textbook(rolls) + sum(fill_balls(rolls))


def fill_balls_dropped(rolls: Balls) -> int:
    return textbook(rolls) - sum(fill_balls(rolls))


def looks_past_the_end(rolls: Balls) -> int:
    def is_strike(rest: Balls) -> bool:
        first, _second, _third = rest[0], rest[1], rest[2]
        return first == 10

    return textbook(rolls, is_strike=is_strike)


def ninth_misses_the_second_ball(rolls: Balls) -> int:
    *_, ninth, tenth = in_frames(rolls)
    return textbook(rolls) - (tenth[1] if ninth[0] == 10 else 0)


def three_left_is_the_last_frame(rolls: Balls) -> int:
    if len(rolls) <= 3:
        return sum(rolls)
    return textbook(rolls, frames=1) + three_left_is_the_last_frame(after_a_frame(rolls))


def refuses_two_strikes_and_six(rolls: Balls) -> int:
    fill = fill_balls(rolls)
    if sum(fill) > 10 and fill[1] != 10:
        raise ValueError("too many pins in the fill balls")
    return textbook(rolls)


def refusing(is_refused: Test) -> Callable[[Balls], int]:
    """A scorer that is right, but for some legal games that it refuses."""

    def scorer(rolls: Balls) -> int:
        if is_refused(list(rolls)):
            raise ValueError("not a legal game")
        return textbook(rolls)

    return scorer


def refusing_after_a_last_strike(is_refused: Test) -> Callable[[Balls], int]:
    return refusing(lambda rolls: in_frames(rolls)[9][0] == 10 and is_refused(fill_balls(rolls)))


def refusing_miss_then_ten(frames: int) -> Callable[[Balls], int]:
    return refusing(lambda rolls: any(frame[:2] == [0, 10] for frame in in_frames(rolls)[:frames]))


def last_strike_again(rolls: Balls) -> int:
    tenth = in_frames(rolls)[9]
    return textbook(rolls) + (sum(tenth) if tenth[0] == 10 else 0)


def fill_balls_of_a_strike_again(rolls: Balls) -> int:
    tenth = in_frames(rolls)[9]
    return textbook(rolls) + (sum(tenth[1:]) if tenth[0] == 10 else 0)


def stops_at_a_missing_ball(rolls: Balls) -> int:
    """It goes on until the rolls run out, and drops the frame that it cannot finish."""
    needed = 3 if 10 in (sum(rolls[:1]), sum(rolls[:2])) else 2
    if len(rolls) < needed:
        return 0
    return textbook(rolls, frames=1) + stops_at_a_missing_ball(after_a_frame(rolls))


def stops_when_it_cannot_look_ahead(rolls: Balls) -> int:
    tenth = in_frames(rolls)[9]
    return textbook(rolls) - (sum(tenth) if len(tenth) == 2 else 0)


class HidesItsScore:
    def __init__(self) -> None:
        vars(self).update(score=0)  # What `self.score = 0` does.

    def score(self) -> int:
        return 0


def hides_its_score(rolls: Balls) -> int:
    game = HidesItsScore()
    return game.score()
