import pytest

from bowling import BowlingGame, Match
from tests.helpers import LINE, bowling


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


def test_a_whole_file_in_one_argument_has_a_player_on_each_line():
    assert bowling("card", f"Ann: {LINE}\r\n\r\nBo: 9-\n") == bowling(
        "card", f"Ann: {LINE}", "Bo: 9-"
    )
    assert bowling("card", f"{LINE}\nBo: 9-") == bowling("card", LINE, "Bo: 9-")


@pytest.mark.parametrize("word", [f"Ann: {LINE} Bo: 9-", "Ann: X Bo: 9-", f"{LINE} Bo: 9-"])
def test_a_game_is_never_taken_into_a_name(word):
    status, out, err = bowling("card", word)
    assert (status, out) == (1, "")
    assert "has a game in it" in err


@pytest.mark.parametrize("name", ["X Men", "18:30 Red", "Lane 3: Team 12"])
def test_a_name_may_have_marks_in_it(name):
    assert f"\n{name} | X " in bowling("card", f"{name}: X")[1]


def test_fouls_splits_and_rules():
    assert "|(8)1 1 | F     |" in bowling("card", "--rules", "duckpin", "(8)11 F")[1]
