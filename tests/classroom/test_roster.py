"""Marks filled in to the files of Moodle and Canvas."""

import csv

import pytest

from bowling.classroom.roster import BadRoster, filled_in, read_roster

MOODLE = (
    "\ufeffIdentifier,Full name,Group,Grade,Maximum Grade,Feedback comments\r\n"
    'Participant 1,"Lee, Ann",,,20.00,\r\nParticipant 2,Bo Kim,,,20.00,\r\n'
    "Participant 3,=Cy,,7.00,20.00,Seen\r\n"
    "Participant 4,Di,Reds,,20.00,\r\nParticipant 5,Ed,Reds,,20.00,\r\n"
)
CANVAS = (
    "Student;ID;Section;Kata (11);Essay (12);Final Score\n;;;Manual Posting;;\n"
    "    Points Possible;;;2,50;10,00;(read only)\nLee, Ann;1;A;;9,00;90\nKim, Bo;2;A;EX;;\n"
)


def record(student, student_id, mark, report="Right."):
    return {
        "submission": student,
        "student": student,
        "student_id": student_id,
        "mark": mark,
        "report": report,
        "message": "",
    }


def fill(tmp_path, text, records, column=None):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    data, sentences = filled_in(read_roster(str(tmp_path / "roster.csv"), column), records)
    return data.decode(), " ".join(sentences)


@pytest.mark.parametrize(("text", "column"), [(MOODLE, None), (CANVAS, "kata")])
def test_with_no_marks_the_file_is_unchanged(tmp_path, text, column):
    assert fill(tmp_path, text, [], column)[0] == text


def test_moodle(tmp_path):
    records = [record("Ann Lee", None, 87, "=1<b>\nx"), record("Bo Kim", "2", None, "No Python.")]
    text, said = fill(
        tmp_path, MOODLE, [*records, record("Reds", "3", 50), record("Fay", "9", 100)]
    )
    _, ann, bo, cy, di, ed = csv.reader(text.splitlines())
    assert ann[3:] == ["17.40", "20.00", "<pre>=1&lt;b&gt;<br>x</pre>"]
    assert (bo[3], cy[1:], di[3], ed[3]) == (
        "",
        ["=Cy", "", "7.00", "20.00", "Seen"],
        "10.00",
        "10.00",
    )
    for words in ("no row: Fay.", "no submission: =Cy.", "yourself: Bo Kim."):
        assert words in said


def test_canvas(tmp_path):
    text, said = fill(
        tmp_path, CANVAS, [record("leeann", "1", 50), record("kimbo", "2", 9)], "Kata"
    )
    assert (text, said) == (CANVAS.replace("A;;9", "A;1,25;9"), "These rows are excused: Kim, Bo.")


def test_a_worksheet_in_another_language_needs_only_its_column(tmp_path):
    text = 'ID,Name,Bewertung,Bestwertung\nTeilnehmer/in1,Ann,,"10,00"\n'
    assert 'Ann,"5,00"' in fill(tmp_path, text, [record("Ann", "1", 50)], "Bewertung")[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CANVAS, "--column"),
        ("", "neither"),
        ("a,b\nx,y\n", "neither"),
        (MOODLE.replace("20.00", "Good"), "no maximum"),
    ],
)
def test_a_roster_that_cannot_be_filled_in_says_why(tmp_path, text, words):
    with pytest.raises(BadRoster, match=words):
        fill(tmp_path, text, [])
