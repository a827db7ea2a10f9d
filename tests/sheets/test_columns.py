"""The law for columns: each has a part or is named as not read, and a doubt is a refusal."""

import io
import re
import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest

from bowling import TEN_PIN, GameIncomplete, score_sheet
from bowling.explore import games_table, league_table
from bowling.sheets.reading import read_sheets
from bowling.sheets.record import Account, Unreadable, reason_of, score_of
from bowling.sheets.sources import sheets_in
from tests.helpers import LINE, bowling
from tests.sheets.test_accounts import NINES, PERFECT, TEN
from tests.sheets.test_forms import BOXES, FRAMES, SAMPLES

TWO_GAMES = "Name," + ",".join(f"G{game}F{frame}" for game in (1, 2) for frame in range(1, 11))
MERGED = "Name," + ",,".join(map(str, range(1, 11))) + ",,,Total"
LOG = "Ann,7,9\nAnn,7,0\nBo,8,3\nBo,8,4\n" * 10


def reading(text, columns=None):
    """Each game as "name score" or as its reason, and then the account."""
    account, source = Account(), io.BytesIO(text.encode()) if isinstance(text, str) else text
    games = account.games_in(read_sheets(sheets_in(source), TEN_PIN, columns))
    found = [
        reason_of(one) if score_of(one) is None else f"{one.name} {score_of(one)}" for one in games
    ]
    return found, "\n".join(account.sentences())


@pytest.mark.parametrize(
    ("text", "cause", "meant"),
    [
        (
            "Name,Score,Name,Score\nAnn,150,Bo,100\nCy,90,,",
            "more than once",
            "Ann 150,Bo 100,Cy 90",
        ),
        ("Score,Name,Score,Name\n150,Ann,100,Bo", "more than once", "Ann 150,Bo 100"),
        ("Name,Score,Name.1,Score.1\nAnn,150,Bo,100", "more than once", "Ann 150,Bo 100"),
        (f"Name,Marks,Name,Marks\nAnn,{LINE},Bo,{NINES}", "more than once", "Ann 167,Bo 90"),
        ("Name,Game One,Game Two,Total\nAnn,120,130,250", "calls no column", "Ann 120,Ann 130"),
        ("Name,Lane,May,June,Total\nAnn,7,220,130,350", "calls no column", "Ann 220,Ann 130"),
        (",Game 1,Game 2\nAnn,150,160", "hold names", "Ann 150,Ann 160"),
        ("Score,Kegler\n150,Ann\n100,Bo", "hold names", "Ann 150,Bo 100"),
        ("Player 1,Score 1,Player 2,Score 2\nAnn,150,Bo,100", "hold names", "Ann 150,Bo 100"),
        ("Kegler,Score\nAnn,150\nR2D2,90\nBo,100", "hold names", "Ann 150,R2D2 90,Bo 100"),
        ("Name,One,Two,Total\nAnn,20,25,45", "calls no column", "Ann 20,Ann 25"),
        ("Player,Score,Opponent,Score\nAnn,150,Bo,100", "more than once", "Ann 150,Bo 100"),
        ("Home,Score,Away,Score\nAnn,150,Bo,100", "more than once", "Ann 150,Bo 100"),
        ("Team,Score\nReds,150\nBlues,160", "hold names", "Reds 150,Blues 160"),
        ("Name,Pins,Points\nAnn,150,2", "calls no column", "Ann 150"),
        ("id,player_id,score\n1,501,120\n2,502,200", "names or ids", "501 120,502 200"),
        ("Ann,141,152\nBo,170,181", "like a total", "Ann 141,Ann 152,Bo 170,Bo 181"),
        ("Ann,141,152,293\nBo,70,81,151", "like a total", "Ann 141,Ann 152,Bo 70,Bo 81"),
        (
            "Wer,Bahn,A,B\nAnn,7,120,130\nBo,8,90,99",
            "calls no column",
            "Ann 120,Ann 130,Bo 90,Bo 99",
        ),
        ("Name,Games,Score\nAnn,1,80\nAnn,2,90", "numbers of 'Games'", "Ann 80,Ann 90"),
        ("Name,G1,G2,Points\nAnn,150,160,4", "numbers of 'Points'", "Ann 150,Ann 160"),
        ("Name,May,June\nAnn,150,160", "calls no column", "Ann 150,Ann 160"),
        (f"{MERGED}\nAnn,{BOXES},167", "two columns under it", "Ann 167"),
        (f"Name,Lane,Score\n{LOG}", "single balls", "Ann 90,Bo 70"),
    ],
)
def test_a_doubt_is_refused_with_its_cause_and_the_columns_to_type(text, cause, meant):
    with pytest.raises(Unreadable) as refusal:
        reading(text)
    sentence = refusal.value.error.sentence
    assert cause in sentence
    assert reading(text, re.search('--columns "(.*)"', sentence)[1])[0] == meant.split(",")


@pytest.mark.parametrize("form", ["line column", "frames", "balls", "a row for each frame"])
def test_the_account_can_be_typed_back_in(form):
    games, account = reading(SAMPLES[form])
    assert reading(SAMPLES[form], re.search('--columns "(.*)"', account)[1]) == (games, account)


@pytest.mark.parametrize(
    ("text", "wanted", "note"),
    [
        ("Date,Name,Score,\n3 May,Ann,150,", "Ann 150", '"name=Name,game=Score". Not read: Date.'),
        ("Date,Alley,Score\n3 May,Star,150\n4 May,Moon,90", "None 150,None 90", "Date, Alley"),
        (f"{TWO_GAMES}\nAnn,{FRAMES}{',9-' * 10}", "Ann 167,Ann 90", "frames=G2F1..G2F10"),
        ("Name,Game,Score\nAnn,1,80\nAnn,2,90\nAnn,Total,170", "Ann 80,Ann 90", "footer: line 4"),
        ("Name,Score\nTeam 2,80\nTeam,80\nAvg,80\nSubtotal,80\nBo total,8", "Team 2 80", "3 to 6"),
        ("Name,Game,Score\nAnn,1,80\nAnn,Sum,80", "Ann 80", "footer: line 3"),
        ("Name,Lane,Score\nAnn,1,80\nBo,1,90\nCy,2,170", "Ann 80,Bo 90,Cy 170", "Lane"),
        ("Name,Lane,Score\nAnn,1,80\nBo,1,90\nCy,,171", "Ann 80,Bo 90,Cy 171", "Lane"),
        ("Name,Score\nTeam A,80\nTeam B,9\nTeam C,89", "Team A 80,Team B 9,Team C 89", "Score"),
        ("Name,Event,Form,Score\nAnn,Team,average,80", "Ann 80", "Not read: Event, Form"),
        ("Name,G1,G2,G3\nAnn,150,160,0", "Ann 150,Ann 160", "game not played: line 2"),
        (f"Name,Marks,Total\nAnn,,0\nBo,{'-' * 20},0", "Bo 0", "game not played: line 2"),
        ("Name,Score\nAnn,100\nANN,120", "Ann 100,Ann 120", '"ANN" and "Ann" are counted as one'),
        ("Name,G1,G2,Hdcp,Total\nAnn,150,160,10,330", "Ann 150,Ann 160", "handicap=Hdcp"),
        ("Name,Game 1,Game 2\nAnn,1.50E+02,160.0", "Ann 150,Ann 160", "game=Game 1"),
        ("Event,Lane,Score\nTeam,1,141", "None 141", "Not read: Event, Lane"),
        (f"F /{' X' * 11}", "None 290", "a game on each line"),
    ],
)
def test_what_is_read_and_what_is_said_of_it(text, wanted, note):
    games, account = reading(text)
    assert games == wanted.split(",")
    assert note in account


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{TWO_GAMES}\nAnn{',4' * 10}{',5' * 10}", "points or running totals"),
        (f"{TEN}Ann,20,39,48,66,74,84,90,120,148,167", "points or running totals"),
        (f"Ann: {LINE} Bo: {NINES}", "more than one game"),
        (f"Ann {LINE} Bo {NINES}", "more than one game"),
        (f"Ann,{LINE},Bo,X 7/", "more than one game"),
        ("Name,Score\nAnn,150\n,160", "has no name"),
        ("Name,Game,Score\nBo,1,70\nAnn,1,80\nAnn,2,90\nAnn,,170", "adds up the rows above"),
        ("Name,Game,Score\nAnn,1,80\nAnn,2,90\nAnn,3,70\nAnn,All,240", "adds up the rows above"),
        ("Name,G1,G2\nAnn,80,70\nBo,90,60\nTEAM A,170,130", "adds up the rows above"),
        ("Name,Game 1,Game 2,Game Total\nAnn,150,160,320", "They add up to 310"),
        (f"Bo {NINES}\nG {NINES}", 'Is "G" a name'),
        ("Name,G1,G2,Total\nAnn,150,160,320", "They add up to 310"),
        (f"Name,G1,G2,Series\nAnn,{PERFECT},{NINES},391", "They add up to 390"),
        (f"Ann {LINE} 167", "After the whole game comes 167"),
        (f"Bo: {LINE}\nAnn: 150", "looks like a total"),
        (f"Bo,{LINE}\nAnn,150,160", "looks like a total"),
        (f"Name,Marks\nBo,{LINE}\nAnn,95", "if it is a total"),
        ("Ann: 7-2 8-1 9-0 X", "Write 72 for 7-2"),
        ("Ann,\nAnn,0\n" + "Ann,9\nAnn,0\n" * 9, "Frame 1, ball 1: this ball is blank"),
    ],
)
def test_a_game_that_is_refused_gets_its_true_cause(text, cause):
    assert cause in reading(text)[0][-1]


def test_a_few_numbers_after_a_game_are_not_called_a_second_game():
    (game,) = score_sheet([f"Ann {LINE} lane 7 8"])
    assert game.name == "Ann"
    assert "more than one game" not in str(game.result.failure())


def test_a_lone_number_is_still_a_game_that_is_not_over():
    *_, game = score_sheet([f"Bo: {LINE}", "Ann: 81"])
    assert (isinstance(game.result.failure(), GameIncomplete), game.rolls) == (True, (8, 1))
    assert "looks like a total" in str(next(score_sheet(["Ann: 150"])).result.failure())


@pytest.mark.parametrize(
    ("text", "columns", "wanted"),
    [
        ("Liga\nWer;Runde A;B\nAnn;120;130\nSumme;120;130", "name=wer,game=Runde A", "Ann 120"),
        (
            "選手,第1,第2\n山田,120,130",
            {"name": "選手", "game": ["第1", "第2"]},
            "山田 120,山田 130",
        ),
        ('Vor,Nach,"A, B"\nAnn,Lee,120', "name=Vor,name=Nach,game=A, B", "Ann Lee 120"),
        ("Ann;120\nBo;90", "name=#1,game=#2", "Ann 120,Bo 90"),
        (f"Wer,A,B\nAnn,{LINE},130", "name=#1,game=A,game=B", "Ann 167,Ann 130"),
        (f"Wer,Bahn,Holz\n{LOG}", "name=Wer,ball=Holz", "Ann 90,Bo 70"),
        ("Ann,Lee,141,152,163", "name=#1..#2,game=#3..#5", "Ann Lee 141,Ann Lee 152,Ann Lee 163"),
        ("Wer,Mai,Juni,Juli\nAnn,91,92,93", "name=Wer,game=Mai..Juli", "Ann 91,Ann 92,Ann 93"),
        (LOG, "name=#1,ball=#3", "Ann 90,Bo 70"),
    ],
)
def test_the_user_can_say_in_any_language(text, columns, wanted):
    assert reading(text, columns)[0] == wanted.split(",")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("name=Wer,game=C", "one column 'C'"),
        ("game=#9", "one column '#9'"),
        ("nme=Wer", "'nme'"),
        ("name=Wer", "either the games or a ball"),
        ("ball=A,ball=B", "one ball for a turn log"),
        ("game=A..C", "one column"),
        ("frames=A..B,total=Wer..B", "one column"),
        (7, "do not understand"),
    ],
)
def test_columns_that_cannot_work_say_why(columns, cause):
    assert cause in str(league_table(["Wer,A,B", "Ann,120,130"], columns=columns).failure())


def test_the_commands_take_columns_and_mark_their_csv_for_excel():
    for words in (["stats", "-"], ["score", "--file", "-"]):
        for name, start in (("Ann", ""), ("Zoë", "\ufeff")):
            text, options = f"Wer,A\n{name},{LINE}", ["--columns", "name=Wer,game=A"]
            status, out, _ = bowling(*words, *options, "--format", "csv", stdin=text)
            assert (status, re.match(r"\W*", out)[0], f"{name}," in out) == (0, start, True)


def test_an_error_of_a_whole_row_is_told_once():
    status, _, err = bowling("stats", "-", stdin="Name,G1,G2,Total\nAnn,150,160,320\nBo,9,9,18")
    assert (status, err.count("They add up to 310")) == (1, 1)


def workbook(change):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Score", "When"])
    book.active.append(["Ann", 150, date(2026, 3, 1)])
    change(book)
    book.save(file)
    return io.BytesIO(file.getvalue())


def test_a_hidden_sheet_is_left_out_and_dates_stay_dates():
    def hide(book):
        book.copy_worksheet(book.active).sheet_state = "hidden"

    table = games_table(workbook(hide)).unwrap()
    assert list(table["When"]) == [pd.Timestamp("2026-03-01")]
    assert 'Sheet "Sheet Copy": It is hidden, so it was left out.' in table.attrs["notes"]


def test_a_huge_time_is_refused():
    def spoil(book):
        book.active.cell(2, 3, 1e10).number_format = "[h]:mm"

    assert "a date or a time" in str(games_table(workbook(spoil)).failure())


def test_stray_cells_are_refused_before_the_library_builds_the_sheet(monkeypatch):
    def stray(book):
        book.active["XFD2"] = book.active["A5000"] = "x"

    cell = "<t:table-cell><p/></t:table-cell>"
    with zipfile.ZipFile(ods := io.BytesIO(), "w") as book:
        book.writestr(
            "content.xml",
            '<t:table xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0">'
            '<t:table-row t:number-rows-repeated="4999"/><t:table-row>'
            f'<t:table-cell t:number-columns-repeated="16383"/>{cell}</t:table-row></t:table>',
        )
    monkeypatch.setattr("python_calamine.load_workbook", None)
    for file in (workbook(stray), io.BytesIO(ods.getvalue())):
        assert "row 5,000 and column 16,384" in str(games_table(file).failure())
