"""A bare total counts only when it is sure."""

import random

import pandas as pd
import pytest

from bowling.explore import games_table
from bowling.sheets.record import Unreadable
from tests.sheets.test_columns import reading

TWO = "Name,Game 1,Game 2\nAnn,150,171\nBo,120,140\n"
THEIR_GAMES = ["Ann 150", "Ann 171", "Bo 120", "Bo 140"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Games,Total Pins\nAnn,2,250", "the sum of several games"),
        ("Name,Games,Pins,Average,Points\nAnn,9,1440,160,24", "the sum of several games"),
        ("Name,W,L,Pins,Points\nAnn,9,3,1800,48", "the sum of several games"),
        ("Name,Spiele,Total,Schnitt\nAnn,2,251,125.5", "the sum of several games"),
        ("Name,Won,Lost,Points\nAnn,9,3,18", "such low numbers"),
        ("Kegler,Score,Pins\nAnn,150,160\nBo,100,90", "may hold names"),
    ],
)
def test_where_no_advice_would_read_every_game_the_cause_stands_alone(text, cause):
    with pytest.raises(Unreadable) as refusal:
        reading(text)
    assert cause in refusal.value.error.sentence and "--columns" not in refusal.value.error.sentence


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Name,Strikes,Spares,Total\nAnn,3,2,150", "Ann 150"),
        ("Week,Name,Lane,Total\n33,Ann,41,150", "Ann 150"),
        ("Name,Score,Points\nAnn,150,2", "Ann 150"),
        ("id,name,score\n1,Ann,120\n2,Bo,200\n3,Ann,130", "Ann 120,Bo 200,Ann 130"),
        ("Name,Notes,Week,Score\nAnn,good,1,120\nAnn,bad,2,200", "Ann 120,Ann 200"),
        ("Name,Score\nAnn,150\nAnn.,160\nＡｎｎ,170", "Ann 150,Ann 160,Ann 170"),
        ("game_id,score\n77,120\n99,130", "None 120,None 130"),
        ('Name,Score,Notes\nAnn,150,"lanes 3, 4, 5\nok"\nBo,160,', "Ann 150,Bo 160"),
        (
            "Name," + ",".join(f"Game {n}" for n in range(1, 11)) + "\nA" + ",81" * 10,
            ",".join(["A 81"] * 10),
        ),
        (TWO + TWO.replace("150", "151"), ",".join([*THEIR_GAMES, "Ann 151", *THEIR_GAMES[1:]])),
    ],
)
def test_what_is_sure_is_read(text, wanted):
    assert reading(text)[0] == wanted.split(",")


@pytest.mark.parametrize(
    "below",
    [
        "\nName,Average\nAnn,160.5\nBo,130",
        "Name,Handicap\nAnn,40",
        "Name,Runde 1,Runde 2\nAnn,99,98",
        "High games\nName,Score\nAnn,171",
        "High games\nAnn,171\nBo,140",
        "Averages\nAnn,160\nBo,130",
        TWO,
    ],
)
def test_a_later_table_that_is_in_doubt_is_reported_and_not_counted(below):
    games, _ = reading(TWO + below)
    assert games[:4] == THEIR_GAMES
    assert games[4:] and all(one.startswith("This") for one in games[4:])


@pytest.mark.parametrize("header", ["Name,G1,G2", "Name,Average"])
def test_games_under_a_vague_header_are_no_titles_of_the_next(header):
    games, _ = reading(f"Name,G1,G2\nAnn,150,171\nBo,120,140\n{header}\nCy,99,98")
    assert games[:4] == THEIR_GAMES and games[4:]


def test_a_long_season_with_a_header_for_each_week_has_no_summary():
    dice = random.Random(0)
    weeks = (
        f"Name,G1,G2,G3\nAnn,{','.join(str(dice.randint(110, 170)) for _ in 'abc')}\n"
        for _ in range(90)
    )
    assert {one[:3] for one in reading("".join(weeks))[0]} == {"Ann"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Nachname,Score\nAnn,Lee,120\nAnn,Kim,200", "may be another bowler"),
        ("Name,ID,Score\n" + "Ann,501,120\n" * 50 + "Ann,502,200", "may be another bowler"),
        ('Name,Week,Score\nAnn,1,150\n"""",2,160', "no letter or digit"),
    ],
)
def test_games_are_not_pooled_under_one_name(text, cause):
    *good, bad = reading(text)[0]
    assert cause in bad and {one[:3] for one in good} == {"Ann"}


def test_no_row_is_lost_between_stray_quotes_or_above_a_word():
    first, *others = reading('Name,Score,Notes\nAnn,150,"\nBo,160,"\nCy,170,ok')[0]
    assert "runs on to line 3" in first and others == ["Bo 160", "Cy 170"]
    ann, bo, cy, again = reading("Ann,150\nBo,160\nCy,absent\nAnn,200", "name=#1,game=#2")[0]
    assert (ann, bo, again) == ("Ann 150", "Bo 160", "Ann 200") and "not a score" in cy


def test_a_spreadsheets_error_is_no_header():
    assert reading("Score,Bowler\n#NAME?,Ann\n150,Bo")[0][1] == "Bo 150"


def test_cells_that_were_never_text_are_not_told_of_quotes():
    table = games_table(pd.DataFrame([["Name", "Score", None], ["Ann", 150, 7]])).unwrap()
    assert table["error"].tolist() == ["This row has more cells than the header."]
