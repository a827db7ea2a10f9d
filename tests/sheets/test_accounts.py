"""The one law: each row that is not blank becomes games, an error, or a skipped line."""

import io
import string
import zipfile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bowling import TEN_PIN, notate, score, score_sheet
from bowling.sheets import sources
from bowling.sheets.reading import read_sheets
from bowling.sheets.record import Entry, Note, Skipped, Unreadable
from bowling.sheets.sources import sheets_in
from bowling.testing import games
from tests.helpers import LINE
from tests.sheets.test_forms import FRAMES, SAMPLES, columns, read

PERFECT, NINES = "X" * 12, "9-" * 10
TEN = f"Bowler,{columns('{f}')}\n"

# A header, if there is one, and a row for a name and the frames of a game.
LAYOUTS = [
    ("", lambda name, frames: f"{name} {''.join(frames)}"),
    ("", lambda name, frames: f"{name}: {' '.join(frames)}"),
    ("Bowler;Marks", lambda name, frames: f"{name};{' '.join(frames)}"),
    ("Marks,Name", lambda name, frames: f"{''.join(frames)},{name}"),
    (TEN.strip(), lambda name, frames: ",".join([name, *frames])),
]
NAMES = st.sampled_from(["Ann", "Sum", "Player", "Ann #1", "#2 Bo", "Total Wipeout"])
OTHER_LINES = ["Week 2", "# checked", "Total,457", "Name,Marks,Total", "", '"', "Lanes,7,8"]


@st.composite
def damaged_files(draw):
    """The lines of some sheets pasted together, each with the score of its game if it has one."""
    lines = []
    for header, row in draw(st.lists(st.sampled_from(LAYOUTS), min_size=1, max_size=2)):
        lines += [(header, None)]
        for rolls in draw(st.lists(games(), min_size=1, max_size=3)):
            text = row(draw(NAMES), notate(rolls).unwrap().split())
            lines += [(text, score(rolls).unwrap())]
    for _ in range(draw(st.integers(0, 2))):
        lines.insert(draw(st.integers(0, len(lines))), (draw(st.sampled_from(OTHER_LINES)), None))
    place = draw(st.integers(0, len(lines) - 1))
    text, total = lines[place]
    at, slip = draw(st.integers(0, len(text))), draw(st.sampled_from('oz?"'))
    lines[place] = (text[:at] + slip + text[at + 1 :], total and "a slip")
    return lines


@settings(max_examples=4 * settings.default.max_examples)
@given(damaged_files())
def test_every_line_is_accounted_for_and_no_game_is_skipped(lines):
    try:
        items = read_sheets(sheets_in([text for text, _ in lines]), TEN_PIN)
        items = [item for item in items if not isinstance(item, Note)]
    except Unreadable:
        return  # The whole file is refused, and the user is told.
    for number, (text, total) in enumerate(lines, start=1):
        fates = [item for item in items if item.line_number == number]
        if total is not None:
            assert [type(one) for one in fates] == [Entry]
            assert total == "a slip" or fates[0].result.value_or(total) == total
        elif text.strip('"') and not any('"' in above for above, _ in lines[: number - 1]):
            assert len(fates) == 1  # After a quote, it may be part of a cell that began above.


@pytest.mark.parametrize("game", [PERFECT, LINE, LINE.replace(" ", ""), "X--/-/X--XXXXX-"])
def test_no_slip_of_one_letter_turns_a_first_game_into_a_title(game):
    for at in range(len(game)):
        for letter in string.ascii_lowercase[::5]:
            slip = game[:at] + letter + game[at + 1 :]
            assert [one.line_number for one in score_sheet([f"Ann {slip}", f"Bo {LINE}"])] == [1, 2]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (f"Name,G1,G2,G3,Total\nA,{PERFECT},,{NINES},390", [("A", 300), ("A", 90)]),
        (f"Name,Monday,Friday\nA,{PERFECT},{NINES}", [("A", 300), ("A", 90)]),
        (f"Name,Marks,Rolls\nA,{PERFECT},{'10 ' * 12}", [("A", 300)]),
        (f"{TEN.strip()},{columns('{f}')}\nA,{FRAMES},{'9-,' * 10}", [("A", 167), ("A", 90)]),
        (
            f"A: {LINE}\nName,Marks\nB,{NINES}\nWeek 2\nMarks;Name\n{PERFECT};C",
            [("A", 167), ("B", 90), ("C", 300)],
        ),
        (f"A #1 {LINE}\n#2 B {NINES} #1 so far", [("A #1", 167), ("#2 B", 90)]),
        (f"Marks,Name\n#REF!,A\n{LINE},#NAME?", [("A", "not a mark"), ("#NAME?", 167)]),
        (f"Name,Marks\nSum,{LINE}\nSum,X 7/ 56\nSum,457", [("Sum", 167), ("Sum", "cannot fall")]),
        (f"{TEN}A,{FRAMES}\nTotal{',20' * 10}", [("A", 167)]),
        (
            f'Name,Marks,Note\nA,{LINE},"so\n"\nB,{NINES},"\n\n"\nC,{LINE},',
            [("A", 167), ("B", 90), ("C", 167)],
        ),
        (
            f'Name,Marks\nA,{LINE}\n",{NINES}\n",{PERFECT}',
            [("A", 167), (..., "no balls"), (..., "no balls")],
        ),
        (f"{TEN}A{',30' * 10}", [("A", "ambiguous")]),
        (f"{TEN}A,18,27,36,45,54,63,72,81,90,90", [("A", "ambiguous")]),
        (f"{TEN}A{',81' * 10}", [("A", 90)]),
        (f"{TEN.strip()},Total\nA{',30' * 10},30", [("A", 30)]),
        (f"Name,Surname,Marks\nA,Lee,{LINE}\nA Li,Li,{LINE}", [("A Lee", 167), ("A Li", 167)]),
        (
            f"Name,Marks,Handicap,Total\nA,{LINE},30,197\nB,{NINES},9,90\nC,{NINES},1,91",
            [("A", 197 - 30), ("B", "handicap of 9"), ("C", 90)],
        ),
        (f"Game,Name,Marks\n1/3,A,{LINE}", [("A", 167)]),
        (f"A{',1' * 20}\nTotal{',1' * 20}", [("A", 20), ("Total", "ambiguous")]),
        (f"{TEN}A,0-,1-,2-,3-,4-,5-,6-,7-,8-,9-", [("A", 45)]),
        (f"{TEN}Sum,9-,9-,9-", [("Sum", "not over")]),
        (f"Zo\ufffd: {LINE}\n# 300, nearly\n# 2: next week", [("Zo\ufffd", 167)]),
        ("Date,Name,Score\n3 May,A,150", [("A", "a total of 150 but no balls")]),
        ("Name,Game 1,Game 2\nA,150,160", [("A", "150 but no balls"), ("A", "160 but no balls")]),
    ],
)
def test_what_could_be_lost_or_misread(text, wanted):
    found = read(text)
    assert len(found) == len(wanted), found
    for (name, result), (their_name, words) in zip(found, wanted, strict=True):
        assert their_name in (name, ...)
        assert result == words if isinstance(words, int) else words in result


@pytest.mark.parametrize("copies", [0, 2])
@pytest.mark.parametrize("place", range(1, 21))
def test_a_frame_row_lost_or_doubled_is_reported_and_changes_no_score(place, copies):
    lines = SAMPLES["a row for each frame"].splitlines(keepends=True)
    found = read("".join(lines[:place] + [lines[place]] * copies + lines[place + 1 :]))
    scores = {game for game in found if isinstance(game[1], int)}
    assert {*found} > scores > set()
    assert scores <= {("Zoë Lee", 167), ("Bo 2", 90)}


def test_each_kind_of_skipped_line():
    lines = ["Tuesday", "# note", "Name,Marks", f"Ann,{LINE}", "Average,167"]
    skipped = [one for one in read_sheets(sheets_in(lines), TEN_PIN) if isinstance(one, Skipped)]
    assert [one[:2] for one in skipped] == [
        (1, "title"),
        (2, "comment"),
        (3, "header"),
        (5, "footer"),
    ]


def test_a_path_is_read_and_a_callers_file_is_left_open(tmp_path):
    (tmp_path / "one").write_text(LINE)
    with open(tmp_path / "one", "rb") as file:
        assert list(score_sheet(file)) == list(score_sheet(tmp_path / "one")) != []
        assert not file.closed
    assert "No such file" in str(next(score_sheet(tmp_path / "gone")).result.failure())


@pytest.mark.parametrize("shift", range(4))
def test_the_first_megabyte_may_end_inside_a_letter(shift):
    text = " " * shift + f"Zoë: {LINE}\n" + f"# {'山' * 3000}\n" * 120
    assert read(text) == [("Zoë", 167)]


def test_a_line_in_another_encoding_after_the_first_megabyte_is_an_error():
    data = (f"# {'.' * 9000}\n" * 120 + f"Ann: {LINE}\nZoë: {LINE}").encode("cp1252")
    assert "--encoding" in read(data)[1][1]
    assert [game.name for game in score_sheet(io.BytesIO(data), encoding="cp1252")] == [
        "Ann",
        "Zoë",
    ]


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_every_sheet_of_a_workbook_is_read(ending, tmp_path):
    with pd.ExcelWriter(path := tmp_path / f"league.{ending}") as book:
        pd.DataFrame([["Bring shoes"]]).to_excel(
            book, sheet_name="Notes", header=False, index=False
        )
        for form in ("balls", "frames", "line column"):
            pd.read_csv(io.StringIO(SAMPLES[form])).to_excel(book, sheet_name=form, index=False)
    assert read(path.read_bytes()) == [("Zoë Lee", 167), ("Bo 2", 90)] * 3


def test_a_workbook_past_the_limit_is_refused_unopened(monkeypatch):
    monkeypatch.setattr(sources, "LARGEST_WORKBOOK", 10_000)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("sheet.xml", " " * 20_000)
    assert "50 MB" in read(data.getvalue())[0][1]


@pytest.mark.parametrize("name", ["Fox", "007"])
def test_the_first_player_of_a_log_is_no_title_whatever_the_name(name):
    assert read(f"{name},10\n" * 12 + "Bo,1\n" * 20) == [(name, 300), ("Bo", 20)]


@pytest.mark.parametrize(
    "title", ['"-----------",', "Name: Tuesday\nScore: scratch", "Bowler,Ann\nDate,3 May\nLane,4"]
)
@pytest.mark.parametrize("form", ["line column", "frames"])
def test_titles_that_look_like_something_else(title, form):
    assert read(f"{title}\n{SAMPLES[form]}") == [("Zoë Lee", 167), ("Bo 2", 90)]


def test_running_totals_beside_the_frames_are_no_second_game():
    text = f"{TEN.strip()},{columns('{f}')}\nA,{FRAMES},20,39,48,66,74,84,90,120,148,167"
    assert read(text) == [("A", 167)]


def test_a_bowler_called_sum_keeps_the_rows_of_their_frames():
    rows = "".join(f"Sum,{frame},9,0\n" for frame in range(1, 11))
    assert read(f"Name,Frame,Ball 1,Ball 2\n{rows}Total,55,90,0\nAverage,,9,0") == [("Sum", 90)]


def test_a_log_that_has_balls_only_after_many_totals():
    text = "Name,Marks,Score\n" + "A,,150\n" * 50 + f"A,{LINE},167\nA,{LINE},176"
    *_, (_, total_only), game, (_, wrong) = read(text)
    assert "150 but no balls" in total_only
    assert game == ("A", 167)
    assert "recorded total is 176" in wrong
