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
    BowlingGame,
    GameIncomplete,
    Match,
    NotEnoughPinsLeft,
    Rules,
    score,
)
from bowling.explore import Bowler, final_scores, games_table, match_odds, plot_totals, rescore
from bowling.explore.what_if import NeverBowled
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
        ((*NINE_GUTTER_FRAMES, 9, 1, 10), NO_TAP, NeverBowled),
        (ROLLS, DUCKPIN, NeverBowled),
        ((10, 7), NO_TAP, GameIncomplete),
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


def test_the_ball_that_other_rules_need_is_named():
    error = rescore([9, 0] * 10, rules=NO_TAP).failure()
    assert str(error) == "Those rules need ball 2 of frame 10, which was never bowled."


def test_a_game_works_wherever_its_rolls_do_and_its_rules_are_never_ignored():
    game, no_tap = BowlingGame(ROLLS), BowlingGame((9,) * 12, rules=NO_TAP)
    assert score(game) == rescore(game, rules=TEN_PIN) == Success(167)
    assert rescore(no_tap, rules=NO_TAP) == score(no_tap, rules=NO_TAP) == Success(300)
    assert isinstance(score(no_tap).failure(), BadRules)
    assert [final_scores(Bowler.uniform(), one).unwrap().mean for one in (game, no_tap)] == [
        167,
        300,
    ]
    for source in (game, [game], ROLLS, list(ROLLS)):
        assert games_table(source).unwrap()["score"].tolist() == [167]
    assert "cannot fall" in games_table([7, 4]).unwrap()["error"].item()
