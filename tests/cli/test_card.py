from bowling import BowlingGame, Match
from tests.helpers import bowling


def test_names_are_optional_and_end_at_the_last_colon():
    match = Match.resume({"Lane 3: Red": [10, 7], "Player 2": [0, 5], "-Blue": []}).unwrap()
    card = bowling("card", "Lane 3: Red: X 7", "-5", "-Blue:")
    assert card == (0, match.scorecard() + "\n", "")


def test_one_game_needs_no_name():
    assert bowling("card", "X 7/")[1] == BowlingGame((10, 7, 3)).scorecard() + "\n"


def test_an_error_names_the_player():
    status, out, err = bowling("card", "Red: X", "Blue: 56")
    assert (status, out) == (1, "")
    assert err.startswith("Blue: Frame 1, ball 2")


def test_two_players_with_one_name():
    assert "Two players are called Red" in bowling("card", "Red: X", "Red: 9-")[2]
