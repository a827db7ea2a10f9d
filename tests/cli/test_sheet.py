import csv
import json
import subprocess

import pytest

from tests.helpers import BOWLING, LINE, bowling, python, terminal

SHEET = f"Ann: {LINE}\n\n=Bo\x1b[31m: X 56\nAnn: {'9-' * 10}\n"


def test_text_with_a_summary():
    status, out, err = bowling("score", "--file", "-", stdin=SHEET)
    assert status == 1
    assert [line[:58] for line in out.splitlines()] == [
        "   Line  Name                      Score",
        "      1  Ann                         167",
        "      3  =Bo                           -  Frame 2, ball 2:",
        "      4  Ann                          90",
    ]
    assert [line.split() for line in err.splitlines()[2:]] == [
        ["Ann", "2", "0", "128.50", "167"],
        ["=Bo", "0", "1", "-", "-"],
        ["Read", "as", "a", "game", "on", "each", "line."],
    ]


def test_json():
    out = bowling("score", "--file", "-", "--format", "json", stdin=SHEET)[1]
    good, bad, _ = map(json.loads, out.splitlines())
    assert good == {"line_number": 1, "name": "Ann", "score": 167, "error": None}
    assert (bad["score"], bad["error"][:7]) == (None, "Frame 2")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A", "@A", '=A,"B"'])
def test_a_name_in_csv_is_no_formula(name):
    status, out, _ = bowling("score", "--file", "-", "--format", "csv", stdin=f"{name}!: {LINE}")
    assert status == 0
    assert list(csv.reader(out.splitlines()))[1] == ["1", f"'{name}!", "167", ""]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no games"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (b'[\n{"id": 1, "rolls": [10, 10]},\n{"id": 2}\n]', "JSON"),
        (b"- id: 1\n  frames: XXXXXXXXXXXX\n" * 50, "YAML"),
        (bytes(range(256)), "binary file"),
        (b"city,year,people\nOslo,20,7\nRome,21,3\n", "These forms are understood"),
        (b"Dear Ann,\nsee you at 7.\n", "These forms are understood"),
    ],
)
def test_a_file_that_is_no_sheet_gets_one_message(tmp_path, content, message):
    (tmp_path / "sheet").write_bytes(content)
    status, out, err = bowling("score", "--file", tmp_path / "sheet")
    assert (status, out) == (2, "")
    assert message in err


def test_a_missing_file_a_folder_and_a_wrong_call(tmp_path):
    assert "No such file" in bowling("score", "--file", tmp_path / "gone")[2]
    assert "is a folder" in bowling("score", "--file", tmp_path)[2]
    assert (
        bowling("score", "X", "--file", "-")[0] == bowling("score", "X", "--format", "csv")[0] == 2
    )


@pytest.fixture
def long_run(tmp_path):
    (tmp_path / "long.txt").write_text(f"{LINE}\n" * 9000)
    return [*BOWLING, "score", "--file", str(tmp_path / "long.txt")]


def test_a_closed_pipe_ends_quietly(long_run):
    with subprocess.Popen(long_run, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_progress_shows_on_a_terminal_only(long_run):
    on_a_terminal = terminal(*long_run[len(BOWLING) :]).read()
    assert b"%|" in on_a_terminal
    assert on_a_terminal.count(b" 167\r\n") == 9001
    assert b"%|" not in subprocess.run(long_run, capture_output=True).stderr


LEAGUE = (
    f"Tuesday\n# week 1\n# week 2\nBowler,Marks,Total\nAnn,{LINE},\nAnn,,174\nBo,56,\nTotal,,341\n"
)


def test_the_summary_lists_what_was_skipped():
    assert bowling("score", "--file", "-", stdin=LEAGUE)[2].splitlines()[-4:] == [
        "Skipped as a title: line 1.",
        "Skipped as a comment: lines 2 to 3.",
        "Skipped as a header: line 4.",
        "Skipped as a footer: line 8.",
    ]


def test_stats_needs_no_pandas(tmp_path):
    (tmp_path / "league.csv").write_text(LEAGUE)
    words = ["stats", str(tmp_path / "league.csv")]
    done = python(
        f"import sys; sys.modules['pandas'] = None; import bowling.cli as c; c.main({words})"
    )
    assert [line.split() for line in done.stdout.splitlines()[1:]] == [
        ["Ann", "2", "170", "174", "40", "50.0%", "40.0%", "7.40", "0", "0"],
        ["Bo", "0", "-", "-", "-", "-", "-", "-", "-", "1"],
    ]
    assert done.stderr.startswith("Line 7: Frame 1, ball 2")
    status, out, _ = bowling(*words, "--format", "json", "--basis", 200, "--percent", 90)
    assert (status, json.loads(out.splitlines()[0])["handicap"]) == (1, 27)


def test_card_draws_the_games_of_a_file():
    status, out, err = bowling("card", "--file", "-", stdin=f"Ann: {LINE}\nBo: 56\nCy: X 7/")
    cards = [bowling("card", game)[1] for game in (f"Ann: {LINE}", "Cy: X 7/")]
    assert (status, out, err[:7]) == (1, "\n".join([*cards, ""]), "Line 2:")


@pytest.mark.parametrize("command", ["score", "card", "explain"])
def test_a_path_given_as_a_line_is_told_about_file(command):
    assert "--file" in bowling(command, r"C:\league\week.csv")[2]


def test_the_encoding_can_be_named(tmp_path):
    (tmp_path / "old").write_text(f"Иван: {LINE}", "cp1251")
    assert "Иван" in bowling("score", "--file", tmp_path / "old", "--encoding", "cp1251")[1]
    assert bowling("score", "--file", tmp_path / "old", "--encoding", "klingon")[0] == 2
