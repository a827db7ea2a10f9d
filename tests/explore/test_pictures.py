import re
from collections import Counter

import pandas as pd
import pytest
from matplotlib.figure import Figure

from bowling import Match, Rules, running_totals, score
from bowling.explore import (
    Bowler,
    final_scores,
    games_per_score,
    lane,
    odds_by_ball,
    plot_odds,
    plot_scores,
    plot_totals,
)
from tests.helpers import ROLLS, python

MATCH = Match.resume({"_Red": ROLLS, r"$\bad$": ROLLS[:5]}).unwrap()


@pytest.fixture
def ax():
    return Figure().subplots()


def test_distributions_share_an_axes(ax):
    assert plot_scores(games_per_score(), ax) is ax
    plot_scores(final_scores(Bowler.uniform()).unwrap(), ax, label="uniform")
    assert [sum(line.get_ydata()) for line in ax.lines] == pytest.approx([1, 1])
    assert ax.lines[0].get_ydata().argmax() == 77


def test_running_totals_with_names_as_text(ax):
    plot_totals(MATCH, ax).figure.draw_without_rendering()
    assert tuple(ax.lines[0].get_ydata()) == running_totals(ROLLS).unwrap()
    assert len(ax.get_legend().get_texts()) == 2


def test_odds_ball_by_ball():
    ax = plot_odds(odds_by_ball(MATCH, Bowler.uniform()).unwrap())
    assert [len(line.get_xdata()) for line in ax.lines] == [23, 23]


def test_the_lane_offers_legal_counts_and_undo():
    buttons, board = lane("Red", "Blue").children

    def offered():
        return {button.description: button for button in buttons.children if not button.disabled}

    eight = offered()["8"]
    assert list(offered()) == [str(pins) for pins in range(11)]
    offered()["7"].click()
    eight.click()
    assert list(offered()) == ["Undo", "0", "1", "2", "3"]
    assert ">290<" in board.value
    offered()["Undo"].click()
    for _ in range(24):
        offered()["10"].click()
    assert list(offered()) == ["Undo"]
    assert "a tie between Red and Blue, with 300" in board.value


def test_the_lane_names_the_winner_and_is_never_sure_before():
    buttons, board = lane("Red", "Blue").children
    for pins in [10, 0, 0] * 9 + [10, 10, 10, 0, 0]:
        assert not re.search(r">(100|0)\.0%", board.value)
        buttons.children[1 + pins].click()
    assert "Red wins with 300" in board.value
    assert "Chance" not in lane("Red").children[1].value


@pytest.mark.parametrize(
    "scores",
    [
        [150, 90, 150, 150],
        Counter({150: 3, 90: 1}),
        pd.Series([150, 90, None, 150, 150]),
        pd.Series([150, 90, 150, 150]).value_counts(),
        pd.Series(Counter([150, 90, 150, 150])),
        pd.Series({90: 0.25, 150: 0.75}),
        pd.DataFrame({"score": [150, 90, 150, 150] * 50}).groupby("score").size(),
        pd.Series([150, 90, 150, 150], index=[40, 52, 77, 90], name="score"),
        [{90: 1, 150: 3}.get(score, 0) for score in range(301)],
    ],
    ids=lambda scores: type(scores).__name__,
)
def test_scores_and_counts_of_them_give_the_same_true_chart(scores, ax):
    shares = plot_scores(scores, ax).lines[0].get_ydata()
    assert {score: share for score, share in enumerate(shares) if share} == {90: 0.25, 150: 0.75}


@pytest.mark.parametrize("scores", [[5, 12, 27], [150.5, 160.2], [], {"Ann": 150}, [score([])]])
def test_a_chart_that_might_be_false_is_refused(scores, ax):
    with pytest.raises((ValueError, TypeError), match=r"cannot tell|not a|no games"):
        plot_scores(scores, ax)
    assert plot_scores(games_per_score(rules=Rules(pins=1, frames=1)), ax).lines


def test_a_player_who_is_called_after_a_colour_is_drawn_in_it(ax):
    plot_totals(Match.resume({"Ann": "12", "Red": "34", "Blue": "54"}).unwrap(), ax)
    assert [line.get_color() for line in ax.lines] == ["tab:orange", "tab:red", "tab:blue"]


def test_a_double_click_bowls_once_and_a_settled_match_is_certain():
    buttons, board = lane("Red", "Blue", rules=Rules(frames=3)).children
    strike = buttons.children[11]
    strike.click()
    strike.click()
    assert "Blue, frame 1" in board.value
    for pins in (0, 0, 10, 0, 0, 10):
        buttons.children[1 + pins].click()
    assert re.findall(r"([^>]*%)<", board.value) == ["100%", "0%", "0%", "0%"]


def test_a_lane_with_bad_names_says_why():
    assert "Two players" in lane("Red", "Red").value


@pytest.mark.parametrize(
    ("package", "call"), [("matplotlib", "plot_odds([])"), ("ipywidgets", "lane()")]
)
def test_a_missing_extra_gets_its_command(package, call):
    done = python(
        f"import sys; sys.modules['{package}'] = None; from bowling.explore import *; {call}"
    )
    assert 'pip install ".[notebooks]"' in done.stderr


def test_the_lane_and_the_plots_follow_the_rules(ax):
    rules = Rules(pins=3, frames=1, balls=3)
    buttons, board = lane("Red", rules=rules).children
    assert [button.description for button in buttons.children] == ["Undo", "0", "1", "2", "3"]
    for _ in range(3):
        buttons.children[2].click()
    assert "Red scored 3" in board.value
    plot_totals(Match.resume({"Red": "111"}, rules=rules).unwrap(), ax)
    assert (list(ax.get_xticks()), list(ax.lines[0].get_ydata())) == ([1], [3])
