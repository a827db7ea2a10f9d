"""The mistakes that we can name. A hint says what to think about, and not what to type."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bowling.core.rules import Rolls
from bowling.testing.mistakes import lenient_scorers as lenient
from bowling.testing.mistakes import wrong_scorers as wrong


@dataclass(frozen=True)
class Mistake:
    """A wrong scorer, with the game of fewest pins that it gets wrong.

    `look_alikes` are scorers with the same mistake, which differ from it on a few games.
    """

    name: str
    hint: str = field(repr=False)
    smallest: Rolls = field(repr=False)
    scorer: Callable[[wrong.Balls], int] = field(repr=False, compare=False)
    look_alikes: tuple[Callable[[wrong.Balls], int], ...] = field(
        default=(), repr=False, compare=False
    )


def ending(*balls: int, frames: int = 1) -> Rolls:
    """A game of gutter balls, but for its last frames."""
    return (0, 0) * (10 - frames) + balls


WRONG_SUMS = (
    Mistake(
        "only adds up the pins",
        "Some balls count for more than one frame. Which?",
        ending(0, 10, 1, 0, frames=2),
        wrong.only_the_pins,
    ),
    Mistake(
        "no spare bonus",
        "A spare is worth more than its ten pins.",
        ending(0, 10, 1),
        wrong.no_spare_bonus,
    ),
    Mistake(
        "no strike bonus",
        "A strike is worth more than its ten pins.",
        ending(10, 0, 1),
        wrong.no_strike_bonus,
    ),
    Mistake(
        "a strike counts one ball",
        "How does a strike's bonus differ from a spare's?",
        ending(10, 0, 1),
        wrong.strike_counts_one_ball,
    ),
    Mistake(
        "a spare counts two balls",
        "How does a spare's bonus differ from a strike's?",
        ending(0, 10, 0, 1, frames=2),
        wrong.spare_counts_two_balls,
    ),
    Mistake(
        "a spare counts its own first ball",
        "Is a bonus bowled before the spare, or after it?",
        ending(1, 9, 0),
        wrong.spare_counts_its_first_ball,
    ),
    Mistake(
        "a strike moves on two rolls",
        "How many balls does a frame with a strike have?",
        ending(10, 1, 0, frames=2),
        wrong.strike_moves_on_two,
    ),
    Mistake(
        "the spare test comes before the strike test",
        "A strike and then a miss add up to ten as well.",
        ending(10, 0, 0, 0, 10, 0, 1, frames=4),
        wrong.spare_before_strike,
    ),
    Mistake(
        "0 then 10 taken for a strike",
        "Ten pins with one ball is not always a strike.",
        ending(0, 10, 0, 1, frames=2),
        wrong.miss_then_ten_is_a_strike,
    ),
    Mistake(
        "a spare seen across two frames",
        "Two balls in a row that make ten are not always in one frame.",
        ending(10, 1, 0),
        wrong.spare_across_two_frames,
    ),
    Mistake(
        "a double looks only one frame ahead",
        "What if the next frame has just one ball in it?",
        ending(10, 10, 1, 0, frames=3),
        wrong.double_looks_one_frame_ahead,
    ),
    Mistake(
        "a strike in the ninth misses the tenth's second ball",
        "Which two balls follow a strike in the ninth frame?",
        ending(10, 0, 1, frames=2),
        wrong.ninth_misses_the_second_ball,
    ),
    Mistake(
        "a double in the ninth and tenth misses the tenth's second ball",
        "After a strike in the tenth, which frame is the next ball in?",
        ending(10, 10, 1, 0, frames=2),
        wrong.ninth_and_tenth_double_is_cut_short,
    ),
    Mistake(
        "goes on until the rolls run out",
        "How many frames has a game, and how many does your scorer see in this one?",
        ending(0, 10, 1),
        wrong.until_the_rolls_run_out,
    ),
    Mistake(
        "fill balls counted twice",
        "The extra balls of the tenth are its bonus. Are they anything else?",
        ending(0, 10, 1),
        wrong.fill_balls_twice,
    ),
    Mistake(
        "fill balls dropped",
        "What are the extra balls of the tenth frame for?",
        ending(0, 10, 1),
        wrong.fill_balls_dropped,
    ),
    Mistake(
        "nine frames", "Count the frames that your scorer visits.", ending(0, 1), wrong.nine_frames
    ),
    Mistake(
        "looks ahead past the end",
        "Does every frame have a ball after it?",
        ending(0, 0),
        wrong.looks_past_the_end,
    ),
    Mistake(
        "three rolls left taken for the last frame",
        "Can the last three balls of a game be in more than one frame?",
        ending(10, 0, 1, frames=2),
        wrong.three_left_is_the_last_frame,
    ),
    Mistake(
        "refuses 10, 10, 6 in the tenth",
        "How many pins stand after a strike with the first fill ball?",
        ending(10, 10, 1),
        wrong.refuses_two_strikes_and_six,
    ),
)
VALIDATION = (
    Mistake(
        "accepts -1",
        "What is the least that a ball can knock down?",
        ending(0, -1),
        lenient.accepts_minus_one,
    ),
    Mistake(
        "accepts 11",
        "What is the most that a ball can knock down?",
        ending(0, 11),
        lenient.accepts_eleven,
    ),
    Mistake(
        "accepts 11 as the last ball",
        "Is the last fill ball checked like the others?",
        ending(0, 10, 11),
        lenient.accepts_eleven_as_the_last_ball,
    ),
    Mistake(
        "accepts 5 then 6",
        "Each ball may be fine alone. What about the two together?",
        ending(1, 10),
        lenient.accepts_five_then_six,
    ),
    Mistake(
        "accepts fill balls of 6 then 5",
        "When are the pins set up again between the fill balls?",
        ending(10, 1, 10),
        lenient.accepts_any_fill_balls,
    ),
    Mistake(
        "accepts fill balls of 6 then 10",
        "Can the last ball be a strike if the one before it was not?",
        ending(10, 1, 10),
        lenient.accepts_fill_that_ends_in_ten,
    ),
    Mistake(
        "accepts a ball after the end",
        "Are any balls left over when ten frames are scored?",
        ending(0, 0, 0),
        lenient.accepts_a_ball_after_the_end,
    ),
    Mistake(
        "scores an unfinished game",
        "Has every frame got all its balls, and its bonus?",
        (),
        lenient.scores_an_unfinished_game,
    ),
    Mistake(
        "checks nothing",
        "Not every list of numbers is a game. Start with one ball alone.",
        (),
        wrong.textbook,
    ),
)
OTHERS = (
    Mistake(
        "refuses a gutter ball",
        "What is the least that a ball can knock down? Is that number true or false to an `if`?",
        ending(0, 0),
        wrong.refusing(lambda rolls: 0 in rolls),
    ),
    Mistake(
        "refuses X, 1, 2 in the tenth",
        "After a strike in the tenth, must the fill balls clear the rack?",
        ending(10, 0, 0),
        wrong.refusing_after_a_last_strike(lambda fill: sum(fill) < 10),
        look_alikes=(
            wrong.refusing_after_a_last_strike(lambda fill: fill[0] < 10),
            wrong.refusing_after_a_last_strike(lambda fill: 0 < fill[0] < 10),
            wrong.refusing_after_a_last_strike(lambda fill: 0 < sum(fill) < 10),
            wrong.refusing_after_a_last_strike(lambda fill: fill[0] > 0 and sum(fill) < 10),
        ),
    ),
    Mistake(
        "refuses 0 then 10",
        "Ten pins with one ball is not always a strike. Where does this frame end?",
        ending(0, 10, 0),
        wrong.refusing_miss_then_ten(frames=10),
        look_alikes=(wrong.refusing_miss_then_ten(frames=9),),
    ),
    Mistake(
        "a strike in the tenth is scored again",
        "How many times does your scorer count each ball of the tenth frame?",
        ending(10, 0, 0),
        wrong.last_strike_again,
        look_alikes=(wrong.fill_balls_of_a_strike_again,),
    ),
    Mistake(
        "stops quietly where the rolls run out",
        "What ends your loop: ten frames, or a missing ball? Is an IndexError being swallowed?",
        ending(10, 0, 1),
        wrong.stops_at_a_missing_ball,
        look_alikes=(wrong.stops_when_it_cannot_look_ahead,),
    ),
)
HIDING = Mistake(
    "an attribute hides a method",
    "An attribute and a method cannot share a name. Which one does the object keep?",
    ending(0, 0),
    wrong.hides_its_score,
)
SCORING = (*WRONG_SUMS, *OTHERS, HIDING)  # The mistakes that a legal game can show.
MISTAKES = (*WRONG_SUMS, *VALIDATION, *OTHERS, HIDING)
