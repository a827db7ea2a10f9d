"""The mistakes that we can name. Each is a scorer that is wrong as people really get it wrong.

Its docstring is its hint, which says what to think about, and not what to type.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bowling.core.rules import Rolls
from bowling.core.validation import check_balls
from bowling.errors import (
    BowlingError,
    GameComplete,
    GameIncomplete,
    NotAPinCount,
    NotEnoughPinsLeft,
)
from bowling.testing.textbook import (
    Balls,
    after_a_frame,
    ending,
    fill_balls,
    in_frames,
    overlooking,
    refusing,
    textbook,
)

Scorer = Callable[[Balls], int]


@dataclass(frozen=True)
class Mistake:
    """A wrong scorer, with the game of fewest pins that it gets wrong.

    `look_alikes` are scorers with the same mistake, which differ from it on a few games.
    """

    name: str
    hint: str = field(repr=False)
    smallest: Rolls = field(repr=False)
    scorer: Scorer = field(repr=False, compare=False)
    look_alikes: tuple[Scorer, ...] = field(default=(), repr=False, compare=False)


catalogue: list[Mistake] = []


def mistake(name: str, smallest: Rolls, *look_alikes: Scorer) -> Callable[[Scorer], Scorer]:
    """A decorator that enters a scorer in the catalogue."""

    def enter(scorer: Scorer) -> Scorer:
        catalogue.append(Mistake(name, scorer.__doc__ or "", smallest, scorer, look_alikes))
        return scorer

    return enter


@mistake("only adds up the pins", ending(0, 10, 1, 0, frames=2))
def only_the_pins(rolls: Balls) -> int:
    """Some balls count for more than one frame. Which?"""
    return sum(rolls)


@mistake("no spare bonus", ending(0, 10, 1))
def no_spare_bonus(rolls: Balls) -> int:
    """A spare is worth more than its ten pins."""
    return textbook(rolls, spare_bonus=lambda rest: 0)


@mistake("no strike bonus", ending(10, 0, 1))
def no_strike_bonus(rolls: Balls) -> int:
    """A strike is worth more than its ten pins."""
    return textbook(rolls, strike_bonus=lambda rest: 0)


@mistake("a strike counts one ball", ending(10, 0, 1))
def strike_counts_one_ball(rolls: Balls) -> int:
    """How does a strike's bonus differ from a spare's?"""
    return textbook(rolls, strike_bonus=lambda rest: rest[1])


@mistake("a spare counts two balls", ending(0, 10, 0, 1, frames=2))
def spare_counts_two_balls(rolls: Balls) -> int:
    """How does a spare's bonus differ from a strike's?"""
    return textbook(rolls, spare_bonus=lambda rest: sum(rest[2:4]))


@mistake("a spare counts its own first ball", ending(1, 9, 0))
def spare_counts_its_first_ball(rolls: Balls) -> int:
    """Is a bonus bowled before the spare, or after it?"""
    return textbook(rolls, spare_bonus=lambda rest: rest[0])


@mistake("a strike moves on two rolls", ending(10, 1, 0, frames=2))
def strike_moves_on_two(rolls: Balls) -> int:
    """How many balls does a frame with a strike have?"""
    return textbook(rolls, strike_size=2)


@mistake("the spare test comes before the strike test", ending(10, 0, 0, 0, 10, 0, 1, frames=4))
def spare_before_strike(rolls: Balls) -> int:
    """A strike and then a miss add up to ten as well."""
    return textbook(rolls, is_strike=lambda rest: sum(rest[:1]) == 10 != sum(rest[:2]))


@mistake("0 then 10 taken for a strike", ending(0, 10, 0, 1, frames=2))
def miss_then_ten_is_a_strike(rolls: Balls) -> int:
    """Ten pins with one ball is not always a strike."""
    return textbook(rolls, spare_bonus=lambda rest: sum(rest[2 : 4 if rest[1] == 10 else 3]))


@mistake("a spare seen across two frames", ending(10, 1, 0))
def spare_across_two_frames(rolls: Balls) -> int:
    """Two balls in a row that make ten are not always in one frame."""
    total, start = textbook(rolls), 0
    for frame in in_frames(rolls)[:9]:
        start += len(frame)
        if len(frame) == 2 and frame[1] + rolls[start] == 10:
            total += rolls[start + 1]
    return total


@mistake("a double looks only one frame ahead", ending(10, 10, 1, 0, frames=3))
def double_looks_one_frame_ahead(rolls: Balls) -> int:
    """What if the next frame has just one ball in it?"""
    frames = in_frames(rolls)
    missed = (
        c[0] for a, b, c in zip(frames, frames[1:], frames[2:], strict=False) if a[0] == b[0] == 10
    )
    return textbook(rolls) - sum(missed)


@mistake("a strike in the ninth misses the tenth's second ball", ending(10, 0, 1, frames=2))
def ninth_misses_the_second_ball(rolls: Balls) -> int:
    """Which two balls follow a strike in the ninth frame?"""
    *_, ninth, tenth = in_frames(rolls)
    return textbook(rolls) - (tenth[1] if ninth[0] == 10 else 0)


@mistake(
    "a double in the ninth and tenth misses the tenth's second ball", ending(10, 10, 1, 0, frames=2)
)
def ninth_and_tenth_double_is_cut_short(rolls: Balls) -> int:
    """After a strike in the tenth, which frame is the next ball in?"""
    *_, ninth, tenth = in_frames(rolls)
    return textbook(rolls) - (tenth[1] if ninth[0] == tenth[0] == 10 else 0)


@mistake("goes on until the rolls run out", ending(0, 10, 1))
def until_the_rolls_run_out(rolls: Balls) -> int:
    """How many frames has a game, and how many does your scorer see in this one?"""
    if not rolls:
        return 0
    return textbook(rolls, frames=1) + until_the_rolls_run_out(after_a_frame(rolls))


@mistake("fill balls counted twice", ending(0, 10, 1))
def fill_balls_twice(rolls: Balls) -> int:
    """The extra balls of the tenth are its bonus. Are they anything else?"""
    return textbook(rolls) + sum(fill_balls(rolls))


@mistake("fill balls dropped", ending(0, 10, 1))
def fill_balls_dropped(rolls: Balls) -> int:
    """What are the extra balls of the tenth frame for?"""
    return textbook(rolls) - sum(fill_balls(rolls))


@mistake("nine frames", ending(0, 1))
def nine_frames(rolls: Balls) -> int:
    """Count the frames that your scorer visits."""
    return textbook(rolls, frames=9)


@mistake("looks ahead past the end", ending(0, 0))
def looks_past_the_end(rolls: Balls) -> int:
    """Does every frame have a ball after it?"""

    def is_strike(rest: Balls) -> bool:
        first, _second, _third = rest[0], rest[1], rest[2]
        return first == 10

    return textbook(rolls, is_strike=is_strike)


@mistake("three rolls left taken for the last frame", ending(10, 0, 1, frames=2))
def three_left_is_the_last_frame(rolls: Balls) -> int:
    """Can the last three balls of a game be in more than one frame?"""
    if len(rolls) <= 3:
        return sum(rolls)
    return textbook(rolls, frames=1) + three_left_is_the_last_frame(after_a_frame(rolls))


@mistake("refuses 10, 10, 6 in the tenth", ending(10, 10, 1))
def refuses_two_strikes_and_six(rolls: Balls) -> int:
    """How many pins stand after a strike with the first fill ball?"""
    fill = fill_balls(rolls)
    if sum(fill) > 10 and fill[1] != 10:
        raise ValueError("too many pins in the fill balls")
    return textbook(rolls)


def too_many(error: BowlingError) -> str:
    """Where a ball has too many pins: on any rack, in a frame, or in the fill balls."""
    match error:
        case NotEnoughPinsLeft(pins=pins) if pins > 10:
            return "rack"
        case NotEnoughPinsLeft(frame, ball):
            return "fill" if (frame, ball) == (10, 3) else "frame"
    return ""


@mistake("accepts -1", ending(0, -1))
def accepts_minus_one(rolls: Balls) -> int:
    """What is the least that a ball can knock down?"""
    return overlooking(lambda error: isinstance(error, NotAPinCount), rolls)


@mistake("accepts 11", ending(0, 11))
def accepts_eleven(rolls: Balls) -> int:
    """What is the most that a ball can knock down?"""
    return overlooking(lambda error: too_many(error) == "rack", rolls)


@mistake("accepts 11 as the last ball", ending(0, 10, 11))
def accepts_eleven_as_the_last_ball(rolls: Balls) -> int:
    """Is the last fill ball checked like the others?"""
    too_high = NotEnoughPinsLeft(frame=10, ball=3, pins=11, standing=10)
    return overlooking(lambda error: error == too_high and rolls[-2] != 0, rolls)


@mistake("accepts 5 then 6", ending(1, 10))
def accepts_five_then_six(rolls: Balls) -> int:
    """Each ball may be fine alone. What about the two together?"""
    return overlooking(lambda error: too_many(error) == "frame", rolls)


@mistake("accepts fill balls of 6 then 5", ending(10, 1, 10))
def accepts_any_fill_balls(rolls: Balls) -> int:
    """When are the pins set up again between the fill balls?"""
    return overlooking(lambda error: too_many(error) == "fill", rolls)


@mistake("accepts fill balls of 6 then 10", ending(10, 1, 10))
def accepts_fill_that_ends_in_ten(rolls: Balls) -> int:
    """Can the last ball be a strike if the one before it was not?"""
    return overlooking(lambda error: too_many(error) == "fill" and rolls[-1] == 10, rolls)


@mistake("accepts a ball after the end", ending(0, 0, 0))
def accepts_a_ball_after_the_end(rolls: Balls) -> int:
    """Are any balls left over when ten frames are scored?"""
    return overlooking(lambda error: isinstance(error, GameComplete), rolls)


@mistake("scores an unfinished game", ())
def scores_an_unfinished_game(rolls: Balls) -> int:
    """Has every frame got all its balls, and its bonus?"""
    return overlooking(lambda error: isinstance(error, GameIncomplete), rolls)


@mistake("checks nothing", ())
def checks_nothing(rolls: Balls) -> int:
    """Not every list of numbers is a game. Start with one ball alone."""
    return textbook(rolls)


@mistake("refuses a gutter ball", ending(0, 0))
def refuses_a_gutter_ball(rolls: Balls) -> int:
    """What is the least that a ball can knock down? Is that number true or false to an `if`?"""
    return refusing(0 in rolls, rolls)


def refusing_fill_balls(first: range, both: range, rolls: Balls) -> int:
    """After a strike in the tenth, it refuses fill balls with such a first ball and such a sum."""
    fill = fill_balls(rolls)
    return refusing(in_frames(rolls)[9][0] == 10 and fill[0] in first and sum(fill) in both, rolls)


OTHER_FILL_BALLS = [
    (range(10), range(21)),
    (range(1, 10), range(21)),
    (range(10), range(1, 10)),
    (range(1, 10), range(10)),
]


@mistake(
    "refuses X, 1, 2 in the tenth",
    ending(10, 0, 0),
    *(partial(refusing_fill_balls, first, both) for first, both in OTHER_FILL_BALLS),
)
def refuses_open_fill_balls(rolls: Balls) -> int:
    """After a strike in the tenth, must the fill balls clear the rack?"""
    return refusing_fill_balls(range(10), range(10), rolls)


def refusing_miss_then_ten(frames: int, rolls: Balls) -> int:
    return refusing(any(frame[:2] == [0, 10] for frame in in_frames(list(rolls))[:frames]), rolls)


@mistake("refuses 0 then 10", ending(0, 10, 0), partial(refusing_miss_then_ten, 9))
def refuses_miss_then_ten(rolls: Balls) -> int:
    """Ten pins with one ball is not always a strike. Where does this frame end?"""
    return refusing_miss_then_ten(10, rolls)


def fill_balls_of_a_strike_again(rolls: Balls) -> int:
    tenth = in_frames(rolls)[9]
    return textbook(rolls) + (sum(tenth[1:]) if tenth[0] == 10 else 0)


@mistake("a strike in the tenth is scored again", ending(10, 0, 0), fill_balls_of_a_strike_again)
def last_strike_again(rolls: Balls) -> int:
    """How many times does your scorer count each ball of the tenth frame?"""
    tenth = in_frames(rolls)[9]
    return textbook(rolls) + (sum(tenth) if tenth[0] == 10 else 0)


def stops_when_it_cannot_look_ahead(rolls: Balls) -> int:
    tenth = in_frames(rolls)[9]
    return textbook(rolls) - (sum(tenth) if len(tenth) == 2 else 0)


@mistake("stops quietly where the rolls run out", ending(10, 0, 1), stops_when_it_cannot_look_ahead)
def stops_at_a_missing_ball(rolls: Balls) -> int:
    """What ends your loop: ten frames, or a missing ball? Is an IndexError being swallowed?"""
    # It goes on until the rolls run out, and drops the frame that it cannot finish.
    needed = 3 if 10 in (sum(rolls[:1]), sum(rolls[:2])) else 2
    if len(rolls) < needed:
        return 0
    return textbook(rolls, frames=1) + stops_at_a_missing_ball(after_a_frame(rolls))


class HidesItsScore:
    def __init__(self) -> None:
        vars(self).update(score=0)  # What `self.score = 0` does.

    def score(self) -> int:
        return 0


@mistake("an attribute hides a method", ending(0, 0))
def hides_its_score(rolls: Balls) -> int:
    """An attribute and a method cannot share a name. Which one does the object keep?"""
    game = HidesItsScore()
    return game.score()


def is_a_game(rolls: Rolls) -> bool:
    return check_balls(rolls).map(lambda at: at.is_over).value_or(False)


MISTAKES = tuple(catalogue)
SCORING = tuple(one for one in MISTAKES if is_a_game(one.smallest))
VALIDATION = tuple(one for one in MISTAKES if one not in SCORING)  # Only a bad game shows them.
HIDING = next(one for one in MISTAKES if one.scorer is hides_its_score)
