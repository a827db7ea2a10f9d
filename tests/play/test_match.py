import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.maybe import Nothing, Some

from bowling import (
    TEN_PIN,
    BadPlayers,
    GameComplete,
    Match,
    NotEnoughPinsLeft,
    Rules,
    Strike,
    score,
)
from bowling.testing import games
from tests.helpers import GUTTERS, NINE_GUTTER_FRAMES, PERFECT, ROLLS


def turn(match):
    return match.current_player.unwrap().name, match.current_frame.unwrap()


def test_the_turn_passes_when_a_frame_ends():
    match, turns = Match.start("Red", "Blue").unwrap(), []
    for pins in (10, 3, 4, 0):
        match = match.roll(pins).unwrap()
        turns.append(turn(match))
    assert turns == [("Blue", 1), ("Blue", 1), ("Red", 2), ("Red", 2)]


def test_a_player_bowls_the_whole_tenth():
    match = Match.resume({"Red": (*NINE_GUTTER_FRAMES, 10, 10), "Blue": NINE_GUTTER_FRAMES})
    assert turn(match.unwrap()) == ("Red", 10)
    after = match.unwrap().roll(4).unwrap()
    assert turn(after) == ("Blue", 10)
    assert after.players[0].frames[-1] == Strike((10, 4))


def test_resuming_gives_the_turn_to_the_first_of_those_furthest_behind():
    match = Match.resume({"A": ROLLS, "B": [10, 10], "C": [10], "D": [1, 2]}).unwrap()
    assert turn(match) == ("C", 2)


def test_a_total_is_there_once_its_frame_is_settled():
    (red,) = Match.resume({"Red": [3, 4, 10, 1]}).unwrap().players
    assert [red.total_at(frame) for frame in (-1, 0, 1, 2, 11)] == [
        Nothing,
        Nothing,
        Some(7),
        Nothing,
        Nothing,
    ]


def test_a_finished_match_has_standings_with_ties_and_takes_no_ball():
    match = Match.resume({"A": GUTTERS, "C": PERFECT, "B": PERFECT}).unwrap()
    assert match.standings == Some(((1, "C", 300), (1, "B", 300), (3, "A", 0)))
    assert (match.current_player, match.current_frame) == (Nothing, Nothing)
    assert isinstance(match.roll(0).failure(), GameComplete)
    assert Match.start("A").unwrap().standings == Nothing


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ([], "no players"),
        (["Red", " \t"], "Player 2's name is blank"),
        (["\x1b[0m\u200b"], "blank"),
        (["Zoë", " Zoe\u0308"], "Two players are called Zoë"),
        ([["Red", "Blue"]], "must be text"),
        (["x" * 101], "longer than 100"),
        (map(str, range(101)), "at most 100 players"),
    ],
)
def test_names_that_make_no_match(names, reason):
    error = Match.start(*names).failure()
    assert isinstance(error, BadPlayers)
    assert reason in str(error)


def test_an_illegal_game_names_its_player():
    error = Match.resume({"Red": [10], "Blue": [5, 6]}).failure()
    assert error == NotEnoughPinsLeft(1, 2, 6, 5)
    assert str(error).startswith("Blue: Frame 1, ball 2")
    assert isinstance(Match.resume(None).failure(), BadPlayers)


@given(st.just(TEN_PIN) | st.from_type(Rules), st.data())
def test_each_player_scores_as_they_would_alone(rules, data):
    planned = data.draw(st.dictionaries(st.sampled_from("ABC"), games(rules=rules), min_size=1))
    match = Match.start(*planned, rules=rules).unwrap()
    while player := match.current_player.value_or(None):
        match = match.roll(planned[player.name][len(player.rolls)]).unwrap()
    scores = {name: total for _, name, total in match.standings.unwrap()}
    assert scores == {name: score(rolls, rules=rules).unwrap() for name, rolls in planned.items()}
