"""A `Result` that is given where its value belongs is told so, everywhere."""

import pytest
from hypothesis.errors import InvalidArgument
from returns.maybe import Nothing, Some
from returns.result import Failure, Success

from bowling import BowlingGame, Match, Player, parse, roll, score_line, score_sheet
from bowling.explore import (
    Bowler,
    final_scores,
    lane,
    match_odds,
    odds_by_ball,
    plot_odds,
    plot_scores,
    plot_totals,
)
from bowling.learn import explain, trace_fold
from bowling.testing import all_games, check_scorer, games, labels, state_machine
from tests.helpers import RULED_FUNCTIONS

BOWLER, MATCH = Bowler.uniform(), Match.start("Red").unwrap()
each_wrapper = pytest.mark.parametrize("wrapper", [parse("X"), parse("Z"), Some(7), Nothing])


def advice(wrapper):
    return f"is a {'Result' if isinstance(wrapper, Success | Failure) else 'Maybe'}, and not"


@each_wrapper
def test_in_a_failure(wrapper):
    calls = [
        *RULED_FUNCTIONS,
        *(parse, score_line, explain, BowlingGame.from_line, BowlingGame().roll),
        *(Match.start, Match.resume, MATCH.roll, Bowler.fit, final_scores),
        lambda given: roll([], given),
        lambda given: roll(given, 0),
        lambda given: BowlingGame(given).roll(0),
        lambda given: Match.resume({"Red": given}),
        lambda given: next(score_sheet(given)).result,
        lambda given: Bowler.fit([given]),
        lambda given: Bowler.from_rates(given, 0.5),
        lambda given: final_scores(BOWLER, given),
        lambda given: match_odds(given, BOWLER),
        lambda given: odds_by_ball(MATCH, given),
        lambda given: match_odds(MATCH, {"Red": given}),
    ]
    for call in calls:
        assert advice(wrapper) in str(call(wrapper).failure()), call


@each_wrapper
def test_in_a_picture(wrapper):
    assert advice(wrapper) in BowlingGame(wrapper).scorecard()
    assert advice(wrapper) in Player("Red", wrapper)._repr_html_()
    assert advice(wrapper) in lane(wrapper).value
    assert advice(wrapper) in lane("Red", bowlers=wrapper).value


@each_wrapper
def test_in_an_exception_where_there_is_no_result_to_return(wrapper):
    calls = [
        *(plot_scores, plot_totals, plot_odds, check_scorer, labels, all_games, state_machine),
        Match,
        lambda given: trace_fold(max, given, 0),
        lambda given: games(starting_with=given),
        lambda given: games(total=given),
    ]
    for call in calls:
        with pytest.raises((TypeError, InvalidArgument), match=advice(wrapper)):
            call(wrapper)
