from collections import Counter
from math import prod
from statistics import mean, stdev

import pandas as pd
import pytest
from hypothesis import given

from bowling import DUCKPIN, NO_TAP, Match, Rules, max_score, pins_standing, score, take_game
from bowling.explore import (
    BadModel,
    Bowler,
    final_scores,
    games_per_score,
    match_odds,
    odds_by_ball,
)
from bowling.testing import games, partial_games
from tests.helpers import GUTTERS, NINE_GUTTER_FRAMES, PERFECT, ROLLS, TOYS
from tests.oracle import every_game, judge

UNIFORM = Bowler.uniform()
GOOD = Bowler.from_rates(strike=0.4, spare=0.6).unwrap()
FAIR = Bowler.from_rates(strike=0.3, spare=0.5).unwrap()


def simulated(bowler, count, seed=0):
    balls = bowler.balls(seed)
    return [take_game(balls).unwrap() for _ in range(count)]


def test_every_game_is_counted():
    counts = games_per_score()
    assert (len(counts), sum(counts)) == (301, 5_726_805_883_325_784_576)
    assert counts.index(max(counts)) == 77
    assert counts[:3] == (1, 20, 210)
    assert counts[291:] == (1,) * 10


def test_a_seed_gives_the_same_game():
    assert simulated(GOOD, 3, seed=1) == simulated(GOOD, 3, seed=1) != simulated(GOOD, 3, seed=2)


@pytest.mark.parametrize("bowler", [UNIFORM, GOOD])
def test_the_exact_distribution_agrees_with_simulation(bowler):
    exact, scores = final_scores(bowler).unwrap(), list(map(judge, simulated(bowler, 4000)))
    assert mean(scores) == pytest.approx(exact.mean, abs=4 * stdev(scores) / 4000**0.5)
    for limit in range(60, 260, 20):
        share = mean(total < limit for total in scores)
        assert share == pytest.approx(sum(chance for _, chance in exact[:limit]), abs=0.03)


def test_the_exact_distribution_agrees_with_playing_out_every_ending():
    def endings(rolls, chance):
        if judge(rolls) != "unfinished":
            return Counter({judge(rolls): chance})
        counts = range(pins_standing(rolls).unwrap() + 1)
        return sum((endings((*rolls, n), chance / len(counts)) for n in counts), Counter())

    rolls = (10,) * 8 + (7,)
    exact = {total: chance for total, chance in final_scores(UNIFORM, rolls).unwrap() if chance}
    assert exact == pytest.approx(endings(rolls, 1))


@given(games() | partial_games())
def test_chances_sum_to_one_and_end_at_the_best_possible(rolls):
    chances = final_scores(GOOD, rolls).unwrap()
    assert sum(chance for _, chance in chances) == pytest.approx(1)
    assert max(total for total, chance in chances if chance) == max_score(rolls).unwrap()


def test_fitting_recovers_the_bowler():
    fitted = Bowler.fit(simulated(GOOD, 2000)).unwrap()
    assert fitted.first == pytest.approx(GOOD.first, abs=0.015)
    assert fitted.second[3] == pytest.approx(GOOD.second[3], abs=0.03)


def test_rates_at_the_limits():
    assert take_game(Bowler.from_rates(1, 0).unwrap().balls(0)).unwrap() == PERFECT
    assert take_game(Bowler.from_rates(0, 0).unwrap().balls(0)).bind(score).unwrap() <= 90


def test_the_odds_agree_with_simulation():
    match = Match.start("A", "B", "C").unwrap()
    bowlers = {"A": GOOD, "B": FAIR, "C": FAIR}
    columns = [map(judge, simulated(one, 3000, seed)) for seed, one in enumerate(bowlers.values())]
    matches = list(zip(*columns, strict=True))
    for n, odds in enumerate(match_odds(match, bowlers).unwrap()):
        tops = [scores.count(scores[n]) for scores in matches if scores[n] == max(scores)]
        assert odds.win == pytest.approx(tops.count(1) / 3000, abs=0.03)
        assert odds.tie == pytest.approx((len(tops) - tops.count(1)) / 3000, abs=0.006)


def test_the_odds_of_a_last_ball():
    match = Match.resume({"A": (*NINE_GUTTER_FRAMES, 7, 1), "B": (*NINE_GUTTER_FRAMES, 7)}).unwrap()
    assert match_odds(match, UNIFORM).unwrap() == (
        (39, "A", pytest.approx(0.25), pytest.approx(0.25)),
        (39, "B", pytest.approx(0.5), pytest.approx(0.25)),
    )


def test_the_odds_ball_by_ball_go_into_pandas():
    match = Match.resume({"A": ROLLS, "B": GUTTERS}).unwrap()
    frame = pd.DataFrame(odds_by_ball(match, FAIR).unwrap())
    wins = frame[frame.name == "A"].set_index("ball").win
    assert list(wins.index) == list(range(38))
    assert wins[0] < 0.5 < wins[1] < wins[3] < wins[37] == 1
    assert list(pd.DataFrame(final_scores(FAIR).unwrap()).columns) == ["score", "chance"]
    assert pd.DataFrame(games_per_score())[0][1] == 20


@pytest.mark.parametrize(
    "result",
    [
        Bowler.from_rates(30, 0.5),
        Bowler.from_rates(0.3, float("nan")),
        Bowler.from_rates("0.3", 0.5),
        Bowler.fit([]),
        final_scores(FAIR, rules=Rules(pins=5)),
        match_odds(Match.start("A", rules=Rules(pins=5)).unwrap(), FAIR),
        final_scores(Bowler.from_rates(0.3, 0.5)),
        match_odds(Match.start("A"), FAIR),
        match_odds(Match.start("A").unwrap(), {"B": FAIR}),
    ],
)
def test_what_makes_no_model(result):
    assert isinstance(result.failure(), BadModel)


@pytest.mark.parametrize("rules", TOYS[1:], ids=repr)
def test_the_distribution_under_other_rules_agrees_with_every_game(rules):
    wanted = Counter()
    for rolls in every_game(rules):
        standing = (pins_standing(rolls[:n], rules=rules).unwrap() for n in range(len(rolls)))
        wanted[judge(rolls, rules)] += prod(1 / (pins + 1) for pins in standing)
    exact = final_scores(Bowler.uniform(rules=rules)).unwrap()
    assert {total: chance for total, chance in exact if chance} == pytest.approx(wanted)


def test_a_bowler_plays_by_their_own_rules_or_by_those_given():
    party = Bowler.from_rates(0.4, 0.6, rules=NO_TAP).unwrap()
    assert repr(party) == "<Bowler: 40% strikes, 60% spares>"
    assert final_scores(party).unwrap().mean > final_scores(party, rules=Rules()).unwrap().mean
    balls = GOOD.balls(seed=0, rules=DUCKPIN)
    played = [take_game(balls, rules=DUCKPIN).unwrap() for _ in range(300)]
    exact = final_scores(Bowler.fit(played, rules=DUCKPIN).unwrap()).unwrap()
    assert mean(judge(rolls, DUCKPIN) for rolls in played) == pytest.approx(exact.mean, rel=0.02)


def test_the_odds_of_a_match_under_other_rules():
    rules = Rules(pins=1, frames=1, balls=1, strike_bonus=0)
    match = Match.resume({"A": [1], "B": []}, rules=rules).unwrap()
    odds = odds_by_ball(match, Bowler.uniform(rules=rules)).unwrap()
    assert [one[2:] for one in odds] == [(0.25, 0.5), (0.25, 0.5), (0.5, 0.5), (0, 0.5)]


def test_names_match_in_any_letter_case():
    match, bowler = Match.resume({"Ann": [0] * 18, "Bo": [0] * 18}).unwrap(), Bowler.uniform()
    odds = match_odds(match, {"ANN": bowler, "Bo ": bowler}, handicaps={"Ann": 0, "bo": 50})
    assert odds.unwrap()[1].win == pytest.approx(1)
    assert "more than one" in str(match_odds(match, bowler, handicaps={"BO": 1, "bo": 2}))
