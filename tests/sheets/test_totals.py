"""A bare total counts only when it is sure."""

import io
import random
import re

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
        ("Name,W,L,Pins,Points\nAnn,9,3,1800,24", "calls no column a game"),
        ("Week,Name,Series,Points\n1,Ann,480,3", "calls no column a game"),
        ("Name,Played,Score\nAnn,6,12", "the numbers of 'Played'"),
    ],
)
def test_where_no_column_looks_like_games_the_cause_stands_alone(text, cause):
    with pytest.raises(Unreadable) as refusal:
        reading(text)
    assert cause in refusal.value.error.sentence and "--columns" not in refusal.value.error.sentence


@pytest.mark.parametrize(
    "header_and_rest",
    [
        ("Bowler,Hdcp,1,2,3,Total", "48,{},480"),
        ("Kegler;Vorgabe;1;2;3;Summe", "48,{},480"),
        ("Name;Vorgabe;Spiel 1;Spiel 2;Spiel 3;Schnitt", "48,{},160"),
        ("Name,2-Sep,9-Sep,7-Oct", "{}"),
        ("Name,9/2/2025,9/9/2025,9/16/2025,Average", "{},160"),
        (",2025-09-02,2025-09-09,2025-09-16", "{}"),
        ("Name,Week 1,Week 2,Week 3,Average", "{},155.5"),
        ("Name,Avg,Game 1,Game 2,Game 3,Points", "171,{},2"),
        ("Nom,Handi,Une,Deux,Trois,Somme,Moyenne", "48,{},480,160"),
        ("選手,第1,第2,第3,合計", "{},480"),
    ],
)
def test_any_other_table_gets_columns_that_read_it(header_and_rest):
    header, rest = header_and_rest
    rows = [f"{name},{rest.format('150,160,170')}" for name in ("Ann", "Bo")]
    text = "\n".join(["League", header, *rows, "Cy"]).replace(",", ";" if ";" in header else ",")
    with pytest.raises(Unreadable) as refusal:
        reading(text)
    columns = re.search('--columns "(.*)"', refusal.value.error.sentence)[1]
    assert reading(text, columns)[0][:6] == [
        f"{a} {b}" for a in ("Ann", "Bo") for b in (150, 160, 170)
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Name,Strikes,Spares,Score\nAnn,3,2,150", "Ann 150"),
        ("Week,Name,Lane,Score\n33,Ann,41,150", "Ann 150"),
        ("Name,G1,G2,Hdcp,Sum,With,Mean,Top\nAnn,150,161,9,311,329,155.5,161", "Ann 150,Ann 161"),
        ("Name,G1,G2\nAnn,150,160\nBest,150,160\nHigh,150,160\nAve,150,160", "Ann 150,Ann 160"),
        ("First name,Surname,Score\nAnn,Best,150", "Ann Best 150"),
        (
            "Name,G1,G2\nAnn,150,160\nAnn total,150,160\n\nBo,90,80\nCy,70,",
            "Ann 150,Ann 160,Bo 90,Bo 80,Cy 70",
        ),
        (f"League\nWeek 1: 2 May\n{TWO}\nWeek 2: 9 June\n{TWO}", ",".join(THEIR_GAMES * 2)),
        (f"Week 1\n{TWO}\nWeek 2\nAnn,99,98", ",".join([*THEIR_GAMES, "Ann 99", "Ann 98"])),
        ("id,name,score\n1,Ann,120\n2,Bo,200\n3,Ann,130", "Ann 120,Bo 200,Ann 130"),
        ("Name,Notes,Week,Score\nAnn,good,1,120\nAnn,bad,2,200", "Ann 120,Ann 200"),
        ("Name,Score\nAnn,150\nAnn.,160\nＡｎｎ,170", "Ann 150,Ann 160,Ann 170"),
        ("Score\n150\n201", "None 150,None 201"),
        ("game_id,score\n77,120\n99,130", "None 120,None 130"),
        ('Name,Score,Notes\nAnn,150,"lanes 3, 4, 5\nok"\nBo,160,', "Ann 150,Bo 160"),
        (
            "Name," + ",".join(f"Game {n}" for n in range(1, 11)) + "\nA" + ",81" * 10,
            ",".join(["A 81"] * 10),
        ),
        ("Date,Name,Score\n1/5,Ann,150\nDate,Name,Score\n1/12,Ann,99", "Ann 150,Ann 99"),
        ("Name,Entering avg,Hdcp,G1,G2,Total\nAnn,171,9,150,160,328", "Ann 150,Ann 160"),
        ("Datum,Name,Bahn,Score\n1.5.26,Ann,A,150\n8.5.26,Ann,A,160", "Ann 150,Ann 160"),
        ("Week,Team,Name,Score\n1,1,Max,150\n2,2,Max,160", "Max 150,Max 160"),
        ("Name,Notes,Lane,Score\nAnn,slow,1,150\nAnn,,2,160", "Ann 150,Ann 160"),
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
        "\nAnn,48\nBo,72",
        ",,\nExtra pins,,\nAnn,48,1\nBo,72,2",
        f"With handicap\n{TWO}",
        TWO,
    ],
)
def test_a_later_table_that_is_in_doubt_is_reported_and_not_counted(below):
    games, _ = reading(TWO + below)
    assert games[:4] == THEIR_GAMES
    assert games[4:] and not any(one.startswith(("Ann", "Bo")) for one in games[4:])


@pytest.mark.parametrize("header", ["Name,G1,G2", "Name,Average"])
def test_games_under_a_vague_header_are_no_titles_of_the_next(header):
    games, _ = reading(f"Name,G1,G2\nAnn,150,171\nBo,120,140\n{header}\nCy,99,98")
    assert games[:4] == THEIR_GAMES and games[4:]


def test_a_long_season_with_a_header_for_each_week_has_no_summary():
    dice = random.Random(0)
    weeks = (
        f"Week {week}\nName,G1,G2,G3\nAnn,{','.join(str(dice.randint(110, 170)) for _ in 'abc')}\n"
        for week in range(90)
    )
    assert {one[:3] for one in reading("".join(weeks))[0]} == {"Ann"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Nachname,Score\nAnn,Lee,120\nAnn,Kim,200", "may be another bowler"),
        ("Name,ID,Score\n" + "Ann,501,120\n" * 50 + "Ann,502,200", "may be another bowler"),
        ("Name,Type,Score\nAnn,,150\nAnn,Handicap,202", "the same game again"),
        ("Date,Team,Name,Score\n1/5,1,Ann,150\n1/5,2,Ann,100", "may be another bowler"),
        ("Date,Name,ID,Score\n1/5,Ann,501,150\n1/12,Ann,502,100", "may be another bowler"),
        ("Week,Name,Type,Score\n1,Ann,Scratch,150\n,Ann,Hdcp,202", "the same game again"),
        ("Week,Name,Type,Score\n,Ann,Scratch,150\n1,Ann,Hdcp,202", "the same game again"),
        ("Week,Name,Score\n1,Ann,150\nGoal,Ann,200", "has no digit"),
        ("Week 1\nName,Score\nAnn,150\nWeek 1\nName,Score\nAnn,202", "another date or week"),
        ("Table 1\nName,Score\nAnn,150\nTable 2\nName,Score\nAnn,202", "another date or week"),
        ("Date,Name,Score\n1/5,Ann,150\nDate,Name,Score\n1/5,Ann,202", "another date or week"),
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
    table = games_table(pd.DataFrame([["Name", "Score", None], ["Ann", 150, "x"]])).unwrap()
    assert table["error"].tolist() == ["This row has more cells than the header."]


def test_columns_ask_for_every_table_with_a_header_but_for_no_list_without_one():
    text = f"{TWO}Make-up night\n{TWO}\nExtra pins\nAnn,48,1"
    assert "or give --columns" in reading(text)[0][4]
    *games, _, last = reading(text, "name=Name,game=Game 1..Game 2")[0]
    assert (games, "move it into the first table" in last) == (THEIR_GAMES * 2, True)


@pytest.mark.parametrize(
    ("tabs", "count"), [(["Ann", "Bo"], 1), (["Sheet1", "Sheet2"], 1), (["Week 1", "Week 2"], 2)]
)
@pytest.mark.parametrize("columns", [None, "game=Score"])
def test_a_tab_for_each_bowler_is_not_pooled(tmp_path, tabs, count, columns):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        for tab in tabs:
            pd.DataFrame({"Lane": [7], "Score": [150]}).to_excel(book, sheet_name=tab, index=False)
    assert games_table(tmp_path / "a.xlsx", columns=columns).unwrap()["score"].count() == count


@pytest.mark.parametrize("away", ["X", "abs", "-"])
def test_a_missed_game_costs_no_other_game(away):
    games, _ = reading(f"{TWO}Cy,{away},99\nDi,{away},{away}\nEd,101,")
    assert {*THEIR_GAMES, "Cy 99", "Ed 101"} <= {*games}


def test_a_list_of_handicaps_is_not_counted_though_it_has_the_same_columns():
    games, _ = reading("Name,Score\nAnn,150\nHandicaps\nAnn,40")
    assert games[0] == "Ann 150" and "not counted" in games[1]


def test_one_column_under_an_unknown_header_gets_columns_that_read_it():
    with pytest.raises(Unreadable) as refusal:
        reading("Ergebnis\n150\n201")
    assert '"game=Ergebnis"' in refusal.value.error.sentence
    assert reading("Ergebnis\n150\n201", "game=Ergebnis")[0] == ["None 150", "None 201"]


def test_a_reading_under_which_no_game_counts_is_not_taken():
    assert reading(TWO + "Cy,X,X")[0][:4] == THEIR_GAMES
    with pytest.raises(Unreadable) as refusal:
        reading(f"Name,{','.join(f'Woche {n}' for n in range(1, 13))}\nAnn{',150' * 12}")
    assert "game=Woche 12" in refusal.value.error.sentence


def test_an_encoding_that_is_not_unicode_is_named():
    assert "cp1252" in reading(io.BytesIO("Name,Score\nŁukasz,150".encode("cp1250")))[1]
    assert "encoding" not in reading("Name,Score\nŁukasz,150")[1] + reading(TWO)[1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (",Scratch,,With handicap,\nName,G1,G2,G1,G2\nAnn,150,160,202,212", "'G1' more than once"),
        (",Scratch,With handicap\nName,Score,Score\nAnn,150,202", "Say with --columns which"),
        ("Name,Score 1,Partner,Score 2\nAnn,150,Bo,120", "'Partner' stand between"),
        (
            "Date,Ann,Bo\n1/5,150,120",
            'names of bowlers. To read one of them, give --columns "game=Ann"',
        ),
        ("Name,Spiel 1,Spiel 2,Summe 1+2\nAnn,120,130,250", 'game=Spiel 1,game=Spiel 2"'),
        ("Name,Hdcp 1,Scr 1\nAnn,202,150", '"name=Name,game=Scr 1"'),
        ("Name,Brutto,Hdcp,Netto\nAnn,202,52,150", '"name=Name,game=Netto"'),
    ],
)
def test_no_game_counts_twice_and_no_advice_would_make_it(text, words):
    with pytest.raises(Unreadable) as refusal:
        reading(text)
    assert words in refusal.value.error.sentence


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_signs_in_a_name_are_read_as_they_were_written(encoding):
    assert reading(io.BytesIO("Name,Score\nAnn №1™,150".encode(encoding)))[0] == ["Ann №1™ 150"]


def test_bytes_that_fit_no_usual_encoding_are_reported_and_no_other_is_guessed():
    (good, bad), _ = reading(io.BytesIO("Name,Score\nŁukasz,150\n".encode() + b"A\x8dn,160"))
    assert (good, "--encoding" in bad) == ("Łukasz 150", True)
