"""Proof by exhaustion: in a game that is small enough, the core can be tried on everything."""

import pytest

from bowling import max_score, notate, parse, pins_standing, running_totals, score
from bowling.core.replay import position_after
from bowling.explore import games_per_score
from tests.helpers import THREE_BY_THREE, TOYS, verdict
from tests.oracle import every_game, every_start, judge

each_toy = pytest.mark.parametrize("rules", TOYS, ids=repr)


def test_three_frames_of_three_pins_have_3100_games():
    assert len(every_game(THREE_BY_THREE)) == 3100


@each_toy
def test_every_game_and_every_prefix(rules):
    for rolls in every_start(rules):
        assert verdict(rolls, rules) == judge(rolls, rules), rolls


@each_toy
def test_every_game_with_one_ball_changed_added_or_lost(rules):
    counts = range(-1, rules.pins + 2)
    damaged = set()
    for rolls in every_game(rules):
        for n in range(len(rolls) + 1):
            damaged |= {(*rolls[:n], pins, *rolls[n + 1 :]) for pins in counts}
            damaged.add(rolls[:n] + rolls[n + 1 :])
    for rolls in damaged:
        assert verdict(rolls, rules) == judge(rolls, rules), rolls
        if judge(rolls, rules) == "illegal":  # The error is about the first bad ball.
            good = score(rolls, rules=rules).failure().rolls
            assert judge(good, rules) != "illegal" == judge(rolls[: len(good) + 1], rules)


@each_toy
def test_the_next_ball_and_the_best_total_from_everywhere(rules):
    best = {}
    for rolls in reversed(every_start(rules)):  # Longer games come first.
        legal = [pins for pins in range(rules.pins + 1) if (*rolls, pins) in best]
        best[rolls] = max((best[*rolls, pins] for pins in legal), default=judge(rolls, rules))
        assert max_score(rolls, rules=rules).unwrap() == best[rolls], rolls
        assert pins_standing(rolls, rules=rules).value_or(None) == max(legal, default=None), rolls


@each_toy
def test_going_ball_by_ball_ends_where_the_oracle_does_and_keeps_the_totals(rules):
    for rolls in every_start(rules)[1:]:
        is_finished = judge(rolls, rules) != "unfinished"
        assert position_after(rolls, rules).is_over == is_finished
        before, after = (running_totals(one, rules=rules).unwrap() for one in (rolls[:-1], rolls))
        assert after[: len(before)] == before


@each_toy
def test_parse_undoes_notate(rules):
    for rolls in every_start(rules):
        assert parse(notate(rolls, rules=rules).unwrap(), rules=rules).value_or(None) == rolls


@each_toy
def test_the_games_of_each_score_are_counted(rules):
    scores = [judge(rolls, rules) for rolls in every_game(rules)]
    assert games_per_score(rules=rules) == tuple(map(scores.count, range(max(scores) + 1)))
