"""One's own games under other rules, and odds that must not be rounded or dropped."""

import pytest
from hypothesis import given
from returns.result import Failure, Success

from bowling import (
    CURRENT_FRAME,
    DUCKPIN,
    NO_TAP,
    TEN_PIN,
    BadRules,
    GameIncomplete,
    Match,
    NotEnoughPinsLeft,
    Rules,
    score,
)
from bowling.explore import Bowler, match_odds, plot_totals, rescore
from bowling.explore.widget import prospects
from bowling.testing import games
from tests.helpers import NINE_GUTTER_FRAMES, PERFECT, ROLLS


@given(games())
def test_ten_pin_keeps_its_score_and_current_frame_needs_no_other_ball(rolls):
    assert rescore(rolls, rules=TEN_PIN) == score(rolls)
    assert isinstance(rescore(rolls, rules=CURRENT_FRAME), Success)


@pytest.mark.parametrize(
    ("rolls", "rules", "wanted"),
    [
        (PERFECT, CURRENT_FRAME, 300),
        ((9, 1) + (4, 0) * 9, NO_TAP, 14 + 36),  # The 1 is not needed, and is no bonus.
        ((*NINE_GUTTER_FRAMES, 9, 1, 4), TEN_PIN, 14),
        (ROLLS, Rules(frames=2), 39),
        ((*NINE_GUTTER_FRAMES, 9, 1, 10), NO_TAP, GameIncomplete),
        (ROLLS, DUCKPIN, GameIncomplete),
        (ROLLS, Rules(pins=5), NotEnoughPinsLeft),
        ((7, 4), NO_TAP, NotEnoughPinsLeft),
        (ROLLS, "duckpin", BadRules),
    ],
)
def test_the_same_frames_under_other_rules(rolls, rules, wanted):
    assert rescore(rolls, rules=rules).lash(lambda error: Success(type(error))) == Success(wanted)


def test_a_handicap_for_a_stranger_is_refused_unless_every_player_has_one():
    match, bowler = Match.start("Ann", "Bo").unwrap(), Bowler.uniform()
    assert "'Bob'" in str(match_odds(match, bowler, handicaps={"Ann": 5, "Bob": 40}).failure())
    assert not isinstance(
        match_odds(match, bowler, handicaps={"Ann": 5, "Bo": 0, "Cy": 4}), Failure
    )


def test_what_cannot_happen_has_no_chance():
    lines = {"Ann": PERFECT[:9], "Bo": PERFECT[:9], "Cy": NINE_GUTTER_FRAMES}
    assert prospects(Match.resume(lines).unwrap(), Bowler.uniform()).count(">0%<") == 2


def test_plain_rolls_are_plotted():
    assert plot_totals(ROLLS).lines[0].get_ydata()[-1] == 167
    with pytest.raises(ValueError, match="cannot fall"):
        plot_totals([7, 4])
